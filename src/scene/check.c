#include "scene/check.h"

#include "base/number.h"
#include "scene/linkage.h"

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
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if ((required & SK_BIT(key)) && !statement_has(statement, key))
            return FAIL(error, "%s needs %s", STATEMENTS[statement->kind].word,
                        SCENE_KEYS[key].name);
    }
    return true;
}

/* m */
static double span_of(const Statement *statement)
{
    return vec_distance(statement_vec(statement, SK_X, SK_Y),
                        statement_vec(statement, SK_X2, SK_Y2));
}

static bool check_plank(const Statement *plank, Error *error)
{
    const KeySet other_end = SK_BIT(SK_X2) | SK_BIT(SK_Y2);
    if (!(plank->given & other_end))
        return statement_has(plank, SK_LENGTH) || FAIL(error, "plank needs length, or x2 and y2");
    if (statement_has(plank, SK_LENGTH) || statement_has(plank, SK_ANGLE))
        return FAIL(error, "plank takes either length and angle, or x2 and y2, not both");
    return check_required(plank, other_end, error) &&
           check_length("a plank", span_of(plank), error);
}

static bool check_link(const Statement *link, Error *error)
{
    const char *word = STATEMENTS[link->kind].word;
    const KeySet point = SK_BIT(SK_X) | SK_BIT(SK_Y);
    if (!(link->given & point))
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
        return check_plank(statement, error);
    case STATEMENT_CHAIN:
        return check_chain(statement, error);
    case STATEMENT_CLOTH:
        return check_spacing(statement, error);
    default:
        return !statement_is_link(statement) || check_link(statement, error);
    }
}
