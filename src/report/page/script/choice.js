// The one element that is chosen in the page. Going to it from outside the drawings makes an entry
// in the browser's history, so Back and Escape both return to where the reader was.
import { all, shapeOf } from "./dom.js";
import { Viewer } from "./viewer.js";

/** @type {WeakMap<Element, Viewer>} */
const viewers = new WeakMap();
let chosen = "";
/** @type {HTMLElement | undefined} The link that led to the choice. */
let origin;

/** @type {(model: HTMLDetailsElement) => Viewer | undefined} A folded drawing has no size yet. */
function viewerOf(model) {
  if (!viewers.has(model) && model.open && model.querySelector(".canvas"))
    viewers.set(model, new Viewer(model, (anchor) => (anchor ? choose(anchor) : showChoice(""))));
  return viewers.get(model);
}

export const openViewers = () =>
  /** @type {HTMLDetailsElement[]} */ (all(document, ".model[open]")).flatMap(
    (model) => viewerOf(model) ?? [],
  );

/** @type {(anchor: string) => Viewer | undefined} */
function viewerAt(anchor) {
  const model = document.getElementById(anchor)?.closest("details.model");
  return model ? viewers.get(model) : undefined;
}

/** Shows the choice anew, without moving anything. */
export const refreshChoice = () => viewerAt(chosen)?.show(document.getElementById(chosen));

/** @type {(anchor: string) => void} */
function showChoice(anchor) {
  viewerAt(chosen)?.show(null);
  chosen = anchor;
  const shape = shapeOf(anchor);
  const model = /** @type {HTMLDetailsElement | null | undefined} */ (shape?.closest(".model"));
  if (!shape || !model) return;
  model.open = true;
  const viewer = viewerOf(model);
  refreshChoice();
  viewer?.camera.visit(shape);
  viewer?.canvas.parentElement?.scrollIntoView({ block: "nearest" });
}

/** @type {(anchor: string, link?: HTMLElement) => void} `link` is outside the drawings. */
export function choose(anchor, link) {
  if (link || !chosen) {
    history.replaceState(null, "");
    history.pushState({ chosen: anchor }, "");
    origin = link;
  } else {
    history.replaceState({ chosen: anchor }, "");
  }
  showChoice(anchor);
  if (!document.activeElement?.matches("input"))
    viewerAt(anchor)?.canvas.focus({ preventScroll: true });
}

export function dismiss() {
  if (history.state?.chosen) history.back();
  else showChoice("");
}

export const isChoosing = () => chosen !== "";

export function followHistory() {
  addEventListener("popstate", () => {
    showChoice(history.state?.chosen ?? "");
    if (!chosen) origin?.focus({ preventScroll: true });
  });
}
