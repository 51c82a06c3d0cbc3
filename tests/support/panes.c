#include "support/panes.h"

#include "render/backend/backend.h"
#include "render/world/picture.h"

Pane pane_new(int columns, int rows, Glyphs glyphs)
{
    Canvas *canvas = array_new(1, sizeof *canvas);
    require(canvas && canvas_resize(canvas, columns, rows), "out of memory");
    canvas->glyphs = glyphs;
    return (Pane){canvas, {0, 0, columns, rows}};
}

void draw_added(const Pane *pane)
{
    backend_draw(pane->canvas, pane->canvas->glyphs);
    pane->canvas->shapes.count = 0;
}

void draw_shape(const Pane *pane, Shape shape)
{
    pane_add(pane, shape);
    draw_added(pane);
}

void draw_disc(const Pane *pane, Disc disc, Color color)
{
    draw_shape(pane, (Shape){SHAPE_DISC, {.ink = {color, .layer = LAYER_BALL}}, .disc = disc});
}

void pane_free(Pane *pane)
{
    canvas_free(pane->canvas);
    free(pane->canvas);
}

void assert_picture(Pane *pane, const char *expected)
{
    Text text = {0};
    canvas_write(pane->canvas, &text);
    require(strcmp(text_string(&text), expected) == 0, "got:\n%swanted:\n%s", text_string(&text),
            expected);
    text_free(&text);
    pane_free(pane);
}

void draw_world(Pane *pane, const Camera *camera, const World *world)
{
    canvas_clear(pane->canvas);
    picture_stage(pane, camera, world, NO_BALL);
    picture_balls(pane, camera, world);
    backend_draw(pane->canvas, pane->canvas->glyphs);
}

int count_glyphs(const Pane *pane, const char *glyphs)
{
    int count = 0;
    for (int at = 0; at < pane->rect.columns * pane->rect.rows; at++) {
        const Rune glyph = pane->canvas->cells[at].glyph;
        count += glyphs ? glyph < 0x80 && strchr(glyphs, (int)glyph) : glyph != ' ';
    }
    return count;
}
