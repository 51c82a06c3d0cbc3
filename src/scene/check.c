#include "scene/check.h"

#include "base/number.h"
#include "scene/linkage.h"
#include "scene/plank.h"

/* m; so that x=1 x2=1.001 is long enough. */
static const double ROUNDING = 1e-9;

bool check_length(const char *what, double length, Error *error)
{
    const ValueRule *rule = &SCENE_KEYS[SK_LENGTH].rule;
    return (length >= rule->low - ROUNDING && length <= rule->high + ROUNDING) ||
           FAIL(error, "%s's length must be from %s to %s, not %g", what,
                numeral_of(rule->low).text, numeral_of(rule->high).text, length);
}

bool check_reaches(const char *what, double length, double span, Error *error)
{
    return length >= span - ROUNDING ||
           FAIL(error,
                "%s of length %s is shorter than its span of %s m; leave length out to start taut",
                what, numeral_of(length).text, numeral_of(number_round(span, 9)).text);
}

static bool check_required(const Statement *statement, KeySet required, Error *error)
{
    for (KeySet key = required; *key != SK_TOTAL; key++) {
        if (!statement_has(statement, *key))
            return FAIL(error, "%s needs %s", STATEMENTS[statement->kind].word,
                        SCENE_KEYS[*key].name);
    }
    return true;
}

/* m */
static double span_of(const Statement *statement)
{
    return vec_distance(statement_vec(statement, SK_X, SK_Y),
                        statement_vec(statement, SK_X2, SK_Y2));
}

static bool check_ends(const Statement *plank, Error *error)
{
    KeySet other_end = KEYS(SK_X2, SK_Y2);
    if (statement_any(plank, other_end) == SK_TOTAL)
        return statement_has(plank, SK_LENGTH) || FAIL(error, "plank needs length, or x2 and y2");
    if (statement_has(plank, SK_LENGTH) || statement_has(plank, SK_ANGLE))
        return FAIL(error, "plank takes either length and angle, or x2 and y2, not both");
    return check_required(plank, other_end, error) &&
           check_length("a plank", span_of(plank), error);
}

/* Refuses any of `keys` unless the plank also has `needed`. */
static bool check_only_with(const Statement *plank, KeySet keys, SceneKey needed,
                            const char *advice, Error *error)
{
    const SceneKey key = statement_any(plank, keys);
    return key == SK_TOTAL || statement_has(plank, needed) ||
           FAIL(error, "a plank with %s needs a %s, %s", SCENE_KEYS[key].name,
                SCENE_KEYS[needed].name, advice);
}

static bool check_stops(const Statement *plank, Error *error)
{
    const double least = statement_get(plank, SK_MIN_ANGLE);
    const double most = statement_get(plank, SK_MAX_ANGLE);
    const double angle = plank_angle(plank);
    if (least >= most)
        return FAIL(error, "min-angle must be less than max-angle");
    return (angle >= least && angle <= most) ||
           FAIL(error, "the plank starts at %s degrees, beyond its %s of %s",
                numeral_of(number_round(angle, 9)).text,
                SCENE_KEYS[angle < least ? SK_MIN_ANGLE : SK_MAX_ANGLE].name,
                numeral_of(angle < least ? least : most).text);
}

static bool check_hinge(const Statement *plank, Error *error)
{
    KeySet if_free = KEYS(SK_MIN_ANGLE, SK_MAX_ANGLE, SK_DRAG);
    KeySet if_hinged = KEYS(SK_MIN_ANGLE, SK_MAX_ANGLE, SK_MASS, SK_SPIN, SK_DRAG);
    if (statement_has(plank, SK_PIVOT) && statement_get(plank, SK_BEND) != 0)
        return FAIL(error, "a bent plank cannot have a pivot; only a straight one turns");
    return check_only_with(plank, if_hinged, SK_PIVOT, "such as pivot=0.5 for its middle", error) &&
           check_only_with(plank, if_free, SK_MASS, "since without one it is driven", error) &&
           check_stops(plank, error);
}

static bool check_arc(const Statement *arc, Error *error)
{
    return statement_get(arc, SK_FROM) != statement_get(arc, SK_TO) ||
           FAIL(error, "an arc's from and to are the same; for a whole circle leave both out");
}

static bool check_link(const Statement *link, Error *error)
{
    const char *word = STATEMENTS[link->kind].word;
    KeySet point = KEYS(SK_X, SK_Y);
    if (statement_any(link, point) == SK_TOTAL)
        return statement_has(link, SK_BALL2) || FAIL(error, "%s needs x and y, or ball2", word);
    if (statement_has(link, SK_BALL2))
        return FAIL(error, "%s takes either x and y, or ball2, not both", word);
    return check_required(link, point, error);
}

static bool check_spacing(const Statement *linkage, Error *error)
{
    const double spacing = linkage_spacing(linkage);
    return check_length(linkage->kind == STATEMENT_CHAIN ? "a link" : "a thread", spacing, error);
}

static bool check_chain(const Statement *chain, Error *error)
{
    if (linkage_links(chain) == 0)
        return FAIL(error, "a chain with no pin needs a count of at least 2");
    const double span = span_of(chain);
    const double length = statement_get_or(chain, SK_LENGTH, span);
    if (linkage_links(chain) == 1 && length > span + ROUNDING)
        return FAIL(error, "a chain of one link cannot sag; leave length out, or raise count");
    return check_reaches("a chain", length, span, error) && check_spacing(chain, error);
}

bool check_statement(const Statement *statement, Error *error)
{
    if (!check_required(statement, STATEMENTS[statement->kind].required, error))
        return false;
    switch (statement->kind) {
    case STATEMENT_PLANK:
        return check_ends(statement, error) && check_hinge(statement, error);
    case STATEMENT_ARC:
        return check_arc(statement, error);
    case STATEMENT_CHAIN:
        return check_chain(statement, error);
    case STATEMENT_CLOTH:
        return check_spacing(statement, error);
    default:
        return !statement_is_link(statement) || check_link(statement, error);
    }
}
