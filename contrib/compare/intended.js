// The differences from the reference server that are meant. docs/switching.md has a row for each.

/**
 * @typedef {object} Difference One field that differs between the two replies to a call.
 * @property {string} tool
 * @property {any} args
 * @property {{tool: string, args: any, theirs: any}[]} earlier The sequence so far.
 * @property {any} theirs
 * @property {any} ours
 * @property {string} path
 * @property {any} theirValue
 * @property {any} ourValue
 */

/** The model of the call, or else the one being walked. @param {Difference} difference */
const modelOf = ({ args, earlier }) => (args.model ?? earlier[0]?.args.model)?.models?.[0] ?? {};

/** @param {Difference} difference @param {RegExp} pattern */
const generatorIs = (difference, pattern) => pattern.test(modelOf(difference).generator);

/** @param {Difference} difference @param {RegExp} pattern Of why the reference refused what we accept. */
const onlyTheyRefuse = ({ theirs, ours }, pattern) =>
  theirs.code && !ours.code && pattern.test(theirs.message);

/** @param {Difference} difference @param {RegExp} pattern Of each issue that we alone find. */
const onlyWeObject = ({ theirs, ours }, pattern) =>
  theirs.valid && ours.issues?.every((/** @type {string} */ issue) => pattern.test(issue));

/** @param {Difference} difference */
const isProgress = ({ path }) => /^(completed|has_next|element\.stop_condition_fulfillment)$/.test(path);

const lists = ["actions", "requirements", "predefined_path_edge_ids"];
const numbers = ["seed", "weight", "dependency", "revision", "expected_revision"];
const flags = ["cascade", "cleanup_references", "include_elements"];

/** Whether we take this argument as unused or convert it, and they do not. @param {string} tool @param {[string, any]} entry */
function isConverted(tool, [key, value]) {
  const text = JSON.stringify(value);
  const patches = tool.startsWith("update_") && !["model_id", "expected_revision"].includes(key);
  const ownEmpty = lists.includes(key) ? "[]" : key === "properties" ? "{}" : undefined;
  if (value === null) return !patches && (ownEmpty !== undefined || flags.includes(key));
  if (text === '""') return key !== "name" && key !== "script" && !(patches && !ownEmpty && !numbers.includes(key));
  if (text === "[]" || text === "{}") return text !== ownEmpty;
  return typeof value === "string" && (numbers.includes(key) || flags.includes(key));
}

const harmless = /^(Name of \w+ cannot|Id cannot|The weight must|The model has .*cul-de-sac|.*unnamed self loop)/;

/**
 * `parts` marks a difference after which the two servers hold different state.
 * @type {{name: string, parts?: boolean, applies: (difference: Difference) => boolean}[]}
 */
