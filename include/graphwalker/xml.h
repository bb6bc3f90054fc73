/* libxml2 may go on after a failed allocation, and leave something out without a word. */
#ifndef GW_XML_H
#define GW_XML_H
/* Call it before any use of libxml2. From then on, running out of memory there ends the program as
 * it does in an arena. */
void gw_xml_prepare(void);
#endif
