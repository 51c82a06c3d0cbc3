/* What a mode is: a table of keys, some hooks, and state that only its own file can see.
 *
 * Modes know neither each other nor the App. One that wants something beyond the run and the view,
 * such as another mode, leaves a request, which the App carries out afterwards. */
#ifndef UI_MODES_MODE_H
#define UI_MODES_MODE_H

#include "render/typeset.h"
#include "ui/view/layout.h"

typedef enum {
    REQUEST_NOTHING,
    REQUEST_WATCH,
    REQUEST_AIM,
    REQUEST_DRAW,
    REQUEST_TRIAL,
    REQUEST_BROWSE,
    REQUEST_RESTART,
    REQUEST_SAVE,     /* to the opened file; it asks only if it must */
    REQUEST_SAVE_AS,  /* asks for a name */
    REQUEST_EDIT,     /* asks for a line of the scene */
    REQUEST_ADD_PART, /* asks for a ready part */
    REQUEST_OPEN_PICKED,
    REQUEST_NEXT_SCENE,
    REQUEST_PREVIOUS_SCENE,
    REQUEST_OPEN_RECOVERED,
    REQUEST_DISCARD_RECOVERED,
    REQUEST_QUIT,
} Request;

/* All that an action or a hook may change. */
typedef struct {
    Run *run;
    Viewer *viewer;
    Notices *notices;
    Request *request;
    void *state;        /* the mode's own */
    const Event *event; /* that has led to this call, or NULL */
    int argument;       /* of the key that was pressed */
} Context;

/* All that a mode may draw from, and on. */
typedef struct {
    const Run *run;
    const void *state;
    const Pane *picture;
    const Camera *camera;
    Flow *figures; /* at the top of the picture */
} Overlay;

typedef struct {
    Rune rune;
    int argument;
} Key;

enum { KEYS_PER_BINDING = 8 };

typedef enum { WAY_LEFT, WAY_DOWN, WAY_UP, WAY_RIGHT } Way;

/* clang-format off */
#define ARROW_KEYS {{PRESS_LEFT, WAY_LEFT}, {PRESS_DOWN, WAY_DOWN}, {PRESS_UP, WAY_UP}, \
                    {PRESS_RIGHT, WAY_RIGHT}, \
                    {'h', WAY_LEFT}, {'j', WAY_DOWN}, {'k', WAY_UP}, {'l', WAY_RIGHT}}
/* clang-format on */

/* When a key acts if the run is still on its way to another moment. */
typedef enum {
    ON_ARRIVAL, /* what it does depends on the moment */
    ON_THE_WAY, /* it moves the goal, and need only wait for a search to find one */
    AT_ONCE,
} Timing;

/* Where a key is refused, because it could win what must be won by skill. */
typedef enum { FAIR_ANYWHERE, UNFAIR_IN_PUZZLES, UNFAIR_IN_GAMES } Fairness;

/* A binding carries its own help, so the two cannot drift apart. */
typedef struct {
    const char *label; /* the keys, as people name them; NULL ends a table */
    const char *hint;  /* a word for the hint line, or NULL */
    const char *help;
    void (*act)(const Context *context);
    Key keys[KEYS_PER_BINDING];
    const char *group; /* a heading in the help, for this row and those that follow; or NULL */
    Timing timing;
    Fairness fairness;
} Binding;

/* Any hook may be NULL. */
typedef struct {
    const char *name;   /* for the help */
    const char *status; /* for the status line, or NULL */
    const Binding *bindings;
    bool stops_time, survives_restart;
    size_t state_size; /* the state lasts from visit to visit, and is zeroed for each new scene */

    bool (*enter)(const Context *context); /* false refuses */
    void (*leave)(void *state);            /* frees whatever the state holds */
    void (*on_mouse)(const Context *context);
    void (*after_key)(void *state);

    /* For what goes by the real clock. `tick` returns whether the picture has changed, and is
     * called no later than `deadline` says. */
    bool (*tick)(const Context *context);
    double (*deadline)(const void *state);

    /* Work of its own, in short slices. `work` returns whether the picture has changed. */
    bool (*has_work)(const void *state);
    bool (*work)(const Context *context);

    void (*draw_behind)(const Overlay *overlay); /* under the balls; it has no `figures` */
    void (*draw)(const Overlay *overlay);        /* under the read-out and the hints */
    void (*draw_cursor)(const Overlay *overlay); /* over them */
} Mode;

/* Each is in a file of its name. */
extern const Mode WATCH_MODE, AIM_MODE, DRAW_MODE, BROWSE_MODE, PUZZLE_MODE, TRIAL_MODE;

/* NULL if the mode leaves the key unbound. */
const Binding *mode_binding(const Mode *mode, Rune key);

/* Runs the action that the mode binds to the key of the context's event. False if there is none. */
bool mode_press(const Mode *mode, Context context);

/* Says so, if it is not. */
bool mode_is_fair(const Context *context, Fairness fairness);

/* The action for a key whose argument is a Request. */
void mode_request(const Context *context);

#endif
