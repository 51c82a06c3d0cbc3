#include "physics/forecast.h"

#include "physics/pairs.h"
#include "physics/sweep.h"
#include "physics/tolerances.h"

typedef struct {
    double sink_share; /* of PILE_SINK */
    double deepest;    /* radii */
} Softness;

/* Balls have no hard core: holding one crushed between two others takes impacts without end. */
static const Softness OF_BALLS = {1, INFINITY};
static const Softness OF_FIXTURES = {0.5, PILE_DEEPEST};

/* `radius` is that of the smaller ball. */
static inline Give give_of(const Step *step, double slack, bool crowded, double radius,
                           const Softness *softness)
{
    const double sink =
        softness->sink_share * lesser(PILE_SINK * radius, PILE_SPEED * step->length);
    return (Give){slack, crowded ? greater(sink, slack) : slack, softness->deepest * radius};
}

/* Returns the time into the step, or NEVER. */
static inline double meeting_time(const Step *step, const Parabola *relative, const Flight *a,
                                  const Flight *b)
{
    const Give give =
        give_of(step, a->slack, a->crowded & b->crowded, lesser(a->radius, b->radius), &OF_BALLS);
    return step->now +
           sweep_balls(relative, a->radius + b->radius, give, step->horizon - step->now);
}

static void consider_balls(const Step *step, const Box *box, Appointment *earliest)
{
    const Flight *flight = &step->flights[earliest->ball];
    const Parabola path = flight_path_from(flight, step->now);
    const int count = grid_search(&step->grid, box, step->found);
    for (int i = 0; i < count; i++) {
        const int other = step->found[i];
        if (other == earliest->ball)
            continue;
        const Parabola its_path =
            parabola_from(&step->flights[other].path, step->now - step->flights[other].since);
        const Parabola relative = parabola_relative(&path, &its_path);
        const double time = meeting_time(step, &relative, flight, &step->flights[other]);
        if (time < earliest->time)
            *earliest = (Appointment){time, earliest->ball, other, step->flights[other].legs};
    }
}

static void consider_fixtures(Step *step, const Box *box, Appointment *earliest)
{
    const Stage *stage = step->world->stage;
    const int count = stage_search(stage, box, step->found);
    if (count == 0)
        return;
    step->near_fixture[earliest->ball] = true;
    const Flight *flight = &step->flights[earliest->ball];
    const Parabola path = flight_path_from(flight, step->now);
    const Give give = give_of(step, flight->slack, flight->crowded, flight->radius, &OF_FIXTURES);
    for (int i = 0; i < count; i++) {
        const int index = step->found[i];
        const double time =
            step->now + sweep_fixture(&path, flight->radius, &stage->fixtures[index], give,
                                      step->horizon - step->now);
        if (time < earliest->time)
            *earliest = (Appointment){time, earliest->ball, partner_fixture(index), 0};
    }
}

void forecast_again(Step *step, int ball)
{
    const Box box = pairs_swept_box(step, &step->flights[ball]);
    Appointment earliest = {.time = NEVER, .ball = ball};
    grid_move(&step->grid, ball, box);
    consider_balls(step, &box, &earliest);
    consider_fixtures(step, &box, &earliest);
    if (earliest.time < NEVER)
        agenda_set(&step->agenda, earliest);
    else
        agenda_cancel(&step->agenda, ball);
}

void forecast_begin(Step *step, int ball)
{
    const Flight *flight = &step->flights[ball];
    const Box *paired = &step->grid.boxes[ball];
    if (flight->supported) {
        /* The solver may have pushed it out of the box that it was paired by. */
        const Box box = pairs_swept_box(step, flight);
        if (!box_contains(paired, &box)) {
            forecast_again(step, ball);
            return;
        }
    }
    if (!step->near_fixture[ball])
        return;
    Appointment earliest = {.time = NEVER, .ball = ball};
    consider_fixtures(step, paired, &earliest);
    if (earliest.time < NEVER)
        agenda_set(&step->agenda, earliest);
}

void forecast_pairs(Step *step)
{
    for (int i = 0; i < step->pairs.count; i++) {
        const Pair pair = step->pairs.items[i];
        const Flight *a = &step->flights[pair.a];
        const Flight *b = &step->flights[pair.b];
        Parabola relative = parabola_relative(&a->path, &b->path);
        if (step->now > 0) { /* a later horizon, by which their legs may have begun at any time */
            const Parabola paths[] = {flight_path_from(a, step->now),
                                      flight_path_from(b, step->now)};
            relative = parabola_relative(&paths[0], &paths[1]);
        }
        const double time = meeting_time(step, &relative, a, b);
        if (time < NEVER && time < agenda_time(&step->agenda, pair.a))
            agenda_set(&step->agenda, (Appointment){time, pair.a, pair.b, b->legs});
    }
}
