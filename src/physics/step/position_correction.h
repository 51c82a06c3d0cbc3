/* After an exact island's last leg of a step, its members are moved out of any overlap that they
 * started with, and its rods are put back to their lengths, unless that would lift a load. */
#ifndef PHYSICS_POSITION_CORRECTION_H
#define PHYSICS_POSITION_CORRECTION_H

#include "physics/step/workspace.h"

/* It knows only the rows, so it returns whether it has moved a body far enough to have met
 * something else. */
bool correct_positions(Workspace *work, const Island *island);

#endif
