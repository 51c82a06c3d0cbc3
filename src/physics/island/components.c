#include "physics/island/components.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

bool components_init(Components *components, int bodies)
{
    *components = (Components){array_new(bodies, sizeof(int)), array_new(bodies, sizeof(int)),
                               array_new(bodies, sizeof(int))};
    return components->parent && components->place && components->sorted;
}

void components_free(Components *components)
{
    free(components->parent);
    free(components->place);
    free(components->sorted);
    *components = (Components){0};
}

static int compare_indices(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* Most lists are in order but for a few that were appended, which are merged in from the back. */
void bodies_sort(Components *components, int *bodies, int count)
{
    int sorted = 1;
    while (sorted < count && bodies[sorted - 1] < bodies[sorted])
        sorted++;
    if (sorted >= count)
        return;
    int *rest = components->sorted;
    int left = count - sorted;
    memcpy(rest, bodies + sorted, (size_t)left * sizeof *rest);
    qsort(rest, (size_t)left, sizeof *rest, compare_indices);
    while (left > 0) {
        int *place = &bodies[sorted + left - 1];
        *place =
            sorted > 0 && bodies[sorted - 1] > rest[left - 1] ? bodies[--sorted] : rest[--left];
    }
}

void components_begin(Components *components, const int *bodies, int count)
{
    for (const int *body = bodies; body < bodies + count; body++)
        components->parent[*body] = *body;
}

/* It leaves each body's parent its root, and each group's size in its root's place. */
int components_largest(const Components *components, const int *bodies, int count)
{
    const Components own = *components;
    int largest = bodies[0];
    for (int i = 0; i < count; i++)
        own.place[bodies[i]] = 0;
    for (int i = 0, most = 0; i < count; i++) {
        const int root = components_root(&own, bodies[i]);
        if (++own.place[root] > most) {
            most = own.place[root];
            largest = root;
        }
    }
    return largest;
}

/* A counting sort. */
void components_sort(Components *components, int *bodies, int count)
{
    const int *parent = components->parent;
    int *place = components->place;
    if (count == 0 || place[components_largest(components, bodies, count)] == count)
        return;
    for (int i = 0, next = 0; i < count; i++) {
        const int size = place[bodies[i]];
        place[bodies[i]] = next;
        next += size;
    }
    for (int i = 0; i < count; i++)
        components->sorted[place[parent[bodies[i]]]++] = bodies[i];
    memcpy(bodies, components->sorted, (size_t)count * sizeof *bodies);
}

int components_run(const Components *components, const int *bodies, int count)
{
    int length = 1;
    while (length < count && components->parent[bodies[length]] == components->parent[bodies[0]])
        length++;
    return length;
}
