#include "scene/syntax/statement.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

#include "base/array.h"
#include "base/number.h"
#include "base/utf8.h"
#include "physics/motion/integrator.h"

enum { COLOR_WORD_SPEED = INK_WHITE + 1 };
enum { MOVED_DECIMALS = 9 }; /* so that 0.1 moved by 0.2 is written as 0.3 */

static const char *no_or_yes(int index)
{
    static const char *const WORDS[] = {"no", "yes"};
    return index < COUNT_OF(WORDS) ? WORDS[index] : NULL;
}

static const char *view_name(int index)
{
    static const char *const WORDS[] = {"plain", "aim",    "trails", "plot",   "readout", "compare",
                                        "phase", "speeds", "draw",   "paused", "forces",  "motion"};
    return index < COUNT_OF(WORDS) ? WORDS[index] : NULL;
}

static const char *chain_pin_name(int index)
{
    static const char *const WORDS[] = {"start", "end", "both", "none"};
    return index < COUNT_OF(WORDS) ? WORDS[index] : NULL;
}

static const char *cloth_pin_name(int index)
{
    static const char *const WORDS[] = {"top", "corners", "none"};
    return index < COUNT_OF(WORDS) ? WORDS[index] : NULL;
}

static const char *color_name(int index)
{
    static const char *const WORDS[] = {"black", "red",     "green", "yellow",
                                        "blue",  "magenta", "cyan",  "white"};
    return index < COUNT_OF(WORDS) ? WORDS[index] : NULL;
}

static const char *ball_color_name(int index)
{
    return index == COLOR_WORD_SPEED ? "speed" : color_name(index);
}

static const char *integrator_name(int index)
{
    return index < INTEGRATOR_COUNT ? INTEGRATORS[index].name : NULL;
}

