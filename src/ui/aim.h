/* The slingshot: time stops, and dots show where the chosen ball would go. */
#ifndef UI_AIM_H
#define UI_AIM_H

#include "ui/keys.h"

extern const ModeSpec AIM_MODE;

void aim_begin(App *app);

/* Dragging back from a ball aims it, and letting go launches it. */
void aim_on_mouse(App *app, const Event *event);

bool aim_has_work(const App *app);
void aim_work(App *app);

#endif
