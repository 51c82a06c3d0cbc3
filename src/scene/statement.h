/* The vocabulary of scene files. Its two tables drive reading, writing and every message. */
#ifndef SCENE_STATEMENT_H
#define SCENE_STATEMENT_H

#include <stdint.h>

#include "scene/value.h"

/* In the order in which they are written. */
typedef enum {
    SK_COUNT,
    SK_BALL,
    SK_X,
    SK_Y,
    SK_X2,
    SK_Y2,
    SK_LENGTH,
    SK_ANGLE,
    SK_WIDTH,
    SK_HEIGHT,
    SK_RADIUS,
    SK_PEG_RADIUS,
    SK_MASS,
    SK_VX,
    SK_VY,
    SK_SPEED,
    SK_SPIN,
    SK_INERTIA,
    SK_GRAVITY_SCALE,
    SK_STRENGTH,
    SK_STIFFNESS,
    SK_REST_LENGTH,
    SK_GRAVITY,
    SK_GRAVITY_X,
    SK_WALLS,
    SK_LOOP,
    SK_VIEW,
    SK_RATE,
    SK_INTEGRATOR,
    SK_SEED,
    SK_BOUNCE,
    SK_FRICTION,
    SK_ROLLING,
    SK_DRAG,
    SK_COLOR,
    SK_TOTAL,
} SceneKey;

typedef uint64_t KeySet;
#define SK_BIT(key) ((KeySet)1 << (key))
#define ALL_KEYS (~(KeySet)0)

typedef struct {
    const char *name;
    ValueRule rule;
    double fallback;
} SceneKeySpec;

extern const SceneKeySpec SCENE_KEYS[SK_TOTAL];

/* The one of these keys that has the name, or SK_TOTAL. */
SceneKey key_named(KeySet keys, Slice name);
WordList key_list(KeySet keys);

typedef enum {
    STATEMENT_TITLE,
    STATEMENT_WORLD,
    STATEMENT_BALL,
    STATEMENT_BALLS,
    STATEMENT_PLANK,
    STATEMENT_PEG,
    STATEMENT_ATTRACTOR,
    STATEMENT_SPRING,
    STATEMENT_KINDS,
} StatementKind;

typedef struct {
    const char *word;
    KeySet allowed, required;
} StatementSpec;

extern const StatementSpec STATEMENTS[STATEMENT_KINDS];

/* The values of `view`. */
typedef enum { VIEW_PLAIN, VIEW_AIM, VIEW_TRAILS, VIEW_PLOT, VIEW_READOUT, VIEW_COMPARE } View;

typedef struct {
    StatementKind kind;
    int line;
    int start, end; /* bytes of the scene's text, from its word to its last value */
    KeySet given;
    double values[SK_TOTAL];
} Statement;

const char *statement_word(int kind);

static inline bool statement_has(const Statement *statement, SceneKey key)
{
    return (statement->given & SK_BIT(key)) != 0;
}

static inline double statement_get_or(const Statement *statement, SceneKey key, double fallback)
{
    return statement_has(statement, key) ? statement->values[key] : fallback;
}

static inline double statement_get(const Statement *statement, SceneKey key)
{
    return statement_get_or(statement, key, SCENE_KEYS[key].fallback);
}

static inline void statement_set(Statement *statement, SceneKey key, double value)
{
    statement->given |= SK_BIT(key);
    statement->values[key] = value;
}

static inline bool statement_is_fixture(const Statement *statement)
{
    return statement->kind == STATEMENT_PLANK || statement->kind == STATEMENT_PEG ||
           statement->kind == STATEMENT_ATTRACTOR;
}

/* How many balls it makes. */
static inline int statement_balls(const Statement *statement)
{
    if (statement->kind == STATEMENT_BALLS)
        return (int)statement_get(statement, SK_COUNT);
    return statement->kind == STATEMENT_BALL;
}

/* Appends the word and the given keys, without a line end. */
void statement_write(const Statement *statement, Text *text);

enum { MOST_BALLS = 100000, MOST_FIXTURES = 10000, MOST_FORCES = 1000 };

#endif
