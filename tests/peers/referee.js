// The rules of a walk, written again with JavaScript itself running the guards and actions.
// A state is { at, data }: an element, and JSON of each model's variables and of the globals.
import assert from "node:assert/strict";
import vm from "node:vm";

const MOST_STATES = 20000;
const MOST_VALUES = 200;

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export class Referee {
  constructor({ models }) {
    this.models = models;
    this.elements = models.flatMap((model, index) => elementsOf(model, index));
    this.edges = this.elements.filter((element) => element.isEdge);
    this.starts = models
      .map((model, index) => this.find(index, model.startElementId))
      .filter((element) => element);
    this.context = vm.createContext();
    // Models that were written for Java's script engine call Java's methods on strings.
    vm.runInContext("String.prototype.equals = function (other) { return this == other; }", this.context);
    this.compiled = new Map();
  }

  find(model, id) {
    return this.elements.find((element) => element.model === model && element.id === id);
  }

  // Gives the script's value, and the data after it. Functions are kept as their source.
  run(script, model, data) {
    if (!this.compiled.has(script)) this.compiled.set(script, new vm.Script(script));
    const revive = (_, value) => (value?.source ? vm.runInContext(`(${value.source})`, this.context) : value);
    const scopes = JSON.parse(data, revive);
    for (const name of Object.keys(this.context)) delete this.context[name];
    Object.assign(this.context, scopes.local[model], { global: scopes.global });
    const value = this.compiled.get(script).runInContext(this.context);
    const { global, ...local } = this.context;
    scopes.local[model] = local;
    const keep = (_, item) => (typeof item === "function" ? { source: String(item) } : item);
    return { value, data: JSON.stringify({ ...scopes, global }, keep) };
  }

  runAll(scripts, model, data) {
    const doesNothing = /^(\w+\s*;\s*)+$/; // Bare names, on which JavaScript throws if they are unset.
    return (scripts ?? []).filter((script) => !doesNothing.test(script)).reduce((before, script) => this.run(script, model, before).data, data);
  }

  initialData() {
    const empty = JSON.stringify({ local: this.models.map(() => ({})), global: {} });
    return this.models.reduce((data, model, index) => this.runAll(model.actions, index, data), empty);
  }

  // Where JavaScript throws on a variable that nothing has set yet, our guards take it for false.
  isOpen(element, data) {
    if (!element.guard?.trim()) return true;
    try {
      return Boolean(this.run(element.guard, element.model, data).value);
    } catch (error) {
      const unset = /^(\w+) is not defined/.exec(error.message)?.[1];
      if (!unset) throw error;
      return this.isOpen(element, this.run(`${unset} = undefined`, element.model, data).data);
    }
  }

  enter(element, data) {
    return { at: element, data: this.runAll(element.actions, element.model, data) };
  }

  // What the graph allows after `at`, whatever the data.
  neighbours(at) {
    if (at.isEdge) return [this.find(at.model, at.targetVertexId)];
    const leaving = (other) => other.model === at.model && other.sourceVertexId === at.id;
    const sharing = (other) => !other.isEdge && other.model !== at.model && at.sharedState && other.sharedState === at.sharedState;
    return (at.neighbours ??= this.elements.filter((other) => leaving(other) || sharing(other)));
  }

  // Throws unless each step that `graphwalker offline --verbose` printed is legal, with the data
  // that JavaScript has. Models must be named by their index. Gives the last state.
  replay(steps) {
    let state = { data: this.initialData() };
    for (const [index, step] of steps.entries()) {
      const where = `step ${index + 1}, ${step.currentElementName}`;
      const element = this.find(Number(step.modelName), step.currentElementID);
      const allowed = step.reset ? this.starts : state.at ? this.neighbours(state.at) : [this.starts[0]];
      assert.ok(element && allowed.includes(element), `${where}: not adjacent`);
      assert.ok(this.isOpen(element, state.data), `${where}: its guard is false`);
      state = this.enter(element, state.data);
      checkData(step, JSON.parse(state.data), where);
    }
    return state;
  }

  edgesMissedBy(steps) {
    const taken = new Set(steps.map((step) => this.find(Number(step.modelName), step.currentElementID)));
    return this.edges.filter((edge) => !taken.has(edge));
  }

  // The states after `state`. A failing script closes its branch.
  successors(state, withData) {
    const resets = state.at.isEdge ? [] : this.starts.filter((_, i) => !(state.used & (1 << i)));
    return [...this.neighbours(state.at), ...resets].flatMap((element, i, all) => {
      const used = i < all.length - resets.length ? state.used : state.used | (1 << this.starts.indexOf(element));
      if (!withData) return [{ at: element, used }];
      return attempt(() => (this.isOpen(element, state.data) ? [{ ...this.enter(element, state.data), used }] : []), []);
    });
  }

  // Whether one walk can take every edge; undefined if there are too many states to tell.
  canCoverAll() {
    if (this.edges.some((edge) => edge.guard && this.neverOpens(edge))) return false;
    return this.searchForCover(false) && this.searchForCover(true);
  }

  // Runs the statements that bear on the guard's names in every order, wherever they stand. This
  // also decides some models whose other variables have no bound.
  neverOpens(edge) {
    const namesIn = (script) => script.match(/\b(?!true\b|false\b)[A-Za-z_]\w*/g) ?? [];
    const statementsOf = (script) => (/[{("'`]/.test(script) ? [script] : script.split(";"));
    const statements = this.elements.flatMap(({ actions = [], model }) =>
      actions.flatMap(statementsOf).map((script) => ({ script, model })),
    );
    if (this.models.some(({ actions }) => /function/.test(actions))) return false;
    const names = new Set(namesIn(edge.guard));
    const bearing = new Set();
    for (const name of names)
      for (const statement of statements.filter(({ script }) => namesIn(script).includes(name))) {
        bearing.add(statement);
        for (const other of namesIn(statement.script)) names.add(other);
      }
    const seen = new Set([this.initialData()]);
    for (const data of seen) {
      if (seen.size > MOST_VALUES || attempt(() => this.isOpen(edge, data), false)) return false;
      for (const { script, model } of bearing) seen.add(attempt(() => this.run(script, model, data).data, data));
    }
    return true;
  }

  searchForCover(withData) {
    let first = { at: this.starts[0], used: 1 };
    try {
      if (withData && !this.isOpen(first.at, this.initialData())) return false;
      if (withData) first = { ...first, ...this.enter(first.at, this.initialData()) };
    } catch {
      return false;
    }
    const key = (state) => `${state.at.model} ${state.at.id} ${state.used} ${state.data}`;
    const states = new Map([[key(first), first]]);
    for (const state of states.values()) {
      if (states.size > MOST_STATES) return undefined;
      state.next = this.successors(state, withData).map((next) => {
        if (!states.has(key(next))) states.set(key(next), next);
        return states.get(key(next));
      });
    }
    const bit = ({ at }) => (at.isEdge ? 1n << BigInt(this.edges.indexOf(at)) : 0n);
    return coversFrom(first, bit).has((1n << BigInt(this.edges.length)) - 1n);
  }
}

// Without what is blocked.
function elementsOf(model, index) {
  const isBlocked = (element) => element?.properties?.blocked === true;
  const vertices = model.vertices ?? [];
  const ends = (edge) => vertices.filter(({ id }) => id === edge.sourceVertexId || id === edge.targetVertexId);
  const edges = (model.edges ?? []).filter((edge) => !ends(edge).some(isBlocked));
  return [...vertices, ...edges.map((edge) => ({ ...edge, isEdge: true }))]
    .filter((element) => !isBlocked(element))
    .map((element) => ({ ...element, model: index }));
}

function checkData(step, { local, global }, where) {
  const printed = Object.assign({}, ...step.data);
  const globals = Object.entries(global).map(([name, value]) => [`global.${name}`, value]);
  for (const [name, value] of [...Object.entries(local[Number(step.modelName)]), ...globals]) {
    if (typeof value === "object") continue;
    const ours = typeof value === "number" ? Number(printed[name]) : printed[name];
    assert.equal(String(ours), String(value), `${where}: ${name}`);
  }
}

// The sets of bits that walks from `first` can gather, each walk taking all of every strongly
// connected component that it enters (Tarjan, 1972).
function coversFrom(first, bit) {
  const stack = [];
  function visit(state) {
    const depth = (state.low = stack.length);
    stack.push(state);
    for (const next of state.next) {
      if (next.low === undefined) visit(next);
      if (!next.covers) state.low = Math.min(state.low, next.low);
    }
    if (state.low < depth) return;
    const component = stack.splice(depth);
    const own = component.reduce((bits, member) => bits | bit(member), 0n);
    const onward = component.flatMap((member) => member.next).flatMap((next) => [...(next.covers ?? [])]);
    const covers = new Set([own, ...onward.map((bits) => bits | own)]);
    for (const member of component) member.covers = covers;
  }
  visit(first);
  return first.covers;
}