export default [
  {
    name: "Arguments as hosts send them",
    parts: true,
    applies: ({ tool, args }) => Object.entries(JSON.parse(JSON.stringify(args))).some((entry) => isConverted(tool, entry)),
  },
  {
    name: "Tools that update",
    applies: ({ tool, path }) => tool.startsWith("update_") && path === "annotations.destructiveHint",
  },
  {
    name: "Alternative arguments",
    applies: ({ tool, path }) => path.startsWith("requires") && ["convert_graphml", "export_model", "set_execution_data"].includes(tool),
  },
  {
    name: "Issues that do not stop a run",
    applies: ({ tool, theirs, ours }) =>
      tool === "start_execution" &&
      theirs.code === "invalid_model" &&
      !ours.code &&
      ours.warnings?.length &&
      theirs.message.split("; ").every((/** @type {string} */ issue) => harmless.test(issue)),
  },
  {
    name: "More issues",
    applies: (difference) => onlyWeObject(difference, /generator|line \d+, column|is not the id of|`models` is empty/),
  },
  {
    name: "A goal that does not exist",
    applies: ({ theirs, ours }) => !theirs.code && /no (vertex|edge) is named|predefined path/.test(ours.message),
  },
  {
    name: "Lenient values",
    applies: (difference) =>
      /^(model\.id=-?\d+|edge\.(weight|dependency|sourceVertexId)="")$/.test(difference.args.spoiled) && !difference.ours.code,
  },
  {
    name: "A dependency beyond 32 bits",
    applies: ({ args, ours }) => args.spoiled === `edge.dependency=${2 ** 31}` && ours.code === "invalid_model",
  },
  {
    name: "Fulfilment above 1",
    applies(difference) {
      const { path, theirValue, ourValue, ours } = difference;
      const length = /length\((\d+)\)/.exec(modelOf(difference).generator)?.[1];
      const hasPartAbove1 = generatorIs(difference, / (and|&&) /) && ours.element?.total_count > Number(length);
      const isAbove1 = ourValue === 1 && (theirValue > 1 || theirValue === null);
      return path.endsWith("fulfillment") && (isAbove1 || (hasPartAbove1 && theirValue > ourValue));
    },
  },
  {
    name: "Fulfilment of chains and the sweeper",
    applies: (difference) =>
      difference.path.endsWith("fulfillment") && difference.theirValue === 0 && generatorIs(difference, /\)\) \w+\(|sweeper/),
  },
  {
    name: "A condition that was met",
    parts: true,
    applies: (difference) =>
      isProgress(difference) &&
      generatorIs(difference, /reached_edge\(e_1\) &&/) &&
      difference.earlier.some(({ theirs }) => theirs.element?.name === "e_1"),
  },
  {
    name: "Planners and scripts",
    parts: true,
    applies: (difference) => difference.path.endsWith("data") && generatorIs(difference, /sweeper/),
  },
  {
    name: "The sweeper and a start edge",
    parts: true,
    applies: (difference) => generatorIs(difference, /sweeper/) && difference.theirs.element?.id === "start" && difference.theirs.element.visited_count > 1,
  },
  {
    name: "Graphs of any shape",
    parts: true,
    applies: (difference) => onlyTheyRefuse(difference, /not Eulerian/),
  },
  {
    name: "Nothing to cover",
    parts: true,
    applies: (difference) =>
      isProgress(difference) &&
      generatorIs(difference, /dependency_edge_coverage/) &&
      modelOf(difference).edges.every((/** @type {any} */ { dependency }) => !(dependency >= 50)),
  },
  {
    name: "Requirement coverage",
    parts: true,
    applies: (difference) => isProgress(difference) && generatorIs(difference, /requirement_coverage/),
  },
  {
    name: "Plain and global names",
    parts: true,
    applies: (difference) => /global\./.test(difference.args.script) && onlyTheyRefuse(difference, /Variable not found/),
  },
  {
    name: "Unset variables",
    applies: (difference) => difference.args.spoiled === 'model.actions=["a"]' && onlyTheyRefuse(difference, /Variable not found/),
  },
  {
    name: "Failed scripts",
    parts: true,
    applies: ({ path, earlier, ours }) =>
      (path.endsWith("data") || ours.reason === "no_open_edge") &&
      earlier.some(({ args, theirs }) => theirs.code && /;./.test(args.script)),
  },
  {
    name: "Failed steps",
    parts: true,
    applies: ({ earlier }) =>
      earlier.some(({ tool, theirs }) => tool === "next_step" && /^Script error/.test(theirs.message)),
  },
  {
    name: "A variable declared again",
    parts: true,
    applies: ({ args, path, theirValue }) => path === "data" && /^let z/.test(args.script) && /z=.*z=/.test(theirValue),
  },
  {
    name: "Actions in a drawing",
    applies: ({ tool, path }) => tool === "convert_graphml" && /\.actions\b/.test(path),
  },
  {
    name: "Start in a drawing",
    parts: true,
    applies: ({ args }) => />Start</.test(args.graphml),
  },
  {
    name: "Dialect of a drawing",
    applies: ({ tool, path, ourValue }) =>
      tool === "convert_graphml" && path === "model.dialect" && ourValue === "javascript",
  },
  {
    name: "Blocked elements",
    applies: ({ tool, ourValue }) => tool === "convert_graphml" && ourValue?.blocked,
  },
  {
    name: "Text that is no drawing",
    applies: ({ tool, theirs, ours }) =>
      tool === "convert_graphml" && theirs.model?.models[0].vertices.length === 0 && ours.code === "invalid_model",
  },
];
