/* Throughout: h is the step, k the drag, f the field's pull, and a = f - k v the acceleration. */
#include "physics/integrator.h"

static inline Vec2 acceleration(Field *field, Vec2 x, Vec2 v)
{
    return vec_step(field_pull(field, x), v, -field->ball->drag);
}

/* Drag takes k v² of each kilogram's energy per second; this is the midpoint rule. */
static inline void finish(Leap *leap, const Field *field, const Particle *from, double h)
{
    const double k = field->ball->drag;
    leap->drag_work = k > 0 ? k * vec_square(vec_mean(from->velocity, leap->end.velocity)) * h : 0;
}

/* The three first-order methods all take v += a h, and differ in how much of that moves x. */
static inline Vec2 first_order(IntegratorId id, Field *field, const Particle *from, double h,
                               Leap *leap)
{
    const Vec2 a = acceleration(field, from->position, from->velocity);
    const Vec2 bend = vec_scale(a, INTEGRATORS[id].bend_share);
    leap->end = (Particle){
        .position = vec_step(from->position, vec_step(from->velocity, bend, h), h),
        .velocity = vec_step(from->velocity, a, h),
    };
    finish(leap, field, from, h);
    return bend;
}

static Vec2 euler(Field *field, const Particle *from, double h, Leap *leap)
{
    return first_order(INTEGRATOR_EULER, field, from, h, leap);
}

static Vec2 symplectic(Field *field, const Particle *from, double h, Leap *leap)
{
    return first_order(INTEGRATOR_SYMPLECTIC, field, from, h, leap);
}

static Vec2 taylor(Field *field, const Particle *from, double h, Leap *leap)
{
    return first_order(INTEGRATOR_TAYLOR, field, from, h, leap);
}

/* The Verlets end each step by evaluating the field, and start the next with that value. */
static inline Vec2 primed_acceleration(Field *field, const Particle *from)
{
    const Vec2 f = from->primed ? from->pull : field_pull(field, from->position);
    return vec_step(f, from->velocity, -field->ball->drag);
}

/* x' = 2x - x_prev + a h², kept as the stride x - x_prev, which loses fewer digits. */
static Vec2 verlet(Field *field, const Particle *from, double h, Leap *leap)
{
    const Vec2 a = primed_acceleration(field, from);
    const Vec2 last_stride =
        from->primed ? from->stride : vec_scale(vec_step(from->velocity, a, -h / 2), h);
    const Vec2 stride = vec_step(last_stride, a, h * h);
    const Vec2 x = vec_add(from->position, stride);
    const Vec2 f = field_pull(field, x);
    /* v = (x_next - x_prev) / 2h = stride / h + (f - k v) h / 2, solved for v. */
    const Vec2 v =
        vec_scale(vec_step(stride, f, h * h / 2), 1 / (h + field->ball->drag * (h * h / 2)));
    leap->end = (Particle){x, v, stride, f, .primed = true};
    finish(leap, field, from, h);
    return vec_scale(a, 0.5);
}

static Vec2 velocity_verlet(Field *field, const Particle *from, double h, Leap *leap)
{
    const Vec2 a = primed_acceleration(field, from);
    const Vec2 halfway = vec_step(from->velocity, a, h / 2);
    const Vec2 x = vec_step(from->position, halfway, h);
    const Vec2 f = field_pull(field, x);
    /* v = halfway + (f - k v) h / 2, solved for v. */
    const double damping = 1 + field->ball->drag * h / 2;
    const Vec2 v = vec_scale(vec_step(halfway, f, h / 2), 1 / damping);
    leap->end = (Particle){x, v, .pull = f, .primed = true};
    finish(leap, field, from, h);
    return vec_scale(a, 0.5);
}

static Vec2 rk4(Field *field, const Particle *from, double h, Leap *leap)
{
    const Vec2 x = from->position;
    const Vec2 v1 = from->velocity;
    const Vec2 a1 = acceleration(field, x, v1);
    const Vec2 v2 = vec_step(v1, a1, h / 2);
    const Vec2 a2 = acceleration(field, vec_step(x, v1, h / 2), v2);
    const Vec2 v3 = vec_step(v1, a2, h / 2);
    const Vec2 a3 = acceleration(field, vec_step(x, v2, h / 2), v3);
    const Vec2 v4 = vec_step(v1, a3, h);
    const Vec2 a4 = acceleration(field, vec_step(x, v3, h), v4);

    /* (v1 + 2 v2 + 2 v3 + v4) / 6 = v1 + (a1 + a2 + a3) h / 6 */
    const Vec2 bend = vec_scale(vec_add(a1, vec_add(a2, a3)), 1.0 / 6);
    const Vec2 a_sum = vec_step(vec_add(a1, a4), vec_add(a2, a3), 2);
    leap->end = (Particle){
        .position = vec_step(x, vec_step(v1, bend, h), h),
        .velocity = vec_step(v1, a_sum, h / 6),
    };
    /* The same weights for the work of drag, or the books would be less exact than the path. */
    const double squares = vec_square(v1) + 2 * (vec_square(v2) + vec_square(v3)) + vec_square(v4);
    leap->drag_work = field->ball->drag * squares * h / 6;
    return bend;
}

const Integrator INTEGRATORS[INTEGRATOR_COUNT] = {
    [INTEGRATOR_EULER] = {"euler", "gains energy", 1, 0, euler},
    [INTEGRATOR_SYMPLECTIC] = {"symplectic", "most games use it", 1, 1, symplectic},
    [INTEGRATOR_TAYLOR] = {"taylor", "exact in gravity", 1, 0.5, taylor},
    [INTEGRATOR_VERLET] = {"verlet", "from two positions", 2, 0.5, verlet},
    [INTEGRATOR_VELOCITY_VERLET] = {"velocity-verlet", "verlet's twin", 2, 0.5, velocity_verlet},
    [INTEGRATOR_RK4] = {"rk4", "4 forces a step", 4, 0.5, rk4},
};
