/* Which dialect a script's spelling shows, and where the two give other results. */
#include <string.h>

#include "graphwalker/differences.h"
#include "scripts.h"

static void check_spellings(unsigned mask, unsigned expected, const char *const *sources) {
  for (; *sources; sources++)
    CHECK_THAT((gw_script_spellings(*sources) & mask) == expected, "%s gave %u", *sources,
               gw_script_spellings(*sources));
}
#define SPELLINGS(mask, expected, ...) \
  check_spellings(mask, expected, (const char *[]){__VA_ARGS__, NULL})

TEST(a_script_that_both_languages_have_shows_neither) {
  SPELLINGS(~0U, 0, "n++", "a = 7 / 2; global.b += a[0]", "let x = [1]; x.push(2)",
            "if (a) { b = 1 }", "open(); page.log(1)", "s = \"=> function Math.\" // var",
            "s = `${a}fn f() ${b}`", "min = 1; max = min", "(", ".a", "\xff", "");
}

TEST(a_spelling_that_only_rhai_has_is_found) {
  SPELLINGS(GW_RHAI_SPELLING, GW_RHAI_SPELLING, "m = #{a: 1}", "fn f() {}", "for i in 0..3 {}",
            "if a { b }", "a.map(|x| x)", "a.len() > 0", "a.contains(1)", "a = ()", "x !in a",
            "loop { }", "n = switch (a) { 1 => 2 }", "s.is_empty", "type_of(a)",
            "for (x, i) in a {}", "s.equals(\"x\")");
  SPELLINGS(GW_USES_RHAI_NAME, GW_USES_RHAI_NAME, "round(a)", "a.len > 0");
}

TEST(a_spelling_that_only_javascript_has_is_found) {
  SPELLINGS(~0U, GW_JAVASCRIPT_SPELLING, "Math.log(a)", "a === b", "a.map(x => x)",
            "function f() {}", "var a", "a = new Map()", "a.length", "a ? b : c",
            "for (const i of a) i.n++", "a.push({id})", "a.includes(1)", "a = null",
            "[a, b] = [b, a]", "s = 'text'", "console.log(1)", "parseInt(s)");
  SPELLINGS(GW_DEFINES_RHAI_NAME, GW_DEFINES_RHAI_NAME, "function round(x) {}",
            "const max = (a, b) => a", "o = {len: 1}");
}

TEST(a_script_that_javascript_reads_otherwise_is_named_with_the_difference) {
  static const char *const cases[][2] = {
      {"3b = n / 2", "keeps the fraction"},
      {"3b = n / 8", "b is `0.5`, where Rhai gives `0`"},
      {"3for (const line of cart) if (n > 9) line.qty++", "`line` changes the original"},
      {"3b = cart; b.push(1)", "cart is `[{\"qty\": 1}, 1]`, where Rhai gives `[#{\"qty\": 1}]`"},
      {"3?s > 0", "its value is `true`, where Rhai gives `false`"},
      {"3s = 'x' + n * 0.5", "s is `x2`, where Rhai gives `x2.0`"},
      {"3n = n * 0.5; cart[0].qty++; b = [null]; s += n > 9", "none"},
      {"3n = Math.floor(n / 3)", "none"},
      {"3b = new Set([1])", "none"}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    const char **found = gw_dialect_differences(
        SAMPLE("3:n = 4; s = '3'; cart = [{qty: 1}]", cases[i][0]).scripts, test_arena);
    CHECK(!found[0]);
    CHECK_CONTAINS(found[1] ? found[1] : "none", cases[i][1]);
  }
}
