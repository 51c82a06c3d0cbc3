/* The ordinary mode: watching the scene. */
#ifndef UI_RUN_H
#define UI_RUN_H

#include "ui/keys.h"

extern const ModeSpec RUN_MODE;

#endif
