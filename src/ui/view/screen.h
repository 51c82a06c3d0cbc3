/* Puts a whole frame together, for the terminal and for --print frame alike. */
#ifndef UI_VIEW_SCREEN_H
#define UI_VIEW_SCREEN_H

#include "ui/app.h"

/* The canvas must have the size last given to app_resize. These return false if there was no
 * memory for some of the shapes, which the frame then lacks. */
bool screen_draw(const App *app, Canvas *canvas);

/* For a page or a video: in pixels, whatever the viewer's glyphs, and with no "? help". */
bool screen_draw_for_export(const App *app, Canvas *canvas);

#endif
