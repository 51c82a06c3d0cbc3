/* The winning shot is chosen first. The basket goes where it comes down, and the obstacles wherever
 * they leave it clear. */
#include "base/array.h"
#include "base/number.h"
#include "scene/compose/drafts.h"
#include "scene/compose/piece.h"

static const Framing FRAMING = {
    .usual_area = 144, .most_area = 260, .least = {10, 6}, .widest = 6, .tallest = 3};

static const double GRAVITY = 9.81; /* m/s² */

/* m */
static const double RADIUS = 0.3;
static const double LEEWAY = 0.75; /* between the centre of the winning ball and an obstacle */
static const double SPACING = 1;   /* between obstacles, so that a ball can pass */
static const double BASKET_DEPTH = 1.4;

static const double AREA_PER_OBSTACLE = 32; /* m² */
enum { MOST_PIECES = 24, PLACINGS = 200, SAMPLES = 16, MOST_DRAFTS = 24 };

typedef struct {
    double angle; /* degrees */
    double speed; /* m/s */
} Shot;

typedef struct {
    Vec2 room;
    Vec2 ball, basket; /* the centre of the one, and of the other's mouth */
    Shot shot;
    Piece pieces[MOST_PIECES];
    int count;
} Course;

static Vec2 shot_velocity(Shot shot)
{
    return vec_polar(shot.speed, shot.angle * DEGREE);
}

/* Where the shot is when it has gone a share of the way across to the basket. */
static Vec2 flight_point(const Course *course, double share)
{
    const Vec2 velocity = shot_velocity(course->shot);
    const double time = share * (course->basket.x - course->ball.x) / velocity.x;
    const Vec2 straight = vec_step(course->ball, velocity, time);
    return (Vec2){straight.x, straight.y - GRAVITY * square(time) / 2};
}

/* A lob that peaks under the ceiling, in round figures. */
static void choose_shot(Course *course, Random *random)
{
    const Vec2 room = course->room;
    course->ball.x = random_between(random, 1.6, 1.6 + 0.1 * room.x);
    course->ball.y = number_round(random_between(random, 1.3, 0.35 * lesser(room.y, room.x)), 1);
    course->basket.x = random_between(random, 0.62 * room.x, room.x - 1.6);
    course->basket.y = random_between(random, BASKET_DEPTH + 0.3, 0.5 * lesser(room.y, room.x));
    const double peak = lesser(room.y - 0.9, room.x) * random_between(random, 0.8, 1);
    const double up = sqrt(2 * GRAVITY * (peak - course->ball.y));
    const double time = (up + sqrt(2 * GRAVITY * (peak - course->basket.y))) / GRAVITY;
    const Vec2 velocity = {(course->basket.x - course->ball.x) / time, up};
    course->shot = (Shot){round(atan2(velocity.y, velocity.x) / DEGREE),
                          number_round(vec_length(velocity), 1)};
}

static void add(Course *course, Piece piece, const char *color)
{
    piece.color = color;
    course->pieces[course->count++] = piece;
}

static void add_post(Course *course, Vec2 top, const char *color)
{
    add(course, piece_plank((Vec2){top.x, 0}, top, 0, PLAIN_FINISH), color);
}

static void add_perch(Course *course)
{
    const Vec2 seat = {course->ball.x, course->ball.y - RADIUS};
    const Vec2 half = {0.6, 0};
    add(course, piece_plank(vec_sub(seat, half), vec_add(seat, half), 0, PLAIN_FINISH), "green");
    add_post(course, (Vec2){seat.x, seat.y - 0.1}, "green");
}

/* It deadens the ball, and its far side stands higher, as a backboard. Returns the goal. */
static Box add_basket(Course *course, Random *random)
{
    const Finish dead = {0.1, AS_THE_BALL};
    const Vec2 mouth = course->basket;
    const double half = random_between(random, 1.1, 1.5);
    const Vec2 near = {mouth.x - 0.7 * half, mouth.y - BASKET_DEPTH};
    const Vec2 far = {mouth.x + 0.7 * half, near.y};
    const Vec2 backboard = {mouth.x + half, mouth.y + random_between(random, 0.2, 1)};
    add(course, piece_plank((Vec2){mouth.x - half, mouth.y - 0.2}, near, 0, dead), "magenta");
    add(course, piece_plank(near, far, 0, dead), "magenta");
    add(course, piece_plank(far, backboard, 0, dead), "magenta");
    add_post(course, (Vec2){mouth.x, near.y - 0.1}, "magenta");
    return (Box){{near.x + 0.1, near.y + 0.1}, {far.x - 0.1, near.y + 0.9}};
}

/* It stands in the way of a straight shot. */
static void add_tower(Course *course, Random *random)
{
    const Vec2 over = flight_point(course, random_between(random, 0.4, 0.62));
    add_post(course, (Vec2){over.x, over.y - random_between(random, 1.5, 2.4)}, NULL);
}

