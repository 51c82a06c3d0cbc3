/* Panes that cover a canvas of their own. */
#ifndef SUPPORT_PANES_H
#define SUPPORT_PANES_H

#include "render/camera.h"
#include "support/check.h"

Pane pane_new(int columns, int rows, Glyphs glyphs);
void pane_free(Pane *pane);

/* These draw at once, in the pane's glyphs, and leave its list of shapes empty. */
void draw_added(const Pane *pane);
void draw_shape(const Pane *pane, Shape shape);
void draw_disc(const Pane *pane, Disc disc, Color color);

/* Frees the pane. */
void assert_picture(Pane *pane, const char *expected);

/* In place of what the pane showed. */
void draw_world(Pane *pane, const Camera *camera, const World *world);

/* The cells that show one of these characters; or, for NULL, anything. */
int count_glyphs(const Pane *pane, const char *glyphs);

#endif
