/* The store of reactions: every lasting row of the world, with the force that it carried at the end
 * of the last step. The next step starts from those rows, and takes those forces as its first
 * guess, which is known as warm starting.
 *
 * Each body has a run of the reactions that it owns, and keeps it while it sleeps. A step only
 * appends new runs, so the world reads as it did until the bodies are pointed at those. */
#ifndef PHYSICS_STORE_H
#define PHYSICS_STORE_H

#include "physics/body/body_state.h"
#include "physics/solver/row.h"

typedef struct {
    Partner partner;
    float normal, slide, roll; /* N, N and N m; forces, so that they suit a leg of any length */
} Reaction;

typedef struct {
    Reaction *items;
    int count, capacity;
    int live; /* how many were in use when the rest were last dropped */
} Store;

static inline Axes store_recall(const Store *store, const BodyState *owner, Partner partner)
{
    for (int i = 0; i < owner->reaction_count; i++) {
        const Reaction *reaction = &store->items[owner->first_reaction + i];
        if (reaction->partner == partner)
            return (Axes){reaction->normal, reaction->slide, reaction->roll};
    }
    return (Axes){0, 0, 0};
}

/* Adds to the owner's run, which must be empty or the last. There must be room. */
static inline void store_put(Store *store, BodyState *owner, Partner partner, Axes force)
{
    if (owner->reaction_count++ == 0)
        owner->first_reaction = store->count;
    store->items[store->count++] =
        (Reaction){partner, (float)force.normal, (float)force.slide, (float)force.roll};
}

/* Copies the owner's run to the end of another store, which must have room, and points it there. */
static inline void store_move(Store *to, const Store *from, BodyState *owner)
{
    const int first = to->count;
    for (int i = 0; i < owner->reaction_count; i++)
        to->items[to->count++] = from->items[owner->first_reaction + i];
    owner->first_reaction = first;
}

#endif
