#include "scene/compose/catalogue.h"

#include "base/array.h"
#include "scene/compose/drafts.h"

static const Vec2 LIP = {0, 0};
static const double GENTLE = -6; /* degrees; a slope that keeps marbles rolling */

void draw_filler(Part *part, double width)
{
    track_start(part, LIP, GENTLE);
    track_run_to(part, ROLE_TRACK, width);
}

static void draw_ramp(Part *part)
{
    track_start(part, LIP, random_between(&part->random, -9, -5));
    track_run_to(part, ROLE_TRACK, random_between(&part->random, 2.5, 6));
}

static void draw_waves(Part *part)
{
    const double steepest = random_between(&part->random, -42, -32);
    track_start(part, LIP, -3);
    for (int i = chance_int(&part->random, 2, 3); i > 0; i--) {
        track_curve_to(part, ROLE_TRACK, 2.6, steepest);
        track_curve_to(part, ROLE_TRACK, 2.6, -3);
    }
    track_run_to(part, ROLE_TRACK, part->end.x + 1);
}

/* The bars of a xylophone. */
static void draw_stairs(Part *part)
{
    const int steps = chance_int(&part->random, 3, 4);
    const Vec2 step = {1.8, -random_between(&part->random, 0.65, 0.8)};
    for (int i = 0; i < steps; i++) {
        const Vec2 start = {i * step.x + 0.3, (i + 1) * step.y};
        part_line(part, ROLE_PIN, start, vec_add(start, (Vec2){1.3, -0.12}));
    }
    track_start(part, (Vec2){steps * step.x + 0.3, (steps + 1) * step.y}, GENTLE);
    track_run_to(part, ROLE_TRACK, part->end.x + 3);
    part->head += 0.6;
}

/* A backboard and a slide that ends almost level, `drop` lower. What follows it can count on the
 * marbles' speed, of which their landing takes a little. */
static void draw_chute(Part *part, double drop)
{
    static const double STEEP = -75;
    part_backboard(part, 0);
    track_start(part, LIP, STEEP);
    track_curve_to(part, ROLE_SLIDE, drop / (1 - cos(STEEP * DEGREE)), -2);
    part->head -= 0.3;
}

/* The centre of a marble at the end of the track. */
static Vec2 marble_at_end(const Part *part)
{
    return vec_add(part->end, vec_polar(MARBLE_RADIUS, part->heading + PI / 2));
}

/* Keeps the way of a marble that leaves at `heading` with that head free, and returns where it has
 * come down by `fall`. */
static Vec2 fly(Part *part, Vec2 start, double heading, double head, double fall)
{
    const Vec2 way = vec_polar(sqrt(head), heading);
    const Vec2 end = {start.x + 2 * way.x * (way.y + sqrt(square(way.y) + fall)), start.y - fall};
    part->air = box_include(box_include(part->air, (Vec2){start.x, start.y + square(way.y)}), end);
    return end;
}

/* A slope that meets marbles which come down at `landing`, and levels out. */
static void draw_landing(Part *part, Vec2 landing)
{
    track_start(part, vec_add(landing, (Vec2){-1.5, 0.1}), -28);
    track_curve_to(part, ROLE_TRACK, 9, GENTLE);
    track_run_to(part, ROLE_TRACK, part->end.x + 0.8);
    part->head = 1.6;
}

static void draw_jump(Part *part)
{
    draw_chute(part, random_between(&part->random, 3, 3.8));
    track_curve_to(part, ROLE_SLIDE, 2.4, random_between(&part->random, 40, 50));
    draw_landing(part, fly(part, marble_at_end(part), part->heading, part->head, 0));
}

/* A track in a plane cannot cross itself. So marbles leap a gap into the ring, and after going
 * round they drop through that gap, as do any that are too slow. */
static void draw_loop(Part *part)
{
    static const double GAP = 2.1;
    const double radius = random_between(&part->random, 1.7, 2);
    draw_chute(part, 2.5 * (radius - MARBLE_RADIUS) + 0.9);
    const Vec2 lip = part->end;
    const double gap = GAP + radius - 1.7;
    const double fall = square(gap) / (4 * part->head) - gap * tan(part->heading);
    track_start(part, (Vec2){lip.x + gap, lip.y - fall - 0.12}, 2);
    const Vec2 bottom = part->end;
    track_curve_to(part, ROLE_SLIDE, radius, 265);
    track_start(part, (Vec2){lip.x - 0.1, lip.y - 0.3}, -80);
    track_curve_to(part, ROLE_TRACK, 2.2, GENTLE);
    track_run_to(part, ROLE_TRACK, bottom.x + radius + 0.5);
    part->head = 2.5;
}

