/* The keys that choose a param of the scene, and turn it while the scene runs. */
#ifndef UI_MODES_KNOB_H
#define UI_MODES_KNOB_H

#include "ui/modes/mode.h"

void knob_choose_next(const Context *context);
/* The argument is 1 for up, and -1 for down. */
void knob_turn(const Context *context);

#endif
