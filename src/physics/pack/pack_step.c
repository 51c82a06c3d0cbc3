#include "physics/pack/pack_step.h"

#include <limits.h>

#include "physics/island/pile_effort.h"
#include "physics/island/position_correction.h"
#include "physics/island/sleep.h"

/* How fast each pair parts, or how far, for the given velocities or moves. */
ALWAYS_INLINE Lanes parting_of(const PileRow *row, RowEnd a, RowEnd b)
{
    const RowVector normal = pile_row_normal(row);
    return (a.x - b.x) * normal.x + (a.y - b.y) * normal.y;
}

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
        const Lanes parting = parting_of(row, row_gather_xy(velocities, row->ball),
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

/* The first guess for the second half is that it changes the velocities as the first did. Each of
 * `moves` is left with how far its member travels, in x and y and again in z and w. False if that
 * is out of the reach of any, or if a stray is touched. */
static bool solve(Pack *pack, Vec2 gravity, Lanes *moves)
{
    const PackState *state = &pack->state;
    const float half = (float)state->length / 2;
    const Lanes fall = (Lanes){(float)gravity.x, (float)gravity.y, 0, 0} * half;
    Lanes *first = moves;
    Lanes *second = pack_velocities(pack);
    for (int i = 0; i < state->count; i++)
        first[i] = second[i] + fall;
    pile_solver_warm_start(pack->rows.items, pack->rows.count, first);
    pile_solver_sweep(pack->rows.items, pack->rows.count, first, state->effort);
    bool holds = true;
    for (int i = 0; i < state->count; i++) {
        const Lanes change = first[i] - second[i];
        holds &= !(pack->members[i].is_stray && is_a_push(change - fall));
        second[i] = first[i] + change;
    }
    pile_solver_sweep(pack->rows.items, pack->rows.count, second, state->effort);
    for (int i = 0; i < state->count; i++) {
        Member *member = &pack->members[i];
        const Lanes travel = (first[i] + second[i]) * half;
        member->is_touched = is_a_push(second[i] - first[i] - fall);
        moves[i] = SHUFFLE(travel, travel, 0, 1, 0, 1);
        holds &= stays_within(member, 1, travel) && !(member->is_stray && member->is_touched);
    }
    return holds;
}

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
        const Lanes excess = -(row->gap + parting_of(row, a, b)) - (float)PILE_SLOP * own;
        const Lanes overshoot =
            lanes_lesser((float)PACK_OVERSHOOT * excess, (float)PILE_SLOP * own);
        const Lanes push =
            lanes_choose(excess > (float)PILE_SLOP_NOISE * own,
                         (excess + overshoot) * lanes_inverse(own + its), lanes_of(0));
        const Lanes x = pile_row_normal(row).x * push;
        const Lanes y = pile_row_normal(row).y * push;
        const Lanes share = lanes_choose(its > 0, its, own);
        const Lanes back = lanes_choose(its > 0, own, its);
        row_scatter_xy(moves, row->ball, a.x + x * share, a.y + y * share);
        row_scatter_xy(moves, row->other, b.x - x * back, b.y - y * back);
    }
}

/* What the members have done in a step. */
typedef struct {
    double gain, fall;    /* J; their gain of kinetic energy, and the work of gravity */
    double stir, fastest; /* m²/s²; the sum and the greatest of their squared speeds */
    double easing;        /* squared radii; the furthest that correction has moved one */
    int calm_steps;       /* the fewest of any */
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
    summary->gain +=
        ball_kinetic(ball, velocity, spin) - ball_kinetic(ball, ball->centre.velocity, ball->spin);
    summary->fall += ball->mass * vec_dot(gravity, travel);
    const double speed = squared_speed(ball, velocity, spin);
    summary->stir += speed;
    summary->fastest = greater(summary->fastest, vec_square(mean));
    summary->easing =
        greater(summary->easing,
                vec_square(vec_sub((Vec2){move[0], move[1]}, travel)) / square(ball->radius));
    ball->centre.velocity = velocity;
    ball->spin = spin;
    ball->angle += spin * h;
    ball->in_pile = member->is_touched;
    ball->calm_steps = sleep_count_step(ball, speed, pack->state.calm_speed);
    summary->calm_steps = int_min(summary->calm_steps, ball->calm_steps);
}

static Summary write_balls(const Pack *pack, const StepContext *context, Lanes *moves, Ball *balls)
{
    enum { AHEAD = 8 }; /* members */
    const int count = pack->state.count;
    Summary summary = {.calm_steps = INT_MAX};
    for (int place = 0; place < count; place++) {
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

PackOutcome pack_step(Pack *pack, StepContext *context, Ball *balls, Lanes *scratch)
{
    PackState *state = &pack->state;
    if (would_bounce(pack, balls) || !solve(pack, context->forces.gravity, scratch))
        return PACK_REFUSES;
    for (int left = pile_correction_sweeps(state->effort, state->is_squashed); left > 0; left--)
        ease(pack, scratch);
    const Summary summary = write_balls(pack, context, scratch, balls);
    const Squash squash = follow(pack, context, scratch);
    context->ledger.lost += positive_part(summary.fall - summary.gain);
    context->ledger.evaluations += state->count;
    state->fastest = sqrt(summary.fastest);
    state->is_squashed = squash.worst > SQUASHED_OVERLAP;
    const bool is_easing = summary.easing > square(sleep_calm_correction(state->is_squashed));
    state->calm_speed = sleep_calm_of_pile(is_easing, summary.stir, state->count).speed;
    const bool sleeps = summary.calm_steps >= sleep_steps_needed(context) && summary.gain <= 0;
    if (sleeps)
        put_piles_to_sleep(pack, balls);
    if (++state->age >= PACK_LIFE || squash.mean > SQUASHED_OVERLAP || sleeps)
        return PACK_HAS_ENDED;
    return PACK_GOES_ON;
}