/* Each drum lies where the last one throws the marbles. A ramp passes under them all, to take the
 * last throw and any marbles that have knocked each other off course. */
static void draw_drums(Part *part)
{
    static const double SLOPE = -7; /* degrees; of that ramp */
    track_start(part, LIP, -14);
    track_run_to(part, ROLE_TRACK, 1.8);
    const Vec2 top = part_backboard(part, 0.3);
    const double head = random_between(&part->random, 2.6, 3);
    Vec2 marble = {top.x, top.y - head};
    Vec2 way = {0, -sqrt(head)}; /* the velocity, in units that make its square the head */
    const Vec2 under = {marble.x - 0.2, marble.y - 1.85};
    double tilt = -20 * DEGREE;
    for (int left = chance_int(&part->random, 2, 3); left > 0; left--) {
        const Vec2 along = vec_polar(0.85, tilt);
        const Vec2 normal = vec_polar(1, tilt + PI / 2);
        const Vec2 middle = vec_step(marble, normal, -MARBLE_RADIUS);
        const Piece drum = {.from = vec_sub(middle, along), .to = vec_add(middle, along)};
        const double bounce = part_add(part, ROLE_SPRING, drum)->finish.bounce;
        way = vec_step(way, normal, -(1 + bounce) * vec_dot(way, normal));
        const double fall = left > 1 ? 0.4 : 2;
        marble = fly(part, marble, atan2(way.y, way.x), vec_square(way), fall);
        way.y = -sqrt(square(way.y) + fall);
        tilt = -3 * DEGREE;
    }
    track_start(part, vec_add(under, (Vec2){-2.3, 1.7}), -70);
    track_curve_to(part, ROLE_TRACK, 2.8, SLOPE);
    track_run_to(part, ROLE_TRACK, marble.x + 2);
    part->head = 1.3;
}

/* Staggered rows between two guards, over a floor that slopes onward (1) or back (-1). The floor is
 * steep, or marbles that land on it would keep knocking the others back up. */
static void draw_peg_field(Part *part, int onward)
{
    static const Vec2 PITCH = {2.2, 1.4};
    static const double PEG = 0.27;
    static const double SLOPE = -13; /* degrees */
    const double margin = MARBLE_PASSAGE + PEG;
    const int columns = chance_int(&part->random, 3, 4);
    const int rows = chance_int(&part->random, 2, 4);
    const double width = 2 * margin + (columns - 1) * PITCH.x;
    double y = 0.7;
    for (int row = 0; row < rows; row++) {
        y -= PITCH.y;
        for (int i = row == 0 ? 2 : row % 2; i < 2 * columns - 1; i += 2)
            part_add(part, ROLE_PIN,
                     piece_peg((Vec2){margin + i * PITCH.x / 2, y}, PEG, PLAIN_FINISH));
    }
    draw_filler(part, 1.8);
    const double floor = y - MARBLE_PASSAGE;
    part_line(part, ROLE_GUARD, LIP, (Vec2){0, onward > 0 ? floor : y - 0.6});
    part_line(part, ROLE_GUARD, (Vec2){width, 1.3}, (Vec2){width, onward > 0 ? y - 0.6 : floor});
    part->head = 0;
    track_start(part, (Vec2){onward > 0 ? 0 : width, floor}, onward > 0 ? SLOPE : 180 - SLOPE);
    track_run_to(part, ROLE_TRACK, onward > 0 ? width + 1 : -1);
}

static void draw_pegs(Part *part)
{
    draw_peg_field(part, 1);
}

static void draw_pegs_back(Part *part)
{
    draw_peg_field(part, -1);
}

/* A bowl with a hole, which marbles swing across until they are slow enough to drop. It has no
 * friction, so they cannot arch over the hole. */
static void draw_bowl(Part *part, int onward)
{
    static const double HOLE = 1.6;
    const double radius = random_between(&part->random, 2.8, 3.6);
    track_start(part, LIP, -62);
    track_curve_to(part, ROLE_SLIDE, radius, -14);
    const Vec2 hole = {part->end.x + HOLE / 2, part->end.y};
    track_start(part, (Vec2){hole.x + HOLE / 2, hole.y - 0.1}, 12);
    track_curve_to(part, ROLE_SLIDE, radius, 100);
    const double width = part->end.x + 0.1;
    part->head = 0.2;
    track_start(part, (Vec2){hole.x - onward * 1.6, hole.y - 0.9}, onward > 0 ? -60 : 240);
    track_curve_to(part, ROLE_TRACK, 1.9, onward > 0 ? GENTLE : 180 - GENTLE);
    track_run_to(part, ROLE_TRACK, onward > 0 ? width + 0.5 : -0.5);
}

