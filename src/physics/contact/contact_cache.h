/* What each contact carried in the last step: the solver's first guess for the next, which is known
 * as warm starting. A ball keeps the entries of the contacts that it owns, also while it sleeps. */
#ifndef PHYSICS_CONTACT_CACHE_H
#define PHYSICS_CONTACT_CACHE_H

#include "physics/contact/contact.h"

/* The smaller ball owns a contact, and at most six no smaller than itself fit round it. Any
 * contacts beyond these start cold. */
enum { CACHED_CONTACTS = 6 };

typedef struct {
    Partner partner;           /* a ball goes by its id, which outlasts its index */
    float normal, slide, roll; /* N, N and N m; forces, so that they suit a leg of any length */
} CachedContact;

typedef struct {
    CachedContact entries[CACHED_CONTACTS];
} ContactCache;

static inline Partner cache_key(const Ball *balls, Partner partner)
{
    if (partner.kind == PARTNER_BALL || partner.kind == PARTNER_HINGE)
        partner.index = balls[partner.index].id;
    return partner;
}

/* The force that the contact had, or none. */
static inline Axes cache_recall(const ContactCache *caches, const Ball *balls, const Touch *touch)
{
    const Partner key = cache_key(balls, touch->partner);
    const CachedContact *entries = caches[touch->ball].entries;
    for (int i = 0; i < balls[touch->ball].cached_contacts; i++) {
        if (partner_equals(entries[i].partner, key))
            return (Axes){entries[i].normal, entries[i].slide, entries[i].roll};
    }
    return (Axes){0, 0, 0};
}

static inline void cache_store(ContactCache *caches, Ball *balls, const Touch *touch, Axes force)
{
    int *count = &balls[touch->ball].cached_contacts;
    if (force.normal != 0 && *count < CACHED_CONTACTS)
        caches[touch->ball].entries[(*count)++] =
            (CachedContact){cache_key(balls, touch->partner), (float)force.normal,
                            (float)force.slide, (float)force.roll};
}

/* Forgets the ball's contacts with anything but other balls. */
static inline void cache_keep_balls(ContactCache *cache, Ball *ball)
{
    int kept = 0;
    for (int i = 0; i < ball->cached_contacts; i++) {
        if (cache->entries[i].partner.kind == PARTNER_BALL)
            cache->entries[kept++] = cache->entries[i];
    }
    ball->cached_contacts = kept;
}

#endif
