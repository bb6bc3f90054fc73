/* What an argument's name means in every tool that has it. Hosts want a description for each
 * argument, and a row gives its own only where that tool has more to say. */
#ifndef GW_GLOSSARY_H
#define GW_GLOSSARY_H

const char *gw_usual_description(const char *argument); /* NULL if there is none. */
#endif
