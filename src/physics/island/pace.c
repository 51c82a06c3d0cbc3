#include "physics/island/pace.h"

Pace pace_of_group(const BodyGroup *group, int most_halvings)
{
    Pace finest = group_body(group, 0)->state.pace;
    for (int i = 1; i < group->count; i++) {
        const Pace pace = group_body(group, i)->state.pace;
        if (pace.halvings > finest.halvings ||
            (pace.halvings == finest.halvings && pace.easy_legs < finest.easy_legs))
            finest = pace;
    }
    finest.halvings = (unsigned char)int_min(finest.halvings, most_halvings);
    return finest;
}

bool pace_shorten(Pace *pace, double strain, int most_halvings)
{
    if (pace->halvings >= most_halvings)
        return false;
    do {
        pace->halvings++;
        strain /= 2;
    } while (strain > 1 && pace->halvings < most_halvings);
    pace->easy_legs = 0;
    return true;
}

/* A leg that was cut very short says nothing of a whole one. */
void pace_keep(Pace *pace, const KeptLeg *leg, double step_length)
{
    const double length = pace_length(*pace, step_length);
    const bool is_smooth =
        !leg->has_rows && (leg->quick > 0 ? leg->quick * length <= SMOOTH_STRAIN : !pace->was_cut);
    const bool counts = leg->has_rows || is_smooth || leg->since + leg->h >= step_length - INSTANT;
    const int needed = leg->has_rows ? EASY_LEGS : is_smooth ? 1 : EASY_STEPS;
    if (pace->halvings == 0 || leg->h <= length / 4)
        return;
    const bool is_easy = 2 * leg->strain * length < (is_smooth ? HOPEFUL_STRAIN : 1) * leg->h;
    pace->easy_legs = (unsigned char)(is_easy ? int_min(pace->easy_legs + counts, needed) : 0);
    if (pace->easy_legs == needed && lround((leg->since + leg->h) / length) % 2 == 0)
        *pace = (Pace){.halvings = (unsigned char)(pace->halvings - 1)};
}

/* A driven slide's path must follow its sine under any integrator, or a ball would pass it by. */
double strain_of_forces(const StepContext *context, const BodyGroup *group, double h)
{
    double quickness = context->in.adapts ? forces_quickness(group) : 0;
    for (int i = 0; context->in.stage->mount_count > 0 && i < group->count; i++) {
        if (body_has_motor(group_body(group, i)))
            quickness = greater(quickness, group_body(group, i)->mount->pulsation);
    }
    return quickness * h / LEG_PHASE;
}

/* A tension T on a link of length L is a sideways spring, and in a chain of masses m the fastest
 * swing has ω² = 4 T / (m L). */
double strain_of_row(const Row *row, const Mover *movers, double force, double h)
{
    if (force == 0 || !row_is_curved(row))
        return 0;
    const Mover *a = &movers[row->touch.a];
    const Mover *b = &movers[row->touch.b];
    const double curvature = row->curvature + row->far_curvature;
    const double turning = fabs(curvature * row_speed_across(row, movers)) +
                           (row->kind == ROW_HINGED ? fabs(b->velocity.angle) : 0);
    const double swinging = sqrt(4 * positive_part(-curvature * force) * greater(a->xx, b->xx));
    return greater(turning / LEG_TURN, swinging / LEG_SWING) * h;
}

double energy_in_play(const BodyGroup *group)
{
    const double gravity = vec_length(group->forces->gravity);
    double energy = 0;
    for (int i = 0; i < group->count; i++) {
        const Body *body = group_body(group, i);
        energy += body_kinetic(body, body->mean) + idle_energy(body, gravity, body->radius);
    }
    return energy;
}

double strain_of_springs(const BodyGroup *group, double share)
{
    double stored = 0;
    const double error = forces_turning_error(group, &stored);
    return error > 0 ? strain_of_drift(error, share * (energy_in_play(group) + stored)) : 0;
}

/* Verlet keeps not the energy but a shadow of it, which differs by about m |v| |Δa| h / 12. That is
 * set against the energy of the orbit, which in a close pass is a small difference of large terms.
 */
double strain_of_orbits(const BodyGroup *group)
{
    double wobble = 0;
    double total = 0;
    for (int i = 0; i < group->count; i++) {
        const Body *body = group_body(group, i);
        const Vec3 change = vec3_sub(vec3_mean(body->velocity, body->end_velocity), body->mean);
        wobble += body_mass(body) *
                  sqrt(vec_square(vec3_xy(body->mean)) * vec_square(vec3_xy(change))) / 3;
        total += body_mass(body) * (vec_square(vec3_xy(body->end_velocity)) / 2 - body->well);
    }
    return sqrt(wobble * inverse_or_zero(ORBIT_WOBBLE *
                                         (fabs(total) + ORBIT_WOBBLE * energy_in_play(group))));
}

double greatest_load(const StepContext *context, const BodyGroup *group)
{
    const double gravity = vec_length(group->forces->gravity);
    double force = 0;
    for (int i = 0; i < group->count; i++) {
        const Body *body = group_body(group, i);
        force += body_has_motor(body)
                     ? context->motors[group->members[i] - context->first_plank].force / MOTOR_FORCE
                     : body_mass(body) * (gravity + fabs(body->pull.x) + fabs(body->pull.y));
    }
    return MOST_LEVERAGE * force;
}

Strength strength_of_links(const StepContext *context, const BodyGroup *group)
{
    if (group->forces->link_count == 0)
        return (Strength){0, 0};
    double kinetic = 0;
    for (int i = 0; i < group->count; i++)
        kinetic += body_kinetic(group_body(group, i), group_body(group, i)->velocity);
    return (Strength){greatest_load(context, group), kinetic / LINK_YIELD};
}
