/* The run: the open scene, its world, and how time passes in it. It knows nothing of the screen. */
#ifndef UI_SESSION_RUN_H
#define UI_SESSION_RUN_H

#include "base/random.h"
#include "lab/history.h"
#include "lab/travel.h"
#include "scene/edit/drawing.h"
#include "ui/config.h"
#include "ui/session/clock.h"
#include "ui/session/notices.h"
#include "ui/session/playlist.h"

/* How the round stands, in a scene that has a goal. */
typedef enum { OUTCOME_OPEN, OUTCOME_WON, OUTCOME_MISSED } Outcome;

/* The balls that the user has dropped in since the start, which the scene's text lacks. */
typedef struct {
    int *ids; /* rising */
    int count, capacity;
    bool declined; /* the user has said not to save these */
} Dropped;

/* How to take back the turn of a param. */
typedef struct {
    int param;
    double value;
} KnobTurn;

typedef struct {
    const Config *config;
    Playlist playlist;
    ComposeSpec compose_spec;  /* this round's seed, and the pane as it is now */
    ComposeSpec made_for;      /* the same, when the scene was opened */
    int last_composed;         /* the latest composed scene's entry, or OWN_SCENE */
    ComposeSpec last_made_for; /* and its seed and pane */
    Drawing drawing;
    Box extent; /* m; the size of the scene, whatever part of it is shown */
    Lab lab;
    Travel travel;
    Random random;
    Dropped dropped;
    int picked;           /* the entry that a request to open one is about */
    int wins;             /* in a game, since it was opened */
    bool is_puzzle;       /* it opened as one; a drawing that is given `parts` stays a drawing */
    uint32_t level;       /* of the built-in puzzle; 0 until that is first opened */
    int level_statements; /* that it opened with; a player's planks follow them */
    Tries tries;
    int chosen_param;
    /* Since the start or the last edit. Those beyond the lab's count are yet to be taken back. */
    KnobTurn *turns;
    int turn_count, turn_capacity;
    int first_choice;    /* the id of the ball that the scene opened with as the chosen one */
    bool phases_stale;   /* the histories hold those of a ball that was chosen before */
    bool opens_compared; /* every scene does, whatever its own `view` */

    Clock clock;
    bool paused;         /* by the user */
    bool held;           /* by a mode or a question */
    double seconds_left; /* simulated, until the program ends */
    double counted_at;   /* the simulated time at which that was so */
    double loop_at;      /* real seconds, or INFINITY */
} Run;

/* Takes over the playlist, and opens its current scene. run_free is due either way. */
bool run_init(Run *run, const Config *config, Playlist *playlist, Notices *notices, Error *error);
void run_free(Run *run);

static inline World *run_world(const Run *run)
{
    return lab_world(&run->lab);
}

/* Whether the scene's `view` asks for this. */
bool run_opens_with(const Run *run, View view);

static inline bool run_is_composed(const Run *run)
{
    return playlist_is_composed(run->playlist.current);
}

/* In a puzzle. */
static inline int run_planks_used(const Run *run)
{
    return run->drawing.scene.count - run->level_statements;
}

/* Whether there is a goal to reach, by a shot or in a puzzle. */
bool run_is_game(const Run *run);

/* Whether each round of the scene takes the next seed. */
static inline bool run_takes_seeds(const Run *run)
{
    return run_is_composed(run) || run->config->fresh_seeds;
}

/* Whether it was composed for a pane of another size. */
bool run_needs_refit(const Run *run);

/* By its number in the scene, from 1. NULL if it has gone. */
const Ball *run_scene_ball(const Run *run, int number);

/* The chosen ball is read out, aimed and followed. It goes by its id, and NULL says that it is not
 * there now. */
const Ball *run_chosen(const Run *run);
void run_choose(Run *run, int id);
/* Chooses the ball with the next higher id, or else the lowest. False if there is no ball. */
bool run_choose_next(Run *run);
/* The same, but only if the chosen ball is not there. */
bool run_choose_any(Run *run);
/* Has the histories replayed, if they lack the chosen ball's way through phase space. */
void run_backfill_phases(Run *run);

/* Opens an entry of the playlist. On failure the present scene stays. */
bool run_open(Run *run, int entry, Notices *notices, Error *error);
/* Opens the present entry again. The integrator, the rate and any comparison carry on, unless the
 * scene now says otherwise than it did. */
bool run_renew(Run *run, Notices *notices, Error *error);
/* These tell the user what goes wrong. */
bool run_restart(Run *run, Notices *notices);
bool run_put_back(Run *run, Notices *notices); /* a restart after which the shots still count */
void run_compare(Run *run, bool comparing, Notices *notices);
/* One of these is due after each thing that the user does to the lab. */
void run_switched(Run *run);                  /* an integrator, the rate or the direction */
void run_touched(Run *run, Notices *notices); /* the leading world's balls */
void run_edited(Run *run, Notices *notices);  /* the scene, which cannot be gone back past */

/* After an order to the run's Travel, or a tick of it: tells the user what came of it. */
void run_travelled(Run *run, Notices *notices);

static inline bool run_is_travelling(const Run *run)
{
    return run->travel.kind != TRAVEL_NONE;
}

/* Whether the world is only on its way to the moment that is to be shown. */
static inline bool run_is_seeking(const Run *run)
{
    return run->travel.kind == TRAVEL_REPLAY || run->travel.kind == TRAVEL_SEARCH;
}

/* Times are real seconds. run_resume skips a gap that must not count. */
void run_resume(Run *run, double now);
void run_tick(Run *run, double now);
/* When the run next needs a tick although nothing moves; INFINITY if never. */
double run_deadline(const Run *run);

bool run_is_animating(const Run *run);
bool run_is_out_of_time(const Run *run);
Outcome run_outcome(const Run *run);
/* Whether a looping scene has rested long enough to start again, or a shot has been over for long
 * enough. */
bool run_loop_is_due(const Run *run);

/* Steps that are due, by the clock or for travel. run_work does a short slice of one, and returns
 * whether that ended it. */
bool run_has_work(const Run *run);
bool run_work(Run *run, Notices *notices);

#endif
