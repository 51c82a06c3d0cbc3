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

enum {
    BAND = 6,
    REGISTERS = 16, /* as many as a VT340 has, and xterm when it imitates one */
    EDGE_STEPS = 2,
    MOST_SHADES = 96,
    WIDEST_IMAGE = 512, /* pixels; xterm drops what lies beyond 1,000 */
    SPARSEST = 2,       /* cells of an image for each that has changed */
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
    Pixel registers[REGISTERS];
    int register_count;
    int order[REGISTERS]; /* their numbers, in the order of the shades */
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
    const int known = nearest(palette->shades, palette->shade_count, rgb);
    if (palette->shades[known] != rgb && palette->shade_count < MOST_SHADES)
        palette->shades[palette->shade_count++] = rgb;
}

/* The shades come in the order in which they cover one another: each fill's edge before its inside.
 * A detail, such as a ball's spot, does not meet the background. */
static Palette palette_for(const Painting *painting, Rect area)
{
    const uint32_t background = painting->surround.background;
    Palette palette = {
        .shades = {background}, .shade_count = 1, .registers = {background}, .register_count = 1};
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

/* Puts in place of each pixel the number of its register. Returns false if that took more than
 * there are, so that some are only the nearest of the others. */
static bool quantize(Palette *palette, Pixel *pixels, int count)
{
    bool enough = palette->shade_count < MOST_SHADES;
    struct {
        Pixel pixel;
        int number;
    } memo[256] = {0}; /* by a hash; an opaque pixel is never 0 */
    for (int at = 0; at < count; at++) {
        const uint32_t slot = pixels[at] * 2654435761U >> 24;
        if (memo[slot].pixel != pixels[at]) {
            const Pixel shade =
                palette->shades[nearest(palette->shades, palette->shade_count, pixels[at])];
            int number = nearest(palette->registers, palette->register_count, shade);
            if (palette->registers[number] != shade && palette->register_count < REGISTERS)
                palette->registers[number = palette->register_count++] = shade;
            enough &= palette->registers[number] == shade;
            memo[slot].pixel = pixels[at];
            memo[slot].number = number;
        }
        pixels[at] = (Pixel)memo[slot].number;
    }
    for (int i = 0, pass = 0; i < palette->shade_count; i++) {
        const int number = nearest(palette->registers, palette->register_count, palette->shades[i]);
        if (palette->registers[number] == palette->shades[i])
            palette->order[pass++] = number;
    }
    return enough;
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

static void add_band(Sixel *sixel, const Palette *palette, const Pixel *numbers, int width,
                     int height, bool opaque)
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
    for (int pass = 0; pass < palette->register_count; pass++) {
        const int number = palette->order[pass];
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

/* Unless the background is known, it cannot be painted, and the cells are erased first instead.
 * Returns false, and adds nothing, if several cells need more registers than there are. */
static bool add_image(Sixel *sixel, Rect cells, bool opaque)
{
    Sheet *sheet = &sixel->sheet;
    const Rect area = sheet_area(sheet, cells);
    sheet->out.failed |=
        !ARRAY_RESERVE(sixel->masks, sixel->mask_capacity, (REGISTERS + 1) * area.columns);
    if (!sheet_render(sheet, &sheet->painting, area))
        return true;
    Palette palette = palette_for(&sheet->painting, area);
    if (!quantize(&palette, sheet->pixels, area.columns * area.rows) &&
        cells.columns * cells.rows > 1)
        return false;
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
        add_band(sixel, &palette, sheet->pixels + y * area.columns, area.columns,
                 int_min(BAND, area.rows - y), opaque);
    }
    text_add(&sheet->out, "\x1b\\");
    return true;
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
            const Rect area = sheet_area(sheet, grown);
            const int count = int_max(area.columns, area.rows) > WIDEST_IMAGE
                                  ? -1
                                  : count_due(sheet, frame, grown);
            if (count > due && grown.columns * grown.rows <= SPARSEST * count) {
                cells = grown;
                due = count;
            }
        }
    }
    return cells;
}

/* From a cell that is due. If its rectangle has too many colours, only the part that has the cell
 * is sent, and the rest is still due. */
static void add_from(Sixel *sixel, const Canvas *frame, int column, int row, bool opaque)
{
    Sheet *sheet = &sixel->sheet;
    Rect cells = gather(sheet, frame, (Rect){column, row, 1, 1});
    while (!add_image(sixel, cells, opaque)) {
        cells.columns -= column - cells.left;
        cells.left = column;
        if (cells.columns >= 2 * cells.rows)
            cells.columns /= 2;
        else
            cells.rows = (cells.rows + 1) / 2;
    }
    for (int y = row; y < row + cells.rows; y++) {
        const int at = y * sheet->columns + cells.left;
        memcpy(sheet->shown + at, sheet->stamps + at, (size_t)cells.columns * sizeof *sheet->shown);
    }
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
    if (!painting_of(&sheet->painting, frame, sheet_surround(traits, false)))
        return false;
    painting_stamp(&sheet->painting, sheet->columns, sheet->rows, sheet->stamps);
    for (int row = 0; row < sheet->rows; row++)
        erase_emptied(sheet, row);
    sheet_add_words(sheet, frame, traits);
    for (int row = 0; row < sheet->rows; row++) {
        for (int column = 0; column < sheet->columns; column++) {
            if (is_due(sheet, column, row))
                add_from(sixel, frame, column, row, traits->theme != THEME_UNKNOWN);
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
