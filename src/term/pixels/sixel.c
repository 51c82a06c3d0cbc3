/* Pixels as sixel. The cells that have changed are gathered into rectangles, and each is sent as an
 * image with a palette of its own; a cell that has become empty is erased as text is.
 *
 * An image is bands of six rows. A band has a pass for each colour, in which a character stands for
 * the six pixels of one column. Few colours make few passes, so an edge has only one shade. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "term/pixels/sheet.h"
#include "term/pixels/sprite.h"

enum {
    BAND = 6,
    REGISTERS = 16, /* as many as a VT340 has, and xterm when it imitates one */
    EDGE_STEPS = 2,
    MOST_SHADES = 96,
    IMAGE_COLUMNS = 12, /* at most, so that one image has few balls and so few colours */
    IMAGE_ROWS = 4,
    SPARSEST = 2, /* cells of an image for each that has changed */
};

typedef struct {
    Sheet sheet;
    unsigned char *masks; /* of one band: by register and one more, then by column */
    int mask_capacity;
} Sixel;

/* The colours that an image may have, and the registers of those that it has. The first is the
 * background. */
typedef struct {
    Pixel shades[MOST_SHADES];
    int shade_count;
    Pixel registers[REGISTERS]; /* in the same order */
    int register_count;
} Palette;

static int nearest(const Pixel *colors, int count, Pixel pixel)
{
    int best = 0;
    for (int i = 0, least = INT_MAX; i < count && least > 0; i++) {
        const int difference = rgb_difference(colors[i], pixel);
        if (difference < least) {
            least = difference;
            best = i;
        }
    }
    return best;
}

static void offer_shade(Palette *palette, uint32_t rgb)
{
    int known = 0;
    while (known < palette->shade_count && palette->shades[known] != rgb)
        known++;
    if (known == palette->shade_count && known < MOST_SHADES)
        palette->shades[palette->shade_count++] = rgb;
}

/* The shades come in the order in which they cover one another: each fill's edge before its inside.
 * A detail, such as a ball's spot, does not meet the background. */
static Palette palette_for(const Painting *painting, Rect area)
{
    const uint32_t background = painting->surround.background;
    Palette palette = {.shades = {background}, .shade_count = 1};
    Rect whole = {0};
    for (const Fill *fill = painting->fills; fill < painting->fills + painting->count; fill++) {
        const Rect part = rect_meet(fill->bounds, area);
        if (part.columns == 0 || part.rows == 0)
            continue;
        const Rect inside = rect_meet(fill->bounds, whole);
        const bool is_detail = fill->convex.count == 1 && inside.columns == fill->bounds.columns &&
                               inside.rows == fill->bounds.rows;
        if (!is_detail)
            whole = fill->convex.count == 1 ? fill->bounds : (Rect){0};
        for (int step = is_detail ? EDGE_STEPS : 1; step <= EDGE_STEPS; step++)
            offer_shade(&palette, rgb_mix(background, fill->pixel & COLOR_RGB_BITS,
                                          (double)step / EDGE_STEPS));
    }
    return palette;
}

/* Each register in turn goes to the shade whose pixels would be furthest off without it. */
static void choose_registers(Palette *palette, const int *uses)
{
    double errors[MOST_SHADES];
    bool chosen[MOST_SHADES] = {false};
    for (int i = 0; i < MOST_SHADES; i++)
        errors[i] = INFINITY;
    for (int count = 0, next = 0; count < REGISTERS && errors[next] > 0; count++) {
        const Pixel shade = palette->shades[next];
        chosen[next] = true;
        for (int i = 0; i < palette->shade_count; i++) {
            errors[i] =
                lesser(errors[i], (double)uses[i] * rgb_difference(palette->shades[i], shade));
        }
        for (int i = 0; i < palette->shade_count; i++)
            next = errors[i] > errors[next] ? i : next;
    }
    for (int i = 0; i < palette->shade_count; i++) {
        if (chosen[i])
            palette->registers[palette->register_count++] = palette->shades[i];
    }
}

