/* The run: the open scene, its world, and how time passes in it. It knows nothing of the screen. */
#ifndef UI_RUN_H
#define UI_RUN_H

#include "base/random.h"
#include "lab/lab.h"
#include "scene/drawing.h"
#include "ui/clock.h"
#include "ui/config.h"
#include "ui/notices.h"
#include "ui/playlist.h"

typedef struct {
    const Config *config;
    Playlist playlist;
    Drawing drawing;
    Box extent; /* m; the size of the scene, whatever part of it is shown */
    Lab lab;
    Random random;
    int chosen;          /* the ball that is read out and aimed */
    bool meddled;        /* the user has launched, dropped or drawn something */
    bool opens_compared; /* every scene does, whatever its own `view` */

    Clock clock;
    bool paused;         /* by the user */
    bool held;           /* by a mode or a question */
    int single_steps;    /* asked for, and not yet taken */
    double seconds_left; /* simulated, until the program ends */
    double loop_at;      /* real seconds, or INFINITY */
} Run;

/* Takes over the playlist, and opens its current scene. run_free is due either way. */
bool run_init(Run *run, const Config *config, Playlist *playlist, Notices *notices, Error *error);
void run_free(Run *run);

static inline World *run_world(const Run *run)
{
    return lab_world(&run->lab);
}

/* What the scene's `view` asks for. */
View run_opening_view(const Run *run);

/* Opens an entry of the playlist. On failure the present scene stays. */
bool run_open(Run *run, int entry, Notices *notices, Error *error);
/* These tell the user what goes wrong. */
bool run_restart(Run *run, Notices *notices);
void run_compare(Run *run, bool comparing, Notices *notices);
/* After the user has changed the leading world. */
void run_meddled(Run *run, Notices *notices);

/* Times are real seconds. run_resume skips a gap that must not count. */
void run_resume(Run *run, double now);
void run_tick(Run *run, double now);
/* When the run next needs a tick although nothing moves; INFINITY if never. */
double run_deadline(const Run *run);

bool run_is_animating(const Run *run);
bool run_is_out_of_time(const Run *run);
/* Whether a looping scene has rested long enough to start again. */
bool run_loop_is_due(const Run *run);

/* Steps that are due. run_work does a short slice of one, and returns whether that ended it. */
bool run_has_work(const Run *run);
bool run_work(Run *run);

#endif