static void draw_funnel(Part *part)
{
    draw_bowl(part, 1);
}

static void draw_funnel_back(Part *part)
{
    draw_bowl(part, -1);
}

/* Round the inside of it a marble's spin is the wrong way, which takes most of its speed. */
static void draw_hairpin(Part *part)
{
    const double radius = random_between(&part->random, 1.55, 2);
    track_start(part, (Vec2){0.5, MARBLE_PASSAGE}, -8);
    track_curve_to(part, ROLE_TRACK, radius, -180 - GENTLE);
    part->head *= 0.25;
    track_run_to(part, ROLE_TRACK, -1);
}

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

/* A board over the end of the track stops marbles that the wheel throws, or that skim over it. */
static void draw_wheel(Part *part)
{
    const Wheel wheel = draw_fed_wheel(part);
    track_start(part, vec_add(wheel.hub, vec_polar(wheel.housing, -125 * DEGREE)), -35);
    track_curve_to(part, ROLE_TRACK, wheel.housing, -7);
    track_run_to(part, ROLE_TRACK, wheel.hub.x + wheel.radius + 2.5);
    part_line(part, ROLE_GUARD, vec_add(part->end, (Vec2){0, MARBLE_PASSAGE}),
              (Vec2){part->end.x, 0.6});
    part->head = 1;
}

/* A wheel whose housing brings the marbles back underneath it. Three in a row, from the corner of a
 * pocket outward, reach 3.5 from the hub, and would wedge against a wall that was any nearer. */
static void draw_mill(Part *part)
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
static void draw_seesaw(Part *part)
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
static void draw_flaps(Part *part)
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
static void draw_spinner(Part *part)
{
    static const double SLOPE = -9; /* degrees */
    const double arm = random_between(&part->random, 1.5, 2);
    const double x = arm + 0.4;
    part_bar(part, (Vec2){x, x * tan(SLOPE * DEGREE) + arm + 0.5}, 2 * arm, -PI / 2,
             (Pivot){.share = 0.47, .mass = 0.2, .drag = 0.7});
    track_start(part, LIP, SLOPE);
    track_run_to(part, ROLE_TRACK, 2 * x);
}

/* Marbles queue on a steep slide. The platform dips below its end to take two, and rises past the
 * top of a wall to let them go. A gate that rises with it, but less far, holds back the rest.
 * Where there is no room to rise, they first drop down a shaft, and afterwards down another, so
 * that the track can turn back under the lift. */
static void draw_lift(Part *part)
{
    static const double OVERSHOOT = 0.9;
    static const double GATE_SHARE = 0.46; /* of the platform's stroke */
    static const Vec2 PLATFORM = {2.3, -0.75};
    const double stroke = random_between(&part->random, 2.2, 3.1);
    const double frequency = 0.5 / sqrt(stroke);
    const Vec2 start = {0, part->is_cramped ? 0.5 - 2 * stroke : 0};
    if (part->is_cramped) {
        part_backboard(part, -start.y - 1.5);
        part_line(part, ROLE_GUARD, LIP, start);
    }
    track_start(part, start, -19);
    track_run_to(part, ROLE_SLIDE, 3);
    const Vec2 edge = vec_add(part->end, (Vec2){0.08, stroke - OVERSHOOT});
    const Vec2 gate = vec_add(part->end, (Vec2){0.03, GATE_SHARE * (stroke - OVERSHOOT)});
    part_slider(part, edge, vec_add(edge, PLATFORM), (Vec2){0, stroke}, frequency);
    part_slider(part, gate, (Vec2){gate.x, gate.y - 2 * GATE_SHARE * stroke + 0.5},
                (Vec2){0, GATE_SHARE * stroke}, frequency);
    const Vec2 nose = vec_add(edge, (Vec2){PLATFORM.x + 0.05, PLATFORM.y});
    const Vec2 top = {nose.x, nose.y + stroke - OVERSHOOT};
    part_line(part, ROLE_GUARD, (Vec2){nose.x, nose.y - stroke}, top);
    part->head = 0.2;
    track_start(part, top, -9);
    track_run_to(part, ROLE_TRACK, top.x + (part->is_cramped ? 0.5 : 2));
    if (part->is_cramped) {
        part_backboard(part, 1);
        track_start(part, (Vec2){top.x, nose.y - stroke}, -60);
        track_curve_to(part, ROLE_TRACK, 1.9, GENTLE);
        track_run_to(part, ROLE_TRACK, top.x + 2.6);
    }
}

/* A marble would only roll back down one belt. So others lie on top, a little less than a marble
 * away, and grip it by their weight. They are short, since a long one would rest on one marble and
 * let the rest slip. */
