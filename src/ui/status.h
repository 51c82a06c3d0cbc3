/* The status line. */
#ifndef UI_STATUS_H
#define UI_STATUS_H

#include "ui/app.h"

void status_draw(const App *app, const Pane *pane);

#endif
