#include "physics/ease.h"

#include "physics/tolerances.h"

/* Rounds over a ball's fixtures; in a corner, leaving one presses it into the other. */
enum { FIXTURE_ROUNDS = 4 };

/* Radii; the furthest that easing moves a ball in a step. With PILE_DEEPEST it stays under 1, so a
 * centre cannot cross a plank. */
static const double MOST_SHIFT = 0.3;

static double allowed_overlap(bool crowded, double radius)
{
    return crowded ? PILE_SLOP * radius : 0;
}

static void shift(Flight *flight, Vec2 direction, double distance)
{
    flight->leap.end.position = vec_step(flight->leap.end.position, direction, distance);
    flight->leap.end.primed = false;
    flight->needs_easing = true;
}

/* A large ball among small ones moves less for each, as every one of them may move it. Mass does
 * not count, or a heavy ball would sink through a light one that has nowhere to go. */
static double reluctance(const Flight *flight, const Flight *other)
{
    if (flight->radius <= other->radius)
        return 1;
    return lesser(flight->radius / other->radius, square(int_max(flight->loaded_contacts, 1)));
}

static inline void ease_pair(Flight *a, Flight *b)
{
    const double reach = a->radius + b->radius -
                         allowed_overlap(a->crowded | b->crowded, lesser(a->radius, b->radius));
    const Vec2 offset = vec_sub(a->leap.end.position, b->leap.end.position);
    if (vec_square(offset) >= square(reach - 2 * a->slack))
        return;
    const Separation apart = separation_of(offset, reach);
    const double share = reluctance(b, a) / (reluctance(a, b) + reluctance(b, a));
    shift(a, apart.normal, -apart.gap * share);
    shift(b, apart.normal, apart.gap * (1 - share));
}

void ease_pairs(Step *step)
{
    for (int i = 0; i < step->contact_count; i++) {
        const Contact *contact = &step->contacts[i];
        if (partner_is_ball(contact->partner))
            ease_pair(&step->flights[contact->ball], &step->flights[contact->partner]);
    }
}

/* The fixtures round one ball. */
typedef struct {
    const Fixture *all;
    const int *indices;
    int count;
    double radius; /* m; the ball's, less the overlap that it may keep */
} Surroundings;

static double worst_overlap(const Surroundings *near, Vec2 centre)
{
    double worst = 0;
    for (int i = 0; i < near->count; i++) {
        const Fixture *fixture = &near->all[near->indices[i]];
        worst = greater(worst, -fixture_separation(fixture, centre, near->radius).gap);
    }
    return worst;
}

static Vec2 pushed_out(const Surroundings *near, Vec2 centre)
{
    for (int round = 0; round < int_min(near->count * 2 - 1, FIXTURE_ROUNDS); round++) {
        for (int i = 0; i < near->count; i++) {
            const Fixture *fixture = &near->all[near->indices[i]];
            const Separation apart = fixture_separation(fixture, centre, near->radius);
            centre = vec_step(centre, apart.normal, greater(-apart.gap, 0));
        }
    }
    return centre;
}

static inline Vec2 within(Vec2 point, Vec2 origin, double distance)
{
    const Vec2 offset = vec_sub(point, origin);
    if (vec_square(offset) <= square(distance))
        return point;
    return vec_step(origin, offset, distance / vec_length(offset));
}

void ease_from_fixtures(Step *step, int ball)
{
    Flight *flight = &step->flights[ball];
    if (!flight->needs_easing && !flight->crowded)
        return;
    const Stage *stage = step->world->stage;
    const double most = MOST_SHIFT * flight->radius;
    const Vec2 arrived = parabola_at(&flight->path, step->length - flight->since);
    const Box box = box_around(arrived, flight->radius + most);
    const Surroundings near = {stage->fixtures, step->found, stage_search(stage, &box, step->found),
                               flight->radius - allowed_overlap(flight->crowded, flight->radius)};

    Vec2 eased = within(flight->leap.end.position, arrived, most);
    if (near.count > 0) {
        eased = within(pushed_out(&near, eased), arrived, most);
        /* A wedged ball stays put rather than go deeper into anything. */
        if (worst_overlap(&near, eased) > worst_overlap(&near, arrived) + flight->slack)
            eased = arrived;
    }
    flight->leap.end.position = eased;
    flight->leap.end.primed = false;
}
