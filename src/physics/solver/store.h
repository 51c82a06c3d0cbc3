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

/* NULL if the owner has none with that partner. */
static inline const Reaction *store_find(const Store *store, const BodyState *owner,
                                         Partner partner)
{
    for (int i = owner->first_reaction, end = i + owner->reaction_count; i < end; i++) {
        if (store->items[i].partner == partner)
            return &store->items[i];
    }
    return NULL;
}

static inline Axes store_recall(const Store *store, const BodyState *owner, Partner partner)
{
    const Reaction *reaction = store_find(store, owner, partner);
    return reaction ? (Axes){reaction->normal, reaction->slide, reaction->roll} : (Axes){0, 0, 0};
}

/* Adds to the owner's run, which must be empty or the last. There must be room, even if it is not
 * `wanted`: in a pile that is a coin toss, and quicker not to branch on. */
static inline void store_put(Store *store, BodyState *owner, Reaction reaction, bool wanted)
{
    owner->first_reaction = store->count - owner->reaction_count;
    owner->reaction_count += wanted;
    store->items[store->count] = reaction;
    store->count += wanted;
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
