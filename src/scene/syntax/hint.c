#include "scene/syntax/hint.h"

#include <string.h>

#include "base/array.h"
#include "base/scalar.h"

enum { MOST_SYNONYMS = 10 };

typedef const char *const Synonyms[MOST_SYNONYMS];

static const Synonyms STATEMENT_SYNONYMS[STATEMENT_KINDS] = {
    [STATEMENT_TITLE] = {"name"},
    [STATEMENT_WORLD] = {"room", "settings"},
    [STATEMENT_BALL] = {"circle", "sphere", "marble", "particle", "block"},
    [STATEMENT_PLANK] = {"wall", "line", "ramp", "segment", "floor", "platform", "belt", "conveyor",
                         "piston", "lift"},
    [STATEMENT_PEG] = {"pin", "nail", "bumper"},
    [STATEMENT_ATTRACTOR] = {"sun", "magnet"},
    [STATEMENT_ROD] = {"stick", "bar", "link", "joint", "pendulum"},
    [STATEMENT_ROPE] = {"string", "cord", "thread", "cable"},
    [STATEMENT_CLOTH] = {"net", "mesh", "fabric"},
    [STATEMENT_ARC] = {"curve", "bowl", "ring"},
    [STATEMENT_SOURCE] = {"emitter", "spawner", "spawn", "fountain"},
    [STATEMENT_DRAIN] = {"sink", "hole", "goal", "basket"},
    [STATEMENT_SPRING] = {"damper", "dashpot"},
    [STATEMENT_FORCE] = {"push", "drive", "thrust"},
    [STATEMENT_PULLEY] = {"atwood"},
    [STATEMENT_LABEL] = {"text", "note", "caption"},
    [STATEMENT_PARAM] = {"parameter", "var", "let", "const", "set"},
};

static const Synonyms KEY_SYNONYMS[SK_TOTAL] = {
    [SK_COUNT] = {"n", "number"},
    [SK_SOURCE_COUNT] = {"n", "number"},
    [SK_NAME] = {"id", "label"},
    [SK_BALL] = {"ball1"},
    [SK_COLUMNS] = {"cols"},
    [SK_X] = {"x1"},
    [SK_Y] = {"y1"},
    [SK_LENGTH] = {"l", "len"},
    [SK_ANGLE] = {"rotation", "tilt", "theta"},
    [SK_BEND] = {"curve"},
    [SK_PIVOT] = {"hinge", "axle"},
    [SK_MIN_ANGLE] = {"min"},
    [SK_MAX_ANGLE] = {"max"},
    [SK_ON] = {"plank"},
    [SK_AMPLITUDE] = {"amp"},
    [SK_FX] = {"x"},
    [SK_FY] = {"y"},
    [SK_FREQUENCY] = {"f", "freq", "hz"},
    [SK_BELT] = {"speed", "conveyor"},
    [SK_DAMPING] = {"c", "drag"},
    [SK_FROM] = {"start"},
    [SK_TO] = {"end"},
    [SK_EVERY] = {"interval", "period"},
    [SK_WIDTH] = {"w"},
    [SK_HEIGHT] = {"h"},
    [SK_RADIUS] = {"r", "rad", "size"},
    [SK_PEG_RADIUS] = {"r", "rad", "size"},
    [SK_MASS] = {"m", "weight"},
    [SK_SPIN] = {"omega"},
    [SK_GRAVITY_SCALE] = {"gravity"},
    [SK_STIFFNESS] = {"k"},
    [SK_REST_LENGTH] = {"l", "len", "rest-length"},
    [SK_GRAVITY] = {"g", "gravity-y"},
    [SK_GRAVITY_X] = {"gx"},
    [SK_BOUNCE] = {"restitution", "elasticity", "bounciness", "e"},
    [SK_FRICTION] = {"mu"},
    [SK_DRAG] = {"damping"},
};

/* The best candidate so far. */
typedef struct {
    const char *word;
    int slips;
} Guess;

static bool is_among(Slice typed, const char *const *words, int count)
{
    for (int i = 0; i < count && words[i]; i++) {
        if (word_is(typed, words[i]))
            return true;
    }
    return false;
}

/* A synonym counts as no slip at all, so `wall` gives `plank` and not `ball`. */
static void consider(Guess *guess, Slice typed, const char *word, const Synonyms synonyms)
{
    const int slips = is_among(typed, synonyms, MOST_SYNONYMS) ? 0 : word_distance(typed, word);
    if (slips < guess->slips && (slips == 0 || word_is_slip(typed, word)))
        *guess = (Guess){word, slips};
}

const char *hint_statement(Slice word)
{
    Guess guess = {NULL, MOST_SLIPS + 1};
    for (StatementKind kind = 0; kind < STATEMENT_KINDS; kind++)
        consider(&guess, word, STATEMENTS[kind].word, STATEMENT_SYNONYMS[kind]);
    return guess.word;
}

const char *hint_key(KeySet allowed, Slice name)
{
    /* Another statement's key was not mistyped: `speed` on the world line is not `seed`. */
    const int most_slips = key_named(ALL_KEYS, name) == SK_TOTAL ? MOST_SLIPS : 0;
    Guess guess = {NULL, most_slips + 1};
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if (keys_have(allowed, key))
            consider(&guess, name, SCENE_KEYS[key].name, KEY_SYNONYMS[key]);
    }
    return guess.word;
}

bool hint_is_unit(Slice word)
{
    static const char *const UNITS[] = {
        "m",   "cm",    "mm",   "km",          "metres", "meters", "g",       "kg",
        "s",   "ms",    "hz",   "%",           "rad",    "deg",    "degrees", "\xc2\xb0",
        "m/s", "m/s^2", "m/s2", "m/s\xc2\xb2", "km/h",   "rad/s",  "rpm",     "n/m",
    };
    return is_among(word, UNITS, COUNT_OF(UNITS));
}

const char *hint_comment_mark(Slice word)
{
    static const char *const MARKS[] = {"//", "/*", ";"};
    for (int at = 0; at < word.length; at++) {
        for (int i = 0; i < COUNT_OF(MARKS); i++) {
            const int length = slice_of(MARKS[i]).length;
            if (at + length <= word.length && !memcmp(word.bytes + at, MARKS[i], (size_t)length))
                return MARKS[i];
        }
    }
    return NULL;
}
