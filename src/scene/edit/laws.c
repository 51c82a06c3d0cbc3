#include "scene/edit/laws.h"

#include "base/array.h"

static bool is_law(const Statement *statement, SceneKey key)
{
    if (statement->kind == STATEMENT_PARAM ||
        (statement->kind == STATEMENT_LABEL && key != SK_BALL))
        return true;
    /* A world knows these by all that they are, so that a changed one would start afresh. */
    if (statement->kind == STATEMENT_SOURCE ||
        statement_any(statement, KEYS(SK_PIVOT, SK_SLIDE)) != SK_TOTAL)
        return false;
    return keys_have(KEYS(SK_GRAVITY, SK_GRAVITY_X, SK_ATTRACTION, SK_STRENGTH, SK_STIFFNESS,
                          SK_DAMPING, SK_REST_LENGTH, SK_REST, SK_FX, SK_FY, SK_FREQUENCY, SK_BELT,
                          SK_BOUNCE, SK_FRICTION, SK_ROLLING, SK_DRAG, SK_AIR, SK_TRAIL,
                          SK_DURATION),
                     key);
}

static bool differ_in_laws_alone(const Statement *before, const Statement *after)
{
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if (statement_get(before, key) != statement_get(after, key) && !is_law(before, key))
            return false;
    }
    return true;
}

bool laws_are_all_that_differ(const Scene *before, const Scene *after)
{
    for (int i = 0; i < before->count; i++) {
        if (!differ_in_laws_alone(before->statements[i], after->statements[i]))
            return false;
    }
    return differ_in_laws_alone(&before->world, &after->world);
}

/* A ball that came later has no line, and follows the world's in what it had from that. */
static void inherit(Ball *ball, const Statement *before, const Statement *after)
{
    const struct {
        SceneKey key;
        double *value;
    } laws[] = {{SK_BOUNCE, &ball->surface.bounce},
                {SK_FRICTION, &ball->surface.friction},
                {SK_ROLLING, &ball->surface.rolling},
                {SK_DRAG, &ball->drag},
                {SK_AIR, &ball->air}};
    for (int i = 0; i < COUNT_OF(laws); i++) {
        if (*laws[i].value == statement_get(before, laws[i].key))
            *laws[i].value = statement_get(after, laws[i].key);
    }
}

bool laws_carry(World *running, const World *start, const Statement *before, const Statement *after)
{
    if (!world_change(running, &(WorldChange){.stage = start->stage}))
        return false;
    for (Ball *ball = running->balls; ball < running->balls + running->ball_count; ball++) {
        if (ball->origin == NO_BALL) {
            inherit(ball, before, after);
            continue;
        }
        ball->surface = start->balls[ball->origin].surface;
        ball->drag = start->balls[ball->origin].drag;
        ball->air = start->balls[ball->origin].air;
    }
    return true;
}
