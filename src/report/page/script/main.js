// Starts the page's script: links, keys, copying and printing.
import { choose, dismiss, followHistory, isChoosing, openViewers, refreshChoice } from "./choice.js";
import { all, anchorOf, shapeOf } from "./dom.js";
import { followRuns } from "./live.js";
import { startSearch } from "./search.js";

/** @type {(link: HTMLElement, event: Event) => void} */
function followLink(link, event) {
  const anchor = anchorOf(link);
  if (shapeOf(anchor)) {
    event.preventDefault();
    choose(anchor, link.closest("aside, .search") ? undefined : link);
  } else {
    document.getElementById(anchor)?.closest("details.card")?.setAttribute("open", "");
  }
}

/** @type {(button: HTMLElement) => Promise<void>} Where it may not, it leaves the case selected. */
async function copyCase(button) {
  const text = all(button.closest("details") ?? button, "pre")[0];
  try {
    await navigator.clipboard.writeText(text.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    text.parentElement?.setAttribute("open", "");
    getSelection()?.selectAllChildren(text);
  }
}

function markDrawings() {
  for (const viewer of openViewers()) viewer.mark();
}

function unfoldForPrinting() {
  const folded = all(document, "details.card:not([open])");
  for (const card of folded) card.setAttribute("open", "");
  for (const { camera } of openViewers()) camera.showAll();
  const fold = () => {
    for (const { camera } of openViewers()) camera.resized();
    for (const card of folded) card.removeAttribute("open");
  };
  addEventListener("afterprint", fold, { once: true });
}

document.addEventListener("click", (event) => {
  const control = /** @type {HTMLElement} */ (event.target).closest("a, button");
  if (!(control instanceof HTMLElement)) return;
  if (control.matches("a")) followLink(control, event);
  else if (control.matches(".close")) dismiss();
  else if (control.matches(".copy")) copyCase(control);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && isChoosing() && dismiss());
// A drawing that was folded has missed the changes of a live page.
document.addEventListener("toggle", markDrawings, { capture: true });
addEventListener("beforeprint", unfoldForPrinting);

document.body.classList.add("has-script");
openViewers();
startSearch();
followHistory();
if ("live" in document.body.dataset)
  followRuns(() => {
    markDrawings();
    refreshChoice();
  });
