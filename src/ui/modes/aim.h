/* The slingshot: time stops, and dots show where the chosen ball would go. */
#ifndef UI_MODES_AIM_H
#define UI_MODES_AIM_H

#include "ui/modes/mode.h"

extern const Mode AIM_MODE;

#endif
