/* Seeded choices for property tests. */
#ifndef SUPPORT_CHANCE_H
#define SUPPORT_CHANCE_H

#include "base/random.h"
#include "physics/body/vec2.h"
#include "support/check.h"

static inline int random_below(Random *random, int limit)
{
    return (int)(random_bits(random) % (uint64_t)limit);
}

static inline double pick(Random *random, const double *values, int count)
{
    return values[random_below(random, count)];
}

#define PICK(random, ...)                                                                          \
    pick(random, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

/* In a square about the origin. */
static inline Vec2 random_vec(Random *random, double reach)
{
    const double x = random_between(random, -reach, reach);
    return (Vec2){x, random_between(random, -reach, reach)};
}

/* How many random scenes to try. PROPERTY_SCENES in the environment asks for another number. */
static inline long scene_count(long usual)
{
    const char *asked = getenv("PROPERTY_SCENES");
    return asked ? strtol(asked, NULL, 10) : usual;
}

/* The seed of the first of them. PROPERTY_FIRST skips those before it. */
static inline long first_scene(void)
{
    const char *asked = getenv("PROPERTY_FIRST");
    return asked ? strtol(asked, NULL, 10) : 0;
}

#endif