static void draw_belts(Part *part)
{
    enum { PRESSERS = 4 };
    static const double SPEED = 2.2; /* m/s */
    static const double SLOPE = 30;  /* degrees */
    static const double GAP = 0.98;
    const double run = random_between(&part->random, 4.5, 6.5);
    track_start(part, LIP, -8);
    track_run_to(part, ROLE_BELT, 2.4);
    const Vec2 foot = part->end;
    track_start(part, foot, SLOPE);
    track_run_to(part, ROLE_BELT, foot.x + run);
    const Vec2 along = vec_polar(1, part->heading);
    const Vec2 mouth = vec_step(vec_step(foot, along, 0.34), vec_left(along), GAP);
    const double length = (vec_distance(foot, part->end) - 0.34) / PRESSERS;
    for (int i = 0; i < PRESSERS; i++)
        part_add(part, ROLE_BELT,
                 (Piece){.kind = PIECE_SLIDING,
                         .from = vec_step(mouth, along, i * length),
                         .to = vec_step(mouth, along, (i + 1) * length),
                         .stroke = vec_scale(vec_left(along), 0.2),
                         .load = 2});
    for (int i = 0; i < part->count; i++)
        part->pieces[i].belt = SPEED;
    part->head = 0.4;
    track_start(part, part->end, GENTLE);
    track_run_to(part, ROLE_TRACK, part->end.x + 2.6);
}

/* Marbles fall from a backboard. A shuttle sends those that it catches along an upper track, and
 * the rest take a lower one, which the upper rejoins. */
static void draw_switch(Part *part)
{
    const Vec2 fall = part_backboard(part, 0);
    const double length = random_between(&part->random, 3, 5);
    part_slider(part, (Vec2){fall.x - 0.1, -1.2}, (Vec2){fall.x + 1.6, -1.7}, (Vec2){0.9, 0},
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
static void draw_tipper(Part *part)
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

/* Those that turn come last. */
static const PartKind KINDS[] = {
    {"ramp", draw_ramp, .seconds = 0.7, .most_head = INFINITY},
    {"waves", draw_waves, .seconds = 1.2, .most_head = 1.5, .appeal = 3},
    {"stairs", draw_stairs, .seconds = 1.8, .most_head = 1.3, .appeal = 4},
    {"jump", draw_jump, .seconds = 2, .most_head = INFINITY, .appeal = 4, .throws = true},
    {"loop", draw_loop, .seconds = 2.6, .most_head = INFINITY, .appeal = 7, .throws = true},
    {"drums", draw_drums, .seconds = 3.1, .most_head = INFINITY, .appeal = 5, .throws = true},
    {"pegs", draw_pegs, .seconds = 3.2, .most_head = 2.5, .appeal = 3},
    {"funnel", draw_funnel, .seconds = 2.5, .most_head = 2, .appeal = 3},
    {"wheel", draw_wheel, .seconds = 2.8, .most_head = 1.1, .appeal = 6, .motion = 5},
    {"seesaw", draw_seesaw, .seconds = 1.4, .most_head = 0.9, .appeal = 4, .motion = 1},
    {"flaps", draw_flaps, .seconds = 0.9, .most_head = 3, .appeal = 1, .motion = 1.5},
    {"spinner", draw_spinner, .seconds = 0.5, .most_head = 3, .appeal = 1, .motion = 1.5},
    {"lift", draw_lift, .seconds = 4.5, .most_head = 2.6, .appeal = 8, .motion = 2.5,
     .least_every = 2.3, .climbs = true, .bunches = true},
    {"belts", draw_belts, .seconds = 2.6, .most_head = 2.6, .appeal = 7, .motion = 5.5,
     .climbs = true},
    {"switch", draw_switch, .seconds = 2.3, .most_head = 3, .appeal = 5, .motion = 1},
    {"tipper", draw_tipper, .seconds = 4, .most_head = 2.6, .appeal = 5, .motion = 1,
     .bunches = true},
    {"hairpin", draw_hairpin, .seconds = 0.4, .turns = true, .most_head = INFINITY, .appeal = 1},
    {"pegs", draw_pegs_back, .seconds = 3.2, .turns = true, .most_head = 2.5, .appeal = 4.5},
    {"funnel", draw_funnel_back, .seconds = 2.5, .turns = true, .most_head = 2, .appeal = 3},
    {"wheel", draw_mill, .seconds = 2.8, .turns = true, .most_head = 1.7, .appeal = 6, .motion = 5},
};

int catalogue_count(void)
{
    return COUNT_OF(KINDS);
}

const PartKind *catalogue_kind(int index)
{
    return &KINDS[index];
}
