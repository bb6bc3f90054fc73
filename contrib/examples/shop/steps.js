// What each element of model.json means in the shop: an edge is something to do, a vertex something
// to check. graphwalker run model.json --report report.html -- node steps.js
import assert from "node:assert/strict";
import { openShop } from "./shop.js";

const { serve } = await import(`${process.env.GRAPHWALKER_ADAPTERS}/graphwalker.mjs`);
const shop = await openShop();

/** Each walk gets a new customer, with no cookie and so an empty cart. */
class Customer {
  cookie = "";
  page = "";

  /** @param {string} method @param {string} path @returns {Promise<void>} */
  async go(method, path) {
    const response = await fetch(shop.url + path, { method, headers: { cookie: this.cookie }, redirect: "manual" });
    this.cookie = response.headers.get("set-cookie") ?? this.cookie;
    this.page = await response.text();
    assert.ok(response.status < 400, `${method} ${path} gave ${response.status}`);
    const location = response.headers.get("location");
    if (location) await this.go("GET", location);
  }

  /** Follows the link, or submits the form, that has this label. @param {string} label */
  click(label) {
    const found = new RegExp(`(href|action)="([^"]*)">(<button>)?${label}<`).exec(this.page);
    assert.ok(found, `the page has no "${label}"`);
    return this.go(found[1] === "href" ? "GET" : "POST", found[2]);
  }

  /** Gives the amount on the page, for the model's `expect`. @param {string} heading */
  see(heading) {
    assert.ok(this.page.includes(`<h1>${heading}</h1>`), `expected the page ${heading}`);
    return Number(/€(\d+)/.exec(this.page)?.[1]);
  }

  e_Open = () => this.go("GET", "/");
  e_SignIn = () => this.click("Sign in");
  e_SignOut = () => this.click("Sign out");
  e_Browse = () => this.click("Books");
  e_GoHome = () => this.click("Home");
  e_AddBooks = (/** @type {{copies: number}} */ { copies }) => this.click(`Add ${copies} to cart`);
  e_ViewCart = () => this.click("Cart");
  e_RemoveBook = () => this.click("Remove a book");
  e_ApplyCoupon = () => this.click("Apply coupon");
  e_CheckOut = () => this.click("Check out");
  e_PayByCard = () => this.click("Pay by card").then(() => this.see("Receipt"));
  e_PayByInvoice = () => this.click("Pay by invoice").then(() => this.see("Receipt"));
  v_Home = () => this.see("Home");
  v_Books = () => this.see("Books");
  v_Cart = () => this.see("Cart");
  v_Checkout = () => this.see("Checkout");
  v_Receipt = () => this.see("Receipt");
}

await serve(Customer);
shop.close();