/* Puts in place of each pixel the number of its register. */
static void quantize(Palette *palette, Pixel *pixels, int count)
{
    struct {
        Pixel pixel;
        int shade;
    } memo[256] = {0}; /* by a hash; an opaque pixel is never 0 */
    int uses[MOST_SHADES] = {0};
    for (int at = 0; at < count; at++) {
        const uint32_t slot = pixels[at] * 2654435761U >> 24;
        if (memo[slot].pixel != pixels[at]) {
            memo[slot].pixel = pixels[at];
            memo[slot].shade = nearest(palette->shades, palette->shade_count, pixels[at]);
        }
        pixels[at] = (Pixel)memo[slot].shade;
        uses[pixels[at]]++;
    }
    choose_registers(palette, uses);
    Pixel numbers[MOST_SHADES] = {0};
    for (int i = 0; i < palette->shade_count; i++)
        numbers[i] =
            (Pixel)nearest(palette->registers, palette->register_count, palette->shades[i]);
    for (int at = 0; at < count; at++)
        pixels[at] = numbers[pixels[at]];
}

static void add_run(Text *out, int mask, int length)
{
    const char sixel = (char)('?' + mask);
    if (length > 3)
        text_format(out, "!%d%c", length, sixel);
    else
        text_append(out, (Slice){(char[]){sixel, sixel, sixel}, length});
}

/* `spare` has the pixels of each column that this pass may set, as they are its own or a later
 * one's. Taking some of the others makes its runs longer. */
static void add_pass(Text *out, const unsigned char *own, const unsigned char *spare, int end)
{
    for (int x = 0, start = 0; x < end; start = x) {
        int needed = 0;
        for (int allowed = ~0; x < end && !((needed | own[x]) & ~(allowed & spare[x])); x++) {
            needed |= own[x];
            allowed &= spare[x];
        }
        add_run(out, needed, x - start);
    }
}

static void add_band(Sixel *sixel, const Pixel *numbers, int width, int height, bool opaque)
{
    Text *out = &sixel->sheet.out;
    int ends[REGISTERS] = {0}; /* the column after the last that each has */
    unsigned char *spare = sixel->masks + REGISTERS * width;
    memset(sixel->masks, 0, (size_t)REGISTERS * (size_t)width);
    memset(spare, (1 << height) - 1, (size_t)width);
    for (int x = 0; x < width; x++) {
        for (int y = 0; y < height; y++) {
            const int number = (int)numbers[y * width + x];
            sixel->masks[number * width + x] |= (unsigned char)(1 << y);
            ends[number] = x + 1;
        }
    }
    const char *joint = "";
    for (int number = 0; number < REGISTERS; number++) {
        const unsigned char *own = sixel->masks + number * width;
        if (ends[number] > 0 && (opaque || number > 0)) {
            text_format(out, "%s#%d", joint, number);
            add_pass(out, own, spare, ends[number]);
            joint = "$";
        }
        for (int x = 0; x < ends[number]; x++)
            spare[x] &= (unsigned char)~own[x];
    }
}

static void erase_cells(Sheet *sheet, Rect cells)
{
    for (int row = cells.top; row < cells.top + cells.rows; row++) {
        sheet_move_to(sheet, cells.left, row);
        text_format(&sheet->out, "\x1b[%dX", cells.columns);
    }
}

static int percent_of(Pixel pixel, int channel)
{
    return (rgb_channel(pixel, channel) * 100 + 127) / 255;
}

/* Unless the background is known, it cannot be painted, and the cells are erased first instead. */
static void add_image(Sixel *sixel, Rect cells, bool opaque)
{
    Sheet *sheet = &sixel->sheet;
    const Rect area = sheet_area(sheet, cells);
    sheet->out.failed |=
        !ARRAY_RESERVE(sixel->masks, sixel->mask_capacity, (REGISTERS + 1) * area.columns);
    if (!sheet_render(sheet, &sheet->painting, area))
        return;
    Palette palette = palette_for(&sheet->painting, area);
    quantize(&palette, sheet->pixels, area.columns * area.rows);
    if (!opaque)
        erase_cells(sheet, cells);
    sheet_move_to(sheet, cells.left, cells.top);
    /* Square pixels, of which those that are not set stay as they were. */
    text_format(&sheet->out, "\x1bP9;1q\"1;1;%d;%d", area.columns, area.rows);
    for (int number = 0; number < palette.register_count; number++) {
        const Pixel color = palette.registers[number];
        text_format(&sheet->out, "#%d;2;%d;%d;%d", number, percent_of(color, 0),
                    percent_of(color, 1), percent_of(color, 2));
    }
    for (int y = 0; y < area.rows; y += BAND) {
        text_add(&sheet->out, y > 0 ? "-" : "");
        add_band(sixel, sheet->pixels + y * area.columns, area.columns,
                 int_min(BAND, area.rows - y), opaque);
    }
    text_add(&sheet->out, "\x1b\\");
    for (int row = cells.top; row < cells.top + cells.rows; row++) {
        const int at = row * sheet->columns + cells.left;
        memcpy(sheet->shown + at, sheet->stamps + at, (size_t)cells.columns * sizeof *sheet->shown);
    }
}

