/* What every part of the page writes with. */
#include <string.h>

#include "report/page/page.h"

void gw_page_markup(const gw_page_writer *to, const char *markup, const char *const *strings) {
  for (const char *gap; *strings && (gap = strchr(markup, '$')); markup = gap + 1) {
    gw_text_add_bytes(to->out, markup, (size_t)(gap - markup));
    gw_text_add(to->out, gw_escape_html(to->arena, *strings++));
  }
  gw_text_add(to->out, markup);
}

void gw_page_link(const gw_page_writer *to, uint32_t element, const char *name) {
  GW_MARKUP(to, "<a href=\"#$\">$</a>", gw_element_anchor(to->arena, to->section, element), name);
}

void gw_page_full_link(const gw_page_writer *to, uint32_t element) {
  gw_page_link(to, element, gw_element_full_name(to->arena, to->section->graph, element));
}