const SceneKeySpec SCENE_KEYS[SK_TOTAL] = {
    [SK_NAME] = {.name = "name"},
    [SK_BALL] = {"ball", {.low = 1, .high = BALL_LIMIT, .whole = true}, 1},
    [SK_BALL2] = {"ball2", {.low = 1, .high = BALL_LIMIT, .whole = true}, 0},
    [SK_ON] = {.name = "on"},
    [SK_AT] = {"at", {.low = 0, .high = 1}, 0.5},
    [SK_TEXT] = {.name = "text"},
    [SK_VALUE] = {"value", {.low = -1e12, .high = 1e12}, 0},
    [SK_MIN] = {"min", {.low = -1e12, .high = 1e12}, -1e12},
    [SK_MAX] = {"max", {.low = -1e12, .high = 1e12}, 1e12},
    [SK_STEP] = {"step", {.low = 1e-12, .high = 1e12}, 0},
    [SK_COUNT] = {"count", {.low = 1, .high = BALL_LIMIT, .whole = true}, 1},
    [SK_SOURCE_COUNT] = {"count", {.low = 1, .high = 1e9, .whole = true}, 0},
    [SK_COLUMNS] = {"columns", {.low = 1, .high = MOST_TIES, .whole = true}, 1},
    [SK_ROWS] = {"rows", {.low = 1, .high = MOST_TIES, .whole = true}, 1},
    [SK_X] = {"x", {.low = -1e6, .high = 1e6, .unit = "metres"}, 0},
    [SK_Y] = {"y", {.low = -1e6, .high = 1e6, .unit = "metres"}, 0},
    [SK_X2] = {"x2", {.low = -1e6, .high = 1e6, .unit = "metres"}, 0},
    [SK_Y2] = {"y2", {.low = -1e6, .high = 1e6, .unit = "metres"}, 0},
    [SK_LENGTH] = {"length", {.low = 1e-3, .high = 1e6, .unit = "metres"}, 1},
    [SK_ANGLE] = {"angle", {.low = -1e9, .high = 1e9, .unit = "degrees"}, 0},
    [SK_BEND] = {"bend", {.low = -359, .high = 359, .unit = "degrees"}, 0},
    [SK_PIVOT] = {"pivot", {.low = 0, .high = 1}, 0},
    [SK_MIN_ANGLE] = {"min-angle", {.low = -1e9, .high = 1e9, .unit = "degrees"}, -INFINITY},
    [SK_MAX_ANGLE] = {"max-angle", {.low = -1e9, .high = 1e9, .unit = "degrees"}, INFINITY},
    [SK_SLIDE] = {"slide", {.low = -1e9, .high = 1e9, .unit = "degrees"}, 0},
    [SK_MIN_TRAVEL] = {"min-travel", {.low = -1e6, .high = 1e6, .unit = "metres"}, -INFINITY},
    [SK_MAX_TRAVEL] = {"max-travel", {.low = -1e6, .high = 1e6, .unit = "metres"}, INFINITY},
    [SK_AMPLITUDE] = {"amplitude", {.low = -1e6, .high = 1e6, .unit = "metres"}, 0},
    [SK_FX] = {"fx", {.low = -1e9, .high = 1e9, .unit = "newtons"}, 0},
    [SK_FY] = {"fy", {.low = -1e9, .high = 1e9, .unit = "newtons"}, 0},
    [SK_FREQUENCY] = {"frequency", {.low = 0, .high = 1e5, .unit = "hertz"}, 0},
    [SK_BELT] = {"belt", {.low = -1e5, .high = 1e5, .unit = "m/s"}, 0},
    [SK_WIDTH] = {"width", {.low = 1e-3, .high = 1e6, .unit = "metres"}, 16},
    [SK_HEIGHT] = {"height", {.low = 1e-3, .high = 1e6, .unit = "metres"}, 9},
    [SK_CHAIN_PIN] = {"pin", {.words = chain_pin_name}, CHAIN_PIN_START},
    [SK_CLOTH_PIN] = {"pin", {.words = cloth_pin_name}, CLOTH_PIN_TOP},
    [SK_RADIUS] = {"radius", {.low = 1e-3, .high = 1e3, .unit = "metres"}, 0.25},
    [SK_PEG_RADIUS] = {"radius", {.low = 1e-3, .high = 1e3, .unit = "metres"}, 0.1},
    [SK_FROM] = {"from", {.low = -1e9, .high = 1e9, .unit = "degrees"}, 0},
    [SK_TO] = {"to", {.low = -1e9, .high = 1e9, .unit = "degrees"}, 360},
    [SK_EVERY] = {"every", {.low = 1e-3, .high = 1e9, .unit = "seconds"}, 1},
    [SK_SPREAD] = {"spread", {.low = 0, .high = 180, .unit = "degrees"}, 0},
    [SK_GOAL] = {"goal", {.words = no_or_yes, .extra = ALSO_SWITCHES}, false},
    [SK_MASS] = {"mass", {.low = 1e-6, .high = 1e12, .unit = "kilograms"}, 1},
    [SK_VX] = {"vx", {.low = -1e5, .high = 1e5, .unit = "m/s"}, 0},
    [SK_VY] = {"vy", {.low = -1e5, .high = 1e5, .unit = "m/s"}, 0},
    [SK_SPEED] = {"speed", {.low = 0, .high = 1e5, .unit = "m/s"}, 0},
    [SK_SPIN] = {"spin", {.low = -1e5, .high = 1e5, .unit = "rad/s"}, 0},
    [SK_SPINS] = {"spins", {.words = no_or_yes, .extra = ALSO_SWITCHES}, true},
    [SK_INERTIA] = {"inertia", {.low = 0.01, .high = 1}, 0.4},
    [SK_GRAVITY_SCALE] = {"gravity-scale", {.low = -100, .high = 100}, 1},
    [SK_STRENGTH] = {"strength", {.low = -1e9, .high = 1e9, .unit = "m^3/s^2"}, 0},
    [SK_STIFFNESS] = {"stiffness", {.low = 0, .high = 1e9, .unit = "N/m"}, 0},
    [SK_REST_LENGTH] = {"length", {.low = 0, .high = 1e6, .unit = "metres"}, 0},
    [SK_DAMPING] = {"damping", {.low = 0, .high = 1e9, .unit = "N s/m"}, 0},
    [SK_REST] = {"rest", {.low = 0, .high = 1e3}, 1},
    [SK_GRAVITY] = {"gravity", {.low = -1e4, .high = 1e4, .unit = "m/s^2"}, 9.81},
    [SK_GRAVITY_X] = {"gravity-x", {.low = -1e4, .high = 1e4, .unit = "m/s^2"}, 0},
    [SK_ATTRACTION] = {"attraction", {.low = -1e9, .high = 1e9, .unit = "m^3/(kg s^2)"}, 0},
    [SK_WALLS] = {"walls", {.words = no_or_yes, .extra = ALSO_SWITCHES}, true},
    [SK_LOOP] = {"loop", {.words = no_or_yes, .extra = ALSO_SWITCHES}, false},
    [SK_DURATION] = {"duration", {.low = 1e-3, .high = 1e9, .unit = "seconds"}, INFINITY},
    [SK_VIEW] = {"view", {.words = view_name, .extra = ALSO_LISTS}, VIEW_PLAIN},
    [SK_TRAIL] = {"trail", {.low = 0, .high = 1e9, .unit = "seconds"}, 3},
    [SK_PARTS] = {"parts", {.low = 1, .high = MOST_FIXTURES, .whole = true}, 0},
    [SK_RATE] = {"rate", {.low = 1, .high = 1e5, .unit = "steps a second"}, 120},
    [SK_INTEGRATOR] = {"integrator", {.words = integrator_name}, INTEGRATOR_VERLET},
    [SK_SEED] = {"seed", {.low = 0, .high = UINT32_MAX, .whole = true}, 1},
    [SK_BOUNCE] = {"bounce", {.low = 0, .high = 1}, 0.6},
    [SK_FRICTION] = {"friction", {.low = 0, .high = 10}, 0.3},
    [SK_ROLLING] = {"rolling", {.low = 0, .high = 1}, 0.02},
    [SK_DRAG] = {"drag", {.low = 0, .high = 1000}, 0},
    [SK_AIR] = {"air", {.low = 0, .high = 1000}, 0},
    [SK_GHOST] = {"ghost", {.words = no_or_yes, .extra = ALSO_SWITCHES}, false},
    [SK_COLOR] = {"color", {.words = color_name, .extra = ALSO_RGB}, INK_DEFAULT},
    [SK_BALL_COLOR] = {"color", {.words = ball_color_name, .extra = ALSO_RGB}, INK_DEFAULT},
};

