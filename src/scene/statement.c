#include "scene/statement.h"

#include <assert.h>
#include <string.h>

#include "base/array.h"
#include "base/number.h"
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
    static const char *const WORDS[] = {"plain",   "aim",   "trails", "plot", "readout",
                                        "compare", "phase", "speeds", "draw"};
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
    [SK_INERTIA] = {"inertia", {.low = 0.01, .high = 1}, 0.4},
    [SK_GRAVITY_SCALE] = {"gravity-scale", {.low = -100, .high = 100}, 1},
    [SK_STRENGTH] = {"strength", {.low = -1e9, .high = 1e9, .unit = "m^3/s^2"}, 0},
    [SK_STIFFNESS] = {"stiffness", {.low = 0, .high = 1e9, .unit = "N/m"}, 0},
    [SK_REST_LENGTH] = {"length", {.low = 0, .high = 1e6, .unit = "metres"}, 0},
    [SK_GRAVITY] = {"gravity", {.low = -1e4, .high = 1e4, .unit = "m/s^2"}, 9.81},
    [SK_GRAVITY_X] = {"gravity-x", {.low = -1e4, .high = 1e4, .unit = "m/s^2"}, 0},
    [SK_ATTRACTION] = {"attraction", {.low = -1e9, .high = 1e9, .unit = "m^3/(kg s^2)"}, 0},
    [SK_WALLS] = {"walls", {.words = no_or_yes, .extra = ALSO_SWITCHES}, true},
    [SK_LOOP] = {"loop", {.words = no_or_yes, .extra = ALSO_SWITCHES}, false},
    [SK_DURATION] = {"duration", {.low = 1e-3, .high = 1e9, .unit = "seconds"}, INFINITY},
    [SK_VIEW] = {"view", {.words = view_name, .extra = ALSO_LISTS}, VIEW_PLAIN},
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

#define K(name) SK_BIT(SK_##name)
#define PLACE (K(X) | K(Y))
#define FAR_END (K(X2) | K(Y2))
#define MESH (K(COLUMNS) | K(ROWS))
#define SIZE (K(WIDTH) | K(HEIGHT))
#define SURFACE (K(BOUNCE) | K(FRICTION))
#define INHERITED (SURFACE | K(ROLLING) | K(DRAG) | K(AIR) | K(GHOST))
#define FIELDS (K(GRAVITY) | K(GRAVITY_X) | K(ATTRACTION))
#define SETTINGS (K(WALLS) | K(LOOP) | K(DURATION) | K(VIEW) | K(RATE) | K(INTEGRATOR) | K(SEED))
#define MOTION (K(VX) | K(VY) | K(SPIN))
#define BODY (K(RADIUS) | K(MASS) | K(INERTIA) | K(GRAVITY_SCALE))
#define HINGE (K(PIVOT) | K(SPIN) | K(MASS) | K(DRAG) | K(MIN_ANGLE) | K(MAX_ANGLE))
#define NAMELESS_BALL (PLACE | MOTION | BODY | INHERITED | K(BALL_COLOR))
#define ANY_BALL (K(NAME) | NAMELESS_BALL)
#define ANY_LINK (K(BALL) | K(BALL2) | PLACE)
#define ANY_FIXTURE (PLACE | SURFACE | K(COLOR))

