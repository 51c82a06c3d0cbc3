#include "physics/island/leg_length.h"

#include "physics/island/narrow_phase.h"

/* Into how many parts a leg of h seconds should be cut, if the contact carries this force. A
 * tension T on a link of length L is a sideways spring, and in a chain of masses m the fastest
 * swing has ω² = 4 T / (m L). */
static double parts_for(const StepContext *context, const Contact *contact, double force, double h)
{
    if (force == 0)
        return 0;
    const Body *other = &context->bodies[contact->touch.other];
    const double turning =
        fabs(contact->curvature * contact_speed_across_in(contact, context->bodies)) +
        (contact->is_hinged ? fabs(other->velocity.x) : 0);
    const double inverse_mass =
        greater(context->bodies[contact->touch.ball].inverse_mass, other->inverse_mass);
    const double swinging = sqrt(4 * positive_part(-contact->curvature * force) * inverse_mass);
    return greater(turning / LEG_TURN, swinging / LEG_SWING) * h;
}

/* J; the scale of the island's motion: its kinetic energy, and a fall by the length of a link. */
static double energy_scale(const StepContext *context, const Island *island, double length)
{
    double energy = 0;
    for (int i = 0; i < island->member_count; i++)
        energy += context->balls[island->members[i]].mass *
                  (vec_square(context->flights[island->members[i]].mean) / 2 +
                   vec_length(context->forces.gravity) * length);
    return energy;
}

/* As a whip cracks, the tension leaps within a leg. A link that turns does work in each half, and
 * the two cancel only as far as its impulses are alike. This tries the second half to find what is
 * left over, which falls as the cube of the leg. */
static double parts_for_whip(StepContext *context, IslandSolver *solver, const Island *island)
{
    const ContactProblem trial = projection_begin(context, solver, island);
    for (int i = 0; i < island->member_count; i++) {
        const Flight *flight = &context->flights[island->members[i]];
        context->bodies[island->members[i]].velocity =
            vec_sub(vec_scale(flight->mean, 2), flight->path.velocity);
    }
    for (int i = 0; i < trial.count; i++) {
        contact_move_to_end(context, &trial.contacts[i]);
        trial.contacts[i].total.normal = island->contacts[i].total.normal;
        if (trial.contacts[i].total.normal == 0 && !contact_is_rod(&trial.contacts[i]))
            trial.contacts[i].target.normal = -INFINITY;
    }
    contacts_improve(&solver->direct, &trial, true);
    double work = 0;
    double curvature = 0;
    for (int i = 0; i < trial.count; i++) {
        const Contact *link = &trial.contacts[i];
        if (link->touch.partner.kind != PARTNER_LINK)
            continue;
        work += (link->total.normal - island->contacts[i].total.normal) * link->curvature *
                square(contact_speed_across_in(link, context->bodies)) * island->duration / 4;
        curvature = greater(curvature, fabs(link->curvature));
    }
    return work == 0
               ? 0
               : cbrt(fabs(work) / (LEG_ERROR * energy_scale(context, island, 1 / curvature)));
}

double leg_parts_needed(StepContext *context, IslandSolver *solver, const Island *island,
                        IntegratorId method)
{
    const double h = island->duration;
    const double share = INTEGRATORS[method].bend_share;
    double parts = 0;
    int links = 0;
    for (const Contact *contact = island->contacts;
         contact < island->contacts + island->contact_count; contact++) {
        parts = greater(parts, parts_for(context, contact, contact->total.normal / (share * h), h));
        links += contact->touch.partner.kind == PARTNER_LINK;
    }
    return parts <= 1 && links > 1 && share < 1 ? parts_for_whip(context, solver, island) : parts;
}

double leg_parts_expected(const StepContext *context, const Island *island, double h)
{
    double parts = 1;
    for (const Contact *contact = island->contacts;
         contact < island->contacts + island->contact_count; contact++) {
        const double force = cache_recall(context->caches, context->balls, &contact->touch).normal;
        parts = greater(parts, parts_for(context, contact, force, h));
    }
    return parts;
}

/* A ball that has caught on a plank or a peg holds a chain as a pin does. */
static bool is_anchor(const Contact *contact)
{
    return (contact->touch.other == NO_BALL || contact->is_hinged) &&
           (contact->touch.partner.kind == PARTNER_LINK || contact->total.normal > 0);
}

bool leg_is_near_singular(const StepContext *context, const Island *island)
{
    double tension = 0;
    double curvature = 0;
    int anchors = 0;
    double leverage = MOST_LEVERAGE;
    for (const Contact *contact = island->contacts;
         contact < island->contacts + island->contact_count; contact++) {
        anchors += is_anchor(contact);
        if (is_anchor(contact) && contact->is_hinged)
            leverage = MOST_HINGED_LEVERAGE;
        if (contact->touch.partner.kind == PARTNER_LINK) {
            tension = greater(tension, 2 * fabs(contact->total.normal) / island->duration);
            curvature = greater(curvature, fabs(contact->curvature));
        }
    }
    double forces = 0;
    for (int i = 0; i < island->member_count; i++) {
        const Flight *flight = &context->flights[island->members[i]];
        const double pull =
            greater(vec_length(flight->end.pull), vec_length(context->forces.gravity));
        forces += context->balls[island->members[i]].mass *
                  (pull + curvature * vec_square(flight->path.velocity));
    }
    return anchors > 1 && tension > leverage * forces;
}
