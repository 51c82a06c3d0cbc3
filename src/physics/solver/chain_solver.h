/* Solves the chains among a pile's rows directly, after each of its sweeps.
 *
 * A sweep passes a tension on by one rod, so to sweeps alone a long chain is a spring. But each rod
 * shares a ball only with the one before and the one after, so J M⁻¹ Jᵀ is tridiagonal, and the
 * Thomas algorithm finds all their impulses in one pass each way. */
#ifndef PHYSICS_CHAIN_SOLVER_H
#define PHYSICS_CHAIN_SOLVER_H

#include "physics/solver/row_block.h"

/* A rod, and its row of the factors L D Lᵀ. */
typedef struct {
    Lanes normal; /* as a body's velocity is laid out */
    RowBlock *block;
    int lane;
    int a, b;
    float lower;         /* 0 for the first of a chain */
    float inverse_pivot; /* kg */
    float change;        /* N s */
} ChainRod;

typedef struct {
    ChainRod *rods; /* chain by chain */
    int count, capacity;
} Chains;

/* Finds them among the rows, and factors them as they now stand. Each row is given as LANES times
 * its block plus its lane, in the order of its balls. False if out of memory. */
bool chains_factor(Chains *chains, const RowBlocks *blocks, const int *places, int count);

/* Brings each chain in turn to its targets, or until one of its rods gives way. */
void chains_solve(const Chains *chains, Lanes *velocities);

#endif
