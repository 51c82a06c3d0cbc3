/* Throughout: h is the step, k the damping, f the pull of the forces, and a = f - k v the
 * acceleration. Everything is inlined, so that the loops vanish for a group of one. */
#include "physics/motion/integrator.h"

const Integrator INTEGRATORS[INTEGRATOR_COUNT] = {
    [INTEGRATOR_EULER] = {"euler", "gains energy", 1, 1, 0, false},
    [INTEGRATOR_SYMPLECTIC] = {"symplectic", "most games use it", 1, 1, 1, false},
    [INTEGRATOR_TAYLOR] = {"taylor", "exact in gravity", 1, 1, 0.5, false},
    [INTEGRATOR_VERLET] = {"verlet", "from two positions", 2, 1, 0.5, true},
    [INTEGRATOR_VELOCITY_VERLET] = {"velocity-verlet", "verlet's twin", 2, 1, 0.5, true},
    [INTEGRATOR_RK4] = {"rk4", "4 forces a step", 4, 4, 0.5, false},
};

ALWAYS_INLINE Flight *flight_of(const BallGroup *group, int member)
{
    return &group->flights[group->members[member]];
}

ALWAYS_INLINE const Ball *ball_of(const BallGroup *group, int member)
{
    return &group->forces->balls[group->members[member]];
}

ALWAYS_INLINE int evaluate(const BallGroup *group)
{
    if (group->feels_only_gravity)
        forces_set_gravity(group->forces, group->flights, group->members, group->count);
    else
        forces_evaluate(group->forces, group->flights, group->members, group->count);
    return group->count;
}

ALWAYS_INLINE void go_to_start(const BallGroup *group)
{
    for (int i = 0; i < group->count; i++) {
        Flight *flight = flight_of(group, i);
        flight->end.position = flight->path.start;
        flight->end.velocity = flight->path.velocity;
    }
}

/* The Verlets end each step by evaluating the forces, and start the next with that value. */
ALWAYS_INLINE int evaluate_at_start(const BallGroup *group)
{
    bool known = true;
    for (int i = 0; i < group->count; i++)
        known &= flight_of(group, i)->end.memory >= KNOWS_PULL;
    go_to_start(group);
    return known ? 0 : evaluate(group);
}

ALWAYS_INLINE Vec2 acceleration(const BallGroup *group, int member)
{
    const Particle *state = &flight_of(group, member)->end;
    const double k = ball_damping(ball_of(group, member), state->velocity);
    return vec_step(state->pull, state->velocity, -k);
}

/* x' = x + v h + bend h², and v' = v + gain. */
ALWAYS_INLINE void move_along(Flight *flight, Vec2 bend, Vec2 gain, double h)
{
    flight->path.bend = bend;
    flight->mean = vec_step(flight->path.velocity, bend, h);
    flight->end.kick = vec_step(gain, bend, -h);
    flight->end.position = vec_step(flight->path.start, flight->mean, h);
    flight->end.memory = KNOWS_NOTHING;
}

/* The three first-order methods all take v += a h, and differ in how much of that moves x.
 * Velocity Verlet moves x as Taylor does. */
ALWAYS_INLINE int move_by_taylor_series(const BallGroup *group, double h)
{
    const int evaluations = evaluate_at_start(group);
    const double share = INTEGRATORS[group->integrator].bend_share;
    for (int i = 0; i < group->count; i++) {
        const Vec2 a = acceleration(group, i);
        move_along(flight_of(group, i), vec_scale(a, share), vec_scale(a, h), h);
    }
    return evaluations;
}

/* x' = 2x - x_prev + a h², kept as the stride x - x_prev, which loses fewer digits. */
ALWAYS_INLINE int move_by_verlet(const BallGroup *group, double h)
{
    const int evaluations = evaluate_at_start(group);
    for (int i = 0; i < group->count; i++) {
        Flight *flight = flight_of(group, i);
        Particle *end = &flight->end;
        const Vec2 a = acceleration(group, i);
        if (end->memory != KNOWS_STRIDE)
            end->stride = vec_scale(vec_step(end->velocity, a, -h / 2), h);
        end->stride = vec_step(end->stride, a, h * h);
        end->position = vec_add(end->position, end->stride);
        end->memory = KNOWS_STRIDE;
        flight->path.bend = vec_scale(a, 0.5);
        flight->mean = vec_scale(end->stride, 1 / h);
    }
    return evaluations;
}

/* v' = mean + (f' - k v') h / 2, which is also (x_next - x) / 2h. With air, k grows with the speed
 * that is being sought, and that speed is the root of a quadratic. */
ALWAYS_INLINE int kick_by_verlet(const BallGroup *group, double h)
{
    const int evaluations = evaluate(group);
    for (int i = 0; i < group->count; i++) {
        const Ball *ball = ball_of(group, i);
        Flight *flight = flight_of(group, i);
        Vec2 v = vec_step(flight->mean, flight->end.pull, h / 2);
        double damping = 1 + ball->drag * h / 2;
        if (ball->air > 0)
            damping = (damping + sqrt(square(damping) + 2 * ball->air * h * vec_length(v))) / 2;
        flight->end.velocity = damping > 1 ? vec_scale(v, 1 / damping) : v;
        if (flight->end.memory == KNOWS_NOTHING)
            flight->end.memory = KNOWS_PULL;
    }
    return evaluations;
}

