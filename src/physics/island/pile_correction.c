#include "physics/island/pile_correction.h"

#include "physics/island/narrow_phase.h"
#include "physics/island/pile_effort.h"
#include "physics/island/position_correction.h"

/* Counts in `scratch` each ball's loaded contacts: all in x, and those with balls in y. */
static void count_supports(const PileProblem *problem)
{
    Lanes *counts = problem->scratch;
    for (int i = 0; i < problem->member_count; i++)
        counts[problem->members[i]] = lanes_of(0);
    for (const PileRow *row = problem->rows; row < problem->rows + problem->row_count; row++) {
        const IntLanes loaded =
            (row->load * row->unit != 0) & (pile_row_kinds(row) != PARTNER_LINK);
        const Lanes any = lanes_choose(loaded, lanes_of(1), lanes_of(0));
        const Lanes ball = lanes_choose(pile_row_kinds(row) == PARTNER_BALL, any, lanes_of(0));
        const RowEnd a = row_gather_xy(counts, row->ball);
        const RowEnd b = row_gather_xy(counts, row->other);
        row_scatter_xy(counts, row->ball, a.x + any, a.y + ball);
        row_scatter_xy(counts, row->other, b.x + ball, b.y + ball);
    }
}

/* m; how far the ball has come since its pile was planned. */
static inline Vec2 travel_of(const StepContext *context, const IslandSolver *solver, int ball)
{
    return vec_sub(flight_position_at(&context->flights[ball], context->length),
                   solver->pile_balls[ball].origin);
}

/* Ends the ball's line. It stays in a pile while another presses on it, or two things hold it, as
 * in a V. `supports` is as count_supports leaves it. */
static inline void arrive(const StepContext *context, int ball, Lanes supports)
{
    Flight *flight = &context->flights[ball];
    flight->angle += flight->spin * (context->length - flight->since);
    flight->end.position = flight_position_at(flight, context->length);
    flight->mean = flight->path.velocity;
    flight->supports = (int)supports[0];
    flight->stays_in_pile |= (flight->supports > 1) | (supports[1] > 0) | flight->jammed;
    if (flight->jammed) {
        flight->jammed = false;
        context->bodies[ball] = context_starting_body(context, ball);
    }
}

/* In x and y, the ball's travel less the `common` part, which would cost it digits; and in z, the
 * most reluctance that it may have. */
static inline Lanes arrival_of(const StepContext *context, const IslandSolver *solver, int ball,
                               Vec2 common)
{
    const Flight *flight = &context->flights[ball];
    const Vec2 travel =
        vec_sub(vec_sub(flight->end.position, solver->pile_balls[ball].origin), common);
    const float supports = (float)int_max(flight->supports, 1);
    return (Lanes){(float)travel.x, (float)travel.y, supports * supports, 0};
}

/* Parts the row's pairs of balls, and aims it at the gaps that there were.
 *
 * A pile that is adrift takes the new normals too, since the old ones would brake its spin. One
 * that stands on something has no angular momentum to keep, and settles twice as soon with the old.
 *
 * A large ball among small ones moves less for each, as every one of them may move it. Mass does
 * not count, or a heavy ball would sink through a light one that has nowhere to go. */
static inline void part_pairs(PileRow *row, Lanes *arrivals, float per_second, bool is_last,
                              bool is_adrift)
{
    RowEnd a = row_gather(arrivals, row->ball);
    RowEnd b = row_gather(arrivals, row->other);
    const RowOffset apart = pile_row_moved(row, a.x - b.x, a.y - b.y);
    pile_row_aim(row, apart.gap, per_second);
    if (is_last)
        row->gap = apart.gap;
    if (is_last && is_adrift)
        pile_row_turn(row, apart.x, apart.y, apart.distance);

    const Lanes excess = -apart.gap - (float)PILE_SLOP * row->radius[0];
    const Lanes reluctance = lanes_lesser(row->radius[1], b.z * row->radius[0]);
    const Lanes push = lanes_choose(
        (pile_row_kinds(row) == PARTNER_BALL) & (excess > (float)PILE_SLOP_NOISE * row->radius[0]),
        excess * lanes_inverse(apart.distance * (reluctance + row->radius[0])), lanes_of(0));
    a.x += apart.x * push * reluctance;
    a.y += apart.y * push * reluctance;
    b.x -= apart.x * push * row->radius[0];
    b.y -= apart.y * push * row->radius[0];
    row_scatter(arrivals, row->ball, a);
    row_scatter(arrivals, row->other, b);
}

