// JavaScript for Node to judge. Most of it has the types that people mean, and some has any.
import { choices as of } from "./grammar.js";

export const start = `
  n = 3; m = 2.5; s = "ab"; t = "10"; a = [3, 1, 2]; b = [10, 9]; r = null; q = null;
  o = {k: 1, j: 2}; p = {z: 0}; cart = [{id: 1, qty: 2, tags: []}, {id: 2, qty: 1, tags: ["x"]}];
  list = []; line = {id: 9, qty: 0, tags: [1]}; seen = new Set([1]); map = new Map([["a", 1]]);
  function add(to, x = 1, ...more) { to.push(x, ...more); return to }
  function bump({tags}, it) { tags.push(it.qty++); return it }
  function same(x) { return x }
  function isBig(x) { return x > 2 }
  function byValue(x, y) { return x - y }
  function fact(k) { return k > 1 && k < 20 ? k * fact(k - 1) : 1 }`;

/** @type {import("./grammar.js").Grammar} */
export const grammar = {
  I: { leaves: of`0 ¦ 1 ¦ 2 ¦ 3 ¦ -1 ¦ -2 ¦ 0 ¦ 1 ¦ 5`, rules: [] },
  K: { leaves: of`"k" ¦ "j" ¦ "a" ¦ "z" ¦ 1 ¦ "2" ¦ 10 ¦ s ¦ n ¦ -1 ¦ "01"`, rules: [] },
  N: {
    leaves: of`
      n ¦ m ¦ n ¦ m ¦ §I ¦ §I ¦ 7 ¦ 10 ¦ 255 ¦ 0.1 ¦ 0.2 ¦ 19.99 ¦ 1.005 ¦ 2.5 ¦ -0.5 ¦ 1e21 ¦ 1e-7 ¦ 123456789
      2147483648 ¦ 9007199254740992 ¦ 0x1f ¦ -0 ¦ NaN ¦ Infinity ¦ a.length ¦ line.qty ¦ Number.MAX_SAFE_INTEGER`,
    rules: of`
      (§N + §N) ¦ (§N - §N) ¦ (§N * §N) ¦ (§N / §N) ¦ (§N % §N) ¦ ((§I) ** 2) ¦ (2 ** §I) ¦ (- §N) ¦ (1 / §N)
      (§N & §N) ¦ (§N | §N) ¦ (§N ^ §N) ¦ (§N << §N) ¦ (§N >> §N) ¦ (§N >>> §N) ¦ (~§N) ¦ (+ §V) ¦ (§V - §V)
      (§N + §N * §N << §I | §N & §N) ¦ (§N - §N - §N / §N % §N) ¦ (§B ? §N : §N) ¦ (§V * §N)
      Math.floor(§N) ¦ Math.ceil(§N) ¦ Math.round(§N) ¦ Math.trunc(§N) ¦ Math.abs(§N) ¦ Math.sign(§N)
      Math.sqrt(§N) ¦ Math.min(§N, §N) ¦ Math.max(§N, §V, §N) ¦ Math.max(...§A) ¦ Math.imul(§N, §N) ¦ Math.hypot(§N, §N, §N)
      Number(§V) ¦ parseInt(§S) ¦ parseInt(§V, §I) ¦ parseInt(§S, 16) ¦ parseFloat(§S) ¦ fact(§I)
      §A.length ¦ §S.length ¦ §A[§I] ¦ §A.at(§I) ¦ §A.indexOf(§N) ¦ §A.lastIndexOf(§N, §I) ¦ §O[§K] ¦ §L.qty
      §S.indexOf(§S, §I) ¦ §S.lastIndexOf(§S) ¦ §S.charCodeAt(§I) ¦ §S.codePointAt(0) ¦ seen.size ¦ map.size
      §A.reduce((sum, x) => sum + x, §N) ¦ §A.reduceRight((x, y, i) => x - y * i, 0) ¦ §A.findIndex(isBig)
      §A.findLastIndex(x => x < §N) ¦ §C.reduce((sum, {qty}) => sum + qty, 0) ¦ §C.indexOf(§L) ¦ §W.localeCompare(§W)
      (n++) ¦ (--m) ¦ (n += §N) ¦ (§L.qty++) ¦ (a[0] -= §N) ¦ §A.push(§N) ¦ §A.pop() ¦ §A.shift() ¦ map.get(§K)`,
  },
  W: { leaves: of`"a" ¦ "B" ¦ "b" ¦ "Ab" ¦ "aB" ¦ "a b" ¦ "a-1" ¦ "a_2" ¦ "10" ¦ "9" ¦ "" ¦ "~" ¦ "@x"`, rules: [] },
  S: {
    leaves: of`
      s ¦ t ¦ s ¦ §W ¦ "" ¦ "a" ¦ "," ¦ "a,b,,c" ¦ " 12 " ¦ "3.50" ¦ "1e3" ¦ "0x1f" ¦ "12px" ¦ "-0" ¦ ".5."
      "Größe" ¦ "é😀z" ¦ "\uffee" ¦ "日本" ¦ 'it\'s "x"\n' ¦ "¢&-¢¢" ¦ "Infinity"`,
    rules: of`
      (§S + §V) ¦ (§V + §S) ¦ (§S + §N) ¦ ´<¢{§V}|¢{§N}>´ ¦ String(§V) ¦ (typeof §V) ¦ (§N).toFixed(2) ¦ (§N).toFixed()
      (§N).toPrecision(3) ¦ (§N).toString() ¦ Math.trunc(§I * 99).toString(16) ¦ §A.join(§S) ¦ §A.join() ¦ §A.toString()
      §S.slice(§I) ¦ §S.slice(§I, §I) ¦ §S.substring(§I, §I) ¦ §S.substr(§I, §I) ¦ §S.charAt(§I) ¦ §S.concat(§V)
      §S.toUpperCase() ¦ §S.toLowerCase() ¦ §S.trim() ¦ §S.trimStart() ¦ §S.trimEnd() ¦ §S.repeat(2)
      §S.padStart(5, §S) ¦ §S.padEnd(§I) ¦ §S.replace(§S, §S) ¦ §S.replaceAll("a", §S) ¦ String.fromCharCode(70 + §I)
      JSON.stringify([§V]) ¦ JSON.stringify(§O, null, §I) ¦ [...§S].reverse().join("")`,
  },
  B: {
    leaves: of`
      true ¦ false ¦ (n > 2) ¦ (n == 3 && m < 4) ¦ (a[0] == 3) ¦ (!q) ¦ (t > 9) ¦ ((n & 1) != 0 && a[1] < 2)
      (cart[0] === line) ¦ cart.includes(line) ¦ (a === b) ¦ (r === q) ¦ (list[0] === cart[0]) ¦ (line.qty > 0)`,
    rules: of`
      (§V == §V) ¦ (§V != §V) ¦ (§V === §V) ¦ (§V !== §V) ¦ (§V < §V) ¦ (§V >= §V) ¦ (§N <= §N) ¦ (§N > §N) ¦ (§S < §S)
      (§N == §S) ¦ (§V == null) ¦ (§V === undefined) ¦ (§B && §B) ¦ (§B || §B && §B) ¦ !§V ¦ Boolean(§V) ¦ (§L === §L)
      §A.includes(§N) ¦ §S.includes(§S) ¦ §S.startsWith(§S) ¦ §S.endsWith(§S, §I) ¦ (§K in §O) ¦ (§I in §A)
      §O.hasOwnProperty(§K) ¦ §A.some(x => x > §N) ¦ §A.every(isBig) ¦ §C.some(({id}) => id == §I) ¦ §C.includes(§L)
      isNaN(§V) ¦ isFinite(§V) ¦ Number.isInteger(§V) ¦ Number.isSafeInteger(§N) ¦ Array.isArray(§V) ¦ Object.is(§N, §N)
      (§V instanceof Object) ¦ seen.has(§V) ¦ map.has(§K) ¦ seen.delete(§I) ¦ map.delete(§K) ¦ (delete §O[§K])`,
  },
  A: {
    leaves: of`a ¦ b ¦ a ¦ b ¦ line.tags ¦ [] ¦ [2, 1] ¦ ["b", 10, "a", 9]`,
    rules: of`
      [§N, §N] ¦ [§V, §V] ¦ [...§A, §N, ...§A] ¦ §L.tags ¦ same(§A) ¦ add(§A) ¦ add(§A, §N, ...§A) ¦ (§B ? §A : §A)
      §A.slice(§I) ¦ §A.slice(§I, §I) ¦ §A.concat(§A, §N) ¦ §A.reverse() ¦ §A.sort() ¦ §A.splice(§I, §I, §N) ¦ §A.splice(§I)
      §A.map(x => +x || 0).sort(byValue) ¦ §A.toSorted((x, y) => ´¢{x}´ < ´¢{y}´ ? 1 : -1) ¦ §A.toReversed() ¦ §A.toSpliced(§I, 1)
      §A.map((x, i) => x * i + §N) ¦ §A.map(Number) ¦ §A.map(parseInt) ¦ §A.filter(Boolean) ¦ §A.filter((x, i, all) => all.indexOf(x) == i)
      §A.map(function (x) { var y = x; for (;;) { if (y > 1) return y; break } }) ¦ §A.flatMap(x => [x, [§N]]) ¦ [§A, [§A]].flat(§I)
      §A.fill(§N, §I) ¦ Array(3).fill(§V) ¦ new Array(2) ¦ new Array(§N, §N) ¦ Array.of(§N) ¦ Array.from(§S) ¦ [1, 2].with(0, §N)
      Array.from({length: §I}, (_, i) => i * §N) ¦ §S.split(§S) ¦ §S.split(",", §I) ¦ Object.keys(§O) ¦ Object.values(§O) ¦ Object.keys(§A)
      Object.entries(§O).map(([k, v]) => k + v) ¦ [...new Set(§A)] ¦ [...map.keys()] ¦ [...map] ¦ Array.from(seen.values()) ¦ [...§A.entries()]
      §C.map(it => it.tags) ¦ structuredClone(§A) ¦ JSON.parse(JSON.stringify(§A))`,
  },
  O: {
    leaves: of`o ¦ p ¦ o ¦ p ¦ ({b: 1, a: 2, 2: 0, 1: 0})`,
    rules: of`
      ({k: §V, j: §N}) ¦ ({n, s}) ¦ ({[§K]: §V, k: 0}) ¦ ({...§O, z: §N, ...§O}) ¦ ({...§A}) ¦ Object.assign({}, §O, §O) ¦ Object.assign(§O, §O)
      Object.fromEntries(Object.entries(§O)) ¦ Object.fromEntries(map) ¦ structuredClone(§O) ¦ same(§O) ¦ (q?.own ?? §O)`,
  },
  L: {
    leaves: of`line ¦ line ¦ cart[0] ¦ (list[0] ?? line) ¦ cart.at(-1)`,
    rules: of`
      ({id: §I, qty: §N, tags: §A}) ¦ (§C.find(it => it.id == §I) || line) ¦ (§C.findLast(it => it.qty > 1) ?? §L) ¦ ({...§L})
      bump(§L, §L) ¦ (list.pop() ?? §L) ¦ structuredClone(§L) ¦ (map.get("line") ?? §L) ¦ (o.line ?? §L) ¦ ((it) => it)(§L)`,
  },
  C: {
    leaves: of`cart ¦ list ¦ cart`,
    rules: of`
      [§L, §L] ¦ [...§C, §L] ¦ §C.filter(it => it.qty > §I) ¦ §C.slice() ¦ §C.concat(§C) ¦ §C.map(it => ({...it, qty: §I}))
      §C.sort((x, y) => y.id - x.id) ¦ §C.reverse() ¦ add(§C, §L) ¦ Array(2).fill(§L) ¦ structuredClone(§C) ¦ [...new Set(§C)]`,
  },
  V: {
    leaves: of`§N ¦ §S ¦ §B ¦ §N ¦ §S ¦ §A ¦ null ¦ undefined ¦ r ¦ q`,
    rules: of`
      §N ¦ §S ¦ §B ¦ §A ¦ §O ¦ §L ¦ §C ¦ (§V + §V) ¦ (§V && §V) ¦ (§V || §V) ¦ (§V ?? §V) ¦ (§V, §V) ¦ (void §V) ¦ §S[§I] ¦ §S.at(§I)
      §A.find(x => x > §N) ¦ §C[§I]?.qty ¦ §O.k ¦ map.keys().next().value ¦ (function (x, y = §V) { return [x, y] })(§V)`,
  },
  X: {
    leaves: of`
      r = §V; ¦ q = §V; ¦ n = §N; ¦ m = §N; ¦ s = §S; ¦ a = §A; ¦ b = §A; ¦ line = §L; ¦ list = §C; ¦ p = §O; ¦ n++; ¦ line.qty++;
      b = a; ¦ line = cart[0]; ¦ list = [...cart]; ¦ cart.push(line); ¦ a.push(§I); ¦ cart[0].tags.push(n); ¦ a[1] = 7; m = 1;`,
    rules: of`
      r = §V; ¦ r = §N; ¦ r = §S; ¦ r = §B; ¦ r = §A; ¦ q = §V; ¦ a = §A; ¦ line = §L; ¦ list = §C; ¦ cart = [§L, ...§C]; ¦ p = §O;
      §X §X ¦ §X §X ¦ §X §X §X ¦ n *= §V; ¦ s += §V; ¦ r ??= §V; ¦ q ||= §V; ¦ q &&= §V; ¦ o[§K] ??= §V; ¦ n >>>= §I;
      §O[§K] = §V; ¦ o[§K] += §N; ¦ o.line = §L; ¦ delete o[§K]; ¦ a[2] = §V; ¦ b[4] = §N; ¦ a.length = 1; ¦ delete a[0]; ¦ §L.qty += §N;
      §A.push(§N, §V); ¦ §A.unshift(§N); ¦ a.splice(§I, 1); ¦ a.sort(); ¦ b.reverse(); ¦ b.fill(§V); ¦ §L.tags.push(§S); ¦ §C.push(§L);
      cart.push({id: n, qty: 1, tags: []}); ¦ b.push({n}); ¦ seen.add(§V); ¦ map.set(§K, §V); ¦ map.set("line", §L); ¦ seen.clear();
      seen = new Set(§A); ¦ map = new Map(Object.entries(§O)); ¦ bump(§L, §L); ¦ console.log(§V); ¦ [n, m] = [m, n]; ¦ [a[0], b[1]] = §A;
      [r, , q = §V, ...b] = §A; ¦ ({qty: n, tags: b} = §L); ¦ { const {k, j: [x] = "z", ...rest} = {...§O, j: §A}; r = [k, x, rest] }
      { const it = §L; it.qty += §N; §X } ¦ { let u = §A, w = u; w.push(n); r = u.length; } ¦ { let n = §I; §X }
      if (§V) { §X } ¦ if (§B) { §X } else if (§B) r = 1; else { §X } ¦ if (§B && §B && §B) throw new Error("no");
      for (let i = 0; i < 3; i++) { if (§B) continue; §X } ¦ for (const it of §C) it.qty++; ¦ §C.forEach((it, i) => { it.qty = i; r = §V });
      for (const x of [...§A]) { §X if (§B) break; } ¦ for (const k in §O) s += k; ¦ for (const k in o) { s += k; delete o.j }
      for (const [k, v] of map) { s += k + v; map.delete("a") } ¦ for (const v of map.values()) r = v; ¦ seen.forEach(x => { seen.delete(x); r = x });
      for (const x of a) { r = x; a.pop() } ¦ a.forEach((x, i) => { a.shift(); s += x }); ¦ { let i = 0; do { §X } while (++i < 2) }
      { out: for (const x of [1, 2]) for (const y of [1, 2]) { if (§B) continue out; if (§B) break out; s += x * y } }
      switch (§V) { case 1: §X case "a": §X break; default: §X case true: r = 0 }`,
  },
};
