#include "scene/syntax/check.h"

#include "base/number.h"
#include "scene/parts/linkage.h"
#include "scene/parts/plank.h"
#include "scene/syntax/expression.h"

/* m; so that x=1 x2=1.001 is long enough. */
static const double ROUNDING = 1e-9;

static const char IF_FREE[] = "a mass, since without one it is driven";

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

/* Refuses any of `keys` unless the statement also has `needed`. */
static bool check_only_with(const Statement *statement, KeySet keys, SceneKey needed,
                            const char *advice, Error *error)
{
    const SceneKey key = statement_any(statement, keys);
    return key == SK_TOTAL || statement_has(statement, needed) ||
           FAIL(error, "a %s with %s needs %s", STATEMENTS[statement->kind].word,
                SCENE_KEYS[key].name, advice);
}

/* Refuses one of these keys together with one of those. */
static bool check_apart(const Statement *statement, KeySet these, KeySet those, const char *reason,
                        Error *error)
{
    const SceneKey one = statement_any(statement, these);
    const SceneKey other = statement_any(statement, those);
    return one == SK_TOTAL || other == SK_TOTAL ||
           FAIL(error, "a %s cannot have both %s and %s; %s", STATEMENTS[statement->kind].word,
                SCENE_KEYS[one].name, SCENE_KEYS[other].name, reason);
}

/* Of a ball, a group or a source. */
static bool check_motion(const Statement *ball, Error *error)
{
    if (statement_get(ball, SK_SPINS) == 0 && statement_get(ball, SK_SPIN) != 0)
        return FAIL(error, "with spins=no it cannot have a spin");
    return ball->kind == STATEMENT_BALLS ||
           check_apart(ball, KEYS(SK_SPEED, SK_ANGLE), KEYS(SK_VX, SK_VY),
                       "give speed and angle, or vx and vy", error);
}

