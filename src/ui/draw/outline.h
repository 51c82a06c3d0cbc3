/* A thin sketch of what a statement makes, for things that are in hand or being typed. */
#ifndef UI_DRAW_OUTLINE_H
#define UI_DRAW_OUTLINE_H

#include "ui/modes/mode.h"

/* The statement need not be one of the scene's, nor fit into it. */
void outline_draw(const Overlay *overlay, const Statement *statement);

/* m; a point on what one of the scene's statements makes. */
Vec2 outline_handle(const Statement *statement, const Run *run);

#endif
