#include "term/report.h"

#include <stdlib.h>

#include "base/array.h"

/* The bits of a mouse report's code. */
enum {
    MOUSE_BUTTON = 3,
    MOUSE_RIGHT = 2,
    MOUSE_RELEASED = 3,
    MOUSE_MOVED = 32,
    MOUSE_WHEEL = 64, /* then button 0 is up and 1 is down */
    MOUSE_WHEEL_AND_MORE = 0xc0,
};

enum { LARGEST_PARAMETER = 99999 };

/* The coordinates are from 1. */
static bool read_mouse(int code, int x, int y, bool released, Event *event)
{
    const EventKind pressed = code & MOUSE_MOVED ? EVENT_MOUSE_DRAG : EVENT_MOUSE_DOWN;
    *event = (Event){.kind = released ? EVENT_MOUSE_UP : pressed, .column = x - 1, .row = y - 1};
    const int button = code & (MOUSE_WHEEL_AND_MORE | MOUSE_BUTTON);
    if (button == MOUSE_RIGHT && event->kind == EVENT_MOUSE_DOWN) {
        event->kind = EVENT_KEY;
        event->key = PRESS_RIGHT_BUTTON;
        return true;
    }
    if (button != MOUSE_WHEEL && button != MOUSE_WHEEL + 1)
        return button == 0;
    event->kind = EVENT_WHEEL;
    event->key = button == MOUSE_WHEEL ? PRESS_UP : PRESS_DOWN;
    return !released;
}

/* Some terminals give negative places outside the window. */
bool report_sgr_mouse(Slice body, Event *event)
{
    int numbers[3] = {0};
    int count = 0;
    int sign = 1;
    for (int at = 0; at < body.length - 1; at++) {
        const char byte = body.bytes[at];
        if (byte == ';' && count + 1 < COUNT_OF(numbers)) {
            count++;
            sign = 1;
        } else if (byte == '-' && count > 0) {
            sign = -1;
        } else if (byte >= '0' && byte <= '9' && abs(numbers[count]) <= LARGEST_PARAMETER) {
            numbers[count] = numbers[count] * 10 + sign * (byte - '0');
        } else {
            return false;
        }
    }
    if (count + 1 < COUNT_OF(numbers))
        return false;
    const char last = body.bytes[body.length - 1];
    return (last == 'M' || last == 'm') &&
           read_mouse(numbers[0], numbers[1], numbers[2], last == 'm', event);
}

/* Each number is sent with 32 added, in a byte that wraps round past 223. */
static int old_number(char byte)
{
    return (unsigned char)(byte - ' ');
}

bool report_old_mouse(Slice body, Event *event)
{
    const int code = old_number(body.bytes[0]);
    const bool released = (code & MOUSE_BUTTON) == MOUSE_RELEASED;
    return read_mouse(released ? code & ~MOUSE_BUTTON : code, old_number(body.bytes[1]),
                      old_number(body.bytes[2]), released, event);
}
