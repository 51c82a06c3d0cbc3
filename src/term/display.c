#include "term/display.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

#define NCURSES_WIDECHAR 1
#include <curses.h>

#include "base/scalar.h"
#include "term/terminfo.h"

enum { MOST_CELLS_EACH_WAY = 2000 };

/* Reports of presses and drags, in the form that works past column 223. Curses asks for neither. */
static const char MOUSE_ON[] = "\x1b[?1002h\x1b[?1006h";
static const char MOUSE_OFF[] = "\x1b[?1006l\x1b[?1002l";
/* "Are you well?" The better-known query for the cursor has a reply that can look like F3. */
static const char QUERY[] = "\x1b[5n";

static const char SHOW_CURSOR[] = "\x1b[?25h";

static bool emit(const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        const ssize_t count = write(STDOUT_FILENO, text, left);
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return false;
        if (count > 0) {
            text += count;
            left -= (size_t)count;
        }
    }
    return true;
}

bool display_set_mouse(const Display *display, bool on)
{
    return !display->style.mouse || emit(on ? MOUSE_ON : MOUSE_OFF);
}

bool display_query(void)
{
    return emit(QUERY);
}

/* Keys arrive one by one and unseen. Ctrl-C and Ctrl-Z still signal, but must not flush the
 * terminal's queues: that would cut an escape sequence in two, or lose a reply that we wait for. */
static void set_modes(void)
{
    cbreak();
    noecho();
    nonl();
    struct termios modes;
    if (tcgetattr(STDOUT_FILENO, &modes) == 0) {
        modes.c_lflag |= NOFLSH;
        tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    }
    def_prog_mode();
}

static bool start_colors(void)
{
    if (!has_colors() || start_color() == ERR || COLORS < INK_DEFAULT ||
        use_default_colors() == ERR)
        return false;
    for (int color = 0; color < INK_DEFAULT; color++)
        init_pair((short)(color + 1), (short)color, -1);
    return true;
}

bool display_open(Display *display, DisplayStyle style, Error *error)
{
    Abilities abilities;
    if (!terminfo_inspect(&abilities, error))
        return false;
    *display = (Display){.style = style, .abilities = abilities};
    display->screen = newterm(NULL, stdout, stdin);
    if (!display->screen)
        return FAIL(error, "cannot start curses with this TERM");
    display->style.mouse = style.mouse && abilities.mouse;
    display->style.color = style.color && start_colors();
    set_modes();
    curs_set(0);
    leaveok(stdscr, TRUE); /* the hidden cursor need not be parked after each frame */
    typeahead(-1);
    idcok(stdscr, FALSE);
    return true;
}

void display_free(Display *display)
{
    delscreen(display->screen);
    canvas_free(&display->shown);
}

bool display_leave(Display *display)
{
    if (!display->abilities.alternate_screen) { /* or the prompt would come up inside the picture */
        erase();
        refresh();
    }
    endwin();
    /* Leaving the alternate screen restores the saved cursor, and curses may have saved that while
     * it was hidden. Some terminals, such as libvterm, then hide it again. */
    return !display->abilities.alternate_screen || !display->abilities.ansi || emit(SHOW_CURSOR);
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

/* A blank looks the same in any colour, so one without takes that of what it erases. A moving ball
 * then needs no change of colour at all, which halves the bytes of a frame. */
static Cell cheapest_form(Cell cell, const Cell *erased)
{
    if (cell.glyph == ' ' && cell.color == INK_DEFAULT && cell.weight != WEIGHT_REVERSE &&
        erased->weight != WEIGHT_REVERSE) {
        cell.color = erased->color;
        cell.weight = erased->weight;
    }
    return cell;
}

static void put_cell(const Display *display, int column, int row, Cell cell)
{
    static const attr_t ATTRIBUTES[] = {
        [WEIGHT_NORMAL] = A_NORMAL,
        [WEIGHT_BOLD] = A_BOLD,
        [WEIGHT_DIM] = A_DIM,
        [WEIGHT_REVERSE] = A_REVERSE,
    };
    const bool showable =
        cell.glyph < 0x80 || (display->style.unicode && wcwidth((wchar_t)cell.glyph) == 1);
    const wchar_t glyph[] = {showable ? (wchar_t)cell.glyph : L'?', L'\0'};
    const bool colored = display->style.color && cell.color != INK_DEFAULT;
    cchar_t packed;
    if (setcchar(&packed, glyph, ATTRIBUTES[cell.weight], (short)(colored ? cell.color + 1 : 0),
                 NULL) == OK)
        mvadd_wchnstr(row, column, &packed, 1);
}

bool display_show(Display *display, const Canvas *canvas)
{
    bool changed = is_cleared(curscr);
    for (int row = 0; row < canvas->rows; row++) {
        const Cell *cells = canvas_cell(canvas, 0, row);
        Cell *shown = canvas_cell(&display->shown, 0, row);
        for (int column = 0; column < canvas->columns; column++) {
            if (cell_equals(&cells[column], &shown[column]))
                continue;
            put_cell(display, column, row, cheapest_form(cells[column], &shown[column]));
            shown[column] = cells[column];
            changed = true;
        }
    }
    if (changed)
        refresh();
    return changed;
}
