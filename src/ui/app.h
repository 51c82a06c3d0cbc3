/* The animation, without a terminal: time and events go in, and ui/screen.h draws what comes out.
 */
#ifndef UI_APP_H
#define UI_APP_H

#include "base/random.h"
#include "physics/prediction.h"
#include "render/canvas.h"
#include "scene/drawing.h"
#include "ui/clock.h"
#include "ui/event.h"
#include "ui/lab.h"
#include "ui/playlist.h"

#define SLOWEST_SPEED 0.01
#define FASTEST_SPEED 100

typedef struct {
    Statement overrides; /* of every scene's world line */
    double speed;
    double aspect;  /* a cell's height over its width */
    double seconds; /* simulated, until it quits; or INFINITY */
    Glyphs glyphs;
    bool unicode; /* whether braille can be shown */
    bool paused, compare, hide_status;
    bool screensaver; /* any key quits */
    bool tour;        /* move on to the next built-in scene, rather than loop */
} Config;

typedef enum { MODE_RUN, MODE_AIM, MODE_DRAW, MODE_COUNT } Mode;

typedef struct {
    double angle; /* degrees */
    double speed; /* m/s; 0 until the first aim in a scene */
    bool dragging, was_aiming;
    Vec2 grab, pull; /* m; where the drag began, and where it is */
    bool stale;      /* the dots are not those of the present aim */
    Prediction prediction;
} Aim;

typedef struct {
    int column, row; /* of the cursor, in the picture */
    bool anchored;   /* a plank has been begun */
    Vec2 anchor;     /* m */
} Pen;

typedef enum { ASKING_NOTHING, ASKING_NAME, ASKING_REPLACE, ASKING_DISCARD } Asking;

/* What the user was doing when asked about an unsaved drawing. */
typedef enum { LEAVE_NOT, LEAVE_QUIT, LEAVE_NEXT, LEAVE_PREVIOUS } Leaving;

typedef struct {
    Asking asking;
    Leaving leaving;
    Text name;
} Dialog;

/* The status line's numbers, which change less often than the picture, to be readable and cheap. */
typedef struct {
    Energy energy;
    double time;
    double stale_at; /* real seconds */
} Figures;

typedef struct {
    Config config;
    Playlist playlist;
    Drawing drawing;
    Box view; /* m */
    Lab lab;
    Random random;

    Clock clock;
    bool paused;
    int single_steps;    /* asked for, and not yet taken */
    double seconds_left; /* simulated */
    double loop_at;      /* real seconds, or INFINITY */
    bool meddled;        /* the user has launched, dropped or drawn something */

    Mode mode;
    Aim aim;
    Pen pen;
    Dialog dialog;
    int chosen;                   /* ball */
    bool trails, compared_trails; /* a comparison has its own, on to begin with */
    bool plot, readout, help;

    Figures figures;
    char notice[96];     /* brief, on the status line */
    double notice_until; /* real seconds */
    char message[640];   /* above the status line, until the next key */

    int columns, rows;
    bool changed;       /* since the last frame */
    bool new_picture;   /* so much so that the next frame will be a large one */
    bool wants_repaint; /* Ctrl-L */
    bool quit;          /* by the user */
} App;

/* Takes over the playlist, and opens its current scene. app_free is due either way. */
bool app_init(App *app, const Config *config, Playlist *playlist, Error *error);
void app_free(App *app);

void app_resize(App *app, int columns, int rows);
void app_handle(App *app, const Event *event);

/* Times are real seconds. After a gap that must not count, as at the start, call app_resume. */
void app_resume(App *app, double now);
void app_tick(App *app, double now);

/* Whether the user has quit, or the time is up. */
bool app_is_finished(const App *app);

/* Whether simulated time is passing, so that ticks should come often. */
bool app_is_animating(const App *app);
/* When a tick is needed even so; INFINITY if never. */
double app_deadline(const App *app);

/* Steps that are due, or aiming dots. app_work does a short slice of them. */
bool app_has_work(const App *app);
void app_work(App *app);

/* Takes a whole step at once, whatever the clock says, and so leaves any mode that stops time. */
void app_force_step(App *app);

/* Before drawing a frame. */
void app_refresh_figures(App *app);

#endif
