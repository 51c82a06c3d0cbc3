#include "scene/compose/runs.h"

#include "scene/compose/chance.h"

static const Vec2 LIP = {0, 0};
static const double GENTLE = -6; /* degrees; a slope that keeps marbles rolling */

void draw_filler(Part *part, double width)
{
    track_start(part, LIP, GENTLE);
    track_run_to(part, ROLE_TRACK, width);
}

void draw_ramp(Part *part)
{
    track_start(part, LIP, random_between(&part->random, -9, -5));
    track_run_to(part, ROLE_TRACK, random_between(&part->random, 2.5, 6));
}

void draw_waves(Part *part)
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
void draw_stairs(Part *part)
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

/* Where a marble that leaves at `heading` with that head has come down by `fall`. */
static Vec2 landing_of(Vec2 start, double heading, double head, double fall)
{
    const Vec2 way = vec_polar(sqrt(head), heading);
    return (Vec2){start.x + 2 * way.x * (way.y + sqrt(square(way.y) + fall)), start.y - fall};
}

/* A slope that meets marbles which come down at `landing`, and levels out. */
static void draw_landing(Part *part, Vec2 landing)
{
    track_start(part, vec_add(landing, (Vec2){-1.5, 0.1}), -28);
    track_curve_to(part, ROLE_TRACK, 9, GENTLE);
    track_run_to(part, ROLE_TRACK, part->end.x + 0.8);
    part->head = 1.6;
}

void draw_jump(Part *part)
{
    draw_chute(part, random_between(&part->random, 3, 3.8));
    track_curve_to(part, ROLE_SLIDE, 2.4, random_between(&part->random, 40, 50));
    draw_landing(part, landing_of(marble_at_end(part), part->heading, part->head, 0));
}

/* A track in a plane cannot cross itself. So marbles leap a gap into the ring, and after going
 * round they drop through that gap, as do any that are too slow. */
void draw_loop(Part *part)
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
void draw_drums(Part *part)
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
        marble = landing_of(marble, atan2(way.y, way.x), vec_square(way), fall);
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

void draw_pegs(Part *part)
{
    draw_peg_field(part, 1);
}

void draw_pegs_back(Part *part)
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

void draw_funnel(Part *part)
{
    draw_bowl(part, 1);
}

void draw_funnel_back(Part *part)
{
    draw_bowl(part, -1);
}

/* Round the inside of it a marble's spin is the wrong way, which takes most of its speed. */
void draw_hairpin(Part *part)
{
    const double radius = random_between(&part->random, 1.55, 2);
    track_start(part, (Vec2){0.5, MARBLE_PASSAGE}, -8);
    track_curve_to(part, ROLE_TRACK, radius, -180 - GENTLE);
    part->head *= 0.25;
    track_run_to(part, ROLE_TRACK, -1);
}
