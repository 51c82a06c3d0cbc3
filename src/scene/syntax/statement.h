/* The vocabulary of scene files. Its two tables drive reading, writing and every message. */
#ifndef SCENE_SYNTAX_STATEMENT_H
#define SCENE_SYNTAX_STATEMENT_H

#include <stddef.h>

#include "base/color.h"
#include "physics/body/tolerances.h"
#include "physics/body/vec2.h"
#include "scene/syntax/value.h"

/* In the order in which they are written. */
typedef enum {
    SK_NAME,
    SK_BALL,
    SK_BALL2,
    SK_ON,
    SK_TEXT, /* but this is written last */
    SK_AT,
    SK_VALUE,
    SK_MIN,
    SK_MAX,
    SK_STEP,
    SK_COUNT,
    SK_SOURCE_COUNT,
    SK_COLUMNS,
    SK_ROWS,
    SK_X,
    SK_Y,
    SK_X2,
    SK_Y2,
    SK_LENGTH,
    SK_ANGLE,
    SK_BEND,
    SK_PIVOT,
    SK_MIN_ANGLE,
    SK_MAX_ANGLE,
    SK_SLIDE,
    SK_MIN_TRAVEL,
    SK_MAX_TRAVEL,
    SK_AMPLITUDE,
    SK_FX,
    SK_FY,
    SK_FREQUENCY,
    SK_BELT,
    SK_WIDTH,
    SK_HEIGHT,
    SK_CHAIN_PIN,
    SK_CLOTH_PIN,
    SK_RADIUS,
    SK_PEG_RADIUS,
    SK_FROM,
    SK_TO,
    SK_EVERY,
    SK_SPREAD,
    SK_GOAL,
    SK_MASS,
    SK_VX,
    SK_VY,
    SK_SPEED,
    SK_SPIN,
    SK_SPINS,
    SK_INERTIA,
    SK_GRAVITY_SCALE,
    SK_STRENGTH,
    SK_STIFFNESS,
    SK_DAMPING,
    SK_REST_LENGTH,
    SK_REST,
    SK_GRAVITY,
    SK_GRAVITY_X,
    SK_ATTRACTION,
    SK_WALLS,
    SK_LOOP,
    SK_DURATION,
    SK_VIEW,
    SK_TRAIL,
    SK_PARTS,
    SK_RATE,
    SK_INTEGRATOR,
    SK_SEED,
    SK_BOUNCE,
    SK_FRICTION,
    SK_ROLLING,
    SK_DRAG,
    SK_AIR,
    SK_GHOST,
    SK_COLOR,
    SK_BALL_COLOR,
    SK_TOTAL,
} SceneKey;

/* A list of keys, in any order, that ends with SK_TOTAL. */
typedef const SceneKey *KeySet;
#define KEYS(...) ((const SceneKey[]){__VA_ARGS__, SK_TOTAL})
#define ALL_KEYS ((KeySet)NULL)

bool keys_have(KeySet keys, SceneKey key);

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
    STATEMENT_ROD,
    STATEMENT_ROPE,
    STATEMENT_CHAIN,
    STATEMENT_CLOTH,
    STATEMENT_ARC,
    STATEMENT_SOURCE,
    STATEMENT_DRAIN,
    STATEMENT_FORCE,
    STATEMENT_PULLEY,
    STATEMENT_LABEL,
    STATEMENT_PARAM,
    STATEMENT_KINDS,
} StatementKind;

typedef struct {
    const char *word;
    KeySet allowed, required;
} StatementSpec;

extern const StatementSpec STATEMENTS[STATEMENT_KINDS];

/* The value of `view` is a set of these. */
typedef enum {
    VIEW_PLAIN = 0,
    VIEW_AIM = 1 << 0,
    VIEW_TRAILS = 1 << 1,
    VIEW_PLOT = 1 << 2,
    VIEW_READOUT = 1 << 3,
    VIEW_COMPARE = 1 << 4,
    VIEW_PHASE = 1 << 5,
    VIEW_SPEEDS = 1 << 6,
    VIEW_DRAW = 1 << 7,
    VIEW_PAUSED = 1 << 8,
    VIEW_FORCES = 1 << 9,
    VIEW_MOTION = 1 << 10,
} View;

/* The values of `pin`. */
typedef enum { CHAIN_PIN_START, CHAIN_PIN_END, CHAIN_PIN_BOTH, CHAIN_PIN_NONE } ChainPin;
typedef enum { CLOTH_PIN_TOP, CLOTH_PIN_CORNERS, CLOTH_PIN_NONE } ClothPin;

enum { MOST_PAIRS = 26 }; /* no kind of statement has more keys */

/* One key=value. A scene looks each name up, and gives its pair the ball's number, or for `on` the
 * index of the plank's statement. */
typedef struct {
    SceneKey key;
    int length;
    const char *text; /* the name, words or expression that was read; NULL for a plain value */
    double value;
} KeyValue;

/* A scene may have over 100,000 statements, so it keeps each without its unused pairs. Copy one of
 * a scene's with statement_copy, and never by assignment. */
typedef struct {
    StatementKind kind;
    int index; /* among the scene's statements */
    int line;
    int start, end; /* bytes of the scene's text, from its word to its last value */
    int count;
    Vec2 shift; /* m; by which it has been moved since it was read; its expressions lack that */
    KeyValue pairs[MOST_PAIRS];
} Statement;

