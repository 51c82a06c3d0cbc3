/* Four floats at once, in the vector types of gcc and clang. Arithmetic on them works lane by lane,
 * and a comparison gives all ones in the lanes where it holds.
 *
 * Where x86 has an instruction that compilers do not find, it is named. The results are the same.
 */
#ifndef PHYSICS_LANES_H
#define PHYSICS_LANES_H

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { LANES = 4 };

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int IntLanes __attribute__((vector_size(LANES * sizeof(int))));

/* The given lanes of a and b, where b's count from 4. */
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (IntLanes){__VA_ARGS__})
#endif

static inline Lanes lanes_of(float value)
{
    return (Lanes){value, value, value, value};
}

/* These three need no alignment. */

static inline Lanes lanes_load(const float *values)
{
    Lanes lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

static inline IntLanes int_lanes_load(const void *values)
{
    IntLanes lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

static inline void int_lanes_store(int *values, IntLanes lanes)
{
    memcpy(values, &lanes, sizeof lanes);
}

static inline Lanes lanes_choose(IntLanes first, Lanes a, Lanes b)
{
    return (Lanes)((first & (IntLanes)a) | (~first & (IntLanes)b));
}

/* Zero in the other lanes. */
static inline Lanes lanes_only(IntLanes wanted, Lanes value)
{
    return (Lanes)(wanted & (IntLanes)value);
}

static inline Lanes lanes_lesser(Lanes a, Lanes b)
{
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#else
    return lanes_choose(a < b, a, b);
#endif
}

static inline Lanes lanes_greater(Lanes a, Lanes b)
{
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return lanes_choose(a > b, a, b);
#endif
}

static inline Lanes lanes_magnitude(Lanes value)
{
    return (Lanes)((IntLanes)value & INT_MAX);
}

/* Nearest to the value, between minus the limit and the limit. */
static inline Lanes lanes_limit(Lanes value, Lanes limit)
{
    return lanes_lesser(lanes_greater(value, -limit), limit);
}

static inline Lanes lanes_positive_part(Lanes value)
{
    return lanes_only(value > 0, value);
}

/* Zero for zero, which stands for an axis that nothing can move along. */
static inline Lanes lanes_inverse(Lanes value)
{
    return lanes_only(value > 0, 1 / (value + FLT_MIN));
}

static inline Lanes lanes_sqrt(Lanes value)
{
#ifdef __SSE2__
    return _mm_sqrt_ps(value);
#else
    return (Lanes){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
#endif
}

static inline double lanes_sum(Lanes lanes)
{
    return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}

static inline double lanes_greatest(Lanes lanes)
{
    return fmaxf(fmaxf(lanes[0], lanes[1]), fmaxf(lanes[2], lanes[3]));
}

/* The result of a comparison, as a bit for each lane. */
static inline int lanes_bits(IntLanes mask)
{
#ifdef __SSE2__
    return _mm_movemask_ps((Lanes)mask);
#else
    return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
#endif
}

static inline bool lanes_all(IntLanes mask)
{
    return lanes_bits(mask) == (1 << LANES) - 1;
}

/* Of bits that are not all zero. */
static inline int first_bit(int bits)
{
    return __builtin_ctz((unsigned)bits);
}

#endif
