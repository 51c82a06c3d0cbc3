#include "term/display.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

#define NCURSES_WIDECHAR 1
#include <curses.h>

#include "base/array.h"
#include "base/scalar.h"
#include "term/terminfo.h"

enum {
    MOST_CELLS_EACH_WAY = 2000,
    SHADES = 257,       /* the terminal's own colour, and 256 more */
    LONGEST_BRIDGE = 8, /* cells; curses writes about so many again rather than move the cursor */
};

/* Reports of presses and drags, in the form that works past column 223. Curses asks for neither. */
static const char MOUSE_ON[] = "\x1b[?1002h\x1b[?1006h";
static const char MOUSE_OFF[] = "\x1b[?1006l\x1b[?1002l";
/* Bracketed paste: the terminal marks where pasted text starts and ends. */
static const char PASTE_ON[] = "\x1b[?2004h";
static const char PASTE_OFF[] = "\x1b[?2004l";
/* "Are you well?" The better-known query for the cursor has a reply that can look like F3. */
static const char STATUS_QUERY[] = "\x1b[5n";
static const char BACKGROUND_QUERY[] = "\x1b]11;?\x1b\\";

static const char SHOW_CURSOR[] = "\x1b[?25h";

bool display_set_reports(Display *display, bool on)
{
    return (!display->style.mouse || wire_send(&display->wire, on ? MOUSE_ON : MOUSE_OFF)) &&
           (!display->abilities.ansi || wire_send(&display->wire, on ? PASTE_ON : PASTE_OFF));
}

bool display_query_status(Display *display)
{
    return wire_send(&display->wire, STATUS_QUERY);
}

bool display_query_background(Display *display)
{
    return !display->style.color || !display->abilities.tells_background ||
           wire_send(&display->wire, BACKGROUND_QUERY);
}

/* Stops the terminal from making a signal of this control character, and returns it. */
static Rune take_over_key(struct termios *modes, int control)
{
    const cc_t key = modes->c_cc[control];
    modes->c_cc[control] = _POSIX_VDISABLE;
    return key == _POSIX_VDISABLE ? 0 : key;
}

/* Keys arrive one by one and unseen, Ctrl-C, Ctrl-S and Ctrl-Z among them. The quit key still
 * signals, but must not flush the terminal's queues: that would cut an escape sequence in two. */
static void set_modes(Display *display)
{
    cbreak();
    noecho();
    nonl();
    struct termios modes;
    if (tcgetattr(STDOUT_FILENO, &modes) == 0) {
        display->interrupt_key = take_over_key(&modes, VINTR);
        display->suspend_key = take_over_key(&modes, VSUSP);
        modes.c_iflag &= ~(tcflag_t)IXON;
        modes.c_oflag &= ~(tcflag_t)ONLCR;
        modes.c_lflag = (modes.c_lflag | NOFLSH) & ~(tcflag_t)IEXTEN;
        tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    }
    def_prog_mode();
}

static bool start_colors(void)
{
    return has_colors() && start_color() != ERR && COLORS >= INK_DEFAULT &&
           use_default_colors() != ERR;
}

/* Pairs are made as they are needed. When none is left, the background goes, then the colour. */
static short pair_of(Display *display, int foreground, int background)
{
    short *row = &display->pairs[(size_t)(foreground + 1) * SHADES];
    short *pair = &row[background + 1];
    if (*pair || (foreground == TERMINAL_FOREGROUND && background == TERMINAL_FOREGROUND))
        return *pair;
    /* Those with a background must leave enough for those without. */
    const int reserve = background == TERMINAL_FOREGROUND ? 0 : int_min(COLORS, COLOR_PAIRS / 2);
    if (display->pair_count + 1 >= int_min(COLOR_PAIRS, SHRT_MAX) - reserve ||
        init_pair((short)(display->pair_count + 1), (short)foreground, (short)background) == ERR)
        return row[0];
    *pair = ++display->pair_count;
    return *pair;
}

bool display_open(Display *display, DisplayStyle style, Error *error)
{
    Abilities abilities;
    if (!terminfo_inspect(&abilities, error))
        return false;
    *display = (Display){.style = style, .abilities = abilities};
    if (!wire_open(&display->wire, isfinite(style.baud), error))
        return false;
    display->pairs = array_new(SHADES * SHADES, sizeof *display->pairs);
    display->screen = display->pairs ? newterm(NULL, stdout, stdin) : NULL;
    if (!display->screen) {
        error_set(error, 0,
                  display->pairs ? "cannot start curses with this TERM" : "out of memory");
        free(display->pairs);
        wire_close(&display->wire);
        return false;
    }
    display->style.mouse = style.mouse && abilities.mouse;
    display->style.color = style.color && start_colors();
    set_modes(display);
    curs_set(0);
    leaveok(stdscr, TRUE); /* the hidden cursor need not be parked after each frame */
    typeahead(-1);
    idcok(stdscr, FALSE);
    return true;
}

void display_free(Display *display)
{
    delscreen(display->screen);
    free(display->pairs);
    encoder_free(&display->encoder);
    wire_close(&display->wire);
    canvas_free(&display->shown);
}

bool display_leave(Display *display)
{
    /* Or the prompt would come up inside the picture wherever there is no alternate screen. GNU
     * screen has none by default, although its TERM promises one. */
    erase();
    if (display->direct)
        clearok(curscr, TRUE);
    refresh();
    endwin();
    /* Leaving the alternate screen restores the saved cursor, and curses may have saved that while
     * it was hidden. Some terminals, such as libvterm, then hide it again. */
    return !display->abilities.alternate_screen || !display->abilities.ansi ||
           wire_send(&display->wire, SHOW_CURSOR);
}

