/* The slingshot: time stops, and dots show where the chosen ball would go. */
#ifndef UI_AIM_H
#define UI_AIM_H

#include "ui/mode.h"

extern const Mode AIM_MODE;

#endif
