// A book shop with one planted fault: once a coupon is applied, a card is charged what the cart came
// to at that moment, whatever is added or removed afterwards. `node shop.js` serves it to a browser.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

/** @typedef {{member: boolean, books: number, coupon: boolean, quote: number, paid: number}} Visit */

/** @param {Visit} visit */
const total = (visit) => visit.books * (visit.coupon ? 8 : 10);

/** @param {string} path @param {string} label */
const link = (path, label) => `<p><a href="${path}">${label}</a></p>`;

/** @param {string} path @param {string} label */
const button = (path, label) => `<form method="post" action="${path}"><button>${label}</button></form>`;

/** @type {Record<string, (visit: Visit) => string[]>} The heading of each page, then its parts. */
const pages = {
  "/": (visit) => [
    "Home",
    link("/books", "Books"),
    visit.member ? button("/sign-out", "Sign out") : button("/sign-in", "Sign in"),
  ],
  "/books": () => [
    "Books",
    ...[1, 2, 3].map((copies) => button(`/add/${copies}`, `Add ${copies} to cart`)),
    link("/cart", "Cart"),
    link("/", "Home"),
  ],
  "/cart": (visit) => [
    "Cart",
    `<p>Total: €${total(visit)}</p>`,
    visit.books ? button("/remove", "Remove a book") : "",
    visit.books && !visit.coupon ? button("/coupon", "Apply coupon") : "",
    visit.books && visit.member ? link("/checkout", "Check out") : "",
    link("/books", "Books"),
  ],
  "/checkout": (visit) => [
    "Checkout",
    `<p>Total: €${total(visit)}</p>`,
    button("/card", "Pay by card"),
    button("/invoice", "Pay by invoice"),
    link("/cart", "Cart"),
  ],
  "/receipt": (visit) => ["Receipt", `<p>Paid: €${visit.paid}</p>`, link("/", "Home")],
};

/** @type {Record<string, (visit: Visit) => [Partial<Visit>, string]>} The change, and the next page. */
const forms = {
  "/sign-in": () => [{ member: true }, "/"],
  "/sign-out": () => [{ member: false }, "/"],
  "/add/1": (visit) => [{ books: visit.books + 1 }, "/books"],
  "/add/2": (visit) => [{ books: visit.books + 2 }, "/books"],
  "/add/3": (visit) => [{ books: visit.books + 3 }, "/books"],
  "/remove": (visit) => [{ books: Math.max(visit.books - 1, 0) }, "/cart"],
  "/coupon": (visit) => [{ coupon: true, quote: total({ ...visit, coupon: true }) }, "/cart"],
  "/invoice": (visit) => [{ paid: total(visit), books: 0, coupon: false }, "/receipt"],
  // The fault: `quote` is not brought up to date when the cart changes.
  "/card": (visit) => [{ paid: visit.coupon ? visit.quote : total(visit), books: 0, coupon: false }, "/receipt"],
};

/** Starts the shop on the loopback interface, at a port that the system chooses. */
export async function openShop() {
  /** @type {Map<string, Visit>} */
  const visits = new Map();
  const server = createServer(({ method, url = "", headers }, response) => {
    const id = /\bvisit=([\w-]+)/.exec(headers.cookie ?? "")?.[1] ?? randomUUID();
    const visit = visits.get(id) ?? { member: false, books: 0, coupon: false, quote: 0, paid: 0 };
    visits.set(id, visit);
    response.setHeader("set-cookie", `visit=${id}`);
    if (method === "POST" && url in forms) {
      const [change, location] = forms[url](visit);
      Object.assign(visit, change);
      response.writeHead(303, { location }).end();
    } else if (method === "GET" && url in pages) {
      const [heading, ...parts] = pages[url](visit);
      response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
      response.end(`<!doctype html><title>${heading}</title><h1>${heading}</h1>${parts.join("")}`);
    } else {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log((await openShop()).url);
