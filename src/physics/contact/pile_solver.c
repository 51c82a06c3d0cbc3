#include "physics/contact/pile_solver.h"

#include <limits.h>

#include "physics/body/tolerances.h"

/* Over-relaxation by w leaves about (w - 1)^sweeps of the error, at some phase. The next half step
 * starts from these impulses, which makes that grow if it is over a third. */
float pile_solver_relaxation(PileEffort effort)
{
    const int sweeps = effort.rounds * effort.sweeps;
    return (float)lesser(1 + pow(ERROR_LEFT_BY_SWEEPS, 1.0 / sweeps), OVER_RELAXATION);
}

/* Nearest to the value, between minus the limit and the limit. */
static inline Lanes lanes_limit(Lanes value, Lanes limit)
{
    const IntLanes sign = (IntLanes)value & INT_MIN;
    return (Lanes)((IntLanes)lanes_lesser((Lanes)((IntLanes)value ^ sign), limit) | sign);
}

typedef struct {
    Lanes normal, slide, roll;
} RowAxes;

/* Here, each ball's velocity is in x and y, and its spin in z. */
ALWAYS_INLINE void push_row(const PileRow *row, Lanes *velocities, RowEnd a, RowEnd b,
                            RowAxes impulse)
{
    const Lanes x = row->normal_x * impulse.normal - row->normal_y * impulse.slide;
    const Lanes y = row->normal_y * impulse.normal + row->normal_x * impulse.slide;
    a.x += x * row->inverse_mass[0];
    a.y += y * row->inverse_mass[0];
    a.z += (impulse.roll - impulse.slide * row->radius[0]) * row->inverse_moment[0];
    b.x -= x * row->inverse_mass[1];
    b.y -= y * row->inverse_mass[1];
    b.z -= (impulse.roll + impulse.slide * row->rim) * row->inverse_moment[1];
    row_scatter(velocities, row->ball, a);
    row_scatter(velocities, row->other, b);
}

/* As contact_relax and contact_grip. */
ALWAYS_INLINE void relax(PileRow *row, Lanes *velocities)
{
    const RowEnd a = row_gather(velocities, row->ball);
    const RowEnd b = row_gather(velocities, row->other);
    const RowAxes old = {row->normal, row->slide, row->roll};
    const Lanes x = a.x - b.x;
    const Lanes y = a.y - b.y;
    const Lanes parting = x * row->normal_x + y * row->normal_y;
    const Lanes slip =
        y * row->normal_x - x * row->normal_y - a.z * row->radius[0] - b.z * row->rim;
    const Lanes roll = a.z - b.z;
    const Lanes coupling =
        row->inverse_moment[0] * row->radius[0] - row->inverse_moment[1] * row->rim;

    const Lanes wanted = old.normal + (row->target - parting) * row->normal_mass;
    const Lanes load = lanes_positive_part(wanted);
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

/* The normal impulses alone. */
ALWAYS_INLINE void relax_loads(PileRow *row, Lanes *velocities)
{
    const RowEnd a = row_gather_xy(velocities, row->ball);
    const RowEnd b = row_gather_xy(velocities, row->other);
    const Lanes parting = (a.x - b.x) * row->normal_x + (a.y - b.y) * row->normal_y;
    const Lanes load =
        lanes_positive_part(row->normal + (row->target - parting) * row->normal_mass);
    const Lanes x = row->normal_x * (load - row->normal);
    const Lanes y = row->normal_y * (load - row->normal);
    const Lanes own = row->inverse_mass[0];
    const Lanes its = row->inverse_mass[1];
    row->normal = load;
    row_scatter_xy(velocities, row->ball, a.x + x * own, a.y + y * own);
    row_scatter_xy(velocities, row->other, b.x - x * its, b.y - y * its);
}

ALWAYS_INLINE void apply(const PileProblem *problem, Body *bodies, float sign)
{
    for (const PileRow *row = problem->rows; row < problem->rows + problem->row_count; row++) {
        const Lanes x = sign * (row->normal_x * row->normal - row->normal_y * row->slide);
        const Lanes y = sign * (row->normal_y * row->normal + row->normal_x * row->slide);
        const Lanes turn_a = sign * (row->roll - row->slide * row->radius[0]);
        const Lanes turn_b = sign * (row->roll + row->slide * row->rim);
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

void pile_solver_solve(const PileProblem *problem, Body *bodies, PileEffort effort)
{
    Lanes *velocities = problem->scratch;
    PileRow *rows = problem->rows;
    PileRow *end = rows + problem->row_count;
    for (int i = 0; i < problem->member_count; i++)
        velocities[problem->members[i]] = coarse_velocity(&bodies[problem->members[i]]);
    for (const PileRow *row = rows; row < end; row++)
        push_row(row, velocities, row_gather(velocities, row->ball),
                 row_gather(velocities, row->other), (RowAxes){row->normal, row->slide, row->roll});
    for (int round = 0; round < effort.rounds; round++) {
        for (int sweep = 1; sweep < effort.sweeps; sweep++) {
            for (PileRow *row = rows; row < end; row++)
                relax_loads(row, velocities);
        }
        for (PileRow *row = rows; row < end; row++)
            relax(row, velocities);
    }
    apply(problem, bodies, 1);
}

void pile_solver_undo(const PileProblem *problem, Body *bodies)
{
    apply(problem, bodies, -1);
}
