#include "physics/solver/iterative_solver.h"

#include "physics/body/tolerances.h"

/* Of a sweep, in each lane. */
typedef struct {
    Lanes norm; /* J; the square of its change, with each impulse over its mass */
    Lanes gap;  /* J */
    Lanes load; /* N s; the sum of the normal impulses */
    Lanes miss; /* m/s; the greatest */
} Residual;

/* The block first goes on by the momentum, as the bodies already have. */
ALWAYS_INLINE void relax(RowBlock *block, const BlockExtras *extras, Lanes *velocities,
                         Lanes momentum, Residual *residual)
{
    const LaneAxes last = block->total;
    const Lanes push = lanes_magnitude(
        block_relax(block, extras, velocities, lane_axes_step(last, block->change, momentum))
            .normal);
    block->change = (LaneAxes){block->total.normal - last.normal, block->total.slide - last.slide,
                               block->total.roll - last.roll};
    const Lanes miss = push * (extras ? lanes_inverse(block->mass.normal)
                                      : block->inverse_mass[0] + block->inverse_mass[1]);
    const Lanes load = lanes_magnitude(block->total.normal);
    residual->norm += push * miss;
    residual->gap += load * miss;
    residual->load += load;
    residual->miss = lanes_greater(residual->miss, miss);
}

static Residual sweep(const RowBlocks *blocks, float momentum)
{
    Lanes *velocities = blocks->velocities;
    Residual residual = {{0}, {0}, {0}, {0}};
    for (RowBlock *block = blocks->items, *end = block + blocks->count; block < end; block++) {
        if (block->extras == NO_EXTRAS)
            relax(block, NULL, velocities, lanes_of(momentum), &residual);
        else
            relax(block, &blocks->extras[block->extras], velocities, lanes_of(momentum), &residual);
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
    const Residual residual = sweep(iteration->blocks, iteration->momentum);
    const double gap = lanes_sum(residual.gap) - lanes_sum(residual.load) * SETTLED_SPEED;
    if ((gap <= iteration->tolerance && lanes_all(residual.miss <= (float)iteration->most_miss)) ||
        ++iteration->sweeps >= (gap <= iteration->fair_tolerance ? USUAL_SWEEPS : MOST_SWEEPS))
        return true;
    const float norm = (float)lanes_sum(residual.norm);
    iteration->run = norm < RESTART_GROWTH * iteration->last_norm ? iteration->run + 1 : 0;
    iteration->momentum = (float)iteration->run / (float)(iteration->run + 2);
    iteration->last_norm = norm;
    go_onward(iteration);
    return false;
}
