/* The list of scenes to open. */
#ifndef UI_MODES_BROWSE_H
#define UI_MODES_BROWSE_H

#include "ui/modes/mode.h"

extern const Mode BROWSE_MODE;

#endif
