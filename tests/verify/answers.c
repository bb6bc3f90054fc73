/* What the verifier answers, on models where that is plain to see. */
#include "engine/sketch.h"
#include "graphwalker/task.h"
#include "graphwalker/verify.h"

static gw_verification verify_within(const char *lines, gw_verify_limits limits) {
  gw_verification found;
  gw_error err = {0};
  REQUIRE_THAT(gw_verify(test_arena, sketch(lines), &(gw_walk_options){0}, limits, &found, &err),
               "%s", err.message);
  return found;
}

static gw_verification verify(const char *lines) {
  return verify_within(lines, (gw_verify_limits){.work = 20});
}

static const char *joined(gw_strings lines) {
  gw_text text = {.arena = test_arena};
  for (uint32_t i = 0; i < lines.count; i++)
    gw_text_add_format(&text, "%s%s", i ? " | " : "", lines.items[i]);
  return gw_text_string(&text);
}

#define START "* -> v_A : e_Start\n"

TEST(a_broken_invariant_comes_with_the_shortest_walk_its_arguments_and_its_values) {
  gw_verification found = verify(START
                                 "INIT sum = 0\n"
                                 "model invariants [\"sum != 13\"]\n"
                                 "v_A -> v_A : e_One / sum += 1\n"
                                 "v_A -> v_A : e_Add / sum += n\n"
                                 "e_Add parameters {\"n\": [5, 8]}");
  CHECK_NUMBER(found.result, GW_INVARIANT_DISPROVED);
  CHECK(found.shortest);
  CHECK_CONTAINS(found.fault.message, "`sum != 13` is false with sum=13");
  CHECK_TEXT(joined(found.fault.lines),
             "1. e_Start  sum=0 | 2. v_A | 3. e_Add {\"n\":5}  sum=5 | 4. v_A | "
             "5. e_Add {\"n\":8}  sum=13 | 6. v_A");
}

TEST(every_kind_of_script_can_be_the_one_that_fails) {
  static const char *const failing[] = {
      "v_A -> v_A : e_Bad / assert(n < 2, \"too many\")",
      "v_A -> v_A : e_Bad [6/(2 - n) > 0]",
      "v_A -> v_A : e_Bad\ne_Bad expect \"6 / (2 - n)\"",
      "v_A -> v_A : e_Bad\ne_Bad parameters {\"p\": \"[6 / (2 - n)]\"}",
      "v_A -> v_B : e_Bad\nv_B actions [\"if n == 2 { throw \\\"two\\\" }\"]",
      "v_A -> v_B : e_Bad\nv_B expect \"6 / (2 - n)\"",
      "v_A -> v_A : e_Bad / unread = 6 / (2 - n)"};
  for (size_t i = 0; i < GW_COUNT(failing); i++) {
    gw_verification found = verify(
        gw_format(test_arena, START "INIT n = 0\nv_A -> v_A : e_Up / n += 1\n%s", failing[i]));
    CHECK_THAT(found.result == GW_SCRIPT_DISPROVED && found.fault.edges == 4, "%s", failing[i]);
  }
  CHECK_CONTAINS(verify(START "INIT n = 1 / 0").fault.message, "its action fails");
}

TEST(a_proof_lists_dead_ends_and_edges_that_never_open) {
  gw_verification found = verify(START
                                 "INIT n = 0\n"
                                 "v_A -> v_A : e_Up [n < 2] / n += 1\n"
                                 "v_A -> v_B : e_Shut [n > 2]\n"
                                 "v_B -> v_A : e_Behind");
  CHECK_NUMBER(found.result, GW_PROVED);
  CHECK_NUMBER(found.states, 3);
  REQUIRE(found.dead_ends.count == 1 && found.never_open.count == 2);
  CHECK_CONTAINS(found.dead_ends.items[0].message, "no edge opens with n=2");
  CHECK_CONTAINS(found.never_open.items[0], "`n > 2` is false in every state");
  CHECK_CONTAINS(found.never_open.items[1], "no walk comes to it");
}

TEST(a_counter_is_searched_up_to_its_ceiling_and_a_log_not_at_all) {
  gw_verification found = verify(START
                                 "INIT n = 0; log = []\n"
                                 "model invariants [\"n >= 0\"]\n"
                                 "v_A -> v_A : e_Up / n += 1; log.push(\"up\")\n"
                                 "v_A -> v_A : e_Note [n > 3] / log.push(\"note\")");
  CHECK_NUMBER(found.result, GW_PROVED);
  CHECK_NUMBER(found.states, 5);
  CHECK_CONTAINS(joined(found.outside), "depends on log, whose values are too many");
}

TEST(a_fault_beyond_the_search_of_all_variables_is_found_in_the_slice) {
  gw_verification found = verify(START
                                 "INIT n = 0; noise = 0\n"
                                 "model invariants [\"n < 400\"]\n"
                                 "v_A -> v_A : e_Up / n += 1\n"
                                 "v_A -> v_A : e_Noise / noise = (noise * 7 + k) % 99991\n"
                                 "e_Noise parameters {\"k\": [1, 2, 3]}");
  CHECK_NUMBER(found.result, GW_INVARIANT_DISPROVED);
  CHECK_NUMBER(found.fault.edges, 401);
  CHECK_CONTAINS(joined(found.fault.lines), "| ... |");
}

