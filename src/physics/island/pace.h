/* The length of an island's legs. One rule serves exact islands and piles alike:
 *
 *  1. Take a leg: the step, halved so many times.
 *  2. Measure its strain: how many times too long it was, by the worst of its errors.
 *  3. If that is over 1, go back, halve it further, and take it again.
 *  4. Double it only after many legs in a row that could have been twice as long.
 *     With no rows, the strain is smooth, and it doubles at once. A comet then lengthens its legs
 *     on the way out just where it shortened them on the way in, and the errors of the two cancel.
 *
 * Legs end on multiples of their length, so an event shortens one and does not shift the rest. */
#ifndef PHYSICS_PACE_H
#define PHYSICS_PACE_H

#include "physics/island/context.h"

/* s */
static inline double pace_length(Pace pace, double step_length)
{
    return step_length / (1 << pace.halvings);
}

/* s into the step; the end of a leg that starts at `since`. */
static inline double pace_leg_end(Pace pace, double since, double step_length)
{
    const double length = pace_length(pace, step_length);
    return lesser((floor((since + INSTANT) / length) + 1) * length, step_length);
}

/* That of the member which needs the shortest legs. */
Pace pace_of_group(const BodyGroup *group, int most_halvings);

/* Halves the leg until a strain of 1 is to be expected, or as often as it may be. False if it was
 * the shortest already. */
bool pace_shorten(Pace *pace, double strain, int most_halvings);

typedef struct {
    double since, h; /* s */
    double strain;
    double quick; /* 1/s; strain_of_forces for each second */
    bool has_rows;
} KeptLeg;

/* Counts it, and doubles the next if that is due. */
void pace_keep(Pace *pace, const KeptLeg *leg, double step_length);

/* J; a fall of the body by so many metres, and a speed that is hardly to be seen. */
static inline double idle_energy(const Body *body, double gravity, double fall)
{
    return body_mass(body) * (gravity * fall + square(RATTLING_SPEED));
}

/* J; the scale of a group's motion: that for a fall of a radius, and its kinetic energy. */
double energy_in_play(const BodyGroup *group);

/* The strains of a leg of h seconds. Each grows about as its length does. */

/* From the springs, dampers and drives, as is known beforehand. */
double strain_of_forces(const StepContext *context, const BodyGroup *group, double h);

/* From one row that carries so many newtons, with the movers at their mean velocities. */
double strain_of_row(const Row *row, const Mover *movers, double force, double h);

/* From so many joules that the books do not explain, against those that a leg may have. The error
 * of one leg goes as the cube of its length. */
static inline double strain_of_drift(double drift, double allowed)
{
    return cbrt(fabs(drift) * inverse_or_zero(allowed));
}

/* From springs that turn, against a share of the group's energy. */
double strain_of_springs(const BodyGroup *group, double share);

/* From attraction. */
double strain_of_orbits(const BodyGroup *group);

/* N; the most that the forces on the group are likely to put on one row, once its pulls are known.
 */
double greatest_load(const StepContext *context, const BodyGroup *group);

/* A chain that is drawn straight would need an infinite tension, and no leg would be short enough
 * for that. So a link gives way at force + energy / length, which nothing else comes near. It then
 * keeps the little stretch that lets it sag, up to half its give, and the work of that is lost, as
 * a jerk's is. */
typedef struct {
    double force;  /* N */
    double energy; /* J */
} Strength;

/* Once the group's pulls are known. */
Strength strength_of_links(const StepContext *context, const BodyGroup *group);

#endif
