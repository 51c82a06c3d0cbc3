#include "term/display.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <curses.h>

#include "base/array.h"
#include "base/scalar.h"
#include "term/palette.h"

enum { MOST_CELLS_EACH_WAY = 2000 };

static const Writer *const WRITERS[WRITER_COUNT] = {
    [WRITER_CURSES] = &CURSES_WRITER,
    [WRITER_ENCODER] = &ENCODER_WRITER,
    [WRITER_KITTY] = &KITTY_WRITER,
    [WRITER_SIXEL] = &SIXEL_WRITER,
};

/* Reports of presses and drags, in the form that works past column 223. Curses asks for neither. */
static const char MOUSE_ON[] = "\x1b[?1002h\x1b[?1006h";
static const char MOUSE_OFF[] = "\x1b[?1006l\x1b[?1002l";
/* Bracketed paste: the terminal marks where pasted text starts and ends. */
static const char PASTE_ON[] = "\x1b[?2004h";
static const char PASTE_OFF[] = "\x1b[?2004l";

static const char SHOW_CURSOR[] = "\x1b[?25h";

bool display_set_reports(Display *display, bool on)
{
    return (!display->mouse || wire_send(&display->wire, on ? MOUSE_ON : MOUSE_OFF)) &&
           (!display->capabilities.ansi || wire_send(&display->wire, on ? PASTE_ON : PASTE_OFF));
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

static void free_writers(Display *display)
{
    for (WriterId id = 0; id < WRITER_COUNT; id++) {
        if (display->states[id])
            WRITERS[id]->free(display->states[id]);
        free(display->states[id]);
    }
    wire_close(&display->wire);
}

bool display_open(Display *display, DisplayStyle style, Error *error)
{
    *display = (Display){.traits.unicode = style.unicode, .needs_clear = true};
    if (!terminfo_inspect(&display->capabilities, error) ||
        !wire_open(&display->wire, isfinite(style.baud), error))
        return false;
    bool allocated = true;
    for (WriterId id = 0; id < WRITER_COUNT; id++) {
        display->states[id] = array_new(1, WRITERS[id]->state_size);
        allocated &= display->states[id] != NULL;
    }
    display->screen = allocated ? newterm(display->capabilities.name, stdout, stdin) : NULL;
    if (!display->screen) {
        free_writers(display);
        return allocated ? FAIL(error, "cannot start curses with this TERM") : FAIL_MEMORY(error);
    }
    display->mouse = style.mouse && display->capabilities.mouse;
    display->traits.colors = style.color && start_colors() ? display->capabilities.colors : 0;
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
    free_writers(display);
}

/* Whatever has been written past curses, it does not know of. */
static bool wipe(Display *display)
{
    const Writer *writer = WRITERS[display->writer];
    const bool ended =
        !writer->end || writer->end(display->states[display->writer], &display->wire);
    display->writer = WRITER_CURSES;
    erase();
    clearok(curscr, TRUE);
    wnoutrefresh(stdscr);
    return wire_send_update(&display->wire, doupdate) && ended;
}

bool display_leave(Display *display)
{
    /* Or the prompt would come up inside the picture wherever there is no alternate screen. GNU
     * screen has none by default, although its TERM promises one. */
    const bool wiped = wipe(display);
    endwin();
    /* Leaving the alternate screen restores the saved cursor, and curses may have saved that while
     * it was hidden. Some terminals, such as libvterm, then hide it again. */
    return wiped && (!display->capabilities.alternate_screen || !display->capabilities.ansi ||
                     wire_send(&display->wire, SHOW_CURSOR));
}

void display_return(Display *display, bool settings_may_differ)
{
    if (settings_may_differ)
        def_shell_mode();
    else
        display_leave(display);
    erase();
    refresh();
    display->needs_clear = true;
}

void display_fit(Display *display)
{
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0) {
        resize_term(int_min(size.ws_row, MOST_CELLS_EACH_WAY),
                    int_min(size.ws_col, MOST_CELLS_EACH_WAY));
        traits_learn_cell(&display->traits, size.ws_xpixel / size.ws_col,
                          size.ws_ypixel / size.ws_row);
    }
    display->columns = int_min(COLS, MOST_CELLS_EACH_WAY);
    display->rows = int_min(LINES, MOST_CELLS_EACH_WAY);
    display->needs_clear = true;
}

bool display_learn(Display *display, Slice reply)
{
    const bool changed = traits_learn(&display->traits, reply);
    /* Wide blocks have spilled over their cells, and pixels depend on the font and the background.
     */
    display->needs_clear |=
        changed && (display->traits.wide_blocks || display->writer >= WRITER_KITTY);
    return changed;
}

/* Solid colour is cheaper past curses, and direct colour can only go that way. */
static bool suits_encoder(const Traits *traits, const Cell *cell)
{
    return cell->solid || (color_is_rgb(cell->color) && traits->colors != COLORS &&
                           palette_shade(cell->color, traits->colors, traits->theme).index !=
                               palette_shade(cell->color, COLORS, traits->theme).index);
}

/* A change of writer costs a whole frame, so the encoder stays on until one is due anyway. */
static WriterId writer_for(const Display *display, const Canvas *frame)
{
    if (frame->glyphs == GLYPHS_PIXELS)
        return display->traits.kitty ? WRITER_KITTY : WRITER_SIXEL;
    if (display->writer == WRITER_ENCODER && !display->needs_clear)
        return WRITER_ENCODER;
    if (display->traits.colors < CUBE_COLORS || !display->capabilities.ansi)
        return WRITER_CURSES;
    for (int at = 0; at < frame->columns * frame->rows; at++) {
        if (suits_encoder(&display->traits, &frame->cells[at]))
            return WRITER_ENCODER;
    }
    return WRITER_CURSES;
}

bool display_show(Display *display, const Canvas *frame)
{
    const WriterId id = writer_for(display, frame);
    if ((id != display->writer || display->needs_clear) &&
        !(wipe(display) && WRITERS[id]->begin(display->states[id], frame->columns, frame->rows)))
        return false;
    display->writer = id;
    display->needs_clear = false;
    display->wire.synchronizes = display->traits.synchronizes;
    return WRITERS[id]->write(display->states[id], frame, &display->traits, &display->wire);
}