TEST(a_script_that_fails_only_for_want_of_a_sliced_value_is_no_fault) {
  gw_verification found = verify(START
                                 "INIT n = 0; d = 0; noise = 1\n"
                                 "v_A -> v_B : e_Set / d = 1\n"
                                 "v_B -> v_B : e_Use [n < 2] / n += 1; unread = 6 / d\n"
                                 "v_B -> v_B : e_Noise / noise = (noise * 7) % 99999989");
  CHECK_NUMBER(found.result, GW_PROVED);
}

#define PAYS(domain)                        \
  START                                     \
  "INIT last = 0\n"                         \
  "model invariants [\"last != 777123\"]\n" \
  "v_A -> v_B : e_Pay / last = n * 2\n"     \
  "v_A -> v_B : e_Odd [n * 2 == 7777777]\n" \
  "e_Pay parameters {\"n\": " domain        \
  "}\n"                                     \
  "e_Odd parameters {\"n\": " domain "}\n"

TEST(a_sample_of_arguments_can_find_a_fault_but_proves_nothing) {
  const char *few = PAYS("{\"type\": \"integer\", \"minimum\": 0, \"maximum\": 999}");
  gw_verification found = verify(few);
  CHECK(found.result == GW_PROVED && found.never_open.count == 1);
  found = verify_within(few, (gw_verify_limits){.arguments = 999});
  CHECK(found.result == GW_UNPROVED && found.limit == GW_ARGUMENT_LIMIT);
  CHECK(!found.never_open.count && found.not_reached.count == 1);
  found = verify(PAYS("{\"type\": \"number\", \"minimum\": 0, \"maximum\": 9}"));
  CHECK(found.result == GW_UNPROVED && found.limit == GW_ENDLESS_ARGUMENTS);
  found = verify(PAYS("{\"type\": \"number\", \"minimum\": 0, \"maximum\": 900000}"));
  CHECK(found.result == GW_INVARIANT_DISPROVED && !found.shortest);
}

TEST(a_string_that_no_verdict_depends_on_does_not_stop_a_proof) {
  gw_verification found = verify(START
                                 "v_A -> v_A : e_Type / typed = text\n"
                                 "e_Type parameters {\"text\": {\"type\": \"string\"}}\n"
                                 "e_Type expect \"typed\"");
  CHECK_NUMBER(found.result, GW_PROVED);
}

#define ENDLESS                     \
  START                             \
  "INIT a = 0; b = 0\n"             \
  "model invariants [\"a >= b\"]\n" \
  "v_A -> v_A : e_A / a += 1\n"     \
  "v_A -> v_A : e_B [b < a] / b += 1"

TEST(a_search_that_reaches_a_limit_says_how_far_it_got) {
  gw_verification less = verify_within(ENDLESS, (gw_verify_limits){.work = 1});
  gw_verification more = verify_within(ENDLESS, (gw_verify_limits){.work = 2});
  CHECK(less.result == GW_UNPROVED && less.limit == GW_WORK_LIMIT);
  CHECK(less.depth > 100 && more.depth > less.depth && more.states > less.states);
  /* With d edges after the start, b is at most d / 2. */
  CHECK(less.states >= (uint64_t)less.depth * less.depth / 4);
  CHECK_NUMBER(verify_within(ENDLESS, (gw_verify_limits){.megabytes = 1}).limit, GW_MEMORY_LIMIT);
}

static void cancel_once_states_are_counted(void *unused) {
  (void)unused;
  if (gw_task.done > 1000) gw_task_cancel();
}

TEST(a_search_reports_its_progress_and_can_be_cancelled) {
  const gw_graph *graph = sketch(ENDLESS);
  gw_observer observer = {.look = cancel_once_states_are_counted};
  gw_verification found;
  gw_error err;
  gw_task_begin();
  gw_task_observe(&observer);
  CHECK(!gw_verify(test_arena, graph, &(gw_walk_options){0}, (gw_verify_limits){0}, &found, &err));
  CHECK(gw_task.done < 100000);
  gw_task_unobserve(&observer);
  gw_task_begin();
}

TEST(data_that_only_a_client_sets_is_outside_the_proof) {
  gw_verification found = verify(START "v_A -> v_A : e_Stay\nv_A -> v_B : e_In [loggedIn]");
  CHECK_NUMBER(found.result, GW_PROVED);
  CHECK_CONTAINS(joined(found.outside), "no script sets loggedIn");
  CHECK_NUMBER(verify(START "INIT on = true\nv_A -> v_A : e_In [on]").outside.count, 0);
}

TEST(another_models_start_is_searched_with_the_data_as_it_is) {
  gw_verification found = verify(START
                                 "INIT global.n = 0\n"
                                 "v_A -> v_A : e_Up [global.n < 2] / global.n += 1\n"
                                 "MODEL Other\n"
                                 "model invariants [\"global.n < 2\"]\n"
                                 "* -> v_X : e_Enter");
  CHECK_NUMBER(found.result, GW_INVARIANT_DISPROVED);
  CHECK_NUMBER(found.fault.edges, 4);
}

/* Eighty variables take three words, and each is first set after the one before. */
TEST(states_keep_their_meaning_as_rows_grow) {
  gw_text lines = {.arena = test_arena};
  gw_text_add(&lines, START
              "INIT f0 = true; side = 0\nmodel invariants [\"!f80 || side < 2\"]\n"
              "v_A -> v_A : e_Side / side = (side + 1) % 3\n");
  for (unsigned i = 1; i <= 80; i++)
    gw_text_add_format(&lines, "v_A -> v_A : e_%u [f%u] / f%u = true\n", i, i - 1, i);
  gw_verification found = verify(lines.bytes);
  CHECK_NUMBER(found.fault.edges, 83);
  CHECK_NUMBER(found.states, 81 * 3);
}
