#include "scene/compose/mechanisms.h"

#include "scene/compose/chance.h"

static const Vec2 LIP = {0, 0};

/* A driven plank stalls for good on a marble that it pinches. So a wheel takes marbles in at the
 * top, where its paddles rise past the lip, and keeps this far from everything else. */
static const double WHEEL_CLEARANCE = 1.15;

typedef struct {
    Vec2 hub;
    double radius, housing; /* of the paddles, and of a circle that is clear of them */
} Wheel;

/* Six paddles just past the end of the track, which carry marbles over the hub. */
static Wheel draw_paddles(Part *part)
{
    enum { PLANKS = 3 };
    const double radius = random_between(&part->random, 1.9, 2.3);
    const double spin = -random_between(&part->random, 1.9, 2.4) / radius;
    const double phase = random_between(&part->random, 0, PI);
    const Vec2 hub = vec_add(part->end, vec_polar(radius + 0.2, -55 * DEGREE));
    for (int i = 0; i < PLANKS; i++)
        part_bar(part, hub, 2 * radius, phase + i * PI / PLANKS,
                 (Pivot){.share = 0.5, .spin = spin});
    part->head = 0.3;
    return (Wheel){hub, radius, radius + WHEEL_CLEARANCE};
}

/* The ramp in front keeps the wheel from under the part before. */
static Wheel draw_fed_wheel(Part *part)
{
    track_start(part, LIP, -6);
    track_run_to(part, ROLE_TRACK, 1.5);
    return draw_paddles(part);
}

void draw_wheel(Part *part)
{
    const Wheel wheel = draw_fed_wheel(part);
    track_start(part, vec_add(wheel.hub, vec_polar(wheel.housing, -125 * DEGREE)), -35);
    track_curve_to(part, ROLE_TRACK, wheel.housing, -7);
    track_run_to(part, ROLE_TRACK, wheel.hub.x + wheel.radius + 2.5);
    part->head = 1;
}

/* A wheel whose housing brings the marbles back underneath it. Three in a row, from the corner of a
 * pocket outward, reach 3.5 from the hub, and would wedge against a wall that was any nearer. */
void draw_mill(Part *part)
{
    static const double HOUSING = 3.6;
    const Wheel wheel = draw_fed_wheel(part);
    const Vec2 side = {wheel.hub.x + HOUSING, wheel.hub.y};
    part_line(part, ROLE_GUARD, (Vec2){side.x, 1}, side);
    track_start(part, side, -90);
    track_curve_to(part, ROLE_TRACK, HOUSING, -173);
    track_run_to(part, ROLE_TRACK, -0.3);
    part->head = 1.2;
}

/* Its tail is the heavier, so it rights itself. A marble that comes too soon passes underneath,
 * so at the stop there is room for one under both the tail and the nose. */
void draw_seesaw(Part *part)
{
    const double length = random_between(&part->random, 4.6, 5);
    const Pivot pivot = {.share = 0.56, .mass = 0.5, .drag = 0.5, .least = -26 * DEGREE};
    part_bar(part, (Vec2){0.3 + pivot.share * length, -0.35}, length, -3 * DEGREE, pivot);
    const double head = part->head;
    track_start(part, LIP, -62);
    track_curve_to(part, ROLE_TRACK, 4.5, -9);
    track_run_to(part, ROLE_TRACK, length + 3);
    part->head = head + 0.9;
}

/* Light doors that hang over a ramp. */
void draw_flaps(Part *part)
{
    static const double SLOPE = -9; /* degrees */
    static const double PITCH = 1.8;
    const Pivot hinge = {.mass = 0.06, .drag = 3, .least = -75 * DEGREE, .most = 85 * DEGREE};
    const int count = chance_int(&part->random, 2, 3);
    for (int i = 0; i < count; i++) {
        const double x = 1.2 + i * PITCH;
        part_bar(part, (Vec2){x, x * tan(SLOPE * DEGREE) + 2}, 1.6, -PI / 2, hinge);
    }
    track_start(part, LIP, SLOPE);
    track_run_to(part, ROLE_TRACK, 1.2 + count * PITCH);
}

/* A bar that is almost balanced, which each marble sets whirling. */
void draw_spinner(Part *part)
{
    static const double SLOPE = -9; /* degrees */
    const double arm = random_between(&part->random, 1.5, 2);
    const double x = arm + 0.4;
    part_bar(part, (Vec2){x, x * tan(SLOPE * DEGREE) + arm + 0.5}, 2 * arm, -PI / 2,
             (Pivot){.share = 0.47, .mass = 0.2, .drag = 0.7});
    track_start(part, LIP, SLOPE);
    track_run_to(part, ROLE_TRACK, 2 * x);
}
