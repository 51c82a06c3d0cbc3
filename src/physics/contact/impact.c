/* All the contacts that are closing bounce together, and that is repeated while any is closing
 * fast. Solving them together keeps symmetry, and leaving out those that merely touch passes a blow
 * along a Newton's cradle (Smith and others, "Reflections on simultaneous impact", 2012). What is
 * left, or has never stopped bouncing because it is jammed, is solved with no bounce.
 *
 * A bounce is a compression, an expansion and then friction. None of them can add energy, whereas
 * friction and a bounce that are solved together can. */
#include "physics/contact/impact.h"

#include <stdlib.h>

#include "physics/body/tolerances.h"

void impact_free(Impact *impact)
{
    free(impact->collisions);
    free(impact->active);
    free(impact->bounces);
    *impact = (Impact){0};
}

bool impact_reserve(Impact *impact, int count)
{
    impact->count = 0;
    return ARRAY_RESERVE(impact->collisions, impact->capacity, count) &&
           ARRAY_RESERVE(impact->active, impact->active_capacity, count);
}

/* One round. Each active contact's `next` is the index of its collision. */
typedef struct {
    Impact *impact;
    DirectSolver *direct;
    ContactProblem problem;
    ImpactResult result;
} Round;

static double bounce_of(const Round *round, const Contact *contact)
{
    return contact_is_rod(contact) ? 0 : round->impact->collisions[contact->next].bounce;
}

/* Activates the rods, and the fast contacts or all of them. Returns how many are closing fast, or
 * with `all` how many are closing. */
static int activate(Round *round, bool all)
{
    ContactProblem *problem = &round->problem;
    int closing = 0;
    problem->count = 0;
    for (int i = 0; i < round->impact->count; i++) {
        const Collision *collision = &round->impact->collisions[i];
        const Axes speeds = contact_speeds_in(&collision->contact, problem->bodies);
        const bool is_rod = contact_is_rod(&collision->contact);
        const bool closes = is_rod
                                ? all && fabs(speeds.normal) > LASTING_SPEED
                                : -speeds.normal > (all ? LASTING_SPEED : collision->landing_speed);
        closing += closes;
        if (closes || all || is_rod) {
            Contact *contact = &problem->contacts[problem->count++];
            *contact = collision->contact;
            contact->start = speeds;
            contact->next = i;
        }
    }
    round->result.work += round->impact->count;
    return closing;
}

static void solve(Round *round, SolveMode mode)
{
    round->problem.mode = mode;
    contacts_solve(round->direct, &round->problem);
}

/* J; the kinetic energy that a solved compression has taken, by Carnot's theorem. */
static double compression_work(const Contact *contact)
{
    return -contact->total.normal * contact->start.normal / 2;
}

/* Gives back `share` of each contact's bounce times its compression, and lets the rods follow.
 * Returns the joules that the whole of that expansion is now seen to give. */
static double expand(Round *round, double share)
{
    const ContactProblem *problem = &round->problem;
    for (int i = 0; i < problem->count; i++) {
        const Contact *contact = &problem->contacts[i];
        const double impulse = share * bounce_of(round, contact) * contact->total.normal;
        contact_apply_in(contact, problem->bodies, (Axes){impulse, 0, 0});
    }
    solve(round, SOLVE_FRICTION); /* there are no loads yet */
    double energy = 0;
    for (int i = 0; i < problem->count; i++) {
        const Contact *contact = &problem->contacts[i];
        energy += bounce_of(round, contact) * contact->total.normal *
                  contact_speeds_in(contact, problem->bodies).normal / 2;
    }
    return energy;
}

/* With one bounce for all, this is Newton's law. With several, the expansion could give more than
 * the contacts have stored, as in a wedge with one dead side, and is scaled down to that. Returns
 * the scale. */
static double rebound(Round *round)
{
    double taken = 0;
    double stored = 0;
    for (int i = 0; i < round->problem.count; i++) {
        const Contact *contact = &round->problem.contacts[i];
        taken += compression_work(contact);
        stored += square(bounce_of(round, contact)) * compression_work(contact);
    }
    const double given = expand(round, 1);
    const double scale = given > stored ? sqrt(stored / given) : 1;
    if (scale < 1)
        expand(round, scale - 1);
    round->result.lost += positive_part(taken - lesser(given, stored));
    return scale;
}

static double friction_loss(const ContactProblem *problem)
{
    double lost = 0;
    for (int i = 0; i < problem->count; i++) {
        const Contact *contact = &problem->contacts[i];
        lost += contact_friction_loss(contact, contact_speeds_in(contact, problem->bodies));
    }
    return lost;
}

/* Rounds are cheap beside planning islands again, so only the widest counts. */
static void count_knocks(Round *round, bool bounced)
{
    int knocks = 0;
    for (int i = 0; i < round->problem.count; i++) {
        const Contact *contact = &round->problem.contacts[i];
        knocks += contact->total.normal > 0 && !contact_is_rod(contact) &&
                  contact->touch.partner.kind != PARTNER_FIXTURE &&
                  (!bounced || bounce_of(round, contact) < 1);
    }
    round->result.knocks = int_max(round->result.knocks, knocks);
}

static void count_bounce(Round *round, Bounce bounce)
{
    Impact *impact = round->impact;
    const int count = ++round->result.bounces;
    if (!impact->lists_bounces)
        return;
    if (ARRAY_RESERVE(impact->bounces, impact->bounce_capacity, count))
        impact->bounces[count - 1] = bounce;
    else
        round->result.out_of_memory = true;
}

static void bounce(Round *round)
{
    const ContactProblem *problem = &round->problem;
    solve(round, SOLVE_FIXED_LOAD);
    const double scale = rebound(round);
    for (int i = 0; i < problem->count; i++) {
        Contact *contact = &problem->contacts[i];
        if (contact_is_rod(contact))
            continue;
        contact->load = (1 + scale * bounce_of(round, contact)) * contact->total.normal;
        if (contact->load > 0)
            count_bounce(round, (Bounce){contact->next, -contact->start.normal, contact->load});
        contact->start = contact_speeds_in(contact, problem->bodies);
    }
    count_knocks(round, true);
    solve(round, SOLVE_FRICTION);
    round->result.lost += positive_part(friction_loss(problem));
}

/* With no bounce, Coulomb's law cannot add energy either. */
static void land(Round *round)
{
    const ContactProblem *problem = &round->problem;
    solve(round, SOLVE_COULOMB);
    double lost = friction_loss(problem);
    for (int i = 0; i < problem->count; i++)
        lost += compression_work(&problem->contacts[i]);
    count_knocks(round, false);
    round->result.lost += positive_part(lost);
}

ImpactResult impact_solve(Impact *impact, DirectSolver *direct, Body *bodies, int most_rounds)
{
    Round round = {impact, direct, .problem = {.bodies = bodies, .contacts = impact->active}};
    if (most_rounds == 0)
        most_rounds = JAM_WORK / int_max(impact->count, 1);
    most_rounds += impact->count; /* a blow takes a round for each ball that it passes through */
    int rounds = 0;
    int first_bounces = 0;
    for (; rounds < most_rounds && activate(&round, false) > 0; rounds++) {
        bounce(&round);
        if (rounds == 0)
            first_bounces = round.result.bounces;
    }
    if (rounds == most_rounds)
        round.result.bounces = first_bounces; /* the endless rest are the jam */
    round.result.jammed = rounds == most_rounds;
    if (activate(&round, true) > 0) {
        land(&round);
        round.result.jammed |= activate(&round, true) > 0;
    }
    return round.result;
}
