/* The `b` key. */
#ifndef UI_DROP_H
#define UI_DROP_H

#include "ui/app.h"

/* Lets go of a ball like the scene's first, at a free place near the top. */
void drop_ball(App *app, Rune key);

#endif
