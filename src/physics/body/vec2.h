/* Vectors in the plane: x to the right, y up, angles counter-clockwise. */
#ifndef PHYSICS_VEC2_H
#define PHYSICS_VEC2_H

#include <math.h>

typedef struct {
    double x, y;
} Vec2;

static inline Vec2 vec_add(Vec2 a, Vec2 b)
{
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec_sub(Vec2 a, Vec2 b)
{
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec_scale(Vec2 v, double factor)
{
    return (Vec2){v.x * factor, v.y * factor};
}

/* from + direction * amount */
static inline Vec2 vec_step(Vec2 from, Vec2 direction, double amount)
{
    return vec_add(from, vec_scale(direction, amount));
}

static inline Vec2 vec_mean(Vec2 a, Vec2 b)
{
    return vec_scale(vec_add(a, b), 0.5);
}

/* A quarter turn counter-clockwise. */
static inline Vec2 vec_left(Vec2 v)
{
    return (Vec2){-v.y, v.x};
}

static inline double vec_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vec_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double vec_square(Vec2 v)
{
    return vec_dot(v, v);
}

static inline double vec_length(Vec2 v)
{
    return sqrt(vec_square(v));
}

static inline double vec_distance(Vec2 a, Vec2 b)
{
    return vec_length(vec_sub(a, b));
}

static inline Vec2 vec_polar(double length, double angle)
{
    const Vec2 unit = {cos(angle), sin(angle)};
    return vec_scale(unit, length);
}

#endif
