// Finding things in the page. An element of a model has two forms: a list item, whose id is its
// anchor, and a shape in the drawing.

export const DRAWN = "drawn-";

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {T[]}
 */
export const all = (parent, selector) =>
  /** @type {T[]} */ ([...parent.querySelectorAll(selector)]);

/** @type {(link: Element | null | undefined) => string} */
export const anchorOf = (link) => link?.getAttribute("href")?.slice(1) ?? "";

/** @type {(parent: ParentNode) => HTMLElement[]} */
export const itemsIn = (parent) => all(parent, ".places li[id]");

/** @type {(item: Element) => string} */
export const nameOf = (item) => item.querySelector("a")?.textContent ?? "";

/** @type {(anchor: string) => Element | null} */
export const shapeOf = (anchor) => document.getElementById(DRAWN + anchor);

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}
