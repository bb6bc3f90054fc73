// One model's drawing, and the panel that tells of the chosen element.
import { Camera } from "./camera.js";
import { DRAWN, all, anchorOf, itemsIn, make, nameOf, shapeOf } from "./dom.js";
import { listenToKeys, listenToPointers } from "./gestures.js";

const SAMPLES = 50; // Of a line, to measure how far it is from a click.

/** @type {(edge: Element) => string} */
const targetOf = (edge) => anchorOf(edge.querySelector(".to a"));
/** @type {(item: Element) => HTMLElement[]} A vertex, then the edges that leave it. */
const placeOf = (item) => all(item.parentElement ?? item, "li");

/** @type {(line: SVGPathElement, event: MouseEvent) => number} */
function distanceTo(line, { x, y }) {
  const length = line.getTotalLength();
  const toScreen = line.getScreenCTM() ?? undefined;
  const points = Array.from({ length: SAMPLES + 1 }, (_, i) =>
    DOMPoint.fromPoint(line.getPointAtLength((length * i) / SAMPLES)).matrixTransform(toScreen),
  );
  return Math.min(...points.map((point) => Math.hypot(point.x - x, point.y - y)));
}

/** @type {(event: MouseEvent) => string} Of what is right there, or else of the nearest edge. */
function anchorAt(event) {
  const parts = document.elementsFromPoint(event.x, event.y).filter((part) => part.matches("g > *"));
  const margins = /** @type {SVGPathElement[]} */ (parts.filter((part) => part.matches(".margin")));
  const part =
    parts.find((each) => each.matches(".node > *, text")) ??
    margins.sort((a, b) => distanceTo(a, event) - distanceTo(b, event))[0];
  return part?.closest(`[id^=${DRAWN}]`)?.id.slice(DRAWN.length) ?? "";
}

export class Viewer {
  /**
   * @param {HTMLElement} model
   * @param {(anchor: string) => void} clicked With "" for a click on nothing.
   */
  constructor(model, clicked) {
    this.model = model;
    this.canvas = all(model, ".canvas")[0];
    this.panel = all(model, "aside")[0];
    for (const title of all(this.canvas, "g:not([id^=drawn-]) > title")) title.remove();
    for (const edge of all(this.canvas, ".edge")) {
      // Graphviz draws a vertex's outer loops last, across the names of its inner ones.
      edge.parentElement?.prepend(edge);
      const margin = /** @type {Element | undefined} */ (edge.querySelector("path")?.cloneNode());
      if (margin) edge.appendChild(margin).classList.add("margin");
    }
    this.camera = new Camera(this.canvas);
    this.mark();
    listenToPointers(this.camera, (event) => clicked(anchorAt(event)));
    listenToKeys(this.camera, model);
  }

  /** Gives each shape what the page now says of its element. */
  mark() {
    const current = all(document, ".verdict .now a").map(anchorOf);
    for (const beacon of all(this.canvas, ".beacon")) beacon.remove();
    for (const item of itemsIn(this.model)) {
      const shape = shapeOf(item.id);
      const title = shape?.querySelector("title");
      if (!shape || !title) continue;
      const words = `${item.textContent}\n${item.dataset.mark}`;
      if (title.textContent !== words) {
        title.textContent = words;
        // Graphviz writes the kind first, and then the mark.
        shape.classList.replace(shape.classList[1], item.dataset.mark ?? "");
      }
      shape.classList.toggle("current", current.includes(item.id));
    }
    for (const shape of all(this.canvas, ".failed, .current")) this.ring(shape);
    this.camera.resized();
  }

  /** @type {(shape: Element) => void} So that it is seen from afar. */
  ring(shape) {
    const outline = /** @type {SVGPathElement} */ (shape.querySelector("path"));
    const box = outline.getBBox();
    const middle = shape.matches(".edge")
      ? outline.getPointAtLength(outline.getTotalLength() / 2)
      : { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const ring = document.createElementNS("http://www.w3.org/2000/svg", "circle");
    ring.classList.add("beacon", shape.matches(".failed") ? "alarm" : "here");
    ring.setAttribute("cx", `${middle.x}`);
    ring.setAttribute("cy", `${middle.y}`);
    shape.parentElement?.prepend(ring);
  }

  /** @param {HTMLElement | null} item A vertex or an edge in the list; null for none. */
  show(item) {
    for (const shape of all(this.canvas, ".near")) shape.classList.remove("near", "named", "chosen");
    this.canvas.classList.toggle("choosing", item !== null);
    this.panel.hidden = !item;
    if (!item) return;
    const [vertex, ...leaving] = placeOf(item);
    const arriving = itemsIn(this.model).filter((edge) => targetOf(edge) === item.id);
    this.highlight(item, item === vertex ? leaving : [item], arriving);

    const close = make("button", "Close");
    close.className = "close";
    const about = `${item.classList[0]} ${item.dataset.id}, ${item.dataset.mark}`;
    this.panel.replaceChildren(close, make("h3", nameOf(item), " ", make("small", about)));
    this.addToPanel("", item === vertex ? [vertex, ...leaving] : [item]);
    this.panel.querySelector("li")?.classList.add("chosen");
    if (item !== vertex) this.addToPanel("From", [vertex, ...leaving.filter((e) => e !== item)]);
    this.addToPanel("Reached from", arriving.flatMap((edge) => [placeOf(edge)[0], edge]));
  }

  /** @type {(item: Element, named: Element[], others: Element[]) => void} Those two are edges. */
  highlight(item, named, others) {
    for (const edge of [...named, ...others])
      for (const anchor of [edge.id, placeOf(edge)[0].id, targetOf(edge)])
        shapeOf(anchor)?.classList.add("near");
    for (const edge of named) shapeOf(edge.id)?.classList.add("named");
    shapeOf(item.id)?.classList.add("near", "chosen");
    // In SVG the last is on top: lines, then the lines that show a name, then vertices.
    for (const layer of [".edge.near", ".edge.named", ".node.near"])
      for (const shape of all(this.canvas, layer)) shape.parentElement?.append(shape);
  }

  /** @type {(title: string, items: Element[]) => void} */
  addToPanel(title, items) {
    if (!items.length) return;
    const list = make("ul", ...items.map((item) => item.cloneNode(true)));
    for (const copy of list.children) copy.removeAttribute("id");
    this.panel.append(...(title ? [make("h4", title)] : []), list);
  }
}
