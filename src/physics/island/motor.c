#include "physics/island/motor.h"

#include "physics/island/near_touches.h"

/* A slide that has been held back makes up its way within a step, at up to its own top speed. */
static double catching_up(const StepContext *context, const Mount *mount, Vec3 position,
                          double time)
{
    const double wanted =
        mount->amplitude * sin(mount->pulsation * drive_time(context->in.forces.clock, time));
    const double top = fabs(mount->amplitude * mount->pulsation);
    return clamp((wanted - mount_travel(mount, position)) / context->in.length, -top, top);
}

/* Over a leg of h seconds, which may be 0. */
static double mean_speed(const StepContext *context, const Body *body, double h)
{
    const Mount *mount = body->mount;
    const DriveClock clock = context->in.forces.clock;
    if (mount->turns)
        return clock.direction * mount->spin;
    const double half = mount->pulsation * h / 2;
    return clock.direction * mount->amplitude * mount->pulsation *
               cos(mount->pulsation * drive_time(clock, body->since + h / 2)) *
               (half > 0 ? sin(half) / half : 1) +
           catching_up(context, mount, body->start, body->since);
}

static double last_speed(const StepContext *context, const Body *body, double h)
{
    Body later = *body;
    later.start = body->end;
    later.since += h;
    return mean_speed(context, &later, 0);
}

/* What there is to move. */
typedef struct {
    double mass, heaviest; /* kg */
    double force;          /* N; the sum of the forces on it */
    double momentum;       /* kg m/s; likewise */
} Load;

static Load load_of(const BodyGroup *group)
{
    Load load = {0, 0, 0, 0};
    for (int i = 0; i < group->count; i++) {
        const Body *body = group_body(group, i);
        const double mass = body_mass(body);
        const double speed = sqrt(body_squared_speed(body, body_dragged(body, body->velocity)));
        const double pull = body_is_plank(body) ? 0 : vec_length(body->ball->centre.pull);
        load.mass += mass;
        load.heaviest = greater(load.heaviest, mass);
        load.force += mass * (greater(pull, vec_length(group->forces->gravity)) +
                              body_damping(body, body->velocity) * speed);
        load.momentum += mass * speed;
    }
    return load;
}

/* m/s */
static double tip_speed(const Mount *mount)
{
    return fabs(mount->spin) * mount->reach + fabs(mount->amplitude * mount->pulsation);
}

/* Carrying a load takes its weight, and the force that turns or shakes it. The lent mass is heavy
 * enough not to give way to each ball, and light enough to be stopped by one that is nipped. */
void motors_fit(const StepContext *context, const BodyGroup *group)
{
    Load load = {.mass = -1};
    for (int i = 0; context->in.stage->mount_count > 0 && i < group->count; i++) {
        Body *body = group_body(group, i);
        if (!body_has_motor(body))
            continue;
        load = load.mass < 0 ? load_of(group) : load;
        const Mount *mount = body->mount;
        const double speed = mean_speed(context, body, 0);
        const double turning = fabs(mount->spin) + mount->pulsation;
        const double force = load.force + turning * load.mass * tip_speed(mount);
        context->motors[group->members[i] - context->first_plank] = (Motor){
            .inertia = (load.mass > 0 ? sqrt(load.mass * load.heaviest) : 1) *
                       square(mount_gearing(mount)),
            .force = load.mass > 0 ? MOTOR_FORCE * force : INFINITY,
            .direction = speed < 0 ? -1 : 1,
        };
        if (load.mass == 0)
            body->velocity = vec3_scale(mount->axis, speed);
    }
}

void motors_brace(const StepContext *context, const Touches *near, double h)
{
    for (int i = 0; context->in.stage->mount_count > 0 && i < near->count; i++) {
        const Touch *touch = &near->items[i];
        if (partner_kind(touch->partner) != PARTNER_PLANK ||
            !body_has_motor(&context->bodies[touch->b]) || !plank_may_meet(context, touch, h))
            continue;
        Row row;
        row_make(context, touch, AT_START, &row);
        const double approach = -row_starting_speeds(context, &row).normal;
        if (approach > 0 && approach * h > row.gap)
            context->motors[partner_index(touch->partner)].force +=
                MOTOR_BLOW * context->in.balls[touch->a].mass * approach / h;
    }
}

void motor_aim(const StepContext *context, Row *row, double h, Moment moment, double pushing_time)
{
    const Body *body = &context->bodies[row->touch.b];
    const double speed =
        moment == AT_START ? mean_speed(context, body, h) : last_speed(context, body, h);
    row->target.normal = row_speeds_at(row, VEC3_ZERO, vec3_scale(body->mount->axis, speed)).normal;
    row->least = -context->motors[row->touch.b - context->first_plank].force * pushing_time;
}

/* As much as a motor would have to carry it all, and to stop it all in a step. */
double motors_belt_force(const StepContext *context, const BodyGroup *group)
{
    const Load load = load_of(group);
    return MOTOR_FORCE * (load.force + load.momentum / context->in.length);
}

double motors_lent_energy(const StepContext *context, const BodyGroup *group)
{
    double gain = 0;
    for (int i = 0; context->in.stage->mount_count > 0 && i < group->count; i++) {
        const Body *body = group_body(group, i);
        if (body_has_motor(body))
            gain += context->motors[group->members[i] - context->first_plank].inertia *
                    vec3_dot(vec3_sub(body->end_velocity, body->velocity),
                             vec3_mean(body->end_velocity, body->velocity));
    }
    return gain;
}

double motors_hardest_blow(const BodyGroup *group, double belt)
{
    double tip = belt;
    for (int i = 0; i < group->count; i++) {
        const Body *body = group_body(group, i);
        if (body_has_motor(body))
            tip = greater(tip, sqrt(body_squared_speed(body, body->velocity)));
    }
    if (tip == 0)
        return INFINITY;
    const Load load = load_of(group);
    return MOTOR_BLOW * tip * (load.mass * tip + load.momentum);
}
