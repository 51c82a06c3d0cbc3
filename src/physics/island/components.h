/* Union-find: sorts a list of bodies into the groups that something joins. */
#ifndef PHYSICS_COMPONENTS_H
#define PHYSICS_COMPONENTS_H

#include <stdbool.h>

#include "base/scalar.h"

typedef struct {
    int *parent; /* by body */
    int *place;  /* by root: where the next of its group goes */
    int *sorted;
} Components;

/* For so many bodies. False if out of memory. */
bool components_init(Components *components, int bodies);
void components_free(Components *components);

/* Sorts a list by index, so that what follows does not depend on how its bodies were found. */
void bodies_sort(Components *components, int *bodies, int count);

/* Puts each of the bodies in a group of its own. */
void components_begin(Components *components, const int *bodies, int count);

/* The least body of its group. */
static inline int components_root(const Components *components, int body)
{
    int *parent = components->parent;
    int root = parent[body];
    while (parent[root] != root)
        root = parent[root] = parent[parent[root]];
    return parent[body] = root;
}

static inline void components_join(const Components *components, int a, int b)
{
    a = components_root(components, a);
    b = components_root(components, b);
    components->parent[int_max(a, b)] = int_min(a, b);
}

/* A body of the largest group, from a list that is not empty. */
int components_largest(const Components *components, const int *bodies, int count);

/* Makes each group a run of the list. Its bodies keep their order. */
void components_sort(Components *components, int *bodies, int count);
/* After that: the length of the run that starts the given part of the list. */
int components_run(const Components *components, const int *bodies, int count);

#endif
