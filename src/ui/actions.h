/* What the modes of the interface have in common. Private to ui/. */
#ifndef UI_ACTIONS_H
#define UI_ACTIONS_H

#include "ui/app.h"

void app_notice(App *app, const char *format, ...) PRINTF_LIKE(2, 3);
void app_message(App *app, const char *format, ...) PRINTF_LIKE(2, 3);

/* Opens an entry of the playlist. On failure the present scene stays. */
bool app_open(App *app, int entry, Error *error);
/* Opens the next or previous one, or says why not. */
void app_open_neighbour(App *app, int direction);
void app_restart(App *app);

void app_set_mode(App *app, Mode mode);
void app_set_comparing(App *app, bool comparing);
void app_set_glyphs(App *app, Glyphs glyphs);

/* After the user has changed the leading world. */
void app_meddled(App *app);

#endif
