// Accounts with a daily limit on withdrawals. The latest transfer can be reversed.
import { integer } from "../system.js";

const account = ["ann", "bob", "cy"];
const amount = integer(1, 500);
const canWithdraw = "!frozen[account] && amount <= balance[account] && spent[account] + amount <= 600";
const canTransfer = "!frozen[payer] && amount <= balance[payer]";
const transfer = { calls: "transfer", parameters: { payer: account, payee: account, amount } };

/** @type {import("../system.js").System} */
export const system = {
  setup: `balance = {ann: 0, bob: 0, cy: 0}; spent = {ann: 0, bob: 0, cy: 0};
    frozen = {ann: false, bob: false, cy: false}; last = {payer: "ann", payee: "ann", amount: 0};`,
  actions: {
    Deposit: {
      calls: "deposit",
      parameters: { account, amount },
      guard: "balance[account] + amount <= 2000",
      action: "balance[account] += amount;",
    },
    Withdraw: {
      calls: "withdraw",
      parameters: { account, amount },
      guard: canWithdraw,
      action: "balance[account] -= amount; spent[account] += amount;",
    },
    RefusedWithdrawal: {
      calls: "withdraw",
      parameters: { account, amount },
      guard: `!(${canWithdraw})`,
      expect: '"refused"',
    },
    Transfer: {
      ...transfer,
      guard: canTransfer,
      action:
        "balance[payer] -= amount; balance[payee] += amount; last = {payer: payer, payee: payee, amount: amount};",
    },
    RefusedTransfer: { ...transfer, guard: `!(${canTransfer})`, expect: '"refused"' },
    Reverse: {
      calls: "reverse",
      guard: "last.amount > 0 && balance[last.payee] >= last.amount",
      action: "balance[last.payee] -= last.amount; balance[last.payer] += last.amount; last.amount = 0;",
    },
    Freeze: {
      calls: "freeze",
      parameters: { account },
      guard: "!frozen[account]",
      action: "frozen[account] = true;",
    },
    Unfreeze: {
      calls: "unfreeze",
      parameters: { account },
      guard: "frozen[account]",
      action: "frozen[account] = false;",
    },
    NewDay: { calls: "newDay", action: "spent = {ann: 0, bob: 0, cy: 0};" },
    Balance: { calls: "balance", parameters: { account }, expect: "balance[account]" },
  },
  faults: {
    cannot_empty_account: "boundary",
    limit_is_exclusive: "boundary",
    transfer_to_self_mints: "order",
    refused_transfer_is_reversed: "order",
    new_day_skips_frozen: "order",
    unfreeze_clears_limit: "state",
    stale_after_reversal: "state",
  },
  start(fault) {
    const books = Object.fromEntries(
      account.map((name) => [name, { funds: 0, today: 0, frozen: false, shown: 0 }]),
    );
    let journal = { payer: "ann", payee: "ann", amount: 0 };
    const post = (name = "", funds = 0) => Object.assign(books[name], { funds, shown: funds });
    return {
      deposit: ({ account, amount }) => (post(account, books[account].funds + amount), "ok"),
      withdraw({ account, amount }) {
        const book = books[account];
        if (book.frozen || amount > book.funds - Number(fault === "cannot_empty_account")) return "refused";
        if (book.today + amount > (fault === "limit_is_exclusive" ? 599 : 600)) return "refused";
        post(account, book.funds - amount).today += amount;
        return "ok";
      },
      transfer({ payer, payee, amount }) {
        if (fault === "refused_transfer_is_reversed") journal = { payer, payee, amount };
        if (books[payer].frozen || amount > books[payer].funds) return "refused";
        const before = books[payee].funds;
        post(payer, books[payer].funds - amount);
        post(payee, (fault === "transfer_to_self_mints" ? before : books[payee].funds) + amount);
        journal = { payer, payee, amount };
        return "ok";
      },
      reverse() {
        post(journal.payer, books[journal.payer].funds + journal.amount);
        if (fault === "stale_after_reversal") books[journal.payee].funds -= journal.amount;
        else post(journal.payee, books[journal.payee].funds - journal.amount);
        return "ok";
      },
      freeze: ({ account }) => ((books[account].frozen = true), "ok"),
      unfreeze({ account }) {
        books[account].frozen = false;
        if (fault === "unfreeze_clears_limit") books[account].today = 0;
        return "ok";
      },
      newDay() {
        for (const book of Object.values(books))
          if (!(book.frozen && fault === "new_day_skips_frozen")) book.today = 0;
        return "ok";
      },
      balance: ({ account }) => books[account].shown,
    };
  },
};
