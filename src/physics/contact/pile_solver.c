#include "physics/contact/pile_solver.h"

#include "physics/body/tolerances.h"

/* Over-relaxation by w leaves about (w - 1)^sweeps of the error, at some phase. The next half step
 * starts from these impulses, which makes that grow if it is over a third. */
float pile_solver_relaxation(PileEffort effort)
{
    const int sweeps = effort.rounds * effort.sweeps + effort.tail;
    return (float)lesser(1 + pow(ERROR_LEFT_BY_SWEEPS, 1.0 / sweeps), OVER_RELAXATION);
}

typedef struct {
    Lanes normal, slide, roll;
} RowAxes;

ALWAYS_INLINE void push_row(const PileRow *row, Lanes *velocities, RowEnd a, RowEnd b,
                            RowAxes impulse)
{
    const RowVector normal = pile_row_normal(row);
    const Lanes x = normal.x * impulse.normal - normal.y * impulse.slide;
    const Lanes y = normal.y * impulse.normal + normal.x * impulse.slide;
    a.x += x * row->inverse_mass[0];
    a.y += y * row->inverse_mass[0];
    a.z += (impulse.roll - impulse.slide * row->radius[0]) * row->inverse_moment[0];
    b.x -= x * row->inverse_mass[1];
    b.y -= y * row->inverse_mass[1];
    b.z -= (impulse.roll + impulse.slide * pile_row_rim(row)) * row->inverse_moment[1];
    row_scatter(velocities, row->ball, a);
    row_scatter(velocities, row->other, b);
}

/* As contact_grip: the impulses against sliding and rolling, which affect each other. */
ALWAYS_INLINE RowAxes grip_row(const PileRow *row, Lanes load, Lanes slip, Lanes roll)
{
    const Lanes a = row->inverse_moment[0];
    const Lanes b = row->inverse_moment[1];
    const Lanes rim = pile_row_rim(row);
    const Lanes reach = row->radius[0] + rim;
    const Lanes coupling = a * row->radius[0] - b * rim;
    const Lanes linear = row->inverse_mass[0] + row->inverse_mass[1];
    const Lanes gripped_mass =
        lanes_inverse((linear * (a + b) + a * b * reach * reach) * row->slide_mass);
    const Lanes gripped_roll = roll + coupling * slip * row->slide_mass;
    const Lanes resistance = row->rolling * load;
    const Lanes twist = lanes_limit(row->roll - gripped_roll * gripped_mass, resistance);
    const Lanes slide =
        lanes_limit(row->slide - (slip - coupling * (twist - row->roll)) * row->slide_mass,
                    row->friction * load);
    const Lanes rest = (roll - coupling * (slide - row->slide)) * lanes_inverse(a + b);
    return (RowAxes){load, slide, lanes_limit(row->roll - rest, resistance)};
}

/* The same, where nothing resists rolling. */
ALWAYS_INLINE RowAxes rub_row(const PileRow *row, Lanes load, Lanes slip)
{
    return (RowAxes){load, lanes_limit(row->slide - slip * row->slide_mass, row->friction * load),
                     lanes_of(0)};
}

/* As contact_relax. */
ALWAYS_INLINE void relax(PileRow *row, Lanes *velocities)
{
    pile_row_prefetch(row, sizeof *row);
    const RowEnd a = row_gather(velocities, row->ball);
    const RowEnd b = row_gather(velocities, row->other);
    const RowVector normal = pile_row_normal(row);
    const RowAxes old = {row->load, row->slide, row->roll};
    const Lanes x = a.x - b.x;
    const Lanes y = a.y - b.y;
    const Lanes parting = x * normal.x + y * normal.y;
    const Lanes slip =
        y * normal.x - x * normal.y - (a.z * row->radius[0] + b.z * pile_row_rim(row));
    const Lanes load = lanes_greater(old.normal + row->target - parting, lanes_of(0));
    const RowAxes now = lanes_bits(row->rolling > 0) ? grip_row(row, load, slip, a.z - b.z)
                                                     : rub_row(row, load, slip);
    row->load = now.normal;
    row->slide = now.slide;
    row->roll = now.roll;
    push_row(row, velocities, a, b,
             (RowAxes){now.normal - old.normal, now.slide - old.slide, now.roll - old.roll});
}

/* Two lanes of a vector, each twice over. SSE2 shuffles integers with no need of a copy. */
#define TWICE(lanes, i, j) ((Lanes)SHUFFLE((IntLanes)(lanes), (IntLanes)(lanes), i, i, j, j))

/* The normal impulses alone. Here x and y stay side by side, as they are in `velocities`: "low" is
 * of the first two lanes, and "high" of the last two. */
