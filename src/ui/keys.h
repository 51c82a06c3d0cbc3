/* The key tables. A binding carries its own help, so the two cannot drift apart. */
#ifndef UI_KEYS_H
#define UI_KEYS_H

#include "ui/app.h"

enum { KEYS_PER_BINDING = 8 };

typedef struct {
    Rune keys[KEYS_PER_BINDING];
    const char *label; /* the keys, as people name them; NULL ends a table */
    const char *hint;  /* a word for the hint line, or NULL */
    const char *help;
    void (*act)(App *app, Rune key);
} Binding;

typedef struct {
    const char *name;  /* for the help */
    const char *state; /* for the status line, or NULL */
    const Binding *bindings;
    void (*on_mouse)(App *app, const Event *event);
    /* Draws over the picture; may be NULL. */
    void (*overlay)(const App *app, const Pane *pane);
} ModeSpec;

/* A key that a mode does not bind does what it does in MODE_RUN. */
const ModeSpec *keys_mode(Mode mode);

void keys_handle(App *app, const Event *event);

/* For an arrow or one of hjkl: x right and y up, each -1, 0 or 1; five times that for HJKL. */
Vec2 keys_direction(Rune key);

#endif
