/* What each contact carried in the last step: the solver's first guess for the next, which is known
 * as warm starting. A ball keeps the entries of the contacts that it owns, also while it sleeps. */
#ifndef PHYSICS_CONTACT_CACHE_H
#define PHYSICS_CONTACT_CACHE_H

#include "physics/body/lanes.h"
#include "physics/contact/contact.h"

/* The smaller ball owns a contact, and at most six no smaller than itself fit round it. Any
 * contacts beyond these start cold. */
enum { CACHED_CONTACTS = 6 };

/* N, N and N m; forces, so that they suit a leg of any length. */
typedef struct {
    float normal, slide, roll;
} CachedForce;

typedef struct {
    CachedForce forces[CACHED_CONTACTS];
    unsigned keys[CACHED_CONTACTS];
} ContactCache;

enum { KIND_BITS = 3, KIND_MASK = (1 << KIND_BITS) - 1 }; /* of a key */

/* A ball goes by its id, which outlasts its index. */
static inline unsigned cache_key(const Ball *balls, Partner partner)
{
    const bool is_body = partner.kind == PARTNER_BALL || partner.kind == PARTNER_HINGE;
    return (unsigned)(is_body ? balls[partner.index].id : partner.index) << KIND_BITS |
           partner.kind;
}

/* The force that has the key among `count` entries, or none; its fourth lane means nothing. Where
 * it is cannot be predicted, so this looks at them all rather than branch. */
static inline Lanes cache_find(const ContactCache *cache, int count, unsigned key)
{
    enum { LATER = CACHED_CONTACTS - LANES };
    const int matches = lanes_bits(int_lanes_load(cache->keys) == (int)key) |
                        lanes_bits(int_lanes_load(cache->keys + LATER) == (int)key) << LATER;
    const int found = matches & ((1 << count) - 1);
    const size_t place = (size_t)first_bit(found | 1 << (CACHED_CONTACTS - 1));
    return (Lanes)(int_lanes_load((const char *)cache + place * sizeof(CachedForce)) &
                   -(found != 0));
}

/* Adds an entry, unless it has no normal force or there is no room. */
static inline void cache_put(ContactCache *cache, short *count, unsigned key, Lanes force)
{
    if (*count == CACHED_CONTACTS)
        return;
    cache->keys[*count] = key;
    cache->forces[*count] = (CachedForce){force[0], force[1], force[2]};
    *count = (short)(*count + (force[0] != 0));
}

static inline Axes cache_recall(const ContactCache *caches, const Ball *balls, const Touch *touch)
{
    const Lanes force = cache_find(&caches[touch->ball], balls[touch->ball].cached_contacts,
                                   cache_key(balls, touch->partner));
    return (Axes){force[0], force[1], force[2]};
}

static inline void cache_store(ContactCache *caches, Ball *balls, const Touch *touch, Axes force)
{
    cache_put(&caches[touch->ball], &balls[touch->ball].cached_contacts,
              cache_key(balls, touch->partner),
              (Lanes){(float)force.normal, (float)force.slide, (float)force.roll, 0});
}

static inline void cache_forget(ContactCache *cache, short *count, unsigned key)
{
    for (int i = *count - 1; i >= 0; i--) {
        if (cache->keys[i] == key) {
            cache->keys[i] = cache->keys[--*count];
            cache->forces[i] = cache->forces[*count];
        }
    }
}

/* Forgets the ball's contacts with anything but other balls. */
static inline void cache_keep_balls(ContactCache *cache, Ball *ball)
{
    short kept = 0;
    for (int i = 0; i < ball->cached_contacts; i++) {
        if ((cache->keys[i] & KIND_MASK) == PARTNER_BALL) {
            cache->keys[kept] = cache->keys[i];
            cache->forces[kept++] = cache->forces[i];
        }
    }
    ball->cached_contacts = kept;
}

#endif