ALWAYS_INLINE void relax_loads(PileRow *row, Lanes *velocities)
{
    pile_row_prefetch(row, offsetof(PileRow, slide));
    Lanes *const a[] = {&velocities[row->ball[0]], &velocities[row->ball[1]],
                        &velocities[row->ball[2]], &velocities[row->ball[3]]};
    Lanes *const b[] = {&velocities[row->other[0]], &velocities[row->other[1]],
                        &velocities[row->other[2]], &velocities[row->other[3]]};
    const Lanes normal_low = row->normals[0];
    const Lanes normal_high = row->normals[1];
    const Lanes a_low = load_pairs(a[0], a[1]);
    const Lanes a_high = load_pairs(a[2], a[3]);
    const Lanes b_low = load_pairs(b[0], b[1]);
    const Lanes b_high = load_pairs(b[2], b[3]);
    const Lanes low = (a_low - b_low) * normal_low;
    const Lanes high = (a_high - b_high) * normal_high;
    const Lanes shortfall =
        row->target - SHUFFLE(low, high, 0, 2, 4, 6) - SHUFFLE(low, high, 1, 3, 5, 7);
    const Lanes change = lanes_greater(shortfall, -row->load);
    const Lanes own = change * row->inverse_mass[0];
    const Lanes its = change * row->inverse_mass[1];
    row->load += change;
    store_pairs(a[0], a[1], a_low + TWICE(own, 0, 1) * normal_low);
    store_pairs(a[2], a[3], a_high + TWICE(own, 2, 3) * normal_high);
    store_pairs(b[0], b[1], b_low - TWICE(its, 0, 1) * normal_low);
    store_pairs(b[2], b[3], b_high - TWICE(its, 2, 3) * normal_high);
}

ALWAYS_INLINE void apply(const PileProblem *problem, Body *bodies, float sign)
{
    for (const PileRow *row = problem->rows; row < problem->rows + problem->row_count; row++) {
        const RowVector normal = pile_row_normal(row);
        const Lanes unit = sign * row->unit;
        const Lanes x = unit * (normal.x * row->load - normal.y * row->slide);
        const Lanes y = unit * (normal.y * row->load + normal.x * row->slide);
        const Lanes turn_a = unit * (row->roll - row->slide * row->radius[0]);
        const Lanes turn_b = unit * (row->roll + row->slide * pile_row_rim(row));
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

void pile_solver_warm_start(const PileRow *rows, int count, Lanes *velocities)
{
    for (const PileRow *row = rows; row < rows + count; row++) {
        pile_row_prefetch(row, sizeof *row);
        push_row(row, velocities, row_gather(velocities, row->ball),
                 row_gather(velocities, row->other), (RowAxes){row->load, row->slide, row->roll});
    }
}

static void sweep_loads(PileRow *rows, int count, Lanes *velocities, int sweeps)
{
    for (int sweep = 0; sweep < sweeps; sweep++) {
        for (PileRow *row = rows; row < rows + count; row++)
            relax_loads(row, velocities);
    }
}

void pile_solver_sweep(PileRow *rows, int count, Lanes *velocities, PileEffort effort)
{
    for (int round = 0; round < effort.rounds; round++) {
        sweep_loads(rows, count, velocities, effort.sweeps - 1);
        for (PileRow *row = rows; row < rows + count; row++)
            relax(row, velocities);
    }
    sweep_loads(rows, count, velocities, effort.tail);
}

/* Leaves in the scratch the velocities that the improved impulses would give. */
static void search(const PileProblem *problem, const Body *bodies, PileEffort effort)
{
    for (int i = 0; i < problem->member_count; i++)
        problem->scratch[problem->members[i]] = coarse_velocity(&bodies[problem->members[i]]);
    pile_solver_warm_start(problem->rows, problem->row_count, problem->scratch);
    pile_solver_sweep(problem->rows, problem->row_count, problem->scratch, effort);
}

/* Whether those velocities have more energy than the bodies, by more than a pile's jelly gives. */
static bool would_burst(const PileProblem *problem, const Body *bodies)
{
    double excess = 0; /* twice the energy, in J */
    for (int i = 0; i < problem->member_count; i++) {
        const Body *body = &bodies[problem->members[i]];
        const Lanes after = problem->scratch[problem->members[i]];
        const double gain = vec_square((Vec2){after[0], after[1]}) - vec_square(body->velocity);
        if (body->inverse_mass > 0)
            excess += (gain - square(PILE_SPEED)) / body->inverse_mass;
    }
    return excess > 0;
}

/* True impulses never add energy. A first guess that stopped a heavy ball can, when it lands on a
 * light one whose other contacts have changed, and the sweeps are too few to take it back. From no
 * guess at all, every sweep takes energy away. */
void pile_solver_solve(const PileProblem *problem, Body *bodies, PileEffort effort)
{
    search(problem, bodies, effort);
    if (would_burst(problem, bodies)) {
        for (PileRow *row = problem->rows; row < problem->rows + problem->row_count; row++)
            row->load = row->slide = row->roll = lanes_of(0);
        search(problem, bodies, effort);
    }
    apply(problem, bodies, 1);
}

void pile_solver_undo(const PileProblem *problem, Body *bodies)
{
    apply(problem, bodies, -1);
}
