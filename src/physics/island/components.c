#include "physics/island/components.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/scalar.h"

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

void bodies_sort(int *bodies, int count)
{
    int sorted = 1;
    while (sorted < count && bodies[sorted - 1] < bodies[sorted])
        sorted++;
    if (sorted < count)
        qsort(bodies, (size_t)count, sizeof *bodies, compare_indices);
}

void components_begin(Components *components, const int *bodies, int count)
{
    for (const int *body = bodies; body < bodies + count; body++) {
        components->parent[*body] = *body;
        components->place[*body] = 0;
    }
}

static int root_of(int *parent, int body)
{
    int root = body;
    while (parent[root] != root)
        root = parent[root] = parent[parent[root]];
    return parent[body] = root;
}

void components_join(Components *components, int a, int b)
{
    a = root_of(components->parent, a);
    b = root_of(components->parent, b);
    components->parent[int_max(a, b)] = int_min(a, b);
}

/* A counting sort. It leaves each body's parent its root. */
void components_sort(Components *components, int *bodies, int count)
{
    const int *parent = components->parent;
    int *place = components->place;
    for (int i = 0; i < count; i++)
        place[root_of(components->parent, bodies[i])]++;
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
