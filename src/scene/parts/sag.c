#include "scene/parts/sag.h"

#include <stdbool.h>

#include "base/scalar.h"

enum { HALVINGS = 56 }; /* of an interval, which leave only rounding */

/* Shares of the length. A chain with less slack than this is straight. */
static const double LEAST_SLACK = 1e-12;
/* Weights of a joint. With less pull sideways, the lowest joint is sharper than a right angle. */
static const double LEAST_TENSION = 0.5;
static const double MOST_TENSION = 1e11;

Vec2 sag_link(const Sag *sag, int link)
{
    const double from_middle = link - (sag->links - 1) / 2.0;
    if (sag->kind == SAG_STRAIGHT)
        return vec_scale(sag->span, 1.0 / sag->links);
    if (sag->kind == SAG_ROUND)
        return vec_polar(sag->link_length,
                         atan2(sag->span.y, sag->span.x) + from_middle * sag->turn);
    /* A link lies along its tension, to which each joint adds its weight. */
    const Vec2 tension = {sag->tension.x, sag->tension.y + from_middle};
    return vec_scale(tension, sag->link_length / sqrt(vec_square(tension)));
}

static Vec2 reach(const Sag *sag)
{
    Vec2 sum = {0, 0};
    for (int i = 0; i < sag->links; i++)
        sum = vec_add(sum, sag_link(sag, i));
    return sum;
}

/* Finds the upward tension that brings the end to its height, and returns how far sideways it then
 * is, in metres. */
static double hang(Sag *sag, double sideways)
{
    double low = -PI / 2;
    double high = PI / 2;
    for (int i = 0; i < HALVINGS; i++) {
        const double slope = (low + high) / 2;
        sag->tension =
            (Vec2){copysign(sideways, sag->span.x), (sideways + sag->links) * tan(slope)};
        *(reach(sag).y < sag->span.y ? &low : &high) = slope;
    }
    return fabs(reach(sag).x);
}

static bool fit_catenary(Sag *sag)
{
    sag->kind = SAG_CATENARY;
    const double width = fabs(sag->span.x);
    if (hang(sag, LEAST_TENSION) > width)
        return false;
    double low = LEAST_TENSION;
    double high = MOST_TENSION;
    for (int i = 0; i < HALVINGS; i++) {
        const double tension = sqrt(low * high);
        *(hang(sag, tension) < width ? &low : &high) = tension;
    }
    return true;
}

/* Equal chords of a circle, which span sin(n turn / 2) / sin(turn / 2) of their own length. */
static void fit_circle(Sag *sag)
{
    sag->kind = SAG_ROUND;
    const double chords = vec_length(sag->span) / sag->link_length;
    double low = 0;
    double high = 2 * PI / sag->links;
    for (int i = 0; i < HALVINGS; i++) {
        const double turn = (low + high) / 2;
        *(sin(sag->links * turn / 2) > chords * sin(turn / 2) ? &low : &high) = turn;
    }
    sag->turn = sag->span.x < 0 ? -high : high;
}

Sag sag_between(Vec2 span, double length, int links)
{
    Sag sag = {.kind = SAG_STRAIGHT, .links = links, .link_length = length / links, .span = span};
    if (links > 1 && vec_length(span) < length * (1 - LEAST_SLACK) && !fit_catenary(&sag))
        fit_circle(&sag);
    return sag;
}
