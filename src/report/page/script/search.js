// Finding elements of all models. The matches stay in the bar while the reader goes through them.
import { isChoosing } from "./choice.js";
import { all, itemsIn, make, nameOf } from "./dom.js";

/** @type {(item: HTMLElement, wanted: string) => number} The best is 0; -1 is no match. */
function rankOf(item, wanted) {
  const [name, id, note] = [nameOf(item), item.dataset.id, item.querySelector("code")?.textContent].map(
    (text) => text?.toLowerCase() ?? "",
  );
  return [
    name === wanted || id === wanted,
    item.dataset.mark === wanted,
    name.startsWith(wanted),
    name.includes(wanted),
    id.includes(wanted),
    note.includes(wanted),
  ].indexOf(true);
}

/** @type {(item: HTMLElement, withModel: boolean) => HTMLElement} */
function matchOf(item, withModel) {
  const model = withModel ? `${item.closest(".model")?.querySelector("h2")?.textContent} › ` : "";
  const link = make("a", model, nameOf(item), " ", make("small", item.dataset.id ?? ""));
  link.setAttribute("href", `#${item.id}`);
  link.className = `tag ${item.dataset.mark}`;
  return make("li", link);
}

export function startSearch() {
  const bar = all(document, ".search")[0];
  const input = /** @type {HTMLInputElement} */ (bar.querySelector("input"));
  const [count, list] = all(bar, "output, ul");
  // Whatever is scrolled into view must stay clear of the bar.
  new ResizeObserver(() =>
    document.documentElement.style.setProperty("--bar", `${bar.offsetHeight}px`),
  ).observe(bar);

  input.addEventListener("input", () => {
    const wanted = input.value.trim().toLowerCase();
    const matches = (wanted ? itemsIn(document) : [])
      .map((item) => ({ item, rank: rankOf(item, wanted) }))
      .filter(({ rank }) => rank >= 0)
      .sort((a, b) => a.rank - b.rank);
    const withModel = all(document, ".model").length > 1;
    count.textContent = wanted && `${matches.length} found`;
    list.replaceChildren();
    for (const { item } of matches) list.append(matchOf(item, withModel));
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && isChoosing()) event.preventDefault(); // It would empty the box.
    if (event.key !== "Enter") return;
    const next = list.querySelector("[aria-current]")?.nextElementSibling ?? list.firstElementChild;
    next?.querySelector("a")?.click();
  });
  list.addEventListener("click", (event) => {
    const match = /** @type {Element} */ (event.target).closest("li");
    if (!match) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    match.setAttribute("aria-current", "true");
    list.scrollTop = match.offsetTop - match.offsetHeight;
  });
}
