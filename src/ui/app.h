/* The animation, without a terminal: time and events go in, and ui/view/screen.h draws what comes
 * out. It joins the run, the view and the modes, and hands each event to the one that it is for. */
#ifndef UI_APP_H
#define UI_APP_H

#include "ui/backlog.h"
#include "ui/session/recovered.h"
#include "ui/session/rounds.h"
#include "ui/widgets/dialog.h"

typedef enum {
    MODE_WATCH,
    MODE_AIM,
    MODE_DRAW,
    MODE_BROWSE,
    MODE_PUZZLE,
    MODE_TRIAL,
    MODE_COUNT
} ModeId;

extern const Mode *const MODES[MODE_COUNT];

/* Its parts point to `config`, so it must not be moved. */
typedef struct {
    Config config;
    Run run;
    Rounds rounds;
    Viewer viewer;
    Notices notices;
    Dialog dialog;
    Backlog backlog;
    Recovered recovered;

    ModeId mode;
    void *mode_states[MODE_COUNT];
    Request request; /* left by a mode or the dialog, and not yet carried out */

    bool changed; /* since the last frame */
    bool quit;    /* by the user */
} App;

/* Takes over the playlist, and opens its current scene. app_free is due either way. */
bool app_init(App *app, const Config *config, Playlist *playlist, Error *error);
void app_free(App *app);

/* Straight after app_init: the scene opens with the ball of this id as the chosen one. */
void app_open_on_ball(App *app, int id);

void app_resize(App *app, int columns, int rows);
void app_adapt(App *app, Host host);
/* An event that depends on the moment waits until travel has ended, and later ones
 * wait behind it. */
void app_handle(App *app, const Event *event);

/* Asks, as q does, about the unsaved drawing. `cause` is a sentence to go first, and must last. */
void app_ask_to_quit(App *app, const char *cause);

/* Times are real seconds. After a gap that must not count, as at the start, call run_resume. */
void app_tick(App *app, double now);
/* When a tick is needed although nothing moves; INFINITY if never. */
double app_deadline(const App *app);

/* Whether the user has quit, or the time is up. */
bool app_is_finished(const App *app);

/* Steps that are due, events that have waited for them, a mode's own work or a Backfill. app_work
 * does a short slice of it. */
bool app_has_work(const App *app);
void app_work(App *app);

/* Takes a whole step at once, whatever the clock says, and so leaves any mode that stops time. */
void app_force_step(App *app);

#endif
