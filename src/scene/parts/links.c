#include "scene/parts/links.h"

#include "base/scalar.h"
#include "scene/parts/linkage.h"
#include "scene/syntax/check.h"

static bool build_pulley(const Statement *statement, const Ball *balls, Link *link, Error *error)
{
    link->kind = LINK_PULLEY;
    link->anchor2 = statement_vec(statement, SK_X2, SK_Y2);
    const double first = vec_distance(balls[link->ball].centre.position, link->anchor);
    const double second = vec_distance(balls[link->other].centre.position, link->anchor2);
    link->length = first + second;
    return check_length("a pulley's first end", first, error) &&
           check_length("a pulley's second end", second, error);
}

static bool build_link(const Statement *statement, const Ball *balls, Link *link, Error *error)
{
    const bool to_ball = statement_has(statement, SK_BALL2);
    *link = (Link){
        .ball = (int)statement_get(statement, SK_BALL) - 1,
        .other = to_ball ? (int)statement_get(statement, SK_BALL2) - 1 : NO_BALL,
        .anchor = statement_vec(statement, SK_X, SK_Y),
        .stiffness = statement_get(statement, SK_STIFFNESS),
        .bounce = statement_get_or(statement, SK_BOUNCE, 0),
        .damping = statement_get(statement, SK_DAMPING),
        .force = statement_vec(statement, SK_FX, SK_FY),
        .frequency = statement_get(statement, SK_FREQUENCY),
    };
    if (statement->kind == STATEMENT_PULLEY)
        return build_pulley(statement, balls, link, error);
    if (statement->kind == STATEMENT_FORCE) {
        link->kind = LINK_FORCE;
        return true;
    }
    const double span =
        vec_distance(balls[link->ball].centre.position, link_other_end(link, balls));
    if (statement->kind == STATEMENT_SPRING) {
        link->kind = LINK_SPRING;
        link->length = statement_get_or(statement, SK_REST_LENGTH, to_ball ? span : 0);
        return true;
    }
    link->kind = statement->kind == STATEMENT_ROD ? LINK_ROD : LINK_ROPE;
    const char *what = link->kind == LINK_ROD ? "a rod" : "a rope";
    const double length = statement_get_or(statement, SK_LENGTH, span);
    link->length = greater(length, span);
    return check_length(what, length, error) && check_reaches(what, length, span, error);
}

bool links_build(const Scene *scene, const Ball *balls, Link *links, Error *error)
{
    for (int i = 0, first = 0; i < scene->count; i++) {
        const Statement *statement = scene->statements[i];
        if (statement_is_linkage(statement)) {
            links += linkage_tie(statement, balls, first, links);
        } else if (statement_is_link(statement) && !build_link(statement, balls, links++, error)) {
            error->line = statement->line;
            return false;
        }
        first += statement_balls(statement);
    }
    return true;
}

const Statement *links_source(const Scene *scene, int link)
{
    Statement *const *each = scene->statements;
    for (; link >= linkage_links(*each); each++)
        link -= linkage_links(*each);
    return *each;
}
