#include "physics/field.h"

/* N */
static Vec2 spring_force(const Spring *spring, Vec2 position)
{
    const Vec2 to_anchor = vec_sub(spring->anchor, position);
    const double distance = vec_length(to_anchor);
    const double stretched_share = distance > 0 ? 1 - spring->length / distance : 0;
    return vec_scale(to_anchor, spring->stiffness * stretched_share);
}

/* m; no ball gets inside an attractor, but an integrator's trial point can. */
static double attractor_distance(const Fixture *attractor, Vec2 position)
{
    return greater(vec_distance(attractor->origin, position), attractor->radius);
}

Vec2 field_varying_pull(const Field *field, Vec2 position)
{
    const Stage *stage = field->stage;
    const Ball *ball = field->ball;
    Vec2 pull = {0, 0};
    for (int i = 0; i < ball->spring_count; i++) {
        const Vec2 force = spring_force(&stage->springs[ball->first_spring + i], position);
        pull = vec_step(pull, force, 1 / ball->mass);
    }
    for (int i = 0; i < stage->attractor_count; i++) {
        const Fixture *attractor = &stage->fixtures[stage->attractors[i]];
        const double d = attractor_distance(attractor, position);
        const Vec2 inward = vec_sub(attractor->origin, position);
        pull = vec_step(pull, inward, attractor->strength / (d * d * d));
    }
    return pull;
}

double field_potential(const Stage *stage, const Ball *ball)
{
    const Vec2 position = ball->centre.position;
    double energy = -ball->mass * ball->gravity_scale * vec_dot(stage->gravity, position);
    for (int i = 0; i < ball->spring_count; i++) {
        const Spring *spring = &stage->springs[ball->first_spring + i];
        const double stretch = vec_distance(spring->anchor, position) - spring->length;
        energy += spring->stiffness * square(stretch) / 2;
    }
    for (int i = 0; i < stage->attractor_count; i++) {
        const Fixture *attractor = &stage->fixtures[stage->attractors[i]];
        energy -= ball->mass * attractor->strength / attractor_distance(attractor, position);
    }
    return energy;
}
