#include "physics/pack/pack_step.h"

#include <limits.h>

#include "physics/island/pile_effort.h"
#include "physics/island/position_correction.h"
#include "physics/pack/doze.h"
#include "physics/pack/pack_solver.h"

/* Adds to the moves in x and y, so that they part the pairs that overlap. The larger ball moves the
 * less. Each push overshoots, though never so far as to open a gap. */
static void ease(const Pack *pack, Lanes *moves)
{
    const PileRow *end = pack->rows.items + pack->rows.count;
    for (const PileRow *row = pack->rows.items; row < end; row++) {
        pile_row_prefetch(row, sizeof *row);
        const RowEnd a = row_gather_xy(moves, row->ball);
        const RowEnd b = row_gather_xy(moves, row->other);
        const Lanes own = row->radius[0];
        const Lanes its = row->radius[1];
        const Lanes excess = -(row->gap + pile_row_parting(row, a, b)) - (float)PILE_SLOP * own;
        const Lanes overshoot =
            lanes_lesser((float)PACK_OVERSHOOT * excess, (float)PILE_SLOP * own);
        const Lanes share =
            lanes_choose(row->inverse_mass[0] > 0, lanes_greater(own, its), lanes_of(0));
        const Lanes back = lanes_choose(row->inverse_mass[1] > 0, own, lanes_of(0));
        const Lanes push =
            lanes_choose(excess > (float)PILE_SLOP_NOISE * own,
                         (excess + overshoot) * lanes_inverse(share + back), lanes_of(0));
        const Lanes x = pile_row_normal(row).x * push;
        const Lanes y = pile_row_normal(row).y * push;
        row_scatter_xy(moves, row->ball, a.x + x * share, a.y + y * share);
        row_scatter_xy(moves, row->other, b.x - x * back, b.y - y * back);
    }
}

/* What the members that are awake have done in a step. */
typedef struct {
    double gain, fall;    /* J; their gain of kinetic energy, and the work of gravity */
    double still_gain;    /* J; the part of that gain that went to those that are not restless */
    double stir, fastest; /* m²/s²; the sum and the greatest of their squared speeds */
    int calm_steps;       /* the fewest of any */
    int restless;
    bool nears_dozers;
} Summary;

/* Returns the move as it was made. */
static inline Lanes move_ball(const StepContext *context, const Member *member, Vec2 travel,
                              Lanes move, Ball *ball)
{
    Vec2 *position = &ball->centre.position;
    Vec2 made = {move[0], move[1]};
    if (member->by_fixture ||
        vec_square(vec_sub(made, travel)) > square(MOST_CORRECTION * ball->radius)) {
        const Vec2 end = correct_position(context, ball->radius, vec_add(*position, travel),
                                          vec_add(*position, made));
        made = vec_sub(end, *position);
    }
    *position = vec_add(*position, made);
    return (Lanes){(float)made.x, (float)made.y, 0, 0};
}

/* A ball is not calm while it is being eased, as a pile is not. `speed` is squared. Returns whether
 * it is restless. */
static inline bool judge_calm(const PackState *state, const Member *member, Ball *ball,
                              double speed, Vec2 eased, Summary *summary)
{
    const double most_eased = sleep_calm_correction(state->is_squashed) * ball->radius;
    const double calm_speed = vec_square(eased) > square(most_eased) ? 0 : state->calm_speed;
    ball->calm_steps = sleep_count_step(ball, speed, calm_speed);
    const bool restless = is_restless(state, ball, speed);
    summary->stir += speed;
    summary->calm_steps = int_min(summary->calm_steps, ball->calm_steps);
    summary->restless += restless;
    summary->nears_dozers |= state->dozers > 0 && nears_dozers(member, ball, restless);
    return restless;
}

/* A ball in the air ends a half step faster than its mean. One that is held does not. */
static inline void write_ball(const Pack *pack, const StepContext *context, Lanes *moves, int place,
                              Ball *ball, Summary *summary)
{
    const double h = context->length;
    const Vec2 gravity = context->forces.gravity;
    Member *member = &pack->members[place];
    const Lanes motion = pack_velocities(pack)[place];
    const Vec2 mean = {motion[0], motion[1]};
    const Vec2 travel = {moves[place][2], moves[place][3]};
    const Vec2 velocity = member->is_touched ? mean : vec_step(mean, gravity, h / 4);
    const double spin = motion[2];
    const Lanes move = moves[place] = move_ball(context, member, travel, moves[place], ball);
    member->x += move[0];
    member->y += move[1];
    const double gain =
        ball_kinetic(ball, velocity, spin) - ball_kinetic(ball, ball->centre.velocity, ball->spin);
    summary->fall += ball->mass * vec_dot(gravity, travel);
    summary->fastest = greater(summary->fastest, vec_square(mean));
    ball->centre.velocity = velocity;
    ball->spin = spin;
    ball->angle += spin * h;
    ball->in_pile = member->is_touched;
    const bool restless =
        judge_calm(&pack->state, member, ball, squared_speed(ball, velocity, spin),
                   vec_sub((Vec2){move[0], move[1]}, travel), summary);
    summary->gain += gain;
    summary->still_gain += restless ? 0 : gain;
}