static bool is_due(const Sheet *sheet, int column, int row)
{
    const int at = row * sheet->columns + column;
    return sheet->stamps[at] && sheet->stamps[at] != sheet->shown[at];
}

/* The number of its cells that are due; or -1 if it has words, which an image would cover. */
static int count_due(const Sheet *sheet, const Canvas *frame, Rect cells)
{
    int count = 0;
    for (int row = cells.top; row < cells.top + cells.rows; row++) {
        for (int column = cells.left; column < cells.left + cells.columns; column++) {
            if (canvas_cell(frame, column, row)->layer == LAYER_WORD)
                return -1;
            count += is_due(sheet, column, row);
        }
    }
    return count;
}

/* Grows a rectangle from a cell that is due, for as long as that takes in more of them and few
 * others. */
static Rect gather(const Sheet *sheet, const Canvas *frame, Rect cells)
{
    const Rect screen = {0, 0, sheet->columns, sheet->rows};
    for (int due = 1, before = 0; due > before;) {
        before = due;
        const Rect growths[] = {{0, 0, 1, 0}, {0, 0, 0, 1}, {-1, 0, 1, 0}};
        for (const Rect *by = growths; by < growths + COUNT_OF(growths); by++) {
            const Rect grown =
                rect_meet(screen, (Rect){cells.left + by->left, cells.top,
                                         cells.columns + by->columns, cells.rows + by->rows});
            const bool fits = grown.columns <= IMAGE_COLUMNS && grown.rows <= IMAGE_ROWS;
            const int count = fits ? count_due(sheet, frame, grown) : -1;
            if (count > due && grown.columns * grown.rows <= SPARSEST * count) {
                cells = grown;
                due = count;
            }
        }
    }
    return cells;
}

static void erase_emptied(Sheet *sheet, int row)
{
    const uint64_t *stamps = sheet->stamps + row * sheet->columns;
    uint64_t *shown = sheet->shown + row * sheet->columns;
    for (int column = 0; column < sheet->columns; column++) {
        const int first = column;
        while (column < sheet->columns && shown[column] && !stamps[column])
            shown[column++] = 0;
        if (column > first)
            erase_cells(sheet, (Rect){first, row, column - first, 1});
    }
}

static bool write_frame(void *state, const Canvas *frame, const Traits *traits, Wire *wire)
{
    Sixel *sixel = state;
    Sheet *sheet = &sixel->sheet;
    painting_begin(&sheet->painting, frame, sheet_surround(traits, false));
    for (int i = 0; i < frame->shapes.count; i++) {
        const Shape shape = sprite_snap(&frame->shapes.items[i], &sheet->painting.surround);
        painting_add(&sheet->painting, &shape);
    }
    painting_clear_words(&sheet->painting, frame);
    if (sheet->painting.failed)
        return false;
    painting_stamp(&sheet->painting, sheet->columns, sheet->rows, sheet->stamps);
    for (int row = 0; row < sheet->rows; row++)
        erase_emptied(sheet, row);
    sheet_add_words(sheet, frame, traits);
    for (int row = 0; row < sheet->rows; row++) {
        for (int column = 0; column < sheet->columns; column++) {
            if (is_due(sheet, column, row))
                add_image(sixel, gather(sheet, frame, (Rect){column, row, 1, 1}),
                          traits->theme != THEME_UNKNOWN);
        }
    }
    return sheet_send(sheet, wire);
}

static bool begin(void *state, int columns, int rows)
{
    Sixel *sixel = state;
    return sheet_begin(&sixel->sheet, columns, rows);
}

static void free_sixel(void *state)
{
    Sixel *sixel = state;
    sheet_free(&sixel->sheet);
    free(sixel->masks);
}

const Writer SIXEL_WRITER = {sizeof(Sixel), begin, write_frame, NULL, free_sixel};
