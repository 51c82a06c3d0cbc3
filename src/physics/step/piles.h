/* Which bodies make up the piles of a step. A pile must be out of everything else's reach, so it
 * takes in all that its members might meet, and all that those might. That is only foreseen: a step
 * in which it proves wrong is taken again, with larger piles. */
#ifndef PHYSICS_PILES_H
#define PHYSICS_PILES_H

#include "physics/step/workspace.h"

/* Puts the body on the list of the piled. */
void piles_enlist(Workspace *work, int index);

/* Adds all that those may reach of the other sets, files them, and sorts the list pile by pile. */
void piles_close(Workspace *work);

/* The length of the pile that starts at this place in the list. */
int piles_length(const Workspace *work, int first);

/* Once the workspace's pile is done: demotes any member that has strayed near something else. */
void piles_check_reach(Workspace *work);

#endif
