/* That real readers take these forms for text is tested in readers.test.js. */
#include "report/escape.h"
#include "report/wording.h"
#include "support/test.h"

TEST(control_characters_become_visible_and_line_breaks_one_kind) {
  CHECK_TEXT(gw_printable(test_arena, "a\x1b[0m\x7f\tb\r\nc\rd\u2028e"), "a␛[0m␡ b\nc\nd\ne");
}

TEST(what_xml_cannot_hold_is_replaced) {
  CHECK_TEXT(gw_printable(test_arena, "\xef\xbf\xbf|\xed\xa0\x80|\xc2\x9b|\xff|\xa9\xa9|\xe2\x82"),
             "�|�|�|�|��|��");
}

TEST(letters_of_any_script_are_kept) {
  CHECK_TEXT(gw_escape_html(test_arena, "Grüße 日本語 עברית 🛒"),
             "Grüße 日本語 עברית 🛒");
  CHECK_TEXT(gw_escape_mermaid(test_arena, "Grüße 日本語"), "Grüße 日本語");
}

TEST(everyday_names_stay_readable_in_the_source) {
  CHECK_TEXT(gw_escape_mermaid(test_arena, "e_Log-in [!done]"), "e_Log-in [!done]");
  CHECK_TEXT(gw_escape_markdown(test_arena, "e_Log-in (2.5%)"), "e_Log-in (2.5%)");
}

TEST(each_format_escapes_its_own_syntax) {
  const char *text = "<a>\"&\\N\n_|";
  CHECK_TEXT(gw_escape_html(test_arena, text), "&lt;a&gt;&quot;&amp;\\N\n_|");
  CHECK_TEXT(gw_escape_dot(test_arena, text), "<a>\\\"&amp;\\\\N\\n_|");
  CHECK_TEXT(gw_escape_mermaid(test_arena, text), "#lt;a#gt;#quot;#amp;#92;N<br>#95;#124;");
  CHECK_TEXT(gw_escape_markdown(test_arena, text), "\\<a\\>\"\\&\\\\N<br>\\_\\|");
}

TEST(long_text_is_cut_between_characters) {
  CHECK_TEXT(gw_shorten(test_arena, "ääää", 5), "ää…");
  CHECK_TEXT(gw_shorten(test_arena, "ääää", 8), "ääää");
}

TEST(almost_all_is_never_rounded_up_to_all) {
  CHECK_TEXT(gw_percent_text(test_arena, (gw_share){19999, 20000}), "99.9%");
  CHECK_TEXT(gw_percent_text(test_arena, (gw_share){3, 3}), "100%");
  CHECK_TEXT(gw_number_text(test_arena, 1002003), "1,002,003");
}
