#include "physics/island/stall.h"

bool stall_is_possible(const StepContext *context, const int *balls, int count)
{
    for (int i = 0; context->forces.hinge_count > 0 && i < count; i++) {
        if (context_is_driving(context, balls[i]))
            return true;
    }
    return false;
}

/* What there is to push. A free plank counts by its moment of inertia, as if at its tip. */
typedef struct {
    double mass;    /* kg */
    double fastest; /* m/s */
    double pull;    /* m/s²; the strongest */
} Load;

static Load load_of(const StepContext *context, const int *balls, int count)
{
    Load load = {.pull = vec_length(context->forces.gravity)};
    for (int i = 0; i < count; i++) {
        const Flight *flight = &context->flights[balls[i]];
        const Ball *ball = &context->balls[balls[i]];
        if (ball_is_driven(ball))
            continue;
        const double arm = flight->is_hinge ? flight->radius : 1;
        const double speed = vec_length(flight->path.velocity) * arm;
        load.mass += ball->mass / square(arm);
        load.fastest = greater(load.fastest, speed);
        load.pull = greater(load.pull, vec_length(flight->end.pull) * arm + ball->drag * speed);
    }
    return load;
}

/* Carrying a ball takes its weight, and the centripetal and Coriolis forces. */
bool stall_by_force(const StepContext *context, const int *balls, int count, double h)
{
    const Load load = load_of(context, balls, count);
    for (int i = 0; i < count; i++) {
        const Flight *plank = &context->flights[balls[i]];
        if (!context_is_driving(context, balls[i]))
            continue;
        const double spin = plank->path.velocity.x;
        const double pull =
            load.pull + fabs(spin) * (fabs(spin) * plank->radius + 2 * load.fastest);
        const double most =
            load.mass * (STALL_FORCE * pull * h / 2 + PARTING_SPEED) * plank->radius;
        if (plank->twist * spin > 0 && fabs(plank->twist) > most)
            return true;
    }
    return false;
}

/* A clean blow turns at least half of its work into motion, and sends a ball off at no more than
 * twice the speed of the tip. A nip grinds the work away, or squirts the ball out. */
bool stall_by_blow(const StepContext *context, const int *balls, int count)
{
    bool chatters = false; /* then the plank's earlier blows in this step count too */
    for (int i = 0; i < count; i++)
        chatters |=
            !context->flights[balls[i]].is_hinge && context->flights[balls[i]].legs > STALL_KNOCKS;
    double work = 0;
    double motion = 0; /* J; before and after */
    double tip_speed = 0;
    double gain = 0; /* m/s; the most of any ball */
    for (int i = 0; i < count; i++) {
        const Flight *flight = &context->flights[balls[i]];
        const Ball *ball = &context->balls[balls[i]];
        const Body *body = &context->bodies[balls[i]];
        if (ball_is_driven(ball)) {
            work += flight->path.velocity.x * (body->spin - (chatters ? 0 : flight->spin));
            tip_speed = greater(tip_speed, fabs(flight->path.velocity.x) * flight->radius);
        }
        motion += ball_kinetic(ball, flight->path.velocity, flight->spin) +
                  ball_kinetic(ball, body->velocity, body->spin);
        if (!flight->is_hinge)
            gain = greater(gain, vec_length(body->velocity) - vec_length(flight->path.velocity));
    }
    return work > (chatters ? 1 : STALL_WORK) * motion ||
           (work > motion / STALL_WORK && gain > STALL_SPEED * tip_speed);
}

/* m; of the ball into the fixture that it is deepest in. */
static double depth_in_fixtures(const StepContext *context, const Flight *flight)
{
    const Box box = box_around(flight->path.start, flight->radius);
    const int count = stage_search_solids(context->stage, &box, context->found);
    double depth = 0;
    for (int i = 0; i < count; i++) {
        const Fixture *fixture = &context->stage->fixtures[context->found[i]];
        depth =
            greater(depth, -fixture_separation(fixture, flight->path.start, flight->radius).gap);
    }
    return depth;
}

/* A nipped ball may give way on either side, so both count. */
bool stall_by_depth(const StepContext *context, const Contact *contact)
{
    const Flight *ball = &context->flights[contact->touch.ball];
    const int plank = contact->touch.other;
    return context_is_driving(context, plank) &&
           contact->lever * context->flights[plank].path.velocity.x > 0 &&
           depth_in_fixtures(context, ball) - contact->gap > STALL_DEPTH * ball->radius;
}

void stall_all(StepContext *context, const int *balls, int count)
{
    for (int i = 0; i < count; i++) {
        if (context_is_driving(context, balls[i]))
            context_stall(context, balls[i]);
        context->bodies[balls[i]] = context_starting_body(context, balls[i]);
    }
}
