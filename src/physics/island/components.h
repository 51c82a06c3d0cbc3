/* Union-find: sorts a list of bodies into the groups that something joins. */
#ifndef PHYSICS_COMPONENTS_H
#define PHYSICS_COMPONENTS_H

#include <stdbool.h>

typedef struct {
    int *parent; /* by body */
    int *place;  /* by root: where the next of its group goes */
    int *sorted;
} Components;

/* For so many bodies. False if out of memory. */
bool components_init(Components *components, int bodies);
void components_free(Components *components);

/* Sorts a list by index, so that what follows does not depend on how its bodies were found. */
void bodies_sort(int *bodies, int count);

/* Puts each of the bodies in a group of its own. */
void components_begin(Components *components, const int *bodies, int count);
void components_join(Components *components, int a, int b);

/* Makes each group a run of the list. Its bodies keep their order. */
void components_sort(Components *components, int *bodies, int count);
/* After that: the length of the run that starts the given part of the list. */
int components_run(const Components *components, const int *bodies, int count);

#endif
