// Makes each drawing in the page a map: pan, zoom, search, and details of the chosen element.
// An element has two forms: a list item, whose id is its anchor, and a group in the drawing.

const DRAWN = "drawn-";
const READABLE_SCALE = 1.1; // Pixels for each unit of the drawing.
const LARGEST_FIT = 1.25;
const LEGIBLE_SCALE = 0.4; // Below it, text is only noise.
const MOST_MATCHES = 50;

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {T[]}
 */
const all = (parent, selector) => /** @type {T[]} */ ([...parent.querySelectorAll(selector)]);

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(link: Element | null | undefined) => string} */
const anchorOf = (link) => link?.getAttribute("href")?.slice(1) ?? "";

/** Which part of a drawing its canvas shows. */
class Camera {
  /** @param {HTMLElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.svg = /** @type {SVGSVGElement} */ (canvas.firstElementChild);
    this.width = this.svg.viewBox.baseVal.width;
    this.height = this.svg.viewBox.baseVal.height;
    this.x = this.y = 0; // The point in the middle of the canvas.
    this.scale = 1;
    this.fitted = true;
    canvas.classList.add("live");
    this.svg.removeAttribute("width");
    this.svg.removeAttribute("height");
    this.resized();
    new ResizeObserver(() => requestAnimationFrame(() => this.resized())).observe(canvas);
  }

  resized() {
    const room = this.canvas.parentElement?.clientWidth;
    if (!room) return;
    const wanted = this.height * Math.min(room / this.width, READABLE_SCALE) + 24;
    this.canvas.style.height = `${clamp(wanted, 240, Math.max(480, innerHeight * 0.8))}px`;
    if (this.fitted) this.fit();
    else this.moveTo(this.x, this.y, this.scale);
  }

  get fitScale() {
    const { clientWidth, clientHeight } = this.canvas;
    return Math.min((clientWidth - 24) / this.width, (clientHeight - 24) / this.height, LARGEST_FIT);
  }

  fit() {
    this.moveTo(this.width / 2, this.height / 2, this.fitScale);
    this.fitted = true;
  }

  /** @type {(x: number, y: number, scale: number) => void} */
  moveTo(x, y, scale) {
    this.x = clamp(x, 0, this.width);
    this.y = clamp(y, 0, this.height);
    this.scale = scale;
    this.fitted = false;
    const width = this.canvas.clientWidth / scale;
    const height = this.canvas.clientHeight / scale;
    const box = [this.x - width / 2, this.y - height / 2, width, height];
    this.svg.setAttribute("viewBox", box.join(" "));
    this.canvas.classList.toggle("far", scale < LEGIBLE_SCALE);
    this.canvas.style.setProperty("touch-action", scale > this.fitScale ? "none" : null);
    for (const beacon of all(this.svg, ".beacon")) beacon.setAttribute("r", `${18 / scale}`);
  }

  /** @type {(right: number, down: number) => void} In pixels. */
  pan(right, down) {
    this.moveTo(this.x + right / this.scale, this.y + down / this.scale, this.scale);
  }

  /** @type {(clientX: number, clientY: number) => DOMPoint} */
  pointAt(clientX, clientY) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
  }

  /** @type {(factor: number, still?: {x: number, y: number}) => void} */
  zoom(factor, still = this) {
    const scale = clamp(this.scale * factor, this.fitScale, 4);
    const kept = this.scale / scale;
    this.moveTo(still.x + (this.x - still.x) * kept, still.y + (this.y - still.y) * kept, scale);
  }

  /** @type {(shape: Element) => void} Comes close enough to read it, unless all is readable. */
  visit(shape) {
    this.resized();
    if (this.fitted && this.scale > 0.7) return;
    const box = shape.getBoundingClientRect();
    const middle = this.pointAt(box.x + box.width / 2, box.y + box.height / 2);
    this.moveTo(middle.x, middle.y, Math.max(this.scale, READABLE_SCALE));
  }
}

/** One model's drawing, with its tools and its side panel. */
class Viewer {
  /** @param {HTMLElement} model */
  constructor(model) {
    this.model = model;
    this.canvas = all(model, ".canvas")[0];
    this.panel = all(model, "aside")[0];
    this.items = all(model, ".places li[id]");
    for (const item of this.items) this.annotate(item);
    for (const title of all(this.canvas, "g:not([id^=drawn-]) > title")) title.remove();
    // Graphviz draws a vertex's outer loops last, across the names of its inner ones.
    for (const edge of all(this.canvas, ".edge")) edge.parentElement?.prepend(edge);
    this.ringFailures();
    this.camera = new Camera(this.canvas);
    this.listenToPointer();
    this.listenToTools();
  }

  /** @type {(item: HTMLElement) => void} Gives its shape a tooltip. */
  annotate(item) {
    const title = document.getElementById(DRAWN + item.id)?.querySelector("title");
    if (title) title.textContent = `${item.textContent}\n${item.title}`;
  }

  ringFailures() {
    for (const shape of /** @type {SVGGElement[]} */ (all(this.canvas, ".failed"))) {
      const box = /** @type {SVGGraphicsElement} */ (shape.querySelector("path")).getBBox();
      const ring = document.createElementNS("http://www.w3.org/2000/svg", "circle");
      ring.classList.add("beacon");
      ring.setAttribute("cx", `${box.x + box.width / 2}`);
      ring.setAttribute("cy", `${box.y + box.height / 2}`);
      shape.parentElement?.append(ring);
    }
  }

