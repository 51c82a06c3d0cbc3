/* What the terminal's reports of the mouse mean. Each function takes the bytes after the report's
 * prefix. */
#ifndef TERM_REPORT_H
#define TERM_REPORT_H

#include "ui/event.h"

enum { OLD_MOUSE_BYTES = 3 };

/* Both return false for a malformed report, and for one that is about neither the left button nor
 * the wheel. */

/* After ESC [ <: "code;x;y", then M or m. */
bool report_sgr_mouse(Slice body, Event *event);
/* After ESC [ M: a byte each for the code, x and y. */
bool report_old_mouse(Slice body, Event *event);

#endif
