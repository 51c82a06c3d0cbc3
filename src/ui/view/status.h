/* The status line. */
#ifndef UI_VIEW_STATUS_H
#define UI_VIEW_STATUS_H

#include "ui/app.h"

/* Without `has_keys` it names none. Returns false if a brief notice has found no room on it. */
bool status_draw(const App *app, const Pane *pane, bool has_keys);

#endif
