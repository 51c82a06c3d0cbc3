/* A few words at the foot of the picture: a title, how a shot went, or what to press next. */
#ifndef UI_VIEW_CAPTION_H
#define UI_VIEW_CAPTION_H

#include "ui/session/run.h"

void caption_draw(const Run *run, const Notices *notices, const Pane *pane);

#endif
