/* Puts a whole frame together, for the terminal and for --print frame alike. */
#ifndef UI_SCREEN_H
#define UI_SCREEN_H

#include "ui/app.h"

/* The canvas must have the size last given to app_resize. */
void screen_draw(const App *app, Canvas *canvas);

#endif
