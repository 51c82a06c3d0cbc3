#include "term/encoder.h"

#include <stdlib.h>
#include <wchar.h>

#include "base/array.h"
#include "base/scalar.h"
#include "term/writer.h"

enum {
    NOWHERE = -1,
    SHORT_STEP = 3, /* so many backspaces or steps down are shorter than an escape sequence */
};

struct Change {
    int column, row;
    Look look;
    bool blank; /* it looks the same in any foreground */
};

/* The terminal's state, as the bytes so far leave it. */
typedef struct {
    Text *out;
    bool ascii;
    int column, row;
    Look pen;
} Cursor;

static const Look RESET_PEN = {' ', TERMINAL_FOREGROUND, TERMINAL_FOREGROUND, WEIGHT_NORMAL};

bool encoder_reset(Encoder *encoder, int columns, int rows)
{
    return canvas_resize(&encoder->sent, columns, rows);
}

void encoder_free(Encoder *encoder)
{
    canvas_free(&encoder->sent);
    free(encoder->changes);
    text_free(&encoder->bytes);
    *encoder = (Encoder){0};
}

static void add_number(Text *out, int number, const char *after)
{
    char digits[12];
    int first = (int)sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    text_append(out, (Slice){digits + first, (int)sizeof digits - first});
    text_add(out, after);
}

static void add_step(Text *out, int count, const char *direction)
{
    text_add(out, "\x1b[");
    if (count > 1)
        add_number(out, count, direction);
    else
        text_add(out, direction);
}

static void move_to(Cursor *cursor, int column, int row)
{
    const int down = row - cursor->row;
    const int right = column - cursor->column;
    if (cursor->column == NOWHERE || down < 0 || down > SHORT_STEP) {
        text_add(cursor->out, "\x1b[");
        add_number(cursor->out, row + 1, ";");
        add_number(cursor->out, column + 1, "H");
    } else {
        /* Vertical tabs, since a line feed keeps the column only if nothing adds a return to it. */
        text_append(cursor->out, (Slice){"\v\v\v", down});
        if (right > 0)
            add_step(cursor->out, right, "C");
        else if (-right > SHORT_STEP)
            add_step(cursor->out, -right, "D");
        else
            text_append(cursor->out, (Slice){"\b\b\b", -right});
    }
    cursor->column = column;
    cursor->row = row;
}

/* `base` is 30 for the foreground and 40 for the background. */
static void add_color(Text *out, int base, int index)
{
    if (index == TERMINAL_FOREGROUND) {
        add_number(out, base + 9, ";");
    } else if (index < INK_DEFAULT) {
        add_number(out, base + index, ";");
    } else if (color_is_rgb((Color)index)) {
        add_number(out, base + 8, ";2;");
        for (int channel = 0; channel < 3; channel++)
            add_number(out, rgb_channel((uint32_t)index, channel), ";");
    } else {
        add_number(out, base + 8, ";5;");
        add_number(out, index, ";");
    }
}

static void set_pen(Cursor *cursor, Look look)
{
    static const char *const ON[] = {
        [WEIGHT_NORMAL] = "", [WEIGHT_BOLD] = "1;", [WEIGHT_DIM] = "2;", [WEIGHT_REVERSE] = "7;"};
    static const char *const OFF[] = {[WEIGHT_NORMAL] = "",
                                      [WEIGHT_BOLD] = "22;",
                                      [WEIGHT_DIM] = "22;",
                                      [WEIGHT_REVERSE] = "27;"};
    Look pen = cursor->pen;
    Text *out = cursor->out;
    if (look.weight == pen.weight && look.foreground == pen.foreground &&
        look.background == pen.background)
        return;
    text_add(out, "\x1b[");
    /* If the foreground must be sent anyway, a reset is the shortest way to turn the rest off. */
    if (look.foreground != pen.foreground && look.background == TERMINAL_FOREGROUND &&
        (pen.background != TERMINAL_FOREGROUND ||
         (pen.weight != WEIGHT_NORMAL && pen.weight != look.weight))) {
        text_add(out, ";");
        pen = RESET_PEN;
    }
    if (look.weight != pen.weight) {
        text_add(out, OFF[pen.weight]);
        text_add(out, ON[look.weight]);
    }
    if (look.foreground != pen.foreground)
        add_color(out, 30, look.foreground);
    if (look.background != pen.background)
        add_color(out, 40, look.background);
    if (!out->failed)
        out->bytes[out->length - 1] = 'm';
    cursor->pen = look;
}

