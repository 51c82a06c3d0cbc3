#include "physics/contact/pile_solver.h"

#include <float.h>
#include <limits.h>
#include <stdlib.h>

#include "physics/body/tolerances.h"

bool pile_solver_init(PileSolver *solver, int balls)
{
    Lanes *velocities = array_new(balls + 1, sizeof *velocities);
    *solver = (PileSolver){.velocities = velocities ? velocities - NO_BALL : NULL};
    return velocities != NULL;
}

void pile_solver_free(PileSolver *solver)
{
    if (solver->velocities)
        free(solver->velocities + NO_BALL);
    free(solver->rows);
    *solver = (PileSolver){0};
}

/* A part of the list of touches. */
typedef struct {
    const Touch *next, *end;
} Stripe;

static inline bool row_has_ball(const PileRow *row, int lanes, int ball)
{
    int found = 0;
    for (int lane = 0; lane < lanes; lane++)
        found |= (row->ball[lane] == ball) | (row->other[lane] == ball);
    return found & (ball != NO_BALL);
}

/* Takes the next touch from each stripe, unless its balls are in the row. Returns how many. */
static int fill_row(PileRow *row, Stripe *stripes)
{
    static const PileRow EMPTY = {.ball = {NO_BALL, NO_BALL, NO_BALL, NO_BALL},
                                  .other = {NO_BALL, NO_BALL, NO_BALL, NO_BALL}};
    *row = EMPTY;
    int taken = 0;
    for (int lane = 0; lane < LANES; lane++) {
        const Touch *touch = stripes[lane].next;
        if (touch == stripes[lane].end || row_has_ball(row, lane, touch->ball) ||
            row_has_ball(row, lane, touch->other))
            continue;
        row->ball[lane] = touch->ball;
        row->other[lane] = touch->other;
        row->partner[lane] = touch->partner;
        stripes[lane].next++;
        taken++;
    }
    return taken;
}

/* The list runs through the pile in order of place, and a sweep that keeps to that order passes a
 * load on soonest. So each lane works through one stripe of it. Rows take turns from several sets
 * of stripes, so that one need not wait for the one before. */
bool pile_solver_add(PileSolver *solver, const Touch *touches, int count)
{
    Stripe stripes[PILE_STRIPE_SETS * LANES];
    const int sets = count < PILE_STRIPED_CONTACTS ? 1 : PILE_STRIPE_SETS;
    for (long i = 0; i < sets * LANES; i++)
        stripes[i] = (Stripe){touches + i * count / (sets * LANES),
                              touches + (i + 1) * count / (sets * LANES)};
    for (int left = count, set = 0; left > 0; set = (set + 1) % sets) {
        if (!ARRAY_RESERVE(solver->rows, solver->capacity, solver->count + 1))
            return false;
        PileRow *row = &solver->rows[solver->count];
        const int taken = fill_row(row, &stripes[set * LANES]);
        solver->count += taken > 0;
        left -= taken;
    }
    return true;
}

typedef int LaneMask __attribute__((vector_size(sizeof(Lanes))));

/* The given lanes of a and b, where b's count from 4. */
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (LaneMask){__VA_ARGS__})
#endif

static inline Lanes lanes_choose(LaneMask first, Lanes a, Lanes b)
{
    return (Lanes)((first & (LaneMask)a) | (~first & (LaneMask)b));
}

/* Nearest to the value, between minus the limit and the limit. */
static inline Lanes lanes_limit(Lanes value, Lanes limit)
{
    const LaneMask sign = (LaneMask)value & INT_MIN;
    const Lanes size = (Lanes)((LaneMask)value ^ sign);
    return (Lanes)((LaneMask)lanes_choose(size < limit, size, limit) | sign);
}

/* Zero for zero, which stands for an axis that nothing can move along. */
static inline Lanes lanes_inverse(Lanes value)
{
    return (Lanes)((value > 0) & (LaneMask)(1 / (value + FLT_MIN)));
}

