#include "physics/pack/pack_solver.h"

/* Whether more would come of a loose ball's blow than a landing does: it would come back, or would
 * send the other on fast enough to bounce in its turn. `speed` is in m/s. */
static bool is_telling(const Ball *loose, const Ball *struck, double speed)
{
    const double bounce = surface_between(&loose->surface, &struck->surface).bounce;
    const double passed_on = (1 + bounce) * speed * loose->mass / (loose->mass + struck->mass);
    return loose->mass < bounce * struck->mass || passed_on > PILE_SPEED;
}

static bool lane_bounces(const Pack *pack, const Ball *balls, const PileRow *row, int lane,
                         double speed)
{
    const Member *a = &pack->members[row->ball[lane]];
    if (row->other[lane] == NO_BALL)
        return !a->is_touched;
    const Member *b = &pack->members[row->other[lane]];
    return (!a->is_touched && is_telling(&balls[a->ball], &balls[b->ball], speed)) ||
           (!b->is_touched && is_telling(&balls[b->ball], &balls[a->ball], speed));
}

/* A pack knows only landings, which are all that the balls of a pile have among themselves. */
static bool would_bounce(const Pack *pack, const Ball *balls)
{
    if (2 * pack->state.fastest <= PILE_SPEED)
        return false;
    const Lanes *velocities = pack_velocities(pack);
    for (const PileRow *row = pack->rows.items; row < pack->rows.items + pack->rows.count; row++) {
        pile_row_prefetch(row, offsetof(PileRow, slide));
        const Lanes parting = pile_row_parting(row, row_gather_xy(velocities, row->ball),
                                               row_gather_xy(velocities, row->other));
        const IntLanes hits = (parting < (float)-PILE_SPEED) & (parting < row->target);
        for (int lanes = lanes_bits(hits); lanes; lanes &= lanes - 1) {
            if (lane_bounces(pack, balls, row, first_bit(lanes), -parting[first_bit(lanes)]))
                return true;
        }
    }
    return false;
}

static inline bool is_a_push(Lanes change)
{
    return squared_length(change[0], change[1]) > (float)square(PACK_TOUCH_SPEED);
}

static inline Lanes sinking_and_spin(Lanes motion, Lanes down)
{
    return (Lanes){motion[0] * down[0] + motion[1] * down[1], motion[2], 0, 0};
}

/* A few sweeps leave a deep pile springy, and it would ring for seconds where a real one is still.
 * Cundall's local damping takes a share of each change in speed, so it leaves steady motion alone.
 * It acts from outside, so it must spare the momentum across gravity, which the ground may not be
 * able to take. `down` is a unit vector. */
static inline Lanes damp(Lanes velocity, Lanes change, Lanes down)
{
    const Lanes taken =
        lanes_limit(sinking_and_spin(velocity, down),
                    (float)PACK_DAMPING * lanes_magnitude(sinking_and_spin(change, down)));
    return velocity - (Lanes){taken[0] * down[0], taken[0] * down[1], taken[1], 0};
}

/* Takes the first half from the members' velocities, and leaves in those a first guess for the
 * second: that it changes them as the first did. `fall` is what gravity gives in a half. */
static bool first_half(Pack *pack, Lanes fall, Lanes *first)
{
    const Member *members = pack->members;
    const int count = pack->state.count;
    Lanes *velocities = pack_velocities(pack);
    for (int i = 0; i < count; i++)
        first[i] = is_dozing(&members[i]) ? velocities[i] : velocities[i] + fall;
    pile_solver_warm_start(pack->rows.items, pack->rows.count, first);
    pile_solver_sweep(pack->rows.items, pack->rows.count, first, pack->state.effort);
    bool holds = true;
    for (int i = 0; i < count; i++) {
        const Lanes change = first[i] - velocities[i];
        holds &= !(members[i].is_stray && is_a_push(change - fall));
        velocities[i] = first[i] + change;
    }
    return holds;
}

/* `moves` holds the first half's velocities until it is given the moves. */
static bool second_half(Pack *pack, Lanes fall, Lanes *moves)
{
    const int count = pack->state.count;
    const float half = (float)pack->state.length / 2;
    const float ringing = pack->state.is_deep ? (float)square(PACK_RINGING * pack->state.fall) : 0;
    const Lanes down = fall * lanes_inverse(lanes_of((float)pack->state.fall));
    Lanes *second = pack_velocities(pack);
    pile_solver_sweep(pack->rows.items, pack->rows.count, second, pack->state.effort);
    bool holds = true;
    for (int i = 0; i < count; i++) {
        Member *member = &pack->members[i];
        if (is_dozing(member))
            continue;
        const Lanes travel = (moves[i] + second[i]) * half;
        const Lanes change = second[i] - moves[i];
        member->is_touched = is_a_push(change - fall);
        if (member->is_touched && squared_length(second[i][0], second[i][1]) < ringing)
            second[i] = damp(second[i], change, down);
        moves[i] = SHUFFLE(travel, travel, 0, 1, 0, 1);
        holds &= stays_within(member, 1, travel) && !(member->is_stray && member->is_touched);
    }
    return holds;
}

bool pack_solve(Pack *pack, const Ball *balls, Vec2 gravity, Lanes *moves)
{
    const Lanes fall =
        (Lanes){(float)gravity.x, (float)gravity.y, 0, 0} * ((float)pack->state.length / 2);
    return !would_bounce(pack, balls) && first_half(pack, fall, moves) &&
           second_half(pack, fall, moves);
}
