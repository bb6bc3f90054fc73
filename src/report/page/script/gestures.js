// Moving a camera with the mouse, fingers, keys and buttons.
import { clamp } from "./camera.js";
import { all } from "./dom.js";
/** @import { Camera } from "./camera.js" */

const DRAG_PIXELS = 6; // A pointer that has moved less has clicked.
const KEY_PIXELS = 80;
const KEY_ZOOM = 1.6;

/** @type {(camera: Camera, clicked: (event: MouseEvent) => void) => void} */
export function listenToPointers(camera, clicked) {
  const { canvas } = camera;
  /** @type {Map<number, PointerEvent>} The latest event of each pointer that is down. */
  const down = new Map();
  let travelled = 0;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) down.clear();
    down.set(event.pointerId, event);
    travelled = 0;
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
    addEventListener(type, (event) => down.delete(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    const before = down.get(event.pointerId);
    if (!before) return;
    down.set(event.pointerId, event);
    travelled += Math.hypot(event.x - before.x, event.y - before.y);
    if (travelled < DRAG_PIXELS) return;
    canvas.setPointerCapture(event.pointerId);
    const other = [...down.values()].find((each) => each !== event);
    if (!other) return camera.pan(before.x - event.x, before.y - event.y);
    const gap = (/** @type {PointerEvent} */ from) => Math.hypot(from.x - other.x, from.y - other.y);
    camera.zoom(gap(event) / (gap(before) || 1), camera.pointAt(other.x, other.y));
  });
  canvas.addEventListener("click", (event) => travelled < DRAG_PIXELS && clicked(event));
  // A plain wheel scrolls the page. A pinch on a touchpad comes as Ctrl and wheel.
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    camera.zoom(Math.exp(-clamp(event.deltaY, -30, 30) / 100), camera.pointAt(event.x, event.y));
  });
}

/** @type {(camera: Camera, model: Element) => void} A button's value is its key. */
export function listenToKeys(camera, model) {
  /** @type {Record<string, (() => void) | undefined>} */
  const commands = {
    "+": () => camera.zoom(KEY_ZOOM),
    "-": () => camera.zoom(1 / KEY_ZOOM),
    0: () => camera.fit(),
    ArrowLeft: () => camera.pan(-KEY_PIXELS, 0),
    ArrowRight: () => camera.pan(KEY_PIXELS, 0),
    ArrowUp: () => camera.pan(0, -KEY_PIXELS),
    ArrowDown: () => camera.pan(0, KEY_PIXELS),
  };
  camera.canvas.addEventListener("keydown", (event) => {
    const command = commands[event.key];
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    command();
  });
  for (const button of /** @type {HTMLButtonElement[]} */ (all(model, ".tools button")))
    button.addEventListener("click", () => commands[button.value]?.());
}