/* A bumper, a slanting board, a dome or a wall that hangs from the ceiling. */
static Piece random_obstacle(const Course *course, Random *random)
{
    Vec2 centre;
    centre.x = random_between(random, course->ball.x + 1, course->room.x - 1.3);
    centre.y = random_between(random, 1.5, course->room.y - 1.2);
    const double size = random_between(random, 0.7, 1.2);
    const Vec2 half = vec_polar(size, random_between(random, -50, 50) * DEGREE);
    const int kind = chance_int(random, 0, 3);
    Piece piece = piece_plank(vec_sub(centre, half), vec_add(centre, half), 0, PLAIN_FINISH);
    piece.color = "cyan";
    if (kind == 0) {
        piece = piece_peg(centre, 0.5 * size, (Finish){0.95, AS_THE_BALL});
        piece.color = "blue";
    } else if (kind == 1) {
        piece.bend = -140 * DEGREE;
        piece.color = "yellow";
    } else if (kind == 2 && centre.y > 0.6 * course->room.y) {
        piece = piece_plank((Vec2){centre.x, course->room.y}, centre, 0, PLAIN_FINISH);
    }
    return piece;
}

static bool is_clear(const Course *course, const Piece *obstacle)
{
    for (int i = 0; i <= 4 * SAMPLES; i++) {
        if (piece_distance(obstacle, flight_point(course, i / (4.0 * SAMPLES))) < LEEWAY)
            return false;
    }
    for (int i = 0; i <= SAMPLES; i++) {
        const Vec2 point = piece_point(obstacle, (double)i / SAMPLES);
        for (int other = 0; other < course->count; other++) {
            if (piece_distance(&course->pieces[other], point) < SPACING + obstacle->radius)
                return false;
        }
    }
    return true;
}

static void add_obstacles(Course *course, Random *random)
{
    const int wanted = (int)(course->room.x * course->room.y / AREA_PER_OBSTACLE);
    const int end = int_min(course->count + wanted, MOST_PIECES);
    for (int i = 0; i < PLACINGS && course->count < end; i++) {
        const Piece obstacle = random_obstacle(course, random);
        if (is_clear(course, &obstacle))
            add(course, obstacle, obstacle.color);
    }
}

static void draft(const ComposeSpec *spec, Random *random, void *notes, Text *text)
{
    Course course = {.room = framing_room(&FRAMING, spec)};
    choose_shot(&course, random);
    add_perch(&course);
    const Box goal = add_basket(&course, random);
    add_tower(&course, random);
    add_obstacles(&course, random);
    *(Shot *)notes = course.shot;

    text_add(text, "title Land the ball in the basket\n");
    text_format(text, "# One way in: %g degrees at %g m/s\nworld", course.shot.angle,
                course.shot.speed);
    write_pair(text, "width", course.room.x);
    write_pair(text, "height", course.room.y);
    write_pair(text, "seed", spec->seed);
    text_add(text, " bounce=0.5 rolling=0.2 view=aim\n");
    write_start(text, "ball", course.ball);
    write_pair(text, "radius", RADIUS);
    text_add(text, " color=red\n");
    for (int i = 0; i < course.count; i++)
        piece_write(&course.pieces[i], 1, text);
    write_start(text, "drain", goal.low);
    write_pair(text, "width", box_size(goal).x);
    write_pair(text, "height", box_size(goal).y);
    text_add(text, " goal=yes color=magenta\n");
}

static bool wins(const World *start, Shot shot)
{
    static const double LONGEST_SHOT = 6; /* s */
    World world = {0};
    if (!world_copy(&world, start))
        return false;
    world_launch(&world, 0, shot_velocity(shot));
    while (world.status == WORLD_MOVING && !world_is_won(&world) &&
           world_time(&world) < LONGEST_SHOT)
        world_step(&world);
    const bool won = world_is_won(&world);
    world_free(&world);
    return won;
}

/* The keys aim in steps, so the shots round the chosen one must win as well. The aim that they
 * start from must not. */
static double judge(World *world, const void *notes)
{
    static const Shot ERRORS[] = {{-1, -0.15}, {-1, 0.15}, {1, -0.15}, {1, 0.15}};
    const Shot shot = *(const Shot *)notes;
    if (!wins(world, shot))
        return COUNT_OF(ERRORS) + 2;
    int misses = wins(world, (Shot){45, 0.8 * sqrt(GRAVITY * world->stage->size.x)});
    for (int i = 0; i < COUNT_OF(ERRORS); i++)
        misses += !wins(world, (Shot){shot.angle + ERRORS[i].angle, shot.speed + ERRORS[i].speed});
    return misses;
}

void compose_slingshot(const ComposeSpec *spec, Text *text)
{
    Shot shot;
    drafts_choose(&(Drafter){draft, judge, MOST_DRAFTS}, spec, &shot, text);
}