static bool touches_a_fixture(const PileProblem *problem)
{
    for (const PileRow *row = problem->rows; row < problem->rows + problem->row_count; row++) {
        if (lanes_bits(pile_row_kinds(row) == PARTNER_FIXTURE))
            return true;
    }
    return false;
}

static void correct_pairs(const StepContext *context, const IslandSolver *solver,
                          const PileProblem *problem, int sweeps)
{
    const int *end = problem->members + problem->member_count;
    const Vec2 common = travel_of(context, solver, problem->members[0]);
    count_supports(problem);
    for (const int *ball = problem->members; ball < end; ball++) {
        arrive(context, *ball, problem->scratch[*ball]);
        problem->scratch[*ball] = arrival_of(context, solver, *ball, common);
    }
    const float per_second = (float)(1 / context->length);
    const bool is_adrift = !touches_a_fixture(problem);
    for (int sweep = 1; sweep <= sweeps; sweep++) {
        for (PileRow *row = problem->rows; row < problem->rows + problem->row_count; row++)
            part_pairs(row, problem->scratch, per_second, sweep == sweeps, is_adrift);
    }
    for (const int *ball = problem->members; ball < end; ball++) {
        const Lanes move = problem->scratch[*ball] - arrival_of(context, solver, *ball, common);
        Vec2 *position = &context->flights[*ball].end.position;
        *position = vec_add(*position, (Vec2){move[0], move[1]});
    }
}

/* Moves the lane to the end of the step. Returns whether it is a rope, which it then corrects. */
static bool correct_odd_lane(const StepContext *context, PileRow *row, int lane)
{
    const Touch touch = pile_row_touch(row, lane);
    const Separation apart = touch_nearest(context, &touch, AT_END);
    pile_lane_place(row, lane, apart.normal, apart.gap);
    row->target[lane] = (float)(-positive_part(apart.gap) / context->length);
    if (touch.partner.kind == PARTNER_LINK)
        correct_link(context, &touch, apart);
    return touch.partner.kind == PARTNER_LINK;
}

/* Returns the number of ropes. */
static int correct_odd_lanes(const StepContext *context, const PileProblem *problem)
{
    int ropes = 0;
    for (PileRow *row = problem->rows; row < problem->rows + problem->row_count; row++) {
        for (int odd = pile_row_odd_lanes(row); odd; odd &= odd - 1)
            ropes += correct_odd_lane(context, row, first_bit(odd));
    }
    return ropes;
}

static void correct_ropes(const StepContext *context, const PileProblem *problem)
{
    for (int i = 0; i < problem->row_count * LANES; i++) {
        const Touch touch = pile_row_touch(&problem->rows[i / LANES], i % LANES);
        if (touch.partner.kind == PARTNER_LINK)
            correct_link(context, &touch, touch_nearest(context, &touch, AT_END));
    }
}

void pile_correct(StepContext *context, IslandSolver *solver, const Island *island,
                  const PileProblem *problem)
{
    correct_pairs(context, solver, problem,
                  pile_correction_sweeps(island->effort, island->is_squashed));
    const int ropes = correct_odd_lanes(context, problem);
    for (int round = 1; ropes > 0 && round < ROPE_CORRECTION_ROUNDS; round++)
        correct_ropes(context, problem);
    correct_joints(context, solver, island);
    for (int i = 0; ropes > EXACT_CONTACTS && i < island->member_count; i++)
        context->flights[island->members[i]].stays_in_pile = true; /* a net is always a pile */
}
