#include "physics/solver/iterative_solver.h"

#include "physics/body/tolerances.h"

enum { AT_ONCE = 16 }; /* blocks */

/* Of a sweep, in each lane. */
typedef struct {
    Lanes norm; /* J; the square of its change, with each impulse over its mass */
    Lanes gap;  /* J; beyond that of rows which miss by SETTLED_SPEED */
    Lanes miss; /* m/s; the greatest */
} Residual;

/* The block first goes on by the momentum, as the bodies already have. */
ALWAYS_INLINE LaneAxes relax(RowBlock *block, const BlockExtras *extras, bool rolls,
                             LaneAxes speeds, Lanes momentum, Residual *residual)
{
    const LaneAxes last = block->total;
    const LaneAxes old = lane_axes_step(last, lane_axes_less(last, block->before), momentum);
    block->before.normal = last.normal;
    block->before.slide = last.slide;
    if (rolls)
        block->before.roll = last.roll;
    const LaneAxes change = block_relax(block, extras, rolls, speeds, old);
    const Lanes push = lanes_magnitude(change.normal);
    const Lanes miss = push * (extras ? lanes_inverse(block->mass.normal)
                                      : block->inverse_mass[0] + block->inverse_mass[1]);
    residual->norm += push * miss;
    residual->gap += lanes_magnitude(block->total.normal) * (miss - (float)SETTLED_SPEED);
    residual->miss = lanes_greater(residual->miss, miss);
    return change;
}

/* A block's work is one long chain of results that wait for each other. So each stage is done for
 * several blocks of a run, which leaves the processor something to do meanwhile. */
ALWAYS_INLINE void sweep_some(RowBlock *blocks, const BlockExtras *extras, int count,
                              Lanes *velocities, bool rolls, Lanes momentum, Residual *residual)
{
    LaneAxes speeds[AT_ONCE];
    LaneAxes changes[AT_ONCE];
    for (int i = 0; i < count; i++)
        speeds[i] = block_speeds_at(&blocks[i], extras ? &extras[i] : NULL,
                                    lanes_gather(velocities, blocks[i].a),
                                    lanes_gather(velocities, blocks[i].b));
    for (int i = 0; i < count; i++)
        changes[i] =
            relax(&blocks[i], extras ? &extras[i] : NULL, rolls, speeds[i], momentum, residual);
    for (int i = 0; i < count; i++)
        block_give(&blocks[i], extras ? &extras[i] : NULL, velocities, changes[i]);
}

ALWAYS_INLINE Residual sweep(const RowBlocks *shared, bool rolls, Lanes momentum)
{
    const RowBlocks blocks = *shared; /* which the compiler can keep in registers */
    Residual residual = {{0}, {0}, {0}};
    for (int i = 0, count = 0; i < blocks.count; i += count) {
        RowBlock *first = &blocks.items[i];
        const BlockExtras *extras = block_extras(&blocks, first);
        count = int_min(first->run, AT_ONCE);
        if (extras)
            sweep_some(first, extras, count, blocks.velocities, rolls, momentum, &residual);
        else
            sweep_some(first, NULL, count, blocks.velocities, rolls, momentum, &residual);
    }
    return residual;
}

static void go_onward(const Iteration *iteration)
{
    Lanes *velocities = iteration->blocks->velocities;
    const Lanes momentum = lanes_of(iteration->momentum);
    for (int i = 0; i < iteration->member_count; i++) {
        const Lanes velocity = velocities[iteration->members[i]];
        velocities[iteration->members[i]] = velocity + (velocity - iteration->before[i]) * momentum;
        iteration->before[i] = velocity;
    }
}

bool iteration_advance(Iteration *iteration)
{
    for (int i = 0; iteration->sweeps == 0 && i < iteration->member_count; i++)
        iteration->before[i] = iteration->blocks->velocities[iteration->members[i]];
    const Lanes momentum = lanes_of(iteration->momentum);
    const Residual residual = iteration->blocks->rolls ? sweep(iteration->blocks, true, momentum)
                                                       : sweep(iteration->blocks, false, momentum);
    chains_solve(iteration->chains, iteration->blocks->velocities);
    iteration->gap = lanes_sum(residual.gap);
    const double miss = lanes_greatest(residual.miss);
    const bool is_fair =
        iteration->gap <= iteration->fair_tolerance && miss <= iteration->fair_miss;
    if ((iteration->gap <= iteration->tolerance && miss <= iteration->most_miss) ||
        ++iteration->sweeps >= (is_fair ? USUAL_SWEEPS : MOST_SWEEPS))
        return true;
    const float norm = (float)lanes_sum(residual.norm);
    const bool goes_on = norm < RESTART_GROWTH * iteration->least_norm;
    iteration->run = goes_on ? iteration->run + 1 : iteration->run / 2;
    iteration->momentum = (float)iteration->run / (float)(iteration->run + 2);
    iteration->least_norm = goes_on ? fminf(iteration->least_norm, norm) : norm;
    go_onward(iteration);
    return false;
}
