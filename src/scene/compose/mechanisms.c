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

static void add_slider(Part *part, Vec2 from, Vec2 to, Vec2 stroke, double frequency)
{
    part_add(part, ROLE_MOVER,
             (Piece){.kind = PIECE_SLIDING,
                     .from = from,
                     .to = to,
                     .stroke = stroke,
                     .frequency = frequency});
}

/* Marbles queue on a steep slide. The platform dips below its end to take two, and rises past the
 * top of a wall to let them go. A gate that rises with it, but less far, holds back the rest. */
void draw_lift(Part *part)
{
    static const double OVERSHOOT = 0.9;
    static const double GATE_SHARE = 0.46; /* of the platform's stroke */
    static const Vec2 PLATFORM = {2.3, -0.55};
    const double stroke = random_between(&part->random, 2.2, 3.1);
    const double frequency = 0.5 / sqrt(stroke);
    track_start(part, LIP, -19);
    track_run_to(part, ROLE_SLIDE, 3);
    const Vec2 edge = vec_add(part->end, (Vec2){0.08, stroke - OVERSHOOT});
    const Vec2 gate = vec_add(part->end, (Vec2){0.03, GATE_SHARE * (stroke - OVERSHOOT)});
    add_slider(part, edge, vec_add(edge, PLATFORM), (Vec2){0, stroke}, frequency);
    add_slider(part, gate, (Vec2){gate.x, gate.y - 2 * GATE_SHARE * stroke + 0.5},
               (Vec2){0, GATE_SHARE * stroke}, frequency);
    const Vec2 nose = vec_add(edge, (Vec2){PLATFORM.x + 0.05, PLATFORM.y});
    const Vec2 top = {nose.x, nose.y + stroke - OVERSHOOT};
    part_line(part, ROLE_GUARD, (Vec2){nose.x, nose.y - stroke}, top);
    part->head = 0.2;
    track_start(part, top, -9);
    track_run_to(part, ROLE_TRACK, top.x + 2);
}

/* Marbles fall from a backboard. A shuttle sends those that it catches along an upper track, and
 * the rest take a lower one, which the upper rejoins. */
void draw_switch(Part *part)
{
    const Vec2 fall = part_backboard(part, 0);
    const double length = random_between(&part->random, 3, 5);
    add_slider(part, (Vec2){fall.x - 0.1, -1.2}, (Vec2){fall.x + 1.6, -1.7}, (Vec2){0.9, 0},
               random_between(&part->random, 0.27, 0.37));
    track_start(part, (Vec2){fall.x + 1.5, -2.9}, -5);
    track_run_to(part, ROLE_TRACK, fall.x + 1.5 + length);
    const Vec2 drop = part_backboard(part, 0);
    track_start(part, (Vec2){fall.x - 2.2, -2.4}, -65);
    track_curve_to(part, ROLE_TRACK, 3.6, -7);
    track_run_to(part, ROLE_TRACK, drop.x + 2);
    part->head = 1;
}

/* Marbles gather on a tray against a wall, until two outweigh its tail and it tips them out. */
void draw_tipper(Part *part)
{
    static const double NOSE = 3;
    static const double TAIL = 3.8;
    static const double TILT = -9 * DEGREE;
    static const double TIP = -24 * DEGREE;
    track_start(part, LIP, -6);
    track_run_to(part, ROLE_TRACK, 3.4);
    const Vec2 hub = {part_backboard(part, 0).x - 0.4, -3.3};
    part_bar(part, hub, NOSE + TAIL, TILT,
             (Pivot){.share = TAIL / (NOSE + TAIL), .mass = 7.5, .drag = 0.6, .least = TIP});
    const Vec2 nose = vec_add(hub, vec_polar(NOSE + 0.1, TILT));
    part_line(part, ROLE_GUARD, vec_add(nose, (Vec2){0, 1.6}), vec_add(nose, (Vec2){0, 0.3}));
    track_start(part, vec_add(hub, vec_polar(NOSE + 0.3, TILT + TIP - 22 * DEGREE)), -12);
    track_run_to(part, ROLE_TRACK, nose.x + 3);
    part->head = 1.2;
}
