#include "physics/flight.h"

#include "physics/step.h"
#include "physics/tolerances.h"

enum { PREFETCH_AHEAD = 8 }; /* balls */

/* s; a shorter leg is an instant, and dividing by its length would give only noise. */
static const double INSTANT = 1e-14;

static double leg_length(const Step *step, const Flight *flight)
{
    return step->length - flight->since;
}

/* Drag eats part of a push that is spread over a leg: v (1 + k t / 2) = v_free + push t. */
static double damping(const Ball *ball, double duration)
{
    return 1 + ball->drag * duration / 2;
}

ALWAYS_INLINE Vec2 integrate(Step *step, int ball, const Particle *from, double duration,
                             Leap *leap)
{
    Field field = {step->world->stage, &step->world->balls[ball], 0};
    const Vec2 bend = step->integrator->step(&field, from, duration, leap);
    step->ledger.evaluations += field.evaluations;
    if (!(vec_square(leap->end.velocity) <= square(DIVERGED_SPEED)))
        step->status = WORLD_DIVERGED;
    /* cppcheck-suppress returnDanglingLifetime ; it holds two numbers and no pointer */
    return bend;
}

static Particle leg_start(const Flight *flight)
{
    return (Particle){.position = flight->path.start, .velocity = flight->path.velocity};
}

static inline void begin(Step *step, int ball)
{
    const Ball *source = &step->world->balls[ball];
    const Particle *centre = &source->centre;
    const double extent =
        fabs(centre->position.x) + fabs(centre->position.y) + step->world->stage->extent;
    Flight *flight = &step->flights[ball];
    flight->path.start = centre->position;
    flight->path.velocity = centre->velocity;
    flight->since = 0;
    flight->radius = source->radius;
    flight->slack = SLACK + SLACK_PER_METRE * extent;
    flight->legs = flight->inelastic_touches = flight->squeezes = flight->loaded_contacts = 0;
    flight->crowded = source->crowded;
    flight->pressed = flight->jammed = flight->needs_easing = false;
    flight->spin = source->spin;
    flight->angle = source->angle;
    flight_release(flight);
    flight->path.bend = integrate(step, ball, centre, step->length, &flight->leap);
}

void flights_begin(Step *step, int first, int end)
{
    for (int ball = first; ball < end; ball++) {
        step_prefetch(step, ball + PREFETCH_AHEAD);
        begin(step, ball);
    }
}

void flight_release(Flight *flight)
{
    flight->supported = false;
    flight->push = (Vec2){0, 0};
    flight->spin_push = 0;
}

/* A supported path bends by the net acceleration, so a ball that is held still stays still. */
static inline void end_with(const Step *step, Flight *flight, Vec2 velocity)
{
    const double duration = leg_length(step, flight);
    const Vec2 gain = vec_sub(velocity, flight->path.velocity);
    flight->path.bend = vec_scale(gain, step->integrator->bend_share / duration);
    flight->leap.end.position = parabola_at(&flight->path, duration);
    flight->leap.end.velocity = velocity;
    flight->leap.end.primed = false;
}

void flight_plan(Step *step, int ball)
{
    Flight *flight = &step->flights[ball];
    const double duration = leg_length(step, flight);
    const Particle start = leg_start(flight);
    if (flight->jammed || duration < INSTANT) {
        flight_release(flight);
        flight->path.bend = (Vec2){0, 0};
        flight->leap = (Leap){.end = start};
        return;
    }
    flight->path.bend = integrate(step, ball, &start, duration, &flight->leap);
    flight->leap.end.primed = false; /* its stride is that of a shorter step */
    if (flight->supported) {
        const double effect = duration / damping(&step->world->balls[ball], duration);
        end_with(step, flight, vec_step(flight->leap.end.velocity, flight->push, effect));
    }
}

/* Books the work of drag and support over the first `duration` of the leg, by the end of which the
 * ball has reached `velocity`; and turns the ball. */
ALWAYS_INLINE void book_leg(Step *step, int ball, double duration, Vec2 velocity, double drag_work)
{
    const Ball *traits = &step->world->balls[ball];
    Flight *flight = &step->flights[ball];
    if (!flight->supported) {
        flight->angle += flight->spin * duration;
        step->ledger.lost += traits->mass * drag_work;
        return;
    }
    const double turn = (flight->spin + flight->spin_push * duration / 2) * duration;
    flight->angle += turn;
    const Vec2 mean = vec_mean(flight->path.velocity, velocity);
    const double power = vec_dot(flight->push, mean) - traits->drag * vec_square(mean);
    step->ledger.lost -=
        traits->mass * power * duration + ball_moment(traits) * flight->spin_push * turn;
    flight->spin += flight->spin_push * duration;
}

