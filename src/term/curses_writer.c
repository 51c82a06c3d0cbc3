/* Frames through curses, which knows every terminal's own sequences. */
#include <limits.h>
#include <wchar.h>

#define NCURSES_WIDECHAR 1
#include <curses.h>

#include "base/scalar.h"
#include "term/palette.h"
#include "term/writer.h"

enum {
    SHADES = 257,       /* the terminal's own colour, and 256 more */
    LONGEST_BRIDGE = 8, /* cells; curses writes about so many again rather than move the cursor */
};

typedef struct {
    Canvas shown;
    Traits traits; /* with which that was painted */
    bool changed;  /* in this frame */
    short pair_count;
    short pairs[SHADES * SHADES]; /* by foreground and background; 0 for one not yet made */
} Painter;

/* Pairs are made as they are needed. When none is left, the background goes, then the colour. */
static short pair_of(Painter *painter, int foreground, int background)
{
    short *row = &painter->pairs[(size_t)(foreground + 1) * SHADES];
    short *pair = &row[background + 1];
    if (*pair || (foreground == TERMINAL_FOREGROUND && background == TERMINAL_FOREGROUND))
        return *pair;
    /* Those with a background must leave enough for those without. */
    const int reserve = background == TERMINAL_FOREGROUND ? 0 : int_min(COLORS, COLOR_PAIRS / 2);
    if (painter->pair_count + 1 >= int_min(COLOR_PAIRS, SHRT_MAX) - reserve ||
        init_pair((short)(painter->pair_count + 1), (short)foreground, (short)background) == ERR)
        return row[0];
    *pair = ++painter->pair_count;
    return *pair;
}

/* The cell's glyph and marks as a string; or '?', in a locale that cannot show the glyph. */
static void spell(const Painter *painter, const Cell *cell, wchar_t text[CELL_MARKS + 2])
{
    const bool showable =
        cell->glyph < 0x80 || (painter->traits.unicode && wcwidth((wchar_t)cell->glyph) > 0);
    text[0] = showable ? (wchar_t)cell->glyph : L'?';
    for (int i = 0; i < CELL_MARKS; i++)
        text[1 + i] = painter->traits.unicode ? (wchar_t)cell->marks[i] : L'\0';
    text[1 + CELL_MARKS] = L'\0';
}

static void put_cell(Painter *painter, int column, int row, Cell cell)
{
    static const attr_t ATTRIBUTES[] = {
        [WEIGHT_NORMAL] = A_NORMAL,
        [WEIGHT_BOLD] = A_BOLD,
        [WEIGHT_DIM] = A_DIM,
        [WEIGHT_REVERSE] = A_REVERSE,
    };
    if (cell.glyph == WIDE_TAIL && painter->traits.unicode) /* curses has filled it already */
        return;
    if (cell.glyph == WIDE_TAIL)
        cell.glyph = ' ';
    const Look look =
        palette_look(&cell, int_min(painter->traits.colors, COLORS), painter->traits.theme);
    const short pair = pair_of(painter, look.foreground, look.background);
    cell.glyph = look.glyph;
    wchar_t text[CELL_MARKS + 2];
    spell(painter, &cell, text);
    cchar_t packed;
    if (setcchar(&packed, text, ATTRIBUTES[look.weight], pair, NULL) == OK)
        mvadd_wchnstr(row, column, &packed, 1);
}

/* A blank looks the same in any colour, so it takes the one in use. That spares two changes of
 * colour, which cost many more bytes than the blank. */
static Cell blank_like(const Cell *pen)
{
    if (pen->weight == WEIGHT_REVERSE || pen->color == INK_NONE)
        return (Cell){.glyph = ' ', .color = INK_DEFAULT};
    return (Cell){.glyph = ' ', .color = pen->color, .weight = pen->weight};
}

/* `pen` is the last cell that this frame has sent, or NULL; the result is the same
 * after this row. */
static const Cell *stage_row(Painter *painter, const Cell *cells, int row, const Cell *pen)
{
    Cell *shown = canvas_cell(&painter->shown, 0, row);
    int last = -LONGEST_BRIDGE - 2;
    for (int column = 0; column < painter->shown.columns; column++) {
        if (cell_equals(&cells[column], &shown[column]))
            continue;
        const Cell blank = blank_like(pen ? pen : &shown[column]);
        for (int at = last + 1; column - last - 1 <= LONGEST_BRIDGE && at < column; at++) {
            if (cell_is_blank(&cells[at]))
                put_cell(painter, at, row, blank);
        }
        put_cell(painter, column, row, cell_is_blank(&cells[column]) ? blank : cells[column]);
        if (!cell_is_blank(&cells[column]))
            pen = &cells[column];
        shown[column] = cells[column];
        last = column;
        painter->changed = true;
    }
    return pen;
}

static bool begin(void *state, int columns, int rows)
{
    Painter *painter = state;
    return canvas_resize(&painter->shown, columns, rows);
}

static bool write_frame(void *state, const Canvas *frame, const Traits *traits, Wire *wire)
{
    Painter *painter = state;
    const Canvas *shown = &painter->shown;
    /* Curses sends only the cells whose colour a new background changes. */
    painter->changed = traits->theme != painter->traits.theme;
    painter->traits = *traits;
    for (int at = 0; painter->changed && at < shown->columns * shown->rows; at++)
        put_cell(painter, at % shown->columns, at / shown->columns, shown->cells[at]);
    const Cell *pen = NULL;
    for (int row = 0; row < frame->rows; row++)
        pen = stage_row(painter, canvas_cell(frame, 0, row), row, pen);
    if (!painter->changed)
        return true;
    wnoutrefresh(stdscr);
    return wire_send_update(wire, doupdate);
}

static void free_painter(void *state)
{
    Painter *painter = state;
    canvas_free(&painter->shown);
}

const Writer CURSES_WRITER = {sizeof(Painter), begin, write_frame, NULL, free_painter};
