#include "physics/solver/chain_solver.h"

#include "physics/body/ball.h"
#include "physics/body/tolerances.h"

static inline float along(const ChainRod *rod, Lanes vector)
{
    return vector[0] * rod->normal[0] + vector[1] * rod->normal[1];
}

/* 1/kg; the entry of the matrix for two rods that share a ball. */
static float coupling_of(const ChainRod *before, const ChainRod *rod, int joint)
{
    const float entry =
        along(rod, before->normal) * rod->block->inverse_mass[rod->b == joint][rod->lane];
    return (before->a == joint) == (rod->a == joint) ? entry : -entry;
}

/* A chain goes on only to a later ball or to an anchor, so it can have no loop or branch. */
bool chains_factor(Chains *chains, const RowBlocks *blocks, const int *places, int count)
{
    int end = NO_BALL; /* the ball that the last chain may go on from */
    chains->count = 0;
    for (int i = 0; blocks->has_rods && i < count; i++) {
        RowBlock *block = &blocks->items[places[i] / LANES];
        const int lane = places[i] % LANES;
        const int a = block->a[lane];
        const int b = int_max(block->b[lane], NO_BALL);
        if (block->least[lane] >= 0 || a < 0)
            continue;
        if (!ARRAY_RESERVE(chains->rods, chains->capacity, chains->count + 1))
            return false;
        ChainRod *rod = &chains->rods[chains->count++];
        *rod = (ChainRod){{block->normal_x[lane], block->normal_y[lane]}, block, lane, a, .b = b};
        const bool goes_on = end == (b == NO_BALL ? a : int_min(a, b));
        const float coupling = goes_on ? coupling_of(rod - 1, rod, end) : 0;
        const float diagonal = block->inverse_mass[0][lane] + block->inverse_mass[1][lane];
        rod->lower = goes_on ? coupling * rod[-1].inverse_pivot : 0;
        rod->inverse_pivot =
            1 / (diagonal * (float)(1 + CHAIN_REGULARIZATION) - rod->lower * coupling);
        end = goes_on && b == NO_BALL ? NO_BALL : int_max(a, b);
    }
    return true;
}

/* m/s; as in block_relax. */
static inline float shortfall_of(const ChainRod *rod, const Lanes *velocities)
{
    const Lanes speed = velocities[rod->a] - velocities[rod->b];
    const float across = speed[1] * rod->normal[0] - speed[0] * rod->normal[1];
    return rod->block->target[rod->lane] - rod->block->bend[rod->lane] * across * across -
           along(rod, speed);
}

/* Solves the chain that so many rods start with, and returns its length. */
static int solve_chain(ChainRod *rods, int count, Lanes *velocities)
{
    int length = 0;
    float carried = 0;
    do {
        ChainRod *rod = &rods[length++];
        carried = shortfall_of(rod, velocities) - rod->lower * carried;
        rod->change = carried * rod->inverse_pivot;
    } while (length < count && rods[length].lower != 0);

    float share = 1;
    carried = 0;
    for (int i = length - 1; i >= 0; i--) {
        ChainRod *rod = &rods[i];
        rod->change -= carried;
        carried = rod->lower * rod->change;
        const float room = rod->block->most[rod->lane] - rod->block->total.normal[rod->lane];
        if (rod->change * share > room)
            share = room > 0 ? room / rod->change : 0;
    }

    for (const ChainRod *rod = rods; rod < rods + length; rod++) {
        const float change = rod->change * share;
        rod->block->total.normal[rod->lane] += change;
        velocities[rod->a] += rod->normal * (change * rod->block->inverse_mass[0][rod->lane]);
        velocities[rod->b] -= rod->normal * (change * rod->block->inverse_mass[1][rod->lane]);
    }
    return length;
}

void chains_solve(const Chains *chains, Lanes *velocities)
{
    for (int i = 0; i < chains->count;)
        i += solve_chain(chains->rods + i, chains->count - i, velocities);
}
