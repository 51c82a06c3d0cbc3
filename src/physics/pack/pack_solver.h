/* The velocities of a pack's step. It obeys a pile's law, in two halves of the leapfrog form of
 * Verlet, in single precision. */
#ifndef PHYSICS_PACK_SOLVER_H
#define PHYSICS_PACK_SOLVER_H

#include "physics/pack/pack.h"

/* Leaves in each of `moves` how far its member travels, in x and y and again in z and w. False if
 * the pack cannot take the step: a ball would bounce or leave its reach, or a stray is touched. */
bool pack_solve(Pack *pack, const Ball *balls, Vec2 gravity, Lanes *moves);

#endif
