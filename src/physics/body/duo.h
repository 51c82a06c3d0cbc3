/* Two doubles at once, as lanes.h has four floats: the x and y of a vector, or one number for each
 * of two things. They are for the insides of hot loops; a Vec2 is quicker to pass around. */
#ifndef PHYSICS_DUO_H
#define PHYSICS_DUO_H

#include "base/scalar.h"
#include "physics/body/lanes.h"
#include "physics/body/vec2.h"

typedef double Duo __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double))));

typedef long long DuoBits __attribute__((vector_size(sizeof(Duo)))); /* of a comparison */

static inline Duo duo_of(Vec2 vector)
{
    return (Duo){vector.x, vector.y};
}

static inline double duo_dot(Duo a, Duo b)
{
    const Duo products = a * b;
    return products[0] + products[1];
}

/* The sum of the halves of each. */
static inline Duo duo_sums(Duo a, Duo b)
{
    return (Duo){a[0], b[0]} + (Duo){a[1], b[1]};
}

static inline Duo duo_square(Duo duo)
{
    return duo * duo;
}

/* A bit for each half of a comparison. */
static inline int duo_bits(DuoBits truths)
{
#ifdef __SSE2__
    return _mm_movemask_pd((__m128d)truths);
#else
    return (int)((truths[0] & 1) | (truths[1] & 2));
#endif
}

static inline Duo duo_swap(Duo duo)
{
    return (Duo){duo[1], duo[0]};
}

static inline Duo duo_lesser(Duo a, Duo b)
{
#ifdef __SSE2__
    return _mm_min_pd(a, b);
#else
    return (Duo){lesser(a[0], b[0]), lesser(a[1], b[1])};
#endif
}

static inline Duo duo_greater(Duo a, Duo b)
{
#ifdef __SSE2__
    return _mm_max_pd(a, b);
#else
    return (Duo){greater(a[0], b[0]), greater(a[1], b[1])};
#endif
}

static inline Duo duo_sqrt(Duo value)
{
#ifdef __SSE2__
    return _mm_sqrt_pd(value);
#else
    return (Duo){sqrt(value[0]), sqrt(value[1])};
#endif
}

/* Rounds to single precision. */
static inline Lanes lanes_of_duos(Duo a, Duo b)
{
#ifdef __SSE2__
    return SHUFFLE(_mm_cvtpd_ps(a), _mm_cvtpd_ps(b), 0, 1, 4, 5);
#else
    return (Lanes){(float)a[0], (float)a[1], (float)b[0], (float)b[1]};
#endif
}

#endif
