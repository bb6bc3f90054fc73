/* The text on yEd's nodes and edges. */
#include "model/graphml/label.h"

#include "graphwalker/text.h"
#include "support/test.h"

static void describe(gw_text *out, const char *field, const char *value) {
  if (value) gw_text_add_format(out, "%s<%s>", field, value);
}

/* The fields in a short notation, or the error. */
static const char *reading(gw_kind kind, const char *text) {
  gw_label label;
  gw_error err;
  if (!gw_label_parse(test_arena, gw_copy_text(test_arena, text), kind, &label, &err))
    return gw_format(test_arena, "refused: %s", err.message);
  const gw_element *e = &label.element;
  gw_text out = {.arena = test_arena};
  describe(&out, label.is_start ? "start" : "", e->name);
  describe(&out, " guard", e->guard);
  describe(&out, " init", label.init);
  for (uint32_t i = 0; i < e->shared_states.count; i++)
    describe(&out, " shared", e->shared_states.items[i]);
  for (uint32_t i = 0; i < e->actions.count; i++) describe(&out, " do", e->actions.items[i]);
  for (uint32_t i = 0; i < e->requirements.count; i++)
    describe(&out, " req", e->requirements.items[i]);
  if (e->has_weight) gw_text_add_format(&out, " weight<%g>", e->weight);
  if (e->has_dependency) gw_text_add_format(&out, " dependency<%d>", e->dependency);
  if (e->blocked) gw_text_add(&out, " blocked");
  return gw_text_string(&out);
}

#define CHECK_EDGE(text, fields) CHECK_TEXT(reading(GW_EDGE, text), fields)
#define CHECK_VERTEX(text, fields) CHECK_TEXT(reading(GW_VERTEX, text), fields)

TEST(fields_come_in_any_order_with_any_spacing) {
  CHECK_EDGE("", "");
  CHECK_EDGE("e_Pay[total>0]/paid=true;", "<e_Pay> guard<total>0> do<paid=true;>");
  CHECK_EDGE("/ a--; [a > 0;]\ne_Drop", "<e_Drop> guard<a > 0;> do<a--;>");
  CHECK_EDGE("Weight = .3 BLOCKED\r\n\tDEPENDENCY=75 e", "<e> weight<0.3> dependency<75> blocked");
  CHECK_EDGE("e\xc2\xa0[a]", "<e> guard<a>");
  CHECK_VERTEX("shared : CART", " shared<CART>");
  CHECK_VERTEX("Init:a=0; b=0;\nv_Cart SHARED:a-b", "<v_Cart> init<a=0; b=0;> shared<a-b>");
}

TEST(a_name_may_hold_any_letters_and_spaces) {
  CHECK_VERTEX("shop.v_Kött;v_é", "<shop.v_Kött;v_é>");
  CHECK_VERTEX("Корзина", "<Корзина>");
  CHECK_VERTEX("Sign-in step 2 SHARED:A", "<Sign-in step 2> shared<A>");
  CHECK_EDGE("init / weight = 2; shared = false;", "<init> do<weight = 2; shared = false;>");
}

TEST(blocked_in_small_letters_is_a_keyword_only_beside_a_name) {
  CHECK_VERTEX("v_A\nblocked", "<v_A> blocked");
  CHECK_VERTEX("Blocked\nv_A", "<v_A> blocked");
  CHECK_VERTEX("Blocked", "<Blocked>");
  CHECK_VERTEX("Blocked user", "<Blocked user>");
  CHECK_VERTEX("Blocked\nBLOCKED", "<Blocked> blocked");
  CHECK_VERTEX("BLOCKED_USER", "<BLOCKED_USER>");
  CHECK_EDGE("BLOCKED", " blocked");
}

TEST(a_guard_is_kept_as_it_is) {
  CHECK_EDGE("[ items[0] > 1\n&& s == \"]\" /* it's ] */]",
             " guard< items[0] > 1\n&& s == \"]\" /* it's ] */>");
}

