/* Throughout: h is the step, k the damping, f the pull of the forces, and a = f - k v the
 * acceleration. */
#include "physics/motion/integrator.h"

const Integrator INTEGRATORS[INTEGRATOR_COUNT] = {
    [INTEGRATOR_EULER] = {"euler", "gains energy", 1, 1, 0, false},
    [INTEGRATOR_SYMPLECTIC] = {"symplectic", "most games use it", 1, 1, 1, false},
    [INTEGRATOR_TAYLOR] = {"taylor", "exact in gravity", 1, 1, 0.5, false},
    [INTEGRATOR_VERLET] = {"verlet", "from two positions", 2, 1, 0.5, true},
    [INTEGRATOR_VELOCITY_VERLET] = {"velocity-verlet", "verlet's twin", 2, 1, 0.5, true},
    [INTEGRATOR_RK4] = {"rk4", "4 forces a step", 4, 4, 0.5, false},
};

/* At the state in `end` and `end_velocity`, so many steps on. */
static void evaluate(Integration *step, double steps)
{
    forces_evaluate(&step->group, step->since + steps * step->h);
    step->evaluations += step->group.count;
}

/* Returns whether the pull there is known. */
static bool go_to_start(const BodyGroup *group)
{
    bool known = true;
    for (int i = 0; i < group->count; i++) {
        Body *body = group_body(group, i);
        body->end = body->start;
        body->end_velocity = body->velocity;
        known &= body->memory >= KNOWS_PULL;
    }
    return known;
}

static Vec3 acceleration(const Body *body)
{
    const Vec3 v = body->end_velocity;
    return vec3_step(body->pull, body_dragged(body, v), -body_damping(body, v));
}

/* x' = x + v h + bend h², and v' = v + gain. */
static void move_along(Body *body, Vec3 bend, Vec3 gain, double h)
{
    body->bend = bend;
    body->mean = vec3_step(body->velocity, bend, h);
    body->kick = vec3_step(gain, bend, -h);
    body->end = vec3_step(body->start, body->mean, h);
    body->memory = KNOWS_NOTHING;
}

/* x' = 2x - x_prev + a h², kept as the stride x - x_prev, which loses fewer digits. */
static void move_by_verlet(Body *body, Vec3 a, double h)
{
    if (body->memory != KNOWS_STRIDE)
        body->kick = vec3_scale(vec3_step(body->velocity, a, -h / 2), h);
    const Vec3 stride = body->kick = vec3_step(body->kick, a, h * h);
    body->end = vec3_add(body->start, stride);
    body->mean = vec3_scale(stride, 1 / h);
    body->bend = vec3_scale(a, 0.5);
    body->memory = KNOWS_STRIDE;
}

/* v' = mean + (f' - k v') h / 2, which is also (x_next - x) / 2h. With air, k grows with the speed
 * that is being sought, and that speed is the root of a quadratic. Dampers join bodies, so they get
 * the velocity that a steady acceleration would give, which is near enough to keep the order. */
static void kick_by_verlet(Integration *step)
{
    const double h = step->h;
    for (int i = 0; i < step->group.count; i++) {
        Body *body = group_body(&step->group, i);
        body->end_velocity = vec3_sub(vec3_scale(body->mean, 2), body->velocity);
    }
    evaluate(step, 1);
    for (int i = 0; i < step->group.count; i++) {
        Body *body = group_body(&step->group, i);
        const Vec3 v = vec3_step(body->mean, body->pull, h / 2);
        const double air = body_is_plank(body) ? 0 : body->ball->air;
        double damping = 1 + (body_is_plank(body) ? body->mount->drag : body->ball->drag) * h / 2;
        if (air > 0)
            damping = (damping + sqrt(square(damping) + 2 * air * h * vec_length(vec3_xy(v)))) / 2;
        body->end_velocity = vec3_step(v, body_dragged(body, v), 1 / damping - 1);
        if (body->memory == KNOWS_NOTHING)
            body->memory = KNOWS_PULL;
    }
}