static void send_change(Cursor *cursor, const Change *change, const Canvas *frame)
{
    const Cell *cell = canvas_cell(frame, change->column, change->row);
    Look look = change->look;
    if (change->blank)
        look.foreground = cursor->pen.foreground;
    move_to(cursor, change->column, change->row);
    set_pen(cursor, look);
    const bool is_drawing = cell->solid || look.glyph < 0x80 || look.glyph >> 8 == 0x28;
    const bool showable =
        cursor->ascii ? look.glyph < 0x80 : is_drawing || wcwidth((wchar_t)look.glyph) > 0;
    utf8_append(cursor->out, showable ? look.glyph : '?');
    for (int i = 0; !cursor->ascii && i < CELL_MARKS && cell->marks[i]; i++)
        utf8_append(cursor->out, cell->marks[i]);
    /* Terminals differ on the width of letters, and on where the last column leaves the cursor. */
    const bool sure = is_drawing && !cell->marks[0] && change->column + 1 < frame->columns;
    cursor->column = sure ? change->column + 1 : NOWHERE;
}

static Change change_at(const Encoder *encoder, const Canvas *frame, int at)
{
    const Cell *cell = &frame->cells[at];
    const Look look =
        palette_look(cell, encoder->direct ? DIRECT_COLORS : CUBE_COLORS, encoder->theme);
    return (Change){at % frame->columns, at / frame->columns, look, cell_is_blank(cell)};
}

/* The blocks of some fonts spill a little into the cells beside them, so a blank that is next to
 * one that goes is written again. `at` is the cell of the block. */
static int wipe_beside(Change *changes, int count, const Canvas *frame, int at, int side)
{
    Change wipe = changes[count - 1];
    wipe.column = at % frame->columns + side;
    if (wipe.column < 0 || wipe.column >= frame->columns || !wipe.blank ||
        !cell_is_blank(&frame->cells[at + side]))
        return count;
    changes[count] = wipe;
    return count + 1;
}

/* Returns their number, or -1 if out of memory; a cell may be listed twice. A blank goes with the
 * colour that it rubs out, which is likely to be painted next to it. */
static int list_changes(Encoder *encoder, const Canvas *frame, bool recoloured)
{
    int count = 0;
    for (int at = 0; at < frame->columns * frame->rows; at++) {
        Cell *sent = &encoder->sent.cells[at];
        if (cell_equals(&frame->cells[at], sent) && !recoloured)
            continue;
        Change *changes =
            array_reserve(encoder->changes, &encoder->change_capacity, count + 3, sizeof *changes);
        if (!changes)
            return -1;
        encoder->changes = changes;
        const Change before = change_at(encoder, &encoder->sent, at);
        Change change = change_at(encoder, frame, at);
        *sent = frame->cells[at];
        if (change.look.glyph == WIDE_TAIL || (change.blank && before.blank))
            continue;
        if (change.blank)
            change.look.foreground = before.look.foreground;
        changes[count++] = change;
        const bool spilled = before.look.glyph >> 8 == FULL_BLOCK >> 8;
        for (int side = -1; spilled && side <= 1; side += 2)
            count = wipe_beside(changes, count, frame, at, side);
    }
    return count;
}

static int compare_changes(const void *first, const void *second)
{
    const Change *a = first;
    const Change *b = second;
    if (a->look.foreground != b->look.foreground)
        return a->look.foreground - b->look.foreground;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

const char *encoder_frame(Encoder *encoder, const Canvas *frame, Theme theme)
{
    const bool recoloured = theme != encoder->theme;
    encoder->theme = theme;
    const int count = list_changes(encoder, frame, recoloured);
    if (count <= 0)
        return count < 0 ? NULL : "";
    qsort(encoder->changes, (size_t)count, sizeof *encoder->changes, compare_changes);
    encoder->bytes.length = 0;
    Cursor cursor = {&encoder->bytes, encoder->ascii, NOWHERE, NOWHERE, RESET_PEN};
    for (const Change *change = encoder->changes; change < encoder->changes + count; change++) {
        if (change == encoder->changes || compare_changes(change - 1, change) != 0)
            send_change(&cursor, change, frame);
    }
    text_add(&encoder->bytes, "\x1b[m");
    return encoder->bytes.failed ? NULL : text_string(&encoder->bytes);
}

const char *encoder_frame_for(Encoder *encoder, const Canvas *frame, const Traits *traits)
{
    encoder->direct = traits->colors == DIRECT_COLORS;
    encoder->ascii = !traits->unicode;
    return encoder_frame(encoder, frame, traits->theme);
}

static bool begin(void *state, int columns, int rows)
{
    return encoder_reset(state, columns, rows);
}

static bool write_frame(void *state, const Canvas *frame, const Traits *traits, Wire *wire)
{
    const char *bytes = encoder_frame_for(state, frame, traits);
    return bytes && wire_send_frame(wire, slice_of(bytes));
}

static void free_encoder(void *state)
{
    encoder_free(state);
}

const Writer ENCODER_WRITER = {sizeof(Encoder), begin, write_frame, NULL, free_encoder};
