/* A puzzle while it runs: nothing can be touched, and a win is celebrated. */
#ifndef UI_MODES_TRIAL_H
#define UI_MODES_TRIAL_H

#include "ui/modes/mode.h"

extern const Mode TRIAL_MODE;

#endif