const char *statement_word(int kind);

/* The bytes that are in use. */
static inline size_t statement_size(const Statement *statement)
{
    return offsetof(Statement, pairs) + (size_t)statement->count * sizeof(KeyValue);
}

Statement statement_copy(const Statement *statement);

/* Its place among the pairs; or their count, if the key is not given. */
static inline int statement_find(const Statement *statement, SceneKey key)
{
    int at = 0;
    while (at < statement->count && statement->pairs[at].key != key)
        at++;
    return at;
}

static inline bool statement_has(const Statement *statement, SceneKey key)
{
    return statement_find(statement, key) < statement->count;
}

static inline double statement_get_or(const Statement *statement, SceneKey key, double fallback)
{
    const int at = statement_find(statement, key);
    return at < statement->count ? statement->pairs[at].value : fallback;
}

static inline double statement_get(const Statement *statement, SceneKey key)
{
    return statement_get_or(statement, key, SCENE_KEYS[key].fallback);
}

static inline Vec2 statement_vec(const Statement *statement, SceneKey x, SceneKey y)
{
    return (Vec2){statement_get(statement, x), statement_get(statement, y)};
}

/* The name or the words that it gives for a key; empty if it gives a number, or nothing. */
Slice statement_name(const Statement *statement, SceneKey key);

static inline bool statement_has_name(const Statement *statement, SceneKey key)
{
    return statement_name(statement, key).length > 0;
}

/* Whether the view is among those of a world line. */
static inline bool settings_has_view(const Statement *settings, View view)
{
    const unsigned views = (unsigned)statement_get(settings, SK_VIEW);
    return view == VIEW_PLAIN ? views == 0 : (views & view) != 0;
}

/* The key must be one that its kind allows. A new value ends any expression. */
void statement_set(Statement *statement, SceneKey key, double value);
/* Has a key written as this name or expression, which must outlast the statement. */
void statement_set_text(Statement *statement, SceneKey key, Slice text);
void statement_unset(Statement *statement, SceneKey key);

/* One of these keys that it gives, or SK_TOTAL. */
SceneKey statement_any(const Statement *statement, KeySet keys);

/* Whether any of these keys has another value, given or not. */
bool statements_differ(const Statement *a, const Statement *b, KeySet keys);

/* Whether x and y mean something to it. They do not to a link straight between two balls, or a
 * label that follows one. */
static inline bool statement_has_place(const Statement *statement)
{
    return keys_have(STATEMENTS[statement->kind].allowed, SK_X) &&
           (!statement_has(statement, SK_BALL2) || statement->kind == STATEMENT_PULLEY) &&
           !(statement->kind == STATEMENT_LABEL && statement_has(statement, SK_BALL));
}

/* These are for statements that have a place. Points and offsets are in metres. A ball that is
 * moved leaves the plank that it is on. */
Statement statement_at(StatementKind kind, Vec2 point);
Statement statement_moved(const Statement *statement, Vec2 offset);
/* A ball in the same place, but no longer `on` a plank. */
Statement statement_unseated(const Statement *ball);

static inline bool statement_is_fixture(const Statement *statement)
{
    return statement->kind == STATEMENT_PLANK || statement->kind == STATEMENT_PEG ||
           statement->kind == STATEMENT_ATTRACTOR || statement->kind == STATEMENT_ARC;
}

static inline bool statement_can_bend(const Statement *statement)
{
    return statement->kind == STATEMENT_PLANK &&
           statement_any(statement, KEYS(SK_PIVOT, SK_SLIDE)) == SK_TOTAL;
}

/* Whether it is one spring, rod, rope, pulley or force, which names the balls that it acts on. */
static inline bool statement_is_link(const Statement *statement)
{
    return statement->kind == STATEMENT_SPRING || statement->kind == STATEMENT_ROD ||
           statement->kind == STATEMENT_ROPE || statement->kind == STATEMENT_PULLEY ||
           statement->kind == STATEMENT_FORCE;
}

/* Whether it refers to a ball, and so must follow that or go with it. */
static inline bool statement_names_ball(const Statement *statement)
{
    return statement_is_link(statement) || statement_has(statement, SK_BALL);
}

/* Whether it makes balls together with the links between them. */
static inline bool statement_is_linkage(const Statement *statement)
{
    return statement->kind == STATEMENT_CHAIN || statement->kind == STATEMENT_CLOTH;
}

/* How many balls it makes at the start. */
static inline int statement_balls(const Statement *statement)
{
    if (statement->kind == STATEMENT_BALLS || statement->kind == STATEMENT_CHAIN)
        return (int)statement_get(statement, SK_COUNT);
    if (statement->kind == STATEMENT_CLOTH)
        return (int)(statement_get(statement, SK_COLUMNS) * statement_get(statement, SK_ROWS));
    return statement->kind == STATEMENT_BALL;
}

Color statement_color(const Statement *statement, Color fallback);

/* Appends the word and the given keys, without a line end. */
void statement_write(const Statement *statement, Text *text);

enum {
    MOST_FIXTURES = 10000,
    MOST_FORCES = 1000, /* springs, forces and attractors */
    MOST_TIES = 10000,  /* rods, ropes and pulleys, and all links of chains and cloth */
};

#endif
