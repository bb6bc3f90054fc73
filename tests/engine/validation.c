/* Each fault of a model is found, with its severity, its place and its fix. */
#include <string.h>

#include "graphwalker/validate.h"
#include "sketch.h"

#define SOUND "* -> v_A : e_In\nv_A -> v_B : e_On\nv_B -> v_A : e_Back\n"
#define ALL_EDGES "random(edge_coverage(100))"

static gw_findings findings_of(const char *lines, const char *generator) {
  const gw_graph *graph = sketch(lines);
  gw_findings findings = {0};
  gw_validate(graph, gw_generators_of(test_arena, graph->document, generator), true, test_arena,
              &findings);
  gw_analyse(graph, test_arena, &findings);
  return findings;
}

static const struct {
  const char *lines, *generator;
  gw_severity severity;
  const char *place, *cause;
} faults[] = {
    {SOUND "v_A -> v_A : e_X [a >]", ALL_EDGES, GW_FATAL, "e_X", "column"},
    {SOUND "v_A -> v_A : e_X / a = (", ALL_EDGES, GW_FATAL, "e_X", "column"},
    {SOUND "v_A -> v_A : e_X [isOpen()]", ALL_EDGES, GW_FATAL, "e_X", "isOpen"},
    {SOUND "e_X sourceVertexId \"v_A\"", ALL_EDGES, GW_FATAL, "e_X", "no target"},
    {SOUND, "random(reached_edge(e_Gone))", GW_FATAL, "Main", "e_Gone"},
    {SOUND, "random(edge_coverage(101))", GW_FATAL, "Main", "101"},
    {SOUND, NULL, GW_FATAL, "Main", "generator"},
    {SOUND "e_On weight 1.5", "weighted_random(never)", GW_FATAL, "e_On", "from 0 to 1"},
    {SOUND "e_On weight 1.5", ALL_EDGES, GW_ISSUE, "e_On", "from 0 to 1"},
    {SOUND "v_A -> v_A : e_Two words", ALL_EDGES, GW_ISSUE, "e_Two words", "whitespace"},
    {SOUND "v_B -> v_End : e_Quit", ALL_EDGES, GW_ISSUE, "v_End", "cul-de-sac"},
    {"v_A -> v_A : e_On", ALL_EDGES, GW_ISSUE, "Main", "neither a start element"},
    {SOUND "v_Far -> v_A : e_X", ALL_EDGES, GW_WARNING, "v_Far", "unreachable"},
    {SOUND "e_On properties {\"blocked\":true}", ALL_EDGES, GW_WARNING, "v_B",
     "without the blocked"},
    {SOUND "INIT n = 0\nv_A -> v_A : e_X [n > 1]\nv_B -> v_B : e_Y / n = 1", ALL_EDGES, GW_WARNING,
     "e_X", "n=1"},
    {SOUND "v_B -> v_C : e_Fall\nv_C -> v_C : e_Sulk", ALL_EDGES, GW_WARNING, "e_Fall",
     "no way back"},
    {SOUND "v_A -> v_A : e_X [!admin]", ALL_EDGES, GW_WARNING, "e_X",
     "admin, which no action sets"},
    {SOUND "v_A -> v_A : e_X / n++", ALL_EDGES, GW_WARNING, "e_X", "sets to a first value"},
    {SOUND "v_A -> v_A : e_X / n = n + 1", ALL_EDGES, GW_WARNING, "e_X", "sets to a first value"},
    {SOUND "v_A -> v_A : e_X / a.push(1)", ALL_EDGES, GW_WARNING, "e_X", "sets to a first value"},
    {SOUND "v_A -> v_A : e_X\ne_X weight 0.7\ne_On weight 0.4", ALL_EDGES, GW_WARNING, "v_A",
     "1.1"},
    {SOUND "v_A -> v_A : e_X [n = 1]", ALL_EDGES, GW_WARNING, "e_X", "write =="},
    {SOUND "v_A -> v_A : e_X / n = 7; n = n/2", ALL_EDGES, GW_WARNING, "e_X", "drops the fraction"},
    {SOUND "v_A -> v_A : e_X / click();", ALL_EDGES, GW_WARNING, "e_X", "the client's"},
    {SOUND "INIT fn clock() {}\nv_A -> v_A : e_X / click();", ALL_EDGES, GW_WARNING, "e_X",
     "Did you mean clock()?"},
    {SOUND "v_A -> v_A : e_X / a = [[]]; for x in a { x.push(1) }", ALL_EDGES, GW_WARNING, "e_X",
     "in Rhai is a copy"},
    {SOUND "v_A -> v_A : e_X / n = Math.ceil(25 / 10)", ALL_EDGES, GW_WARNING, "e_X",
     "n is `3`, where Rhai gives `2`"},
};

TEST(each_fault_is_reported_with_its_place_and_cause) {
  for (size_t i = 0; i < GW_COUNT(faults); i++) {
    gw_findings findings = findings_of(faults[i].lines, faults[i].generator);
    bool found = false;
    for (const gw_finding *f = findings.items; f != findings.items + findings.count; f++)
      found |= f->severity == faults[i].severity && strstr(f->message, "Main") &&
               strstr(f->message, faults[i].place) && strstr(f->message, faults[i].cause);
    CHECK_THAT(found, "no finding about %s with \"%s\"; the first is: %s", faults[i].place,
               faults[i].cause, findings.count ? findings.items[0].message : "none");
  }
}

TEST(a_sound_model_has_no_findings) {
  const char *const sound[] = {
      SOUND,
      SOUND "v_A -> v_A : e_X / on = !on; n = (n ?? 0) + 1; m = 0; m++",
      SOUND "INIT n = 0\nv_A -> v_A : e_Up / n++\nv_B -> v_B : e_Many [n > 9]",
      SOUND "v_A -> v_A : e_X\nv_A -> v_A : e_Y\ne_X weight 0.34\ne_Y weight 0.56\ne_On weight 0.1",
      SOUND
      "v_B -> v_Door : e_Out\nv_Door sharedState \"D\"\nv_A sharedState \"A\"\n"
      "MODEL Yard\nv_In sharedState \"D\"\nv_In -> v_Round : e_Walk\nv_Round sharedState \"A\"",
  };
  for (size_t i = 0; i < GW_COUNT(sound); i++) {
    gw_findings findings = findings_of(sound[i], ALL_EDGES);
    CHECK_TEXT(findings.count ? findings.items[0].message : "", "");
  }
}