#define NO_KEYS ((const SceneKey[]){SK_TOTAL})
#define PLACE SK_X, SK_Y
#define FAR_END SK_X2, SK_Y2
#define MESH SK_COLUMNS, SK_ROWS
#define SIZE SK_WIDTH, SK_HEIGHT
#define SURFACE SK_BOUNCE, SK_FRICTION
#define INHERITED SURFACE, SK_ROLLING, SK_DRAG, SK_AIR, SK_GHOST
#define FIELDS SK_GRAVITY, SK_GRAVITY_X, SK_ATTRACTION
#define SETTINGS                                                                                   \
    SK_WALLS, SK_LOOP, SK_DURATION, SK_VIEW, SK_TRAIL, SK_PARTS, SK_RATE, SK_INTEGRATOR, SK_SEED
#define MOTION SK_VX, SK_VY, SK_SPIN
#define BODY SK_RADIUS, SK_MASS, SK_INERTIA, SK_GRAVITY_SCALE
#define HINGE SK_PIVOT, SK_SPIN, SK_MASS, SK_DRAG, SK_MIN_ANGLE, SK_MAX_ANGLE
#define SLIDER SK_SLIDE, SK_MIN_TRAVEL, SK_MAX_TRAVEL, SK_AMPLITUDE, SK_FREQUENCY
#define THROWN SK_SPEED, SK_ANGLE, SK_SPINS
#define SPRUNG SK_STIFFNESS, SK_DAMPING, SK_REST
#define NAMELESS_BALL PLACE, MOTION, BODY, INHERITED, SK_BALL_COLOR
#define ANY_BALL SK_NAME, NAMELESS_BALL
#define ANY_LINK SK_BALL, SK_BALL2, PLACE
#define ANY_FIXTURE PLACE, SURFACE, SK_COLOR