/* One of Runge-Kutta's four looks at the forces. */
typedef struct {
    double weight;      /* in the change of velocity */
    double bend_weight; /* (v1 + 2 v2 + 2 v3 + v4) / 6 = v1 + (a1 + a2 + a3) h / 6 */
    double next;        /* steps; how far ahead the next one looks */
} Rk4Stage;

static const Rk4Stage RK4_STAGES[] = {{1, 1, 0.5}, {2, 1, 0.5}, {2, 1, 1}, {1, 0, 0}};

/* Sums six times the bend in path.bend and six times the mean acceleration in end.kick. */
ALWAYS_INLINE void take_rk4_stage(const BallGroup *group, const Rk4Stage *stage, double h)
{
    evaluate(group);
    for (int i = 0; i < group->count; i++)
        flight_of(group, i)->end.pull = acceleration(group, i);
    if (group->add_tension)
        group->add_tension(group->linkage);
    for (int i = 0; i < group->count; i++) {
        Flight *flight = flight_of(group, i);
        const Vec2 v = flight->end.velocity;
        const Vec2 a = flight->end.pull;
        flight->path.bend = vec_step(flight->path.bend, a, stage->bend_weight);
        flight->end.kick = vec_step(flight->end.kick, a, stage->weight);
        /* The same weights for the work of drag, or the books would be less exact than the path. */
        flight->drag_work +=
            stage->weight * ball_damping(ball_of(group, i), v) * vec_square(v) * h / 6;
        flight->end.position = vec_step(flight->path.start, v, stage->next * h);
        flight->end.velocity = vec_step(flight->path.velocity, a, stage->next * h);
    }
}

ALWAYS_INLINE int move_by_rk4(const BallGroup *group, double h)
{
    go_to_start(group);
    for (int i = 0; i < group->count; i++) {
        Flight *flight = flight_of(group, i);
        flight->path.bend = flight->end.kick = (Vec2){0, 0};
        flight->drag_work = 0;
    }
    for (int stage = 0; stage < COUNT_OF(RK4_STAGES); stage++)
        take_rk4_stage(group, &RK4_STAGES[stage], h);
    for (int i = 0; i < group->count; i++) {
        Flight *flight = flight_of(group, i);
        move_along(flight, vec_scale(flight->path.bend, 1.0 / 6),
                   vec_scale(flight->end.kick, h / 6), h);
    }
    return COUNT_OF(RK4_STAGES) * group->count;
}

ALWAYS_INLINE int move(const BallGroup *group, double h)
{
    if (group->integrator == INTEGRATOR_VERLET)
        return move_by_verlet(group, h);
    if (group->integrator == INTEGRATOR_RK4)
        return move_by_rk4(group, h);
    return move_by_taylor_series(group, h);
}

ALWAYS_INLINE int kick(const BallGroup *group, double h)
{
    if (INTEGRATORS[group->integrator].is_verlet)
        return kick_by_verlet(group, h);
    for (int i = 0; i < group->count; i++) {
        Flight *flight = flight_of(group, i);
        flight->end.velocity = vec_add(flight->mean, flight->end.kick);
    }
    return 0;
}

int integrator_move(const BallGroup *group, double h)
{
    return move(group, h);
}

int integrator_kick(const BallGroup *group, double h)
{
    return kick(group, h);
}

ALWAYS_INLINE int step_each(BallGroup one, const int *balls, int count, double h)
{
    int evaluations = 0;
    for (int i = 0; i < count; i++) {
        const int ball = balls[i];
        one.members = &ball;
        evaluations += move(&one, h);
        evaluations += kick(&one, h);
    }
    return evaluations;
}

/* Verlet under gravity and drag gets a copy of the loop, from which the compiler drops all the
 * others. */
ALWAYS_INLINE int step_alone(IntegratorId integrator, const Forces *forces, Flight *flights,
                             const int *balls, int count, double h)
{
    if (integrator != INTEGRATOR_VERLET || forces_vary(forces))
        return step_each((BallGroup){integrator, forces, flights, .count = 1}, balls, count, h);
    const Forces gravity = {.gravity = forces->gravity, .balls = forces->balls};
    const BallGroup one = {INTEGRATOR_VERLET, &gravity, flights, .count = 1,
                           .feels_only_gravity = true};
    return step_each(one, balls, count, h);
}

int integrator_step_each(IntegratorId integrator, const Forces *forces, Flight *flights,
                         const int *balls, int count, double h)
{
    return step_alone(integrator, forces, flights, balls, count, h);
}

int integrator_step_one(IntegratorId integrator, const Forces *forces, Flight *flights, int ball,
                        double h)
{
    return step_alone(integrator, forces, flights, &ball, 1, h);
}
