#include "lab/measures.h"

#include <stdlib.h>

#include "base/array.h"

static const double STILL = 1e-9; /* m; a smaller range is rounding */

static bool turns_between(Reading from, Reading to)
{
    return (from.velocity > 0 && to.velocity <= 0) || (from.velocity < 0 && to.velocity >= 0);
}

/* As if the acceleration were steady between the two, which is exact for a throw; or at an impact,
 * where the straight ways in and out meet. */
static Reading turn_between(Reading from, Reading to)
{
    const double span = to.time - from.time;
    const double change = from.velocity - to.velocity;
    if (to.after_impact) {
        const double until =
            clamp((to.position - from.position - to.velocity * span) / change, 0, span);
        return (Reading){from.time + until, from.position + from.velocity * until, from.velocity,
                         true};
    }
    const double delay = span * from.velocity / change;
    return (Reading){from.time + delay, from.position + from.velocity * delay / 2, from.velocity,
                     false};
}

static void widen(Swing *swing, double position)
{
    swing->least = swing->begun ? lesser(swing->least, position) : position;
    swing->most = swing->begun ? greater(swing->most, position) : position;
    swing->begun = true;
}

void swing_add(Swing *swing, Reading reading)
{
    if (swing->begun && turns_between(swing->last, reading)) {
        const Reading turn = turn_between(swing->last, reading);
        widen(swing, turn.position);
        if (ARRAY_RESERVE(swing->turns, swing->capacity, swing->count + 1))
            swing->turns[swing->count++] = turn;
        else
            swing->failed = true;
    }
    widen(swing, reading.position);
    swing->last = reading;
}

void swing_free(Swing *swing)
{
    free(swing->turns);
    *swing = (Swing){0};
}

/* A pendulum that goes over the horizontal has several tops in a swing, so only the first after
 * each bottom in the lower half counts. The very first may be any of them, and is used only if it
 * must be. */
double swing_period(const Swing *swing)
{
    const double middle = (swing->least + swing->most) / 2;
    double tops[3] = {0}; /* s; the first, the second and the last */
    int count = 0;
    bool is_armed = true;
    for (int i = 0; i < swing->count; i++) {
        const Reading turn = swing->turns[i];
        if (is_armed && turn.velocity > 0 && turn.position > middle) {
            for (int top = int_min(count++, 2); top < 3; top++)
                tops[top] = turn.time;
            is_armed = false;
        }
        is_armed |= turn.position < middle;
    }
    if (count < 2 || swing->most - swing->least < STILL)
        return NAN;
    return count == 2 ? tops[2] - tops[0] : (tops[2] - tops[1]) / (count - 2);
}

double swing_amplitude(const Swing *swing)
{
    const double range = swing->most - swing->least;
    return swing->count >= 2 && range >= STILL ? range / 2 : NAN;
}

Measurer measurer_new(int ball, double swing_from)
{
    return (Measurer){ball, swing_from, .height.time = NAN, .measures = {NAN, NAN, NAN, NAN, NAN}};
}

/* The ball's first in the step that has just ended, or NULL. */
static const ImpactRecord *impact_of(const World *world, int ball)
{
    for (int i = 0; i < world->impacts.count; i++) {
        if (world->impacts.items[i].ball == ball || world->impacts.items[i].other == ball)
            return &world->impacts.items[i];
    }
    return NULL;
}

double impact_time(const World *world, const ImpactRecord *impact)
{
    return world->epoch + (double)(world->steps - 1) / world->rate + impact->time;
}

void measurer_add(Measurer *measurer, const World *world)
{
    const ImpactRecord *impact = impact_of(world, measurer->ball);
    if (impact && isnan(measurer->measures.impact_t)) {
        measurer->measures.impact_t = impact_time(world, impact);
        measurer->measures.impact_x = impact->point.x;
    }
    const int index = world_find_ball(world, measurer->ball);
    if (index == NO_BALL)
        return;
    const Particle *centre = &world->balls[index].centre;
    const Reading readings[] = {
        {world_time(world), centre->position.x, centre->velocity.x, impact != NULL},
        {world_time(world), centre->position.y, centre->velocity.y, impact != NULL}};
    for (int along = ALONG_X; along <= ALONG_Y && world_time(world) >= measurer->swing_from;
         along++)
        swing_add(&measurer->swings[along], readings[along]);

    double *highest = &measurer->measures.highest;
    *highest = fmax(*highest, centre->position.y);
    if (measurer->height.velocity > 0 && centre->velocity.y <= 0)
        *highest = fmax(*highest, turn_between(measurer->height, readings[ALONG_Y]).position);
    measurer->height = readings[ALONG_Y];
}

bool measurer_finish(Measurer *measurer, Measures *measures)
{
    Swing *x = &measurer->swings[ALONG_X];
    Swing *y = &measurer->swings[ALONG_Y];
    const Swing *swing =
        &measurer->swings[direction_for((Vec2){x->most - x->least, y->most - y->least})];
    const bool good = !x->failed && !y->failed;
    *measures = measurer->measures;
    measures->period = swing_period(swing);
    measures->amplitude = swing_amplitude(swing);
    swing_free(x);
    swing_free(y);
    return good;
}
