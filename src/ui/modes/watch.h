/* The ordinary mode: watching the scene. Its keys also work in a mode that leaves them unbound. */
#ifndef UI_MODES_WATCH_H
#define UI_MODES_WATCH_H

#include "ui/modes/mode.h"

extern const Mode WATCH_MODE;

#endif