const StatementSpec STATEMENTS[STATEMENT_KINDS] = {
    [STATEMENT_TITLE] = {"title", 0, 0},
    [STATEMENT_WORLD] = {"world", SIZE | FIELDS | SETTINGS | INHERITED, 0},
    [STATEMENT_BALL] = {"ball", ANY_BALL, PLACE},
    [STATEMENT_BALLS] = {"balls", ANY_BALL | K(COUNT) | SIZE | K(SPEED), K(COUNT)},
    [STATEMENT_PLANK] = {"plank", ANY_FIXTURE | FAR_END | K(LENGTH) | K(ANGLE) | K(BEND) | HINGE,
                         PLACE},
    [STATEMENT_PEG] = {"peg", ANY_FIXTURE | K(PEG_RADIUS), PLACE},
    [STATEMENT_ATTRACTOR] = {"attractor", ANY_FIXTURE | K(PEG_RADIUS) | K(STRENGTH),
                             PLACE | K(STRENGTH)},
    [STATEMENT_SPRING] = {"spring", ANY_LINK | K(STIFFNESS) | K(REST_LENGTH), K(STIFFNESS)},
    [STATEMENT_ROD] = {"rod", ANY_LINK, 0},
    [STATEMENT_ROPE] = {"rope", ANY_LINK | K(LENGTH) | K(BOUNCE), 0},
    [STATEMENT_CHAIN] = {"chain", ANY_BALL | K(COUNT) | FAR_END | K(LENGTH) | K(CHAIN_PIN),
                         K(COUNT) | PLACE | FAR_END},
    [STATEMENT_CLOTH] = {"cloth", ANY_BALL | MESH | SIZE | K(CLOTH_PIN), MESH | PLACE | SIZE},
    [STATEMENT_ARC] = {"arc", ANY_FIXTURE | K(RADIUS) | K(FROM) | K(TO), PLACE | K(RADIUS)},
    [STATEMENT_SOURCE] = {"source", NAMELESS_BALL | K(SOURCE_COUNT) | K(EVERY) | K(SPREAD), PLACE},
    [STATEMENT_DRAIN] = {"drain", PLACE | SIZE | K(GOAL) | K(COLOR), PLACE | SIZE},
};

const char *statement_word(int kind)
{
    return kind < STATEMENT_KINDS ? STATEMENTS[kind].word : NULL;
}

SceneKey key_named(KeySet keys, Slice name)
{
    if (word_is(name, "colour"))
        name = slice_of(SCENE_KEYS[SK_COLOR].name);
    SceneKey key = 0;
    while (key < SK_TOTAL && !((keys & SK_BIT(key)) && word_is(name, SCENE_KEYS[key].name)))
        key++;
    return key;
}

WordList key_list(KeySet keys)
{
    WordList list = {""};
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if (keys & SK_BIT(key))
            word_list_add(&list, SCENE_KEYS[key].name, keys >> key == 1);
    }
    return list;
}

void statement_set(Statement *statement, SceneKey key, double value)
{
    double *place = &statement->values[key_count(statement->given & (SK_BIT(key) - 1))];
    if (!statement_has(statement, key)) {
        assert(key_count(statement->given) < MOST_PAIRS);
        memmove(place + 1, place, (size_t)key_count(statement->given >> key) * sizeof *place);
        statement->given |= SK_BIT(key);
    }
    *place = value;
}

static void move_point(Statement *statement, SceneKey x, SceneKey y, Vec2 offset)
{
    const Vec2 point = vec_add(statement_vec(statement, x, y), offset);
    if (offset.x != 0)
        statement_set(statement, x, number_round(point.x, MOVED_DECIMALS));
    if (offset.y != 0)
        statement_set(statement, y, number_round(point.y, MOVED_DECIMALS));
}

Statement statement_moved(const Statement *statement, Vec2 offset)
{
    Statement moved = *statement;
    move_point(&moved, SK_X, SK_Y, offset);
    if (statement_has(statement, SK_X2))
        move_point(&moved, SK_X2, SK_Y2, offset);
    return moved;
}

Statement statement_at(StatementKind kind, Vec2 point)
{
    Statement statement = {.kind = kind};
    statement_set(&statement, SK_X, point.x);
    statement_set(&statement, SK_Y, point.y);
    return statement;
}

void statement_unset(Statement *statement, SceneKey key)
{
    if (!statement_has(statement, key))
        return;
    double *place = &statement->values[key_count(statement->given & (SK_BIT(key) - 1))];
    statement->given &= ~SK_BIT(key);
    memmove(place, place + 1, (size_t)key_count(statement->given >> key) * sizeof *place);
}

bool statements_differ(const Statement *a, const Statement *b, KeySet keys)
{
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if ((keys & SK_BIT(key)) && statement_get(a, key) != statement_get(b, key))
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

void statement_write(const Statement *statement, Text *text)
{
    text_add(text, STATEMENTS[statement->kind].word);
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if (!statement_has(statement, key))
            continue;
        text_add(text, " ");
        text_add(text, SCENE_KEYS[key].name);
        text_add(text, "=");
        if (statement_has_name(statement, key))
            text_append(text, statement->names[key]);
        else
            value_write(&SCENE_KEYS[key].rule, statement_get(statement, key), text);
    }
}