/* One of Runge-Kutta's four looks at the forces. */
typedef struct {
    double at;          /* steps; how far ahead it looks */
    double weight;      /* in the change of velocity */
    double bend_weight; /* (v1 + 2 v2 + 2 v3 + v4) / 6 = v1 + (a1 + a2 + a3) h / 6 */
    double next;        /* steps; how far ahead the next one looks */
} Rk4Stage;

static const Rk4Stage RK4_STAGES[] = {
    {0, 1, 1, 0.5}, {0.5, 2, 1, 0.5}, {0.5, 2, 1, 1}, {1, 1, 0, 0}};

/* Sums six times the bend in `bend` and six times the mean acceleration in `kick`. The work gets
 * the same weights, or the books would be less exact than the path. */
static void take_rk4_stage(Integration *step, const Rk4Stage *stage)
{
    const BodyGroup *group = &step->group;
    const double h = step->h;
    const Work power = forces_power(group, step->since + stage->at * h, 1);
    step->work.lost += stage->weight * power.lost * h / 6;
    step->work.added += stage->weight * power.added * h / 6;
    evaluate(step, stage->at);
    for (int i = 0; i < group->count; i++)
        group_body(group, i)->pull = acceleration(group_body(group, i));
    if (step->add_tension)
        step->add_tension(step->linkage);
    for (int i = 0; i < group->count; i++) {
        Body *body = group_body(group, i);
        body->bend = vec3_step(body->bend, body->pull, stage->bend_weight);
        body->kick = vec3_step(body->kick, body->pull, stage->weight);
        body->end = vec3_step(body->start, body->end_velocity, stage->next * h);
        body->end_velocity = vec3_step(body->velocity, body->pull, stage->next * h);
    }
}

static void move_by_rk4(Integration *step)
{
    const BodyGroup *group = &step->group;
    for (int i = 0; i < group->count; i++)
        group_body(group, i)->bend = group_body(group, i)->kick = VEC3_ZERO;
    for (int stage = 0; stage < COUNT_OF(RK4_STAGES); stage++)
        take_rk4_stage(step, &RK4_STAGES[stage]);
    for (int i = 0; i < group->count; i++) {
        Body *body = group_body(group, i);
        move_along(body, vec3_scale(body->bend, 1.0 / 6), vec3_scale(body->kick, step->h / 6),
                   step->h);
    }
}

/* The Verlets end each step by evaluating the forces, and start the next with that value. The three
 * first-order methods all take v += a h, and differ in how much of that moves x. Velocity Verlet
 * moves x as Taylor does. */
void integrator_move(Integration *step)
{
    const bool known = go_to_start(&step->group);
    if (step->method == INTEGRATOR_RK4) {
        move_by_rk4(step);
        return;
    }
    if (!known)
        evaluate(step, 0);
    for (int i = 0; i < step->group.count; i++) {
        Body *body = group_body(&step->group, i);
        const Vec3 a = acceleration(body);
        if (step->method == INTEGRATOR_VERLET)
            move_by_verlet(body, a, step->h);
        else
            move_along(body, vec3_scale(a, INTEGRATORS[step->method].bend_share),
                       vec3_scale(a, step->h), step->h);
    }
}

void integrator_kick(Integration *step)
{
    if (INTEGRATORS[step->method].is_verlet) {
        kick_by_verlet(step);
        return;
    }
    for (int i = 0; i < step->group.count; i++) {
        Body *body = group_body(&step->group, i);
        body->end_velocity = vec3_add(body->mean, body->kick);
    }
}

Work integrator_work(const Integration *step)
{
    if (step->method == INTEGRATOR_RK4)
        return step->work;
    const Work power = forces_power(&step->group, step->since + step->h / 2, 0.5);
    return (Work){power.lost * step->h, power.added * step->h};
}
