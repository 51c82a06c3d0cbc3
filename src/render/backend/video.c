#include "render/backend/video.h"

#include <stdlib.h>

#include "base/array.h"
#include "render/backend/font.h"
#include "render/backend/raster.h"
#include "render/backend/smooth.h"

enum { BACKGROUND = 0x121417, CHANNELS = 3 };

static void add_letter(Painting *painting, const Cell *cell, Rect box)
{
    uint32_t rgb = smooth_word_color(cell, BACKGROUND);
    if (cell->weight == WEIGHT_REVERSE) {
        const Convex bar = convex_quad(quad_of_box(box_of_rect(box)));
        painting_fill(painting, &bar, box, rgb);
        rgb = BACKGROUND;
    }
    const double half_width = cell->weight == WEIGHT_BOLD ? 0.8 : 0.55;
    const Vec2 corner = {box.left, box.top};
    Line lines[MOST_LINES_IN_A_LETTER];
    const int count = font_lines(cell->glyph == WIDE_TAIL ? ' ' : cell->glyph, lines);
    for (int i = 0; i < count; i++) {
        const Convex line =
            convex_line((Line){vec_add(lines[i].from, corner), vec_add(lines[i].to, corner)},
                        (Vec2){half_width, half_width});
        painting_fill(painting, &line, box, rgb);
    }
}

static bool paint_frame(Painting *painting, const Canvas *canvas)
{
    painting_of(painting, canvas, (Surround){FONT_WIDTH, FONT_HEIGHT, BACKGROUND, false});
    for (int row = 0; row < canvas->rows; row++) {
        for (int column = 0; column < canvas->columns; column++) {
            const Cell *cell = canvas_cell(canvas, column, row);
            if (!cell_is_blank(cell))
                add_letter(painting, cell,
                           (Rect){column * FONT_WIDTH, row * FONT_HEIGHT, FONT_WIDTH, FONT_HEIGHT});
        }
    }
    return !painting->failed;
}

bool video_write(const Canvas *canvas, void (*write)(Slice bytes))
{
    const int width = canvas->columns * FONT_WIDTH;
    const int count = width * FONT_HEIGHT;
    Painting painting = {0};
    Pixel *pixels = array_new(count, sizeof *pixels);
    char *bytes = array_new(count, CHANNELS);
    const bool good = pixels && bytes && paint_frame(&painting, canvas);
    char header[32];
    format_into(header, sizeof header, "P6\n%d %d\n255\n", width, canvas->rows * FONT_HEIGHT);
    if (good)
        write(slice_of(header));
    for (int row = 0; good && row < canvas->rows; row++) {
        painting_render(&painting, (Rect){0, row * FONT_HEIGHT, width, FONT_HEIGHT}, pixels);
        for (int at = 0; at < count; at++) {
            for (int channel = 0; channel < CHANNELS; channel++)
                bytes[at * CHANNELS + channel] = (char)rgb_channel(pixels[at], channel);
        }
        write((Slice){bytes, count * CHANNELS});
    }
    painting_free(&painting);
    free(pixels);
    free(bytes);
    return good;
}
