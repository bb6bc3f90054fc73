// Which part of a drawing its canvas shows, and which names can be read from there.
import { all } from "./dom.js";

// A scale is pixels for each unit of the drawing.
const READABLE_SCALE = 1.1;
const LARGEST_FIT = 1.25;
const LARGEST_SCALE = 4;
const LEGIBLE_SCALE = 0.72; // Below it, the names of edges are under 9 pixels.
// From afar some vertices keep their names, as towns do on a map.
const FAR_NAMES = 40;
const FAR_NAME = { width: 8, height: 22 }; // Pixels for a character, with some air around it.
const MARGIN = 24;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  /** @param {HTMLElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.svg = /** @type {SVGSVGElement} */ (canvas.firstElementChild);
    this.width = this.svg.viewBox.baseVal.width;
    this.height = this.svg.viewBox.baseVal.height;
    this.x = this.y = 0; // The point in the middle of the canvas.
    this.scale = 1;
    this.fitted = true;
    this.names = this.findNames();
    canvas.classList.add("movable");
    canvas.style.setProperty("--shape", `${this.width} / ${this.height}`);
    this.svg.removeAttribute("width");
    this.svg.removeAttribute("height");
    this.resized();
    new ResizeObserver(() => requestAnimationFrame(() => this.resized())).observe(canvas);
  }

  findNames() {
    const graph = /** @type {SVGGElement} */ (this.svg.querySelector(".graph"));
    const matrix = graph.transform.baseVal.consolidate()?.matrix;
    return all(graph, ".node > text:first-of-type").map((text) => {
      const [x, y] = ["x", "y"].map((axis) => Number(text.getAttribute(axis)));
      return { text, at: new DOMPoint(x, y).matrixTransform(matrix) };
    });
  }

  resized() {
    const room = this.canvas.parentElement?.clientWidth;
    if (!room || matchMedia("print").matches) return;
    const wanted = this.height * Math.min(room / this.width, READABLE_SCALE) + MARGIN;
    this.canvas.style.setProperty("--height", `${wanted}px`);
    if (this.fitted) this.fit();
    else this.moveTo(this.x, this.y, this.scale);
  }

  get fitScale() {
    const { clientWidth, clientHeight } = this.canvas;
    const across = (clientWidth - MARGIN) / this.width;
    return Math.min(across, (clientHeight - MARGIN) / this.height, LARGEST_FIT);
  }

  fit() {
    this.moveTo(this.width / 2, this.height / 2, this.fitScale);
    this.fitted = true;
  }

  /** The whole drawing, for paper. `resized` undoes it. */
  showAll() {
    this.svg.setAttribute("viewBox", `0 0 ${this.width} ${this.height}`);
    this.canvas.classList.remove("far");
  }

  /** @type {(x: number, y: number, scale: number) => void} */
  moveTo(x, y, scale) {
    this.x = clamp(x, 0, this.width);
    this.y = clamp(y, 0, this.height);
    this.scale = scale;
    this.fitted = false;
    const width = this.canvas.clientWidth / scale;
    const height = this.canvas.clientHeight / scale;
    const view = new DOMRect(this.x - width / 2, this.y - height / 2, width, height);
    this.svg.setAttribute("viewBox", `${view.x} ${view.y} ${width} ${height}`);
    this.canvas.style.setProperty("--pixel", `${1 / scale}px`);
    this.canvas.style.setProperty("touch-action", scale > this.fitScale ? "none" : null);
    if (this.canvas.classList.toggle("far", scale < LEGIBLE_SCALE)) this.chooseNames(view);
  }

  /** @type {(view: DOMRect) => void} Those in view that cover no other, the urgent ones first. */
  chooseNames(view) {
    /** @type {(name: {text: Element}) => number} */
    const urgency = ({ text }) => Number(text.parentElement?.matches(".failed, .chosen, .current"));
    /** @type {{at: DOMPoint, reach: number}[]} */
    const shown = [];
    for (const { text, at } of this.names.toSorted((a, b) => urgency(b) - urgency(a))) {
      const reach = ((text.textContent?.length ?? 0) * FAR_NAME.width) / this.scale / 2;
      const covers = (/** @type {typeof shown[0]} */ other) =>
        Math.abs(other.at.x - at.x) < other.reach + reach &&
        Math.abs(other.at.y - at.y) < FAR_NAME.height / this.scale;
      const inView = at.x > view.left && at.x < view.right && at.y > view.top && at.y < view.bottom;
      const fits = inView && shown.length < FAR_NAMES && !shown.some(covers);
      if (fits && !text.matches(".landmark")) text.closest(".graph")?.append(text.parentNode ?? "");
      if (text.classList.toggle("landmark", fits)) shown.push({ at, reach });
    }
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
    const scale = clamp(this.scale * factor, this.fitScale, LARGEST_SCALE);
    const kept = this.scale / scale;
    this.moveTo(still.x + (this.x - still.x) * kept, still.y + (this.y - still.y) * kept, scale);
  }

  /** @type {(shape: Element) => void} Comes close enough to read it, unless all is readable. */
  visit(shape) {
    this.resized();
    if (this.fitted && this.scale >= LEGIBLE_SCALE) return;
    if (this.scale < READABLE_SCALE) this.moveTo(this.x, this.y, READABLE_SCALE);
    const box = (shape.querySelector("text") ?? shape).getBoundingClientRect();
    const middle = this.pointAt(box.x + box.width / 2, box.y + box.height / 2);
    this.moveTo(middle.x, middle.y, this.scale);
  }
}
