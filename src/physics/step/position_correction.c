#include "physics/step/position_correction.h"

#include "physics/island/pace.h"

/* m; the least radius of the body and of those that such a move may bring it to. */
static double smallest_near(const Workspace *work, int index, double move)
{
    const StepContext *context = &work->context;
    const Body *body = &context->bodies[index];
    const int count =
        workspace_find_near(work, index, context_swept_box(context, body, body->since, 0, move));
    double smallest = body->radius;
    for (const int *other = work->broad.found; other < work->broad.found + count; other++) {
        if (bodies_gap(context, index, *other, body->since) < move)
            smallest = lesser(smallest, context->bodies[*other].radius);
    }
    return smallest;
}

/* By what factor the solved moves are too large. Pulling on a rod also moves its balls sideways,
 * and too hard a pull would fold a chain into a zigzag. */
static double excess_of(const Workspace *work, const BodyGroup *group, const Problem *problem,
                        double errors)
{
    double excess = 1;
    for (int i = 0; i < group->count; i++) {
        const Body *body = group_body(group, i);
        const double move =
            sqrt(body_squared_speed(body, problem->movers[group->members[i]].velocity));
        if (move <= HARMLESS_CORRECTION)
            continue;
        if (move > CORRECTION_LEVERAGE * errors)
            return INFINITY;
        const double radius =
            smallest_near(work, group->members[i], lesser(move, MOST_CORRECTION * body->radius));
        excess = greater(excess, move / (MOST_CORRECTION * radius));
    }
    for (const Row *row = problem->rows; row < problem->rows + problem->count; row++)
        excess = greater(excess, 2 * fabs(row->curvature * row->total.normal) *
                                     inverse_or_zero(row->mass.normal));
    return excess;
}

/* The solver's velocities stand for the moves, as if they took a second. Links that have given way
 * are left long while they bear a load, since to shorten them would lift it for nothing. */
bool correct_positions(Workspace *work, const Island *island)
{
    StepContext *context = &work->context;
    const BodyGroup group = island_group(context, island);
    double errors = 0; /* m */
    double lift = 0;   /* J */
    for (const Row *row = island->rows; row < island->rows + island->row_count; row++) {
        const Body *owner = &context->bodies[touch_owner(&row->touch)];
        if (row->kind == ROW_ROD ? fabs(row->gap) > ROD_SLACKS * owner->slack
                                 : row->gap < -body_touch_gap(owner))
            errors += fabs(row->gap);
        if (partner_kind(row->touch.partner) == PARTNER_LINK)
            lift -= row->force.normal * row->gap;
    }
    if (errors == 0 || lift > CORRECTION_WORK * energy_in_play(&group))
        return false;
    const Problem problem = rattle_copy_rows(context, &work->rattle, island);
    for (int i = 0; i < problem.count; i++)
        problem.rows[i].target.normal = -problem.rows[i].gap;
    if (!exact_solve(&work->rattle.direct, &problem))
        return false; /* it is wedged, and there is nowhere better */
    const double excess = excess_of(work, &group, &problem, errors);
    bool is_shifted = false;
    for (int i = 0; excess < INFINITY && i < group.count; i++) {
        Body *body = group_body(&group, i);
        const Vec3 move = vec3_scale(context->movers[group.members[i]].velocity, 1 / excess);
        body->start = vec3_add(body->start, move);
        body->memory = KNOWS_NOTHING;
        is_shifted |= body_squared_speed(body, move) > square(body_touch_gap(body));
    }
    return is_shifted;
}