const StatementSpec STATEMENTS[STATEMENT_KINDS] = {
    [STATEMENT_TITLE] = {"title", NO_KEYS, NO_KEYS},
    [STATEMENT_WORLD] = {"world", KEYS(SIZE, FIELDS, SETTINGS, INHERITED), NO_KEYS},
    [STATEMENT_BALL] = {"ball", KEYS(ANY_BALL, THROWN, SK_ON, SK_AT), NO_KEYS},
    [STATEMENT_BALLS] = {"balls", KEYS(ANY_BALL, SK_COUNT, SIZE, SK_SPEED, SK_SPINS),
                         KEYS(SK_COUNT)},
    [STATEMENT_PLANK] = {"plank",
                         KEYS(ANY_FIXTURE, FAR_END, SK_LENGTH, SK_ANGLE, SK_BEND, HINGE, SLIDER,
                              SK_BELT, SK_NAME),
                         KEYS(PLACE)},
    [STATEMENT_PEG] = {"peg", KEYS(ANY_FIXTURE, SK_PEG_RADIUS), KEYS(PLACE)},
    [STATEMENT_ATTRACTOR] = {"attractor", KEYS(ANY_FIXTURE, SK_PEG_RADIUS, SK_STRENGTH),
                             KEYS(PLACE, SK_STRENGTH)},
    [STATEMENT_SPRING] = {"spring", KEYS(ANY_LINK, SK_STIFFNESS, SK_DAMPING, SK_REST_LENGTH),
                          KEYS(SK_STIFFNESS)},
    [STATEMENT_ROD] = {"rod", KEYS(ANY_LINK), NO_KEYS},
    [STATEMENT_ROPE] = {"rope", KEYS(ANY_LINK, SK_LENGTH, SK_BOUNCE), NO_KEYS},
    [STATEMENT_CHAIN] = {"chain",
                         KEYS(ANY_BALL, SK_COUNT, FAR_END, SK_LENGTH, SK_CHAIN_PIN, SPRUNG),
                         KEYS(SK_COUNT, PLACE, FAR_END)},
    [STATEMENT_CLOTH] = {"cloth", KEYS(ANY_BALL, MESH, SIZE, SK_CLOTH_PIN, SPRUNG),
                         KEYS(MESH, PLACE, SIZE)},
    [STATEMENT_ARC] = {"arc", KEYS(ANY_FIXTURE, SK_RADIUS, SK_FROM, SK_TO), KEYS(PLACE, SK_RADIUS)},
    [STATEMENT_SOURCE] = {"source",
                          KEYS(NAMELESS_BALL, THROWN, SK_SOURCE_COUNT, SK_EVERY, SK_SPREAD),
                          KEYS(PLACE)},
    [STATEMENT_DRAIN] = {"drain", KEYS(PLACE, SIZE, SK_GOAL, SK_COLOR), KEYS(PLACE, SIZE)},
    [STATEMENT_FORCE] = {"force", KEYS(SK_BALL, SK_FX, SK_FY, SK_FREQUENCY), NO_KEYS},
    [STATEMENT_PULLEY] = {"pulley", KEYS(ANY_LINK, FAR_END), KEYS(PLACE, FAR_END, SK_BALL2)},
    [STATEMENT_LABEL] = {"label", KEYS(PLACE, SK_BALL, SK_COLOR, SK_TEXT), KEYS(SK_TEXT)},
    [STATEMENT_PARAM] = {"param", KEYS(SK_NAME, SK_VALUE, SK_MIN, SK_MAX, SK_STEP),
                         KEYS(SK_NAME, SK_VALUE)},
};

bool keys_have(KeySet keys, SceneKey key)
{
    while (keys && *keys != SK_TOTAL && *keys != key)
        keys++;
    return !keys || *keys == key;
}

const char *statement_word(int kind)
{
    return kind < STATEMENT_KINDS ? STATEMENTS[kind].word : NULL;
}

SceneKey key_named(KeySet keys, Slice name)
{
    if (word_is(name, "colour"))
        name = slice_of(SCENE_KEYS[SK_COLOR].name);
    for (int i = 0;; i++) {
        const SceneKey key = keys ? keys[i] : (SceneKey)i;
        if (key == SK_TOTAL || word_is(name, SCENE_KEYS[key].name))
            return key;
    }
}

WordList key_list(KeySet keys)
{
    WordList list = {""};
    int left = 0;
    for (SceneKey key = 0; key < SK_TOTAL; key++)
        left += keys_have(keys, key);
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if (keys_have(keys, key))
            word_list_add(&list, SCENE_KEYS[key].name, --left == 0);
    }
    return list;
}

SceneKey statement_any(const Statement *statement, KeySet keys)
{
    while (*keys != SK_TOTAL && !statement_has(statement, *keys))
        keys++;
    return *keys;
}

Statement statement_copy(const Statement *statement)
{
    Statement copy = {0};
    memcpy(&copy, statement, statement_size(statement));
    return copy;
}

static bool is_expression(const KeyValue *pair)
{
    return pair->length > 0 && pair->text[0] == '(' && pair->key != SK_TEXT;
}

Slice statement_name(const Statement *statement, SceneKey key)
{
    const int at = statement_find(statement, key);
    if (at == statement->count || is_expression(&statement->pairs[at]))
        return (Slice){0};
    return (Slice){statement->pairs[at].text, statement->pairs[at].length};
}