Vec2 flight_acceleration(const Step *step, int ball)
{
    const Flight *flight = &step->flights[ball];
    const Vec2 gain = vec_sub(flight->leap.end.velocity, flight->path.velocity);
    return vec_scale(gain, 1 / greater(leg_length(step, flight), INSTANT));
}

void flight_cut(Step *step, int ball)
{
    Flight *flight = &step->flights[ball];
    const double duration = step->now - flight->since;
    Leap leap = {.end = leg_start(flight)};
    if (flight->supported) {
        leap.end.velocity = vec_step(leap.end.velocity, flight_acceleration(step, ball), duration);
    } else if (!flight->jammed && duration >= INSTANT) {
        /* The parabola's own slope would be less exact than the integrator is. */
        const Particle start = leap.end;
        integrate(step, ball, &start, duration, &leap);
    }
    book_leg(step, ball, duration, leap.end.velocity, leap.drag_work);
    flight->path.start = parabola_at(&flight->path, duration);
    flight->path.velocity = leap.end.velocity;
    flight->since = step->now;
    flight->legs++;
}

static inline Body body_of(const Ball *ball, Vec2 velocity, double spin, double mass)
{
    return (Body){velocity, spin, ball->radius, 1 / mass, 1 / ball_moment(ball)};
}

Body flight_body(const Step *step, int ball)
{
    const Ball *traits = &step->world->balls[ball];
    const Flight *flight = &step->flights[ball];
    if (flight->jammed)
        return (Body){.radius = traits->radius};
    return body_of(traits, flight->path.velocity, flight->spin, traits->mass);
}

/* The work of an impulse is the impulse times the mean of the velocities before and after it. */
void flight_kick(Step *step, int ball, const Body *after)
{
    const Ball *traits = &step->world->balls[ball];
    Flight *flight = &step->flights[ball];
    const Vec2 impulse = vec_scale(vec_sub(after->velocity, flight->path.velocity), traits->mass);
    const double twist = (after->spin - flight->spin) * ball_moment(traits);
    step->ledger.lost -= vec_dot(impulse, vec_mean(after->velocity, flight->path.velocity)) +
                         twist * (after->spin + flight->spin) / 2;
    flight->path.velocity = after->velocity;
    flight->spin = after->spin;
}

Body flight_end_body(const Step *step, int ball)
{
    const Ball *traits = &step->world->balls[ball];
    const Flight *flight = &step->flights[ball];
    if (flight->jammed)
        return (Body){.radius = traits->radius};
    const double duration = leg_length(step, flight);
    return body_of(traits, flight->leap.end.velocity, flight->spin + flight->spin_push * duration,
                   traits->mass * damping(traits, duration));
}

void flight_support(Step *step, int ball, const Body *after)
{
    Flight *flight = &step->flights[ball];
    const double duration = leg_length(step, flight);
    if (flight->jammed || duration < INSTANT)
        return;
    const Vec2 gain = vec_sub(after->velocity, flight->leap.end.velocity);
    flight->push =
        vec_step(flight->push, gain, damping(&step->world->balls[ball], duration) / duration);
    flight->spin_push = (after->spin - flight->spin) / duration;
    flight->supported = true;
    end_with(step, flight, after->velocity);
}

static inline void finish(Step *step, int ball, Ball *result)
{
    const Flight *flight = &step->flights[ball];
    book_leg(step, ball, leg_length(step, flight), flight->leap.end.velocity,
             flight->leap.drag_work);
    result->centre = flight->leap.end;
    result->first_load = NO_LOAD;
    result->spin = flight->spin;
    result->angle = flight->angle;
    /* Two fixtures never make a ball crowded, as at a seam, but they keep it so, as in a V. */
    result->crowded = flight->pressed || flight->inelastic_touches > CROWDING_TOUCHES ||
                      (flight->crowded && flight->loaded_contacts >= 2);
}

void flights_finish(Step *step, Ball *balls)
{
    for (int ball = 0, count = step->world->ball_count; ball < count; ball++) {
        step_prefetch(step, ball + PREFETCH_AHEAD);
        finish(step, ball, &balls[ball]);
    }
}
