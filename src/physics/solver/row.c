#include "physics/solver/row.h"

/* The plank turns by φ. With n the normal, t to its left, and p from the pivot to the point that is
 * touched, n.p is the rim and t.p is minus the lever. A face's normal turns with the plank; an end
 * moves by (cos φ - 1) p + sin φ left(p). Each result is what the gap would lose to those, beyond
 * what the row's own speed counts. */
static double round_a_pivot(const Row *row, Vec2 velocity, double spin, double h)
{
    const double sine = sin(spin * h);
    const double shortening = 2 * square(sin(spin * h / 2)) / h; /* (1 - cos φ) / h */
    const double lag = sine / h - spin;
    const double across = vec_cross(row->normal, velocity);
    if (row->curvature == 0) {
        const double height = row->rim + row->arm + h * vec_dot(row->normal, velocity);
        return shortening * height + lag * row->lever - sine * across;
    }
    const double past_the_end = across - shortening * row->lever - sine / h * row->rim;
    return lag * row->lever - shortening * row->rim +
           chord_speed_round_circle(row->curvature, past_the_end, h);
}

/* m/s; how much faster one end of a pulley's rope grows than its speed along the rope says. */
static double past_a_wheel(Vec2 towards, double curvature, Vec2 velocity, double h)
{
    const double along = 1 + curvature * h * vec_dot(towards, velocity); /* in its own lengths */
    const double across = vec_cross(towards, velocity);
    const double sum = along + sqrt(square(along) + square(curvature * h * across));
    return -curvature * h * square(across) * inverse_or_zero(sum);
}

double chord_speed_of_machine(const Row *row, const Mover *movers, double h)
{
    const Vec2 a = vec3_xy(movers[row->touch.a].velocity);
    const Vec3 b = movers[row->touch.b].velocity;
    if (row->kind == ROW_HINGED)
        return round_a_pivot(row, a, b.angle, h);
    return past_a_wheel(row->normal, row->curvature, a, h) +
           past_a_wheel(row->back, row->far_curvature, vec3_xy(b), h);
}
