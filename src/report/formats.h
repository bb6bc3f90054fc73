/* The writer of each format. */
#ifndef GW_FORMATS_H
#define GW_FORMATS_H
#include "report/picture.h"

void gw_write_mermaid(gw_text *out, const gw_picture *picture);
void gw_write_dot(gw_text *out, const gw_picture *picture);
void gw_write_junit(gw_text *out, const gw_report *report);
void gw_write_markdown(gw_text *out, const gw_report *report);
void gw_write_page(gw_text *out, const gw_report *report);
#endif
