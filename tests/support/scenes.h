/* Assertions on the reading of scene text. */
#ifndef SUPPORT_SCENES_H
#define SUPPORT_SCENES_H

#include "scene/scene.h"
#include "support/worlds.h"

#define BYTES(literal) ((Slice){literal, (int)sizeof(literal) - 1})

extern const Statement NO_OVERRIDES;

/* What `--print scene` makes of it. */
Text tidied(Slice bytes, const Statement *overrides);

void assert_reads_as(Slice bytes, const char *expected);

/* Reading or building it fails on this line, with a message that contains `cause`. */
void assert_refused(Slice bytes, int line, const char *cause);

#endif