  listenToPointer() {
    const { canvas, camera } = this;
    let travelled = 0;
    canvas.addEventListener("pointerdown", () => (travelled = 0));
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons !== 1) return;
      travelled += Math.abs(event.movementX) + Math.abs(event.movementY);
      if (travelled < 4) return;
      canvas.setPointerCapture(event.pointerId);
      camera.pan(-event.movementX, -event.movementY);
    });
    canvas.addEventListener("click", (event) => {
      if (travelled >= 4) return;
      const shape = /** @type {Element} */ (event.target).closest(`[id^=${DRAWN}]`);
      this.choose(shape && document.getElementById(shape.id.slice(DRAWN.length)));
    });
    // A plain wheel scrolls the page. A pinch on a touchpad comes as Ctrl and wheel.
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const factor = Math.exp(-clamp(event.deltaY, -30, 30) / 100);
      camera.zoom(factor, camera.pointAt(event.clientX, event.clientY));
    });
  }

  listenToTools() {
    /** @type {Record<string, (() => void) | undefined>} */
    const commands = {
      "+": () => this.camera.zoom(1.6),
      "-": () => this.camera.zoom(1 / 1.6),
      0: () => {
        this.choose(null);
        this.camera.fit();
      },
      Escape: () => this.choose(null),
      ArrowLeft: () => this.camera.pan(-80, 0),
      ArrowRight: () => this.camera.pan(80, 0),
      ArrowUp: () => this.camera.pan(0, -80),
      ArrowDown: () => this.camera.pan(0, 80),
    };
    this.canvas.addEventListener("keydown", (event) => {
      const command = commands[event.key];
      if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      command();
    });
    const tools = all(this.model, ".tools")[0];
    for (const button of all(tools, "button"))
      button.addEventListener("click", () => commands[button.dataset.key ?? ""]?.());
    const input = /** @type {HTMLInputElement} */ (tools.firstElementChild);
    input.addEventListener("input", () => this.search(input.value));
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.panel.querySelector("a")?.click();
    });
    tools.hidden = false;
  }

  /** @type {(title: string, items: Element[], chosen?: Element) => void} */
  addToPanel(title, items, chosen) {
    const heading = document.createElement("h3");
    heading.textContent = title;
    const list = document.createElement("ul");
    for (const item of items) {
      const copy = /** @type {Element} */ (list.appendChild(item.cloneNode(true)));
      copy.removeAttribute("id");
      copy.classList.toggle("chosen", item === chosen);
    }
    this.panel.append(heading, ...(items.length ? [list] : []));
    this.panel.hidden = false;
  }

  /** @param {string} query */
  search(query) {
    this.choose(null);
    const wanted = query.trim().toLowerCase();
    if (!wanted) return;
    const matches = this.items.filter((item) =>
      `${item.querySelector("a")?.textContent}\n${item.title}`.toLowerCase().includes(wanted),
    );
    this.addToPanel(`${matches.length} found`, matches.slice(0, MOST_MATCHES));
  }

  /** @type {(anchor: string, ...classes: string[]) => void} */
  highlight(anchor, ...classes) {
    document.getElementById(DRAWN + anchor)?.classList.add("near", ...classes);
  }

  /** @param {HTMLElement | null} item A vertex or an edge in the list; null for none. */
  choose(item) {
    for (const shape of all(this.canvas, ".near")) shape.classList.remove("near", "named", "chosen");
    this.canvas.classList.toggle("choosing", item !== null);
    this.panel.replaceChildren();
    this.panel.hidden = true;
    if (!item?.parentElement) return;

    const [vertex, ...leaving] = all(item.parentElement, "li");
    const targetOf = (/** @type {Element} */ edge) => anchorOf(edge.querySelector(".to a"));
    const sourceOf = (/** @type {Element} */ edge) => all(edge.parentElement ?? edge, "li")[0];
    const arriving = this.items.filter((edge) => targetOf(edge) === item.id);
    for (const edge of item === vertex ? [...leaving, ...arriving] : [item])
      for (const anchor of [edge.id, sourceOf(edge).id, targetOf(edge)]) this.highlight(anchor);
    if (item === vertex) for (const edge of leaving) this.highlight(edge.id, "named");
    this.highlight(item.id, "named", "chosen");
    // In SVG the last is on top: lines, then the lines that show a name, then vertices.
    for (const layer of [".edge.near", ".edge.named", ".node.near"])
      for (const shape of all(this.canvas, layer)) shape.parentElement?.append(shape);

    this.addToPanel(item.title, [vertex, ...leaving], item);
    if (arriving.length)
      this.addToPanel("Reached from", arriving.flatMap((edge) => [sourceOf(edge), edge]));
    const outline = document.getElementById(DRAWN + item.id)?.querySelector("path");
    if (outline) this.camera.visit(outline);
  }
}

/** @type {Map<Element, Viewer>} */
const viewers = new Map();

/** @type {(model: HTMLDetailsElement) => Viewer | undefined} A folded drawing has no size yet. */
function viewerOf(model) {
  if (!viewers.has(model) && model.open && model.querySelector(".canvas"))
    viewers.set(model, new Viewer(model));
  return viewers.get(model);
}

for (const model of /** @type {HTMLDetailsElement[]} */ (all(document, ".model"))) {
  viewerOf(model);
  model.addEventListener("toggle", () => viewerOf(model));
}

document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  const item = link && document.getElementById(anchorOf(link));
  const model = /** @type {HTMLDetailsElement | null | undefined} */ (item?.closest(".model"));
  if (!model) return;
  model.open = true;
  const viewer = viewerOf(model);
  if (!viewer) return;
  event.preventDefault();
  viewer.choose(item);
  viewer.canvas.scrollIntoView({ block: "nearest" });
  viewer.canvas.focus({ preventScroll: true });
});
