// What each element of model.json means in the shop: an edge is something to do, a vertex something
// to check. Both throw if the shop is wrong.
import assert from "node:assert/strict";

/** A new customer, with no cookie and so an empty cart. @param {string} shopUrl */
export function newVisitor(shopUrl) {
  let cookie = "";
  let page = "";

  /** @param {string} method @param {string} path @returns {Promise<void>} */
  async function go(method, path) {
    const response = await fetch(shopUrl + path, { method, headers: { cookie }, redirect: "manual" });
    cookie = response.headers.get("set-cookie") ?? cookie;
    page = await response.text();
    assert.ok(response.status < 400, `${method} ${path} gave ${response.status}`);
    const location = response.headers.get("location");
    if (location) await go("GET", location);
  }

  /** Follows the link, or submits the form, that has this label. @param {string} label */
  function click(label) {
    const found = new RegExp(`(href|action)="([^"]*)">(<button>)?${label}<`).exec(page);
    assert.ok(found, `the page has no "${label}"`);
    return go(found[1] === "href" ? "GET" : "POST", found[2]);
  }

  /** @param {string} heading @param {string} [amount] */
  function see(heading, amount) {
    assert.ok(page.includes(`<h1>${heading}</h1>`), `expected the page ${heading}`);
    const shown = /€(\d+)/.exec(page)?.[1];
    assert.ok(shown === amount, `${heading}: expected €${amount}, saw €${shown}`);
  }

  /** @type {Record<string, (variables: Record<string, string>) => unknown>} */
  const elements = {
    e_Open: () => go("GET", "/"),
    e_SignIn: () => click("Sign in"),
    e_SignOut: () => click("Sign out"),
    e_Browse: () => click("Books"),
    e_GoHome: () => click("Home"),
    e_AddBook: () => click("Add to cart"),
    e_ViewCart: () => click("Cart"),
    e_RemoveBook: () => click("Remove a book"),
    e_ApplyCoupon: () => click("Apply coupon"),
    e_CheckOut: () => click("Check out"),
    e_PayByCard: ({ due }) => click("Pay by card").then(() => see("Receipt", due)),
    e_PayByInvoice: ({ due }) => click("Pay by invoice").then(() => see("Receipt", due)),
    v_Home: () => see("Home"),
    v_Books: () => see("Books"),
    v_Cart: ({ due }) => see("Cart", due),
    v_Checkout: ({ due }) => see("Checkout", due),
    v_Receipt: ({ due }) => see("Receipt", due),
  };

  /** @param {{name: string, data: string}} element As next_step gives it; `data` is "a=1;b=2". */
  return async ({ name, data }) => {
    await elements[name](Object.fromEntries(data.split(";").map((pair) => pair.split("="))));
  };
}
