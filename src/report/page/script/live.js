// Keeps the page of `graphwalker watch` current. It changes only what differs, so the zoom, the
// choice, what is folded and what is scrolled all stay.
import { all } from "./dom.js";

const POLL_MS = 300;
const PATIENCE = 3; // Failed requests in a row. A file cannot be read while it is being made.
const NO_CONTENT = 204;

/** @type {(node: Node) => string} Two nodes with the same key are one part of the page. */
const keyOf = (node) =>
  node instanceof HTMLElement ? `${node.nodeName} ${node.dataset.key ?? node.id}` : node.nodeName;

/** @type {(old: Node, fresh: Node) => void} */
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
  } else if (!old.hasAttribute("data-own")) { // Such a part is the script's own.
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (name === "open") continue;
      if (value === null) old.removeAttribute(name);
      else old.setAttribute(name, value);
    }
    updateChildren(old, fresh);
  }
}

/** @type {(old: Element, fresh: Element) => void} */
function updateChildren(old, fresh) {
  /** @type {Map<string, ChildNode[]>} The last of each key comes first. */
  const spare = new Map([...old.childNodes].map((child) => [keyOf(child), []]));
  for (const child of [...old.childNodes].reverse()) spare.get(keyOf(child))?.push(child);
  const wanted = [...fresh.childNodes].map((child) => {
    const kept = spare.get(keyOf(child))?.pop();
    if (kept) update(kept, child);
    return kept ?? child;
  });
  for (const child of [...spare.values()].flat()) child.remove();
  let next = old.firstChild;
  for (const child of wanted) {
    if (child === next) next = child.nextSibling;
    else old.insertBefore(child, next);
  }
}

/** @type {(page: Document) => string[]} */
const snapshotsOf = (page) => all(page, "article").map((article) => article.dataset.key ?? "");

/** @type {(address: string) => Promise<{page?: Document, version: string}>} */
async function load(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(reply.statusText);
  const version = reply.headers.get("Page-Version") ?? "";
  if (reply.status === NO_CONTENT) return { version };
  return { version, page: new DOMParser().parseFromString(await reply.text(), "text/html") };
}

/** @type {(known: string, updated: () => void) => Promise<string>} Gives the version now shown. */
async function catchUp(known, updated) {
  let { page, version } = await load(`changes?${known}`);
  if (!page) return version;
  // Changes come without drawings.
  const drawn = snapshotsOf(document);
  if (snapshotsOf(page).some((key) => !drawn.includes(key))) page = (await load(".")).page ?? page;
  document.title = page.title;
  update(all(document, "main")[0], all(page, "main")[0]);
  updated();
  return version;
}

/** @type {(updated: () => void) => Promise<never>} */
export async function followRuns(updated) {
  let failures = 0;
  for (let version = ""; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
    if (document.hidden) continue;
    try {
      version = await catchUp(version, updated);
      failures = 0;
    } catch (error) {
      console.warn(error);
      failures++;
    }
    document.body.classList.toggle("cut-off", failures >= PATIENCE);
  }
}