/* Over-relaxation by w leaves about (w - 1)^sweeps of the error, at some phase. The next half step
 * starts from these impulses, which makes that grow if it is over a third. */
float pile_solver_relaxation(int sweeps)
{
    return (float)lesser(1 + pow(ERROR_LEFT_BY_SWEEPS, 1.0 / sweeps), OVER_RELAXATION);
}

void pile_row_weigh(PileRow *row, float relaxation)
{
    const Lanes a = row->inverse_moment[0];
    const Lanes b = row->inverse_moment[1];
    const Lanes reach = row->radius[0] + row->radius[1];
    const Lanes linear = row->inverse_mass[0] + row->inverse_mass[1];
    const Lanes rims = a * row->radius[0] * row->radius[0] + b * row->radius[1] * row->radius[1];
    const Lanes mass = lanes_inverse(linear);
    row->normal_mass = lanes_choose(row->radius[1] > 0, relaxation * mass, mass);
    row->slide_mass = lanes_inverse(linear + rims);
    row->roll_mass = lanes_inverse(a + b);
    row->grip_roll_mass =
        lanes_inverse((linear * (a + b) + a * b * reach * reach) * row->slide_mass);
}

/* The velocities at one end of a row's contacts. */
typedef struct {
    Lanes x, y, spin;
} RowEnd;

typedef struct {
    Lanes normal, slide, roll;
} RowAxes;

/* These two transpose: a ball's velocity is one vector, and so is a row's x. */
ALWAYS_INLINE RowEnd gather(const Lanes *velocities, const int *balls)
{
    const Lanes a = velocities[balls[0]];
    const Lanes b = velocities[balls[1]];
    const Lanes c = velocities[balls[2]];
    const Lanes d = velocities[balls[3]];
    const Lanes ab = SHUFFLE(a, b, 0, 4, 1, 5);
    const Lanes cd = SHUFFLE(c, d, 0, 4, 1, 5);
    const Lanes ab_spin = SHUFFLE(a, b, 2, 6, 3, 7);
    const Lanes cd_spin = SHUFFLE(c, d, 2, 6, 3, 7);
    return (RowEnd){SHUFFLE(ab, cd, 0, 1, 4, 5), SHUFFLE(ab, cd, 2, 3, 6, 7),
                    SHUFFLE(ab_spin, cd_spin, 0, 1, 4, 5)};
}

ALWAYS_INLINE void scatter(Lanes *velocities, const int *balls, RowEnd end)
{
    const Lanes low = SHUFFLE(end.x, end.y, 0, 4, 1, 5);
    const Lanes high = SHUFFLE(end.x, end.y, 2, 6, 3, 7);
    velocities[balls[0]] = SHUFFLE(low, end.spin, 0, 1, 4, 4);
    velocities[balls[1]] = SHUFFLE(low, end.spin, 2, 3, 5, 5);
    velocities[balls[2]] = SHUFFLE(high, end.spin, 0, 1, 6, 6);
    velocities[balls[3]] = SHUFFLE(high, end.spin, 2, 3, 7, 7);
}

ALWAYS_INLINE void push_row(const PileRow *row, Lanes *velocities, RowEnd a, RowEnd b,
                            RowAxes impulse)
{
    const Lanes x = row->normal_x * impulse.normal - row->normal_y * impulse.slide;
    const Lanes y = row->normal_y * impulse.normal + row->normal_x * impulse.slide;
    a.x += x * row->inverse_mass[0];
    a.y += y * row->inverse_mass[0];
    a.spin += (impulse.roll - impulse.slide * row->radius[0]) * row->inverse_moment[0];
    b.x -= x * row->inverse_mass[1];
    b.y -= y * row->inverse_mass[1];
    b.spin -= (impulse.roll + impulse.slide * row->radius[1]) * row->inverse_moment[1];
    scatter(velocities, row->ball, a);
    scatter(velocities, row->other, b);
}