static bool check_ball(const Statement *ball, Error *error)
{
    return check_apart(ball, KEYS(SK_ON), KEYS(SK_X, SK_Y),
                       "the plank sets its place, and at says how far along", error) &&
           check_only_with(ball, KEYS(SK_AT), SK_ON, "on, the name of its plank", error) &&
           (statement_has(ball, SK_ON) || check_required(ball, KEYS(SK_X, SK_Y), error)) &&
           check_motion(ball, error);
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

static bool check_travel(const Statement *plank, Error *error)
{
    const double least = statement_get(plank, SK_MIN_TRAVEL);
    const double most = statement_get(plank, SK_MAX_TRAVEL);
    if (least >= most)
        return FAIL(error, "min-travel must be less than max-travel");
    return (least <= 0 && most >= 0) ||
           FAIL(error, "travel counts from where the plank starts, so %s",
                least > 0 ? "min-travel cannot be above 0" : "max-travel cannot be below 0");
}

static bool check_drive(const Statement *plank, Error *error)
{
    const double fastest = SCENE_KEYS[SK_SPEED].rule.high;
    const double speed =
        fabs(2 * PI * statement_get(plank, SK_FREQUENCY) * statement_get(plank, SK_AMPLITUDE));
    if (!statement_has(plank, SK_AMPLITUDE) || !statement_has(plank, SK_FREQUENCY))
        return FAIL(
            error,
            "a plank with slide needs a mass to be free, or amplitude and frequency to be driven");
    return speed <= fastest ||
           FAIL(error, "its amplitude and frequency would drive it at %g m/s; the limit is %g",
                speed, fastest);
}

static bool check_slide(const Statement *plank, Error *error)
{
    KeySet drive = KEYS(SK_AMPLITUDE, SK_FREQUENCY);
    if (statement_get(plank, SK_BEND) != 0)
        return FAIL(error, "a plank with a bend cannot slide; only a straight one does");
    return check_apart(plank, KEYS(SK_SLIDE), KEYS(SK_PIVOT, SK_SPIN, SK_MIN_ANGLE, SK_MAX_ANGLE),
                       "it slides or it turns", error) &&
           check_apart(plank, KEYS(SK_MASS), drive, "it is free or it is driven", error) &&
           check_only_with(plank, KEYS(SK_MIN_TRAVEL, SK_MAX_TRAVEL, SK_DRAG), SK_MASS, IF_FREE,
                           error) &&
           (statement_has(plank, SK_MASS) ? check_travel(plank, error) : check_drive(plank, error));
}

/* Of a plank that does not slide. */
static bool check_hinge(const Statement *plank, Error *error)
{
    if (statement_has(plank, SK_PIVOT) && statement_get(plank, SK_BEND) != 0)
        return FAIL(error, "a bent plank cannot have a pivot; only a straight one turns");
    return check_only_with(plank, KEYS(SK_MIN_TRAVEL, SK_MAX_TRAVEL, SK_AMPLITUDE, SK_FREQUENCY),
                           SK_SLIDE, "a slide, such as slide=90 to go up and down", error) &&
           check_only_with(plank, KEYS(SK_MIN_ANGLE, SK_MAX_ANGLE, SK_SPIN), SK_PIVOT,
                           "a pivot, such as pivot=0.5 for its middle", error) &&
           check_only_with(plank, KEYS(SK_MASS, SK_DRAG), SK_PIVOT,
                           "a pivot to turn on, or a slide", error) &&
           check_only_with(plank, KEYS(SK_MIN_ANGLE, SK_MAX_ANGLE, SK_DRAG), SK_MASS, IF_FREE,
                           error) &&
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

static bool check_linkage(const Statement *linkage, Error *error)
{
    const double spacing = linkage_spacing(linkage);
    return check_length(linkage->kind == STATEMENT_CHAIN ? "a link" : "a thread", spacing, error) &&
           check_only_with(linkage, KEYS(SK_DAMPING, SK_REST), SK_STIFFNESS,
                           "a stiffness, which makes its links springs", error);
}

static bool check_chain(const Statement *chain, Error *error)
{
    if (linkage_links(chain) == 0)
        return FAIL(error, "a chain with no pin needs a count of at least 2");
    const double span = span_of(chain);
    const double length = statement_get_or(chain, SK_LENGTH, span);
    if (linkage_links(chain) == 1 && length > span + ROUNDING)
        return FAIL(error, "a chain of one link cannot sag; leave length out, or raise count");
    return check_reaches("a chain", length, span, error) && check_linkage(chain, error);
}

static bool check_label(const Statement *label, Error *error)
{
    if (statement_any(label, KEYS(SK_BALL, SK_X, SK_Y)) == SK_TOTAL)
        return FAIL(error,
                    "label needs x and y, or ball, before its text, which is the rest of the line");
    return check_apart(label, KEYS(SK_BALL), KEYS(SK_X, SK_Y),
                       "it follows a ball or stays in its place", error) &&
           (statement_has(label, SK_BALL) || check_required(label, KEYS(SK_X, SK_Y), error));
}

static bool check_param(const Statement *param, Error *error)
{
    return expression_check_name(statement_name(param, SK_NAME), error) &&
           (statement_get(param, SK_MIN) <= statement_get(param, SK_MAX) ||
            FAIL(error, "min must not be above max"));
}

bool check_statement(const Statement *statement, Error *error)
{
    if (!check_required(statement, STATEMENTS[statement->kind].required, error))
        return false;
    switch (statement->kind) {
    case STATEMENT_BALL:
        return check_ball(statement, error);
    case STATEMENT_BALLS:
    case STATEMENT_SOURCE:
        return check_motion(statement, error);
    case STATEMENT_PLANK:
        return check_ends(statement, error) &&
               (statement_has(statement, SK_SLIDE) ? check_slide : check_hinge)(statement, error);
    case STATEMENT_ARC:
        return check_arc(statement, error);
    case STATEMENT_CHAIN:
        return check_chain(statement, error);
    case STATEMENT_CLOTH:
        return check_linkage(statement, error);
    case STATEMENT_SPRING:
    case STATEMENT_ROD:
    case STATEMENT_ROPE:
        return check_link(statement, error);
    case STATEMENT_LABEL:
        return check_label(statement, error);
    case STATEMENT_PARAM:
        return check_param(statement, error);
    default:
        return true;
    }
}