void display_return(Display *display, bool settings_may_differ)
{
    if (settings_may_differ)
        def_shell_mode();
    else
        display_leave(display);
    erase();
    refresh();
    canvas_clear(&display->shown);
    canvas_clear(&display->encoder.sent);
}

bool display_fit(Display *display)
{
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(int_min(size.ws_row, MOST_CELLS_EACH_WAY),
                    int_min(size.ws_col, MOST_CELLS_EACH_WAY));
    erase();
    clearok(curscr, TRUE);
    return canvas_resize(&display->shown, int_min(COLS, MOST_CELLS_EACH_WAY),
                         int_min(LINES, MOST_CELLS_EACH_WAY));
}

/* The cell's glyph and marks as a string; or '?', in a locale that cannot show the glyph. */
static void spell(const Display *display, const Cell *cell, wchar_t text[CELL_MARKS + 2])
{
    const bool showable =
        cell->glyph < 0x80 || (display->style.unicode && wcwidth((wchar_t)cell->glyph) > 0);
    text[0] = showable ? (wchar_t)cell->glyph : L'?';
    for (int i = 0; i < CELL_MARKS; i++)
        text[1 + i] = display->style.unicode ? (wchar_t)cell->marks[i] : L'\0';
    text[1 + CELL_MARKS] = L'\0';
}

static void put_cell(Display *display, int column, int row, Cell cell)
{
    static const attr_t ATTRIBUTES[] = {
        [WEIGHT_NORMAL] = A_NORMAL,
        [WEIGHT_BOLD] = A_BOLD,
        [WEIGHT_DIM] = A_DIM,
        [WEIGHT_REVERSE] = A_REVERSE,
    };
    if (cell.glyph == WIDE_TAIL && display->style.unicode) /* curses has filled it already */
        return;
    if (cell.glyph == WIDE_TAIL)
        cell.glyph = ' ';
    const Look look = palette_look(&cell, display->style.color ? COLORS : 0, display->theme);
    const short pair = pair_of(display, look.foreground, look.background);
    cell.glyph = look.glyph;
    wchar_t text[CELL_MARKS + 2];
    spell(display, &cell, text);
    cchar_t packed;
    if (setcchar(&packed, text, ATTRIBUTES[look.weight], pair, NULL) == OK)
        mvadd_wchnstr(row, column, &packed, 1);
}

void display_set_theme(Display *display, Theme theme)
{
    display->theme = theme;
    if (display->direct)
        clearok(curscr, TRUE);
    for (int row = 0; !display->direct && row < display->shown.rows; row++) {
        for (int column = 0; column < display->shown.columns; column++)
            put_cell(display, column, row, *canvas_cell(&display->shown, column, row));
    }
    display->unsent = true;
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
static const Cell *stage_row(Display *display, const Cell *cells, int row, const Cell *pen)
{
    Cell *shown = canvas_cell(&display->shown, 0, row);
    int last = -LONGEST_BRIDGE - 2;
    for (int column = 0; column < display->shown.columns; column++) {
        if (cell_equals(&cells[column], &shown[column]))
            continue;
        const Cell blank = blank_like(pen ? pen : &shown[column]);
        for (int at = last + 1; column - last - 1 <= LONGEST_BRIDGE && at < column; at++) {
            if (cell_is_blank(&cells[at]))
                put_cell(display, at, row, blank);
        }
        put_cell(display, column, row, cell_is_blank(&cells[column]) ? blank : cells[column]);
        if (!cell_is_blank(&cells[column]))
            pen = &cells[column];
        shown[column] = cells[column];
        last = column;
        display->unsent = true;
    }
    return pen;
}

static bool suits_encoder(const Display *display, const Canvas *canvas)
{
    if (!display->style.color || !display->style.unicode || !display->abilities.ansi ||
        COLORS != CUBE_COLORS)
        return false;
    for (int at = 0; at < canvas->columns * canvas->rows; at++) {
        if (canvas->cells[at].solid)
            return true;
    }
    return false;
}

static void stage_direct(Display *display, const Canvas *canvas)
{
    for (int at = 0; at < canvas->columns * canvas->rows; at++) {
        if (!cell_equals(&canvas->cells[at], &display->shown.cells[at])) {
            display->shown.cells[at] = canvas->cells[at];
            display->unsent = true;
        }
    }
}

bool display_stage(Display *display, const Canvas *canvas)
{
    if (!display->direct && suits_encoder(display, canvas)) {
        display->direct = true;
        erase();
        clearok(curscr, TRUE);
    }
    if (display->direct)
        stage_direct(display, canvas);
    const Cell *pen = NULL;
    for (int row = 0; !display->direct && row < canvas->rows; row++)
        pen = stage_row(display, canvas_cell(canvas, 0, row), row, pen);
    return display->unsent || is_cleared(curscr);
}

static bool send_by_curses(Display *display)
{
    wnoutrefresh(stdscr);
    return wire_send_update(&display->wire, doupdate);
}

bool display_send(Display *display)
{
    display->unsent = false;
    if (!display->direct)
        return send_by_curses(display);
    const Canvas *shown = &display->shown;
    if (is_cleared(curscr) &&
        !(send_by_curses(display) && encoder_reset(&display->encoder, shown->columns, shown->rows)))
        return false;
    const char *bytes = encoder_frame(&display->encoder, shown, display->theme);
    return bytes && wire_send(&display->wire, bytes);
}