/* As contact_relax and contact_grip. */
ALWAYS_INLINE void relax(PileRow *row, Lanes *velocities)
{
    const RowEnd a = gather(velocities, row->ball);
    const RowEnd b = gather(velocities, row->other);
    const RowAxes old = {row->normal, row->slide, row->roll};
    const Lanes x = a.x - b.x;
    const Lanes y = a.y - b.y;
    const Lanes parting = x * row->normal_x + y * row->normal_y;
    const Lanes slip =
        y * row->normal_x - x * row->normal_y - a.spin * row->radius[0] - b.spin * row->radius[1];
    const Lanes roll = a.spin - b.spin;
    const Lanes coupling =
        row->inverse_moment[0] * row->radius[0] - row->inverse_moment[1] * row->radius[1];

    const Lanes wanted = old.normal + (row->target - parting) * row->normal_mass;
    const Lanes load = (Lanes)((wanted > 0) & (LaneMask)wanted);
    const Lanes gripped_roll = roll + coupling * slip * row->slide_mass;
    const Lanes resistance = row->rolling * load;
    const Lanes twist = lanes_limit(old.roll - gripped_roll * row->grip_roll_mass, resistance);
    row->normal = load;
    row->slide = lanes_limit(old.slide - (slip - coupling * (twist - old.roll)) * row->slide_mass,
                             row->friction * load);
    row->roll = lanes_limit(
        old.roll - (roll - coupling * (row->slide - old.slide)) * row->roll_mass, resistance);
    push_row(row, velocities, a, b,
             (RowAxes){load - old.normal, row->slide - old.slide, row->roll - old.roll});
}

ALWAYS_INLINE void apply(const PileProblem *problem, Body *bodies, float sign)
{
    for (const PileRow *row = problem->rows; row < problem->rows + problem->row_count; row++) {
        const Lanes x = sign * (row->normal_x * row->normal - row->normal_y * row->slide);
        const Lanes y = sign * (row->normal_y * row->normal + row->normal_x * row->slide);
        const Lanes turn_a = sign * (row->roll - row->slide * row->radius[0]);
        const Lanes turn_b = sign * (row->roll + row->slide * row->radius[1]);
        for (int i = 0; i < LANES; i++) {
            const Vec2 impulse = {x[i], y[i]};
            Body *a = &bodies[row->ball[i]];
            Body *b = &bodies[row->other[i]];
            a->velocity = vec_step(a->velocity, impulse, a->inverse_mass);
            a->spin += turn_a[i] * a->inverse_moment;
            b->velocity = vec_step(b->velocity, impulse, -b->inverse_mass);
            b->spin -= turn_b[i] * b->inverse_moment;
        }
    }
}

static Lanes coarse_velocity(const Body *body)
{
    return (Lanes){(float)body->velocity.x, (float)body->velocity.y, (float)body->spin, 0};
}

void pile_solver_solve(const PileSolver *solver, const PileProblem *problem, Body *bodies,
                       int sweeps)
{
    Lanes *velocities = solver->velocities;
    PileRow *end = problem->rows + problem->row_count;
    for (int i = 0; i < problem->member_count; i++)
        velocities[problem->members[i]] = coarse_velocity(&bodies[problem->members[i]]);
    for (const PileRow *row = problem->rows; row < end; row++)
        push_row(row, velocities, gather(velocities, row->ball), gather(velocities, row->other),
                 (RowAxes){row->normal, row->slide, row->roll});
    for (int sweep = 0; sweep < sweeps; sweep++) {
        for (PileRow *row = problem->rows; row < end; row++)
            relax(row, velocities);
    }
    apply(problem, bodies, 1);
}

void pile_solver_undo(const PileProblem *problem, Body *bodies)
{
    apply(problem, bodies, -1);
}