/* It is added if the key is not given yet. */
static KeyValue *pair_of(Statement *statement, SceneKey key)
{
    const int at = statement_find(statement, key);
    assert(at < MOST_PAIRS);
    if (at == statement->count)
        statement->pairs[statement->count++] = (KeyValue){.key = key};
    return &statement->pairs[at];
}

void statement_set(Statement *statement, SceneKey key, double value)
{
    KeyValue *pair = pair_of(statement, key);
    if (is_expression(pair) && pair->value != value)
        *pair = (KeyValue){.key = key};
    pair->value = value;
}

void statement_set_text(Statement *statement, SceneKey key, Slice text)
{
    KeyValue *pair = pair_of(statement, key);
    pair->text = text.bytes;
    pair->length = text.length;
}

void statement_unset(Statement *statement, SceneKey key)
{
    const int at = statement_find(statement, key);
    if (at < statement->count)
        statement->pairs[at] = statement->pairs[--statement->count];
}

/* An expression stays. */
static void move_along(Statement *statement, SceneKey key, double distance)
{
    if (distance == 0)
        return;
    KeyValue *pair = pair_of(statement, key);
    pair->value = number_round(pair->value + distance, MOVED_DECIMALS);
}

Statement statement_unseated(const Statement *ball)
{
    Statement unseated = statement_copy(ball);
    statement_unset(&unseated, SK_ON);
    statement_unset(&unseated, SK_AT);
    statement_set(&unseated, SK_X, number_round(statement_get(ball, SK_X), MOVED_DECIMALS));
    statement_set(&unseated, SK_Y, number_round(statement_get(ball, SK_Y), MOVED_DECIMALS));
    return unseated;
}

Statement statement_moved(const Statement *statement, Vec2 offset)
{
    const bool leaves_plank = statement_has(statement, SK_ON) && vec_square(offset) > 0;
    Statement moved = leaves_plank ? statement_unseated(statement) : statement_copy(statement);
    moved.shift = vec_add(moved.shift, offset);
    move_along(&moved, SK_X, offset.x);
    move_along(&moved, SK_Y, offset.y);
    if (statement_has(statement, SK_X2)) {
        move_along(&moved, SK_X2, offset.x);
        move_along(&moved, SK_Y2, offset.y);
    }
    return moved;
}

Statement statement_at(StatementKind kind, Vec2 point)
{
    Statement statement = {.kind = kind};
    statement_set(&statement, SK_X, point.x);
    statement_set(&statement, SK_Y, point.y);
    return statement;
}

bool statements_differ(const Statement *a, const Statement *b, KeySet keys)
{
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if (keys_have(keys, key) && statement_get(a, key) != statement_get(b, key))
            return true;
    }
    return false;
}

Color statement_color(const Statement *statement, Color fallback)
{
    const SceneKey key = statement_has(statement, SK_COLOR) ? SK_COLOR : SK_BALL_COLOR;
    const Color color = (Color)statement_get_or(statement, key, fallback);
    return statement_has(statement, key) && color == COLOR_WORD_SPEED ? INK_BY_SPEED : color;
}

/* As it was written, with any move since added at its end. */
static void write_expression(const Statement *statement, const KeyValue *pair, Text *text)
{
    const SceneKey key = pair->key;
    utf8_append_harmless(text, (Slice){pair->text, pair->length - 1});
    double shift = key == SK_X || key == SK_X2 ? statement->shift.x : 0;
    shift = number_round(key == SK_Y || key == SK_Y2 ? statement->shift.y : shift, MOVED_DECIMALS);
    if (shift != 0)
        text_format(text, " %c %s", shift > 0 ? '+' : '-', numeral_of(fabs(shift)).text);
    text_add(text, ")");
}

void statement_write(const Statement *statement, Text *text)
{
    text_add(text, STATEMENTS[statement->kind].word);
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        const bool is_derived = (key == SK_X || key == SK_Y) && statement_has(statement, SK_ON);
        if (!statement_has(statement, key) || is_derived || key == SK_TEXT)
            continue;
        text_format(text, " %s=", SCENE_KEYS[key].name);
        const KeyValue *pair = &statement->pairs[statement_find(statement, key)];
        if (is_expression(pair))
            write_expression(statement, pair, text);
        else if (pair->length > 0)
            text_append(text, statement_name(statement, key));
        else
            value_write(&SCENE_KEYS[key].rule, pair->value, text);
    }
    if (statement_has(statement, SK_TEXT)) {
        text_add(text, " text=");
        utf8_append_harmless(text, statement_name(statement, SK_TEXT));
    }
}
