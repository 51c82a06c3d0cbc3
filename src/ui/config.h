/* What the command line says about the animation. Nothing changes it afterwards. */
#ifndef UI_CONFIG_H
#define UI_CONFIG_H

#include "render/canvas.h"
#include "scene/statement.h"

#define SLOWEST_SPEED 0.01
#define FASTEST_SPEED 100

typedef struct {
    Statement overrides; /* of every scene's world line */
    double speed;
    double aspect;  /* a cell's height over its width */
    double seconds; /* simulated, until it quits; or INFINITY */
    Glyphs glyphs;
    bool unicode; /* whether braille and blocks can be shown */
    bool paused, compare, hide_status;
    bool equal_cost;
    bool forgetful;   /* it keeps no past to go back to */
    bool screensaver; /* any key quits */
    bool tour;        /* move on to the next built-in scene, rather than loop */
} Config;

#endif
