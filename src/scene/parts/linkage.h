/* The balls and links that a `chain` or a `cloth` stands for. A chain's balls are in order from its
 * start; a cloth's go row by row from the top left. */
#ifndef SCENE_PARTS_LINKAGE_H
#define SCENE_PARTS_LINKAGE_H

#include "physics/body/link.h"
#include "scene/syntax/statement.h"

/* How many links a statement of any kind makes. */
int linkage_links(const Statement *linkage);

/* m; between the nearest neighbours. */
double linkage_spacing(const Statement *linkage);

/* m; of its balls. */
double linkage_radius(const Statement *linkage);

/* Sets the positions of its balls, which start at `balls`. */
void linkage_place(const Statement *linkage, Ball *balls);

/* Writes its links, taut unless they are springs, and returns their number. Its balls start at
 * balls[first]. */
int linkage_tie(const Statement *linkage, const Ball *balls, int first, Link *links);

#endif
