#include "render/backend/raster.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/random.h"
#include "render/backend/smooth.h"

static const Pixel OPAQUE = 0xff000000;

static Pixel ground_of(const Painting *painting)
{
    return painting->surround.transparent ? 0 : OPAQUE | painting->surround.background;
}

static Rect in_pixels(const Painting *painting, Rect cells)
{
    const int width = painting->surround.cell_width;
    const int height = painting->surround.cell_height;
    return (Rect){cells.left * width, cells.top * height, cells.columns * width,
                  cells.rows * height};
}

static void add_fill(Painting *painting, Fill fill)
{
    if (fill.bounds.columns == 0 || fill.bounds.rows == 0)
        return;
    if (ARRAY_RESERVE(painting->fills, painting->capacity, painting->count + 1))
        painting->fills[painting->count++] = fill;
    else
        painting->failed = true;
}

void painting_fill(Painting *painting, const Convex *convex, Rect clip, uint32_t rgb)
{
    const Rect bounds = rect_meet(rect_around(convex_bounds(convex)), clip);
    add_fill(painting, (Fill){*convex, bounds, OPAQUE | rgb, false});
}

void painting_begin(Painting *painting, const Canvas *canvas, Surround surround)
{
    painting->surround = surround;
    painting->aspect = canvas->aspect;
    painting->count = 0;
    painting->failed = false;
}

static void take_fill(void *target, const Convex *convex, uint32_t rgb, const Shape *part,
                      bool detail)
{
    (void)detail;
    painting_fill(target, convex, in_pixels(target, part->pane), rgb);
}

void painting_add(Painting *painting, const Shape *shape)
{
    const Surround *surround = &painting->surround;
    const Vec2 cell = {surround->cell_width, surround->cell_height};
    smooth_draw(&(Smoother){cell, painting->aspect, surround->background, take_fill, painting},
                shape);
}

void painting_clear_words(Painting *painting, const Canvas *canvas)
{
    for (int row = 0; row < canvas->rows; row++) {
        const Cell *cells = canvas_cell(canvas, 0, row);
        for (int column = 0; column < canvas->columns; column++) {
            const int first = column;
            while (column < canvas->columns && cells[column].layer == LAYER_WORD)
                column++;
            if (column == first)
                continue;
            const Rect run = in_pixels(painting, (Rect){first, row, column - first, 1});
            const Convex box = convex_quad(quad_of_box(box_of_rect(run)));
            add_fill(painting, (Fill){box, run, ground_of(painting), true});
        }
    }
}

bool painting_of(Painting *painting, const Canvas *canvas, Surround surround)
{
    painting_begin(painting, canvas, surround);
    for (int i = 0; i < canvas->shapes.count; i++)
        painting_add(painting, &canvas->shapes.items[i]);
    painting_clear_words(painting, canvas);
    return !painting->failed;
}

void painting_free(Painting *painting)
{
    free(painting->fills);
    *painting = (Painting){0};
}

/* Two channels at a time, each with a byte to spare above it. */
static Pixel blend(Pixel under, Pixel over, double cover)
{
    const uint32_t pair = 0x00ff00ff;
    const uint32_t half = 0x00800080;
    const uint32_t share = (uint32_t)(cover * 256 + 0.5);
    const uint32_t even = (under & pair) * (256 - share) + (over & pair) * share + half;
    const uint32_t odd = (under >> 8 & pair) * (256 - share) + (over >> 8 & pair) * share + half;
    return (even >> 8 & pair) | (odd & ~pair);
}

/* `pixels` are those of the row, from `part.left` on. */
static void render_row(const Fill *fill, Rect part, int y, Pixel *pixels)
{
    const Band band = convex_band(&fill->convex, y);
    const int last = int_min(cell_index(band.outer.right), part.left + part.columns - 1);
    for (int x = int_max(cell_index(band.outer.left), part.left); x <= last; x++) {
        Pixel *pixel = &pixels[x - part.left];
        const bool is_inside = x >= band.inner.left && x + 1 <= band.inner.right;
        *pixel = is_inside ? fill->pixel : blend(*pixel, fill->pixel, band_cover(&band, x));
    }
}

void painting_render(const Painting *painting, Rect area, Pixel *pixels)
{
    const Pixel ground = ground_of(painting);
    const size_t width = (size_t)area.columns;
    for (size_t at = 0; at < width * (size_t)area.rows; at++)
        pixels[at] = ground;
    for (int i = 0; i < painting->count; i++) {
        const Fill *fill = &painting->fills[i];
        const Rect part = rect_meet(fill->bounds, area);
        for (int y = part.top; part.columns > 0 && y < part.top + part.rows; y++)
            render_row(fill, part, y,
                       pixels + (size_t)(y - area.top) * width + (part.left - area.left));
    }
}

static uint64_t hash_in(uint64_t hash, uint64_t word)
{
    return random_bits(&(Random){hash ^ word});
}

static uint64_t hash_in_point(uint64_t hash, Vec2 point)
{
    uint64_t words[2];
    memcpy(words, &point, sizeof words);
    return hash_in(hash_in(hash, words[0]), words[1]);
}

static uint64_t hash_of(const Fill *fill)
{
    uint64_t hash = hash_in_point(fill->pixel, fill->convex.brush);
    for (int i = 0; i < fill->convex.count; i++)
        hash = hash_in_point(hash, fill->convex.points[i]);
    return hash;
}

/* Panes end where cells do, so it matters only whether a fill reaches a cell, and not where it is
 * cut off. */
static void stamp_fill(const Painting *painting, const Fill *fill, Rect screen, uint64_t *stamps)
{
    const int width = painting->surround.cell_width;
    const int height = painting->surround.cell_height;
    const Rect part = rect_meet(fill->bounds, in_pixels(painting, screen));
    const uint64_t hash = hash_of(fill);
    for (int row = part.top / height; part.rows > 0 && row * height < part.top + part.rows; row++) {
        const Span span = convex_reach(&fill->convex, row * height, (row + 1) * height);
        const int left = int_max(cell_index(span.left), part.left);
        const int right = int_min(cell_index(span.right), part.left + part.columns - 1);
        for (int column = left / width; left <= right && column <= right / width; column++) {
            uint64_t *stamp = &stamps[row * screen.columns + column];
            *stamp = fill->clears ? 0 : hash_in(*stamp, hash);
        }
    }
}

void painting_stamp(const Painting *painting, int columns, int rows, uint64_t *stamps)
{
    memset(stamps, 0, (size_t)columns * (size_t)rows * sizeof *stamps);
    for (int i = 0; i < painting->count; i++)
        stamp_fill(painting, &painting->fills[i], (Rect){0, 0, columns, rows}, stamps);
}
