// A shop with stock, a discount for ten of a kind, a coupon, free shipping and refunds.
import { integer } from "../system.js";

const item = ["pen", "book", "lamp"];
const add = { calls: "add", parameters: { item, quantity: integer(1, 12) } };
const empty = "cart = {pen: 0, book: 0, lamp: 0}; coupon = false;";

/** @type {import("../system.js").System} */
export const system = {
  setup: `price = {pen: 2, book: 15, lamp: 40}; stock = {pen: 30, book: 30, lamp: 30};
    paid = 0; refunded = 0; ${empty}
    function goods() {
      return Object.keys(cart).reduce((sum, k) => sum + cart[k] * (price[k] - (cart[k] >= 10 ? 1 : 0)), 0); }
    function due() {
      const net = goods() - (coupon && goods() >= 50 ? 10 : 0); return net + (net >= 100 ? 0 : 5); }`,
  actions: {
    Add: { ...add, guard: "cart[item] + quantity <= stock[item]", action: "cart[item] += quantity;" },
    SoldOut: { ...add, guard: "cart[item] + quantity > stock[item]", expect: '"sold out"' },
    Remove: {
      calls: "remove",
      parameters: add.parameters,
      guard: "quantity <= cart[item]",
      action: "cart[item] -= quantity;",
    },
    ApplyCoupon: { calls: "applyCoupon", guard: "!coupon && goods() >= 50", action: "coupon = true;" },
    Restock: {
      calls: "restock",
      parameters: { item },
      guard: "stock[item] < 30",
      action: "stock[item] = 30;",
    },
    CheckOut: { calls: "quote", to: "Payment", guard: "goods() > 0", expect: "due()" },
    Back: { calls: "back", from: "Payment", to: "Ready" },
    CardDeclined: { calls: "decline", from: "Payment" },
    Pay: {
      calls: "pay",
      from: "Payment",
      to: "Ready",
      action: `paid = due(); for (const k of Object.keys(cart)) stock[k] -= cart[k]; ${empty}`,
      expect: "paid",
    },
    Refund: { calls: "refund", guard: "paid > 0", expect: "refunded", action: "refunded = paid; paid = 0;" },
  },
  faults: {
    discount_needs_eleven: "boundary",
    shipping_is_charged_at_100: "boundary",
    coupon_survives_small_cart: "order",
    discount_is_per_addition: "order",
    refund_is_of_latest_quote: "order",
    decline_takes_stock: "state",
    second_decline_drops_coupon: "state",
  },
  start(fault) {
    const lines = Object.fromEntries(
      [2, 15, 40].map((price, at) => [item[at], { price, stock: 30, count: 0, largest: 0 }]),
    );
    let [hasCoupon, declines, charged] = [false, 0, 0];
    const total = () => {
      let sum = 0;
      for (const { price, count, largest } of Object.values(lines)) {
        const bulk = fault === "discount_is_per_addition" ? Math.min(count, largest) : count;
        sum += count * (bulk >= (fault === "discount_needs_eleven" ? 11 : 10) ? price - 1 : price);
      }
      if (hasCoupon && (sum >= 50 || fault === "coupon_survives_small_cart")) sum -= 10;
      return sum < (fault === "shipping_is_charged_at_100" ? 101 : 100) ? sum + 5 : sum;
    };
    const takeStock = () => Object.values(lines).forEach((line) => (line.stock -= line.count));
    return {
      add({ item, quantity }) {
        const line = lines[item];
        if (line.count + quantity > line.stock) return "sold out";
        Object.assign(line, { count: line.count + quantity, largest: Math.max(line.largest, quantity) });
        return "ok";
      },
      remove: ({ item, quantity }) => ((lines[item].count -= quantity), "ok"),
      applyCoupon: () => ((hasCoupon = true), "ok"),
      restock: ({ item }) => ((lines[item].stock = 30), "ok"),
      quote: () => (fault === "refund_is_of_latest_quote" ? (charged = total()) : total()),
      back: () => "ok",
      decline() {
        if (fault === "decline_takes_stock") takeStock();
        if (++declines === 2 && fault === "second_decline_drops_coupon") hasCoupon = false;
        return "ok";
      },
      pay() {
        [charged, hasCoupon, declines] = [total(), false, 0];
        takeStock();
        for (const line of Object.values(lines)) line.count = line.largest = 0;
        return charged;
      },
      refund: () => charged,
    };
  },
};
