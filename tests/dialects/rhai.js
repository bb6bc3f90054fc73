// Rhai for GraphWalker's server to judge. It has the types that people mean. It stays clear
// of the differences that docs/switching.md lists.
import { choices as of } from "./grammar.js";

export const start = `n = 3; m = 2.5; s = "ab"; a = [3, 1, 2]; b = [10, 9, 9]; o = #{k: 1, j: 2}; r = 0; q = 0`;

/** @type {import("./grammar.js").Grammar} */
export const grammar = {
  I: { leaves: of`0 ¦ 1 ¦ 2 ¦ 3 ¦ -1 ¦ -2 ¦ 1 ¦ 5`, rules: [] },
  P: { leaves: of`0 ¦ 1 ¦ 2 ¦ 3`, rules: [] },
  K: { leaves: of`"k" ¦ "j" ¦ "z" ¦ s`, rules: [] },
  N: {
    leaves: of`n ¦ n ¦ §I ¦ §I ¦ 7 ¦ 255 ¦ 1_000 ¦ 0x1f ¦ a.len ¦ a.len()`,
    rules: of`
      (§N + §N) ¦ (§N - §N) ¦ (§N * §N) ¦ (§N / 2) ¦ (§N % 3) ¦ (§N ** §P) ¦ (0 - §N) ¦ (§N & §N) ¦ (§N | §N) ¦ (§N ^ §N) ¦ (§N << §I)
      (§N + §N * §N >> §P) ¦ abs(§N) ¦ (§N).sign() ¦ min(§N, §N) ¦ (§N).max(§N) ¦ (§F).to_int() ¦ parse_int("42") ¦ len(§A) ¦ §S.len() ¦ §S.bytes()
      §A.index_of(§N) ¦ §A.index_of(§N, §I) ¦ §A.index_of(|x| x > §N) ¦ §A.index_of(|x| x > 1, §I) ¦ §S.index_of("b") ¦ (§A.get(§P) ?? §A.get(-1) ?? 0) ¦ (§O[§K] ?? 0)
      §A.reduce(|sum, x| sum + x, §N) ¦ §A.reduce_rev(|sum, x, i| sum * 2 + x * i, 0) ¦ (§A.find(|x| x > §N) ?? 0) ¦ §O.len()
      (§A.find_map(|x| if x > 2 { x * 2 }) ?? 0) ¦ (if §B { §N } else { §N }) ¦ (switch §N + 0 { 1 | 2 => §N, 3..6 => §N, _ => §N })`,
  },
  F: {
    leaves: of`m ¦ 0.1 ¦ 0.2 ¦ 0.3 ¦ 1.1 ¦ 1.2 ¦ 2.5 ¦ 19.99 ¦ 3.0 ¦ (0.1 + 0.2) ¦ (1.1 + 0.1 - 1.2)`,
    rules: of`
      (§F + §F) ¦ (§F - §F) ¦ (§F * §F) ¦ (§F / 3.0) ¦ (§F + §N) ¦ (§N * §F) ¦ (§F % 2.0) ¦ (§N).to_float() ¦ (§F).floor() ¦ (§F).ceiling()
      (§F).round() ¦ (§F).int() ¦ (§F).fraction() ¦ abs(§F).sqrt() ¦ max(§F, §F) ¦ parse_float("1.5") ¦ PI() ¦ (§F).to_degrees()`,
  },
  S: {
    leaves: of`s ¦ s ¦ "" ¦ "ab" ¦ "a,b,,c" ¦ " x y " ¦ "Héé" ¦ "b"`,
    rules: of`
      (§S + §S) ¦ (§S + §N) ¦ (§F + §S) ¦ (§S + §B) ¦ ´<¢{§N}|¢{§A}>´ ¦ (§N).to_string() ¦ §S.to_upper() ¦ to_lower(§S) ¦ §S.sub_string(§I, §I)
      §S.sub_string(§P..§P) ¦ §S.sub_string(§I) ¦ type_of(§V) ¦ (§N).to_hex() ¦ (§P).to_binary() ¦ §O.to_json() ¦ §A.to_debug() ¦ max(§S, §S)`,
  },
  B: {
    leaves: of`true ¦ false ¦ (n > 2) ¦ (n == 3 && m < 4) ¦ (0.1 + 0.2 == 0.3) ¦ is_def_var("n") ¦ is_def_var("none")`,
    rules: of`
      (§N == §N) ¦ (§N < §N) ¦ (§F == §F) ¦ (§F != §F) ¦ (§F <= §F) ¦ (§F > §F) ¦ (§F >= §N) ¦ (§F <= 0) ¦ (§S < §S) ¦ (§S == §S) ¦ (§A == §A) ¦ (§N == §S)
      (§B && §B) ¦ (§B || §B) ¦ (§B ^ §B) ¦ !(§B) ¦ (§N in §A) ¦ (§N !in §A) ¦ (§K in §O) ¦ (§S !in §S) ¦ (§N in 1..4) ¦ (§N !in 0..=2) ¦ §A.is_empty()
      §A.contains(§N) ¦ §S.contains(§S) ¦ §S.starts_with(§S) ¦ §S.ends_with(§S) ¦ §A.some(|x| x > §N) ¦ §A.all(|x, i| x > i) ¦ (§N).is_odd() ¦ n.is_even ¦ (§N).is_zero()`,
  },
  A: {
    leaves: of`a ¦ b ¦ a ¦ b ¦ [] ¦ [2, 1, 2]`,
    rules: of`
      [§N, §N] ¦ (§A + §A) ¦ §A.map(|x| x * §N) ¦ §A.map(|x, i| x + i) ¦ §A.map(|| this + 1) ¦ §A.filter(|x| x > §N) ¦ §A.extract(§I) ¦ §A.extract(§I, §I)
      §A.extract(§P..§P) ¦ §A.extract(§P..=§P) ¦ §O.values() ¦ §A.zip(§A, |x, y| x - y) ¦ §A.order() ¦ §A.order_desc() ¦ §A.order(|x, y| y - x)`,
  },
  O: { leaves: of`o ¦ o ¦ #{z: 5}`, rules: of`#{k: §N, a: §N} ¦ (§O + §O)` },
  V: {
    leaves: of`§N ¦ §F ¦ §S ¦ §B ¦ §A`,
    rules: of`§N ¦ §F ¦ §S ¦ §B ¦ §A ¦ §O ¦ §S.split(",") ¦ §S.split() ¦ §S.split(",", §P) ¦ §S.split_rev(",") ¦ §S.split_rev(",", 2) ¦ §S.split(§P) ¦ §O.keys() ¦ [§V, §V]`,
  },
  X: {
    leaves: of`r = §V; ¦ q = §V; ¦ n = §N; ¦ m = §F; ¦ s = §S; ¦ a = §A; ¦ b = a; ¦ n += 1;`,
    rules: of`
      r = §V; ¦ r = §N; ¦ r = §F; ¦ r = §S; ¦ r = §B; ¦ r = §A; ¦ §X §X ¦ §X §X ¦ n *= §N; ¦ s += §V; ¦ a += §N; ¦ a += §A; ¦ o[§K] = §N; ¦ o.k = §N;
      a.push(§N); ¦ r = a.pop(); ¦ r = a.shift(); ¦ a.insert(§I, §N); ¦ r = a.remove(§I); ¦ a.append(§A); ¦ a.reverse(); ¦ a.sort(); ¦ a.sort_desc(); ¦ a.clear();
      a.sort(|x, y| y - x); ¦ a.sort(|x, y| x % 2 - y % 2); ¦ b.sort(|x, y| x < y); ¦ r = a.retain(|x| x > §N); ¦ r = a.drain(|x, i| i > §I); ¦ b.dedup();
      b.dedup(|x, y| x / 2 == y / 2); ¦ r = a.retain(§I, §I); ¦ r = a.drain(§I, §I); ¦ r = a.drain(§P..§P); ¦ a.truncate(§I); ¦ a.chop(§I); ¦ a.pad(§I, §N); ¦ r = a.split(§P);
      a.splice(§I, §P, §A); ¦ a.for_each(|| this += §I); ¦ a.for_each(|i| this *= i); ¦ r = o.remove(§K); ¦ o.mixin(§O); ¦ o.fill_with(§O); ¦ o.set(§K, §N);
      s[§P] = 'é'; ¦ s.remove(§S);
      s.trim(); ¦ s.replace("a", §S); ¦ s.remove("b"); ¦ s.make_upper(); ¦ s.pad(§I, "-"); ¦ s.crop(§I, §I); ¦ s.crop(§P); ¦ s.truncate(§I); ¦ r = s.pop(§I); ¦ s.append(§N);
      if §B { §X } else { §X }; ¦ for i in 0..§P { n += i; §X }; ¦ for i in range(§I, §I, 2) { s += i; }; ¦ for i in range(5, §I, -2) { n += i; };
      for (x, i) in §A { n += x * i; }; ¦ for (x, i) in 2..=§P { n += x * i; }; ¦ for x in §A { if §B { continue; } §X if §B { break; } }; ¦ for c in §S { r = "" + c; };
      for k in §O.keys() { s += k; }; ¦ { let u = a; u.push(§N); r = u; }; ¦ { let i = 0; do { i += 1; §X } until i > 1; }; ¦ if §B && §B && §B { throw "no"; }; ¦ print(§V);`,
  },
};
