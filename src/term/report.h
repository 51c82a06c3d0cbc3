/* What the terminal's reports mean. Each function takes the bytes after the report's prefix. */
#ifndef TERM_REPORT_H
#define TERM_REPORT_H

#include "term/theme.h"
#include "ui/event.h"

enum { OLD_MOUSE_BYTES = 3 };

/* Both return false for a malformed report, and for one that is about neither the left button nor
 * the wheel. */

/* After ESC [ <: "code;x;y", then M or m. */
bool report_sgr_mouse(Slice body, Event *event);
/* After ESC [ M: a byte each for the code, x and y. */
bool report_old_mouse(Slice body, Event *event);

/* After ESC ] 11 ;: "rgb:RRRR/GGGG/BBBB", with one to four digits each. */
Theme report_background(Slice body);

#endif
