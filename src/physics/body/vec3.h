/* The three coordinates of a rigid body in the plane, or their rates of change. */
#ifndef PHYSICS_VEC3_H
#define PHYSICS_VEC3_H

#include "physics/body/vec2.h"

typedef struct {
    double x, y, angle;
} Vec3;

static inline Vec3 vec3_of(Vec2 xy, double angle)
{
    return (Vec3){xy.x, xy.y, angle};
}

static inline Vec2 vec3_xy(Vec3 v)
{
    return (Vec2){v.x, v.y};
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b)
{
    return (Vec3){a.x + b.x, a.y + b.y, a.angle + b.angle};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b)
{
    return (Vec3){a.x - b.x, a.y - b.y, a.angle - b.angle};
}

static inline Vec3 vec3_scale(Vec3 v, double factor)
{
    return (Vec3){v.x * factor, v.y * factor, v.angle * factor};
}

/* from + direction * amount */
static inline Vec3 vec3_step(Vec3 from, Vec3 direction, double amount)
{
    return vec3_add(from, vec3_scale(direction, amount));
}

static inline Vec3 vec3_mean(Vec3 a, Vec3 b)
{
    return vec3_scale(vec3_add(a, b), 0.5);
}

static inline double vec3_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.angle * b.angle;
}

#endif