TEST(actions_are_one_script_up_to_the_last_semicolon) {
  CHECK_EDGE("e / f = function(){for(i=0;i<2;i++){n+=a[i]}}; u = 'http://a/*;'; weight=1",
             "<e> do<f = function(){for(i=0;i<2;i++){n+=a[i]}}; u = 'http://a/*;';> weight<1>");
  CHECK_EDGE("e / a=1;\nweight=5;\nb=2;", "<e> do<a=1;\nweight=5;\nb=2;>");
  CHECK_EDGE("e / a=1;\nREQTAG: x;y", "<e> do<a=1;> req<x;y>");
  CHECK_EDGE("e / a=1;\nreqtag: x;y", "<e> do<a=1;> req<x;y>");
  CHECK_EDGE("e /", "<e>");
}

TEST(the_last_semicolon_may_be_missing) {
  CHECK_EDGE("e / a=1; b = c [0]", "<e> do<a=1; b = c [0]>");
  CHECK_EDGE("e / n++\n[n < 3]\nweight=0.5", "<e> guard<n < 3> do<n++> weight<0.5>");
  CHECK_EDGE("e / a =\n[1, 2] BLOCKED", "<e> do<a =\n[1, 2]> blocked");
  CHECK_EDGE("e / weight = 5", "<e> do<weight = 5>");
  CHECK_EDGE("e / a=1; blocked = b ? init : 0", "<e> do<a=1; blocked = b ? init : 0>");
  CHECK_EDGE("/ a=1; b--", " do<a=1; b-->");
  CHECK_EDGE("/ a=1; b;", " do<a=1; b;>");
  CHECK_VERTEX("v INIT: a=0\nSHARED:S", "<v> init<a=0> shared<S>");
}

TEST(requirements_end_with_their_line_unless_a_comma_does) {
  CHECK_EDGE("REQTAG: UC01 2.3 , user's,\n R8\nreqtag=R9,\n[a] e",
             "<e> guard<a> req<UC01 2.3> req<user's> req<R8> req<R9>");
  CHECK_VERTEX("v\nREQTAG:\nSHARED:S", "<v> shared<S>");
}

TEST(comments_are_dropped) {
  CHECK_EDGE("/* a [\n; */ e // b; c\n/ a=1; /* d; */ b=2; // e;", "<e> do<a=1;   b=2;>");
  CHECK_VERTEX("v REQTAG: http://a/1 // why", "<v> req<http://a/1>");
}

TEST(start_is_a_marker_that_takes_only_init) {
  CHECK_VERTEX("START /* here */\nINIT: n=0;", "start<START> init<n=0;>");
  CHECK_VERTEX("Started", "<Started>");
  CHECK_VERTEX("Start_2", "<Start_2>");
  CHECK_EDGE("start", "<start>");
  CHECK_CONTAINS(reading(GW_VERTEX, "Start here"), "takes nothing but INIT");
  CHECK_CONTAINS(reading(GW_VERTEX, "Start.x"), "takes nothing but INIT");
  CHECK_CONTAINS(reading(GW_VERTEX, "Start SHARED:A"), "takes nothing but INIT");
}

TEST(a_bad_label_is_refused_with_what_would_fit) {
  static const char *const edges[][2] = {
      {"1_bad", "'1_bad' where it needs a name that starts with a letter, [guard]"},
      {"e_A\ne_B", "'e_B' where it needs a keyword"},
      {"e [a] [b]", "already has its [guard]"},
      {"e [a[0]", "[ is not closed"},
      {"e /* a", "comment is not closed"},
      {"e SHARED:A", "only a vertex can have SHARED"},
      {"e weight=0,3", "'0,3' where it needs a weight"},
      {"e weight=-1", "a weight"},
      {"e weight=1e-3", "a weight"},
      {"e weight=", "ends where it needs a weight"},
      {"e dependency=0.5", "'0.5' where it needs a dependency that is a whole number"},
      {"e dependency=99999999999", "whole number"},
      {"<html>e", "'<html>e'"},
  };
  for (size_t i = 0; i < GW_COUNT(edges); i++)
    CHECK_CONTAINS(reading(GW_EDGE, edges[i][0]), edges[i][1]);
  CHECK_CONTAINS(reading(GW_VERTEX, "v [a]"), "only an edge can have [guard]");
  CHECK_CONTAINS(reading(GW_VERTEX, "v SHARED:"), "the name of the shared state");
  CHECK_CONTAINS(reading(GW_VERTEX, "v SHARD:A"), "':A' where");
}
