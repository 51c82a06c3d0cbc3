/* What the user does, whatever terminal it came through. */
#ifndef UI_EVENT_H
#define UI_EVENT_H

#include "base/utf8.h"

/* A key is a character, or one of these. Those that have no character lie beyond Unicode. */
enum {
    PRESS_CTRL_A = 0x01,
    PRESS_CTRL_D = 0x04,
    PRESS_CTRL_E = 0x05,
    PRESS_TAB = '\t',
    PRESS_CTRL_K = 0x0b,
    PRESS_CTRL_L = 0x0c,
    PRESS_ENTER = '\r',
    PRESS_CTRL_S = 0x13,
    PRESS_CTRL_U = 0x15,
    PRESS_CTRL_W = 0x17,
    PRESS_ESCAPE = 0x1b,
    PRESS_BACKSPACE = 0x7f,
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_RIGHT,
    PRESS_LEFT,
    PRESS_HOME,
    PRESS_END,
    PRESS_DELETE,
    PRESS_OTHER,        /* a function key or the like */
    PRESS_RIGHT_BUTTON, /* of the mouse; the event says where */
};

typedef enum {
    EVENT_KEY,
    EVENT_MOUSE_DOWN,
    EVENT_MOUSE_DRAG,
    EVENT_MOUSE_UP,
    EVENT_WHEEL, /* `key` is PRESS_UP or PRESS_DOWN */
    EVENT_PASTE, /* one character of pasted text, in `key` */
} EventKind;

typedef struct {
    EventKind kind;
    Rune key;
    int column, row; /* of the pointer; it may be off the screen */
} Event;

#endif
