/* The three coordinates of a rigid body in the plane, or their rates of change. */
#ifndef PHYSICS_VEC3_H
#define PHYSICS_VEC3_H

#include "physics/body/duo.h"

/* x and y are always written together, since a processor stalls when it reads as one what it has
 * just written as two. */
typedef struct {
    union {
        Duo xy;
        struct {
            double x, y;
        };
    };
    double angle;
} Vec3;

#define VEC3_ZERO ((Vec3){.angle = 0})

static inline Vec3 vec3_of(Vec2 xy, double angle)
{
    return (Vec3){.xy = {xy.x, xy.y}, angle};
}

static inline Vec2 vec3_xy(Vec3 v)
{
    return (Vec2){v.xy[0], v.xy[1]};
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b)
{
    return (Vec3){.xy = a.xy + b.xy, a.angle + b.angle};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b)
{
    return (Vec3){.xy = a.xy - b.xy, a.angle - b.angle};
}

static inline Vec3 vec3_scale(Vec3 v, double factor)
{
    return (Vec3){.xy = v.xy * factor, v.angle * factor};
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
    return duo_dot(a.xy, b.xy) + a.angle * b.angle;
}

#endif
