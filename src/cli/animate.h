/* The main loop: joins the application to the terminal and the real clock. */
#ifndef CLI_ANIMATE_H
#define CLI_ANIMATE_H

#include "cli/recovery.h"
#include "term/display.h"
#include "ui/app.h"

/* Runs until the user quits, the time is up or a signal ends it. False if the terminal could not be
 * used or was lost. Either way the terminal is left as it was found. */
bool animate(App *app, DisplayStyle style, Recovery *recovery, Error *error);

#endif
