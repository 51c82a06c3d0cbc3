/* A command on a pseudo-terminal, behind libvterm. Tests wait for what should happen, with a
 * generous limit, and never time it. */
#ifndef SUPPORT_SESSION_H
#define SUPPORT_SESSION_H

#include <sys/types.h>
#include <termios.h>
#include <vterm.h>

#include "support/files.h"

typedef struct {
    pid_t pid;
    int master, slave;
    struct termios modes; /* before the command ran */
    VTerm *terminal;
    bool cursor_visible, alternate_screen, mouse;
    bool mute;     /* keep the terminal's replies back, as a stalled link would */
    Text withheld; /* those replies */
    long bytes;    /* written by the command so far */
    Text output;   /* those bytes, for as long as `recording` is set */
    bool recording;
    const char *attributes; /* what it replies to CSI c, if not as libvterm does */
    bool ended;
    int status; /* once it has: the exit code, or 128 plus the signal */
    char screen[65536];
} Session;

/* Values of `attributes`. A cell has 8 by 16 pixels. */
#define ON_BLACK "\033]11;rgb:00/00/00\a"
#define AS_SIXEL ON_BLACK "\033[?63;4c"
#define AS_KITTY ON_BLACK "\033_Gi=31;OK\033\\\033[?62;c"

/* The shell runs `command`; start it with exec for `pid` to be the program's. */
Session *session_start(const char *command, int columns, int rows);
/* The same, but the terminal is not the command's controlling one, so losing it sends no signal. */
Session *session_start_detached(const char *command);
void session_free(Session *session);

void session_type(Session *session, const char *keys);
/* Marked as a paste only if the program has asked for that. */
void session_paste(Session *session, const char *text);
void session_resize(Session *session, int columns, int rows);
/* Closes the terminal's end, as a dropped connection does. */
void session_hang_up(Session *session);

/* Lets the terminal run for so long, and brings `screen` up to date: a line for each row. */
void session_watch(Session *session, double seconds);

/* These fail the test if it does not happen. */
void session_await(Session *session, const char *text);
void session_await_gone(Session *session, const char *text);
/* Starts recording, and waits for these bytes among the output. */
void session_await_bytes(Session *session, const char *bytes);
int session_await_exit(Session *session);

/* Waits for the exit, checks that the terminal is as it was found, and frees the session. */
void session_finish(Session *session, int status);
/* The same after typing q. */
void session_quit(Session *session);
void session_assert_restored(Session *session);

/* The first cell on the screen that shows this character. */
VTermScreenCell session_cell(const Session *session, uint32_t character);

#endif