static Summary write_balls(const Pack *pack, const StepContext *context, Lanes *moves, Ball *balls)
{
    enum { AHEAD = 8 }; /* members */
    const int count = pack->state.count;
    Summary summary = {.calm_steps = INT_MAX};
    for (int place = 0; place < count; place++) {
        if (is_dozing(&pack->members[place]))
            continue;
        prefetch(&balls[pack->members[int_min(place + AHEAD, count - 1)].ball], sizeof(Ball));
        write_ball(pack, context, moves, place, &balls[pack->members[place].ball], &summary);
    }
    return summary;
}

static void follow_fixture(const Pack *pack, const StepContext *context, PileRow *row, int lane)
{
    const Ball *ball = &context->balls[pack->members[row->ball[lane]].ball];
    const Fixture *fixture = &context->stage->fixtures[pile_row_touch(row, lane).partner.index];
    const Separation apart = fixture_separation(fixture, ball->centre.position, ball->radius);
    pile_lane_place(row, lane, apart.normal, apart.gap);
}

/* Brings the rows to where the moves have taken the members. */
static Squash follow(Pack *pack, const StepContext *context, const Lanes *moves)
{
    const float per_second = (float)(1 / context->length);
    SquashLanes squash = {0};
    for (PileRow *row = pack->rows.items; row < pack->rows.items + pack->rows.count; row++) {
        pile_row_prefetch(row, sizeof *row);
        const RowEnd a = row_gather_xy(moves, row->ball);
        const RowEnd b = row_gather_xy(moves, row->other);
        const RowOffset apart = pile_row_moved(row, a.x - b.x, a.y - b.y);
        pile_row_turn(row, apart.x, apart.y, apart.distance);
        row->gap = apart.gap;
        for (int odd = pile_row_odd_lanes(row); odd; odd &= odd - 1)
            follow_fixture(pack, context, row, first_bit(odd));
        pile_row_aim(row, row->gap, per_second);
        squash_include(&squash, row);
    }
    return squash_of(&squash, pack->rows.count);
}

/* A ball that is near no other stays awake, as it would be an island of its own. */
static void put_piles_to_sleep(const Pack *pack, Ball *balls)
{
    for (const Member *member = pack->members; member < pack->members + pack->state.count;
         member++) {
        if (is_dozing(member))
            put_to_sleep(&balls[member->ball]);
    }
    for (const PileRow *row = pack->rows.items; row < pack->rows.items + pack->rows.count; row++) {
        for (int lanes = pile_row_pairs_within(row, PILE_MARGIN); lanes; lanes &= lanes - 1) {
            const int ends[] = {row->ball[first_bit(lanes)], row->other[first_bit(lanes)]};
            for (int end = 0; end < 2; end++) {
                Ball *ball = &balls[pack->members[ends[end]].ball];
                put_to_sleep(ball);
                ball->in_pile = true;
            }
        }
    }
}

/* Whether a new pack would choose other dozers. None doze while there is overlap to ease out. */
static bool has_wrong_dozers(const PackState *state, const Summary *summary)
{
    if (state->is_squashed)
        return state->dozers > 0;
    return summary->nears_dozers || state->age >= PACK_LIFE ||
           (state->is_settling && summary->restless < state->fewest_restless);
}

static int easing_sweeps(const PackState *state)
{
    return state->is_deep && state->is_squashed
               ? PACK_DEEP_EASING
               : pile_correction_sweeps(state->effort, state->is_squashed);
}

PackOutcome pack_step(Pack *pack, StepContext *context, Ball *balls, Lanes *scratch)
{
    PackState *state = &pack->state;
    if (!pack_solve(pack, balls, context->forces.gravity, scratch))
        return PACK_REFUSES;
    for (int left = easing_sweeps(state); left > 0; left--)
        ease(pack, scratch);
    const Summary summary = write_balls(pack, context, scratch, balls);
    const Squash squash = follow(pack, context, scratch);
    context->ledger.lost += positive_part(summary.fall - summary.gain);
    context->ledger.evaluations += state->count - state->dozers;
    state->age++;
    state->fastest = sqrt(summary.fastest);
    state->is_squashed = squash.worst > SQUASHED_OVERLAP;
    state->is_settling = state->dozers > 0 || summary.still_gain <= 0;
    state->calm_speed = greater(sleep_calm_speed(summary.stir, state->count), state->still_speed);
    const bool sleeps = summary.calm_steps >= sleep_steps_needed(context) && summary.gain <= 0;
    if (sleeps)
        put_piles_to_sleep(pack, balls);
    if (sleeps || squash.mean > SQUASHED_OVERLAP || (state->age >= PACK_LIFE && state->dozers == 0))
        return PACK_HAS_ENDED;
    return has_wrong_dozers(state, &summary) ? PACK_IS_STALE : PACK_GOES_ON;
}
