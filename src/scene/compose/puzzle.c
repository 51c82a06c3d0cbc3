/* A level is made from its solution. The ball is dropped, and piece after piece is put in its way,
 * each where a run of the level so far shows it to come down; the last is the cup. Some of those
 * pieces are the player's, and are taken out again. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/number.h"
#include "scene/compose/drafts.h"
#include "scene/compose/piece.h"

static const Vec2 ROOM = {16, 9};                /* m */
static const Vec2 CELL = {16.0 / 78, 32.0 / 78}; /* m; at 80x24 */

/* m */
static const double RADIUS = 0.3;
static const double LEEWAY = 0.7;  /* between the ball's centre and what it should miss */
static const double SPACING = 0.9; /* between pieces */
static const double WALL_SPACING = 0.45;
static const double HEADROOM = 0.9; /* kept free under the ceiling, where the words are */
static const double CUP_DEPTH = 0.9;
static const double LEAST_REACH = 3.5; /* from the start across to the cup, with one plank */

static const double LONGEST_RUN = 11; /* s */

enum {
    STEPS_PER_POINT = 2,
    MOST_POINTS = 840,
    MOST_PIECES = 24,
    SAMPLES = 12,
    SHAKES = 8,
    MOST_SHAKEN_MISSES = 2,
    STEP_BUDGET = 100000, /* for one plan; about 0.1 s */
    TRIES_PER_PIECE = 8,
};

/* What the ball meets, in order: P a plank of the player's, T a trampoline, S a seesaw, B a belt
 * and L a lift. The first levels take these in turn. */
static const char *const PLANS[] = {
    "P",   "SP",  "PP",  "TP",  "PBP",  "PT",  "PB",  "TPP", "LP",  "PPP",
    "PTP", "PSP", "PLP", "BPP", "PBPP", "PPT", "PBT", "TPB", "PPB", "PLT",
};
static const char *const HARD_PLANS[] = {"PPP", "PPP", "PBPP", "PPBP", "PPPB"};

/* Later levels take any plan but the first two, or more and more often a hard one. */
static const char *plan_of(uint32_t number, Random *random)
{
    if (number - 1 < COUNT_OF(PLANS))
        return PLANS[number - 1];
    if (chance_of(random, lesser(0.25 + number / 200.0, 0.65)))
        return HARD_PLANS[chance_int(random, 0, COUNT_OF(HARD_PLANS) - 1)];
    return PLANS[chance_int(random, 2, COUNT_OF(PLANS) - 1)];
}

typedef struct {
    Random *random;
    bool is_crate; /* a belt would only set a ball spinning */
    int planks;    /* of the player's, in the whole plan */
    Vec2 start;
    Piece pieces[MOST_PIECES];
    bool is_players[MOST_PIECES];
    int count;
    Box goal;                   /* or empty */
    Particle path[MOST_POINTS]; /* of the last run */
    int points;
    long steps;  /* of all its runs; one with a moving plank counts as three */
    int reached; /* the point of the path at which the next piece is to meet the ball */
} Level;

static void write_pieces(const Level *level, bool players, const char *prefix, Text *text)
{
    for (int i = 0; i < level->count; i++) {
        if (level->is_players[i] == players) {
            text_add(text, prefix);
            piece_write(&level->pieces[i], 1, text);
        }
    }
}

/* All but the player's planks; `world_keys` go at the end of its first line. */
static void write_level(const Level *level, const char *world_keys, Text *text)
{
    text_format(text, "world bounce=0.25 %s\n", world_keys);
    write_start(text, "ball", level->start);
    write_pair(text, "radius", RADIUS);
    text_add(text, level->is_crate ? " spins=no friction=0.05 color=yellow\n" : " color=yellow\n");
    write_pieces(level, false, "", text);
    if (box_size(level->goal).x > 0) {
        write_start(text, "drain", level->goal.low);
        write_pair(text, "width", box_size(level->goal).x);
        write_pair(text, "height", box_size(level->goal).y);
        text_add(text, " goal=yes color=magenta\n");
    }
}

/* Records the ball's path, and returns whether it ends in the cup. */
static bool run(Level *level, bool solved, double seconds)
{
    Text text = {0};
    write_level(level, "", &text);
    if (solved)
        write_pieces(level, true, "", &text);
    World world;
    const bool built = drafts_build(&world, &text);
    text_free(&text);
    level->points = 0;
    if (!built)
        return false;
    /* A wedged ball makes a step so costly that it takes several slices, and that ends the run. */
    for (bool stepped = true; stepped && world.status == WORLD_MOVING && world.ball_count > 0 &&
                              world_time(&world) < seconds;) {
        const Particle ball = world.balls[0].centre;
        if (solved && ball.position.y < RADIUS + 0.03)
            break; /* on the floor, it has missed */
        stepped = world_work(&world);
        if (stepped && world.steps % STEPS_PER_POINT == 0 && level->points < MOST_POINTS)
            level->path[level->points++] = ball;
    }
    level->steps += (long)world.ledger.evaluations * (world.stage->mount_count > 0 ? 3 : 1);
    const bool won = world_is_won(&world);
    world_free(&world);
    return won;
}

/* Whether it is inside the room, and clear of the first `others` pieces and the first `points`. */
static bool is_clear(const Level *level, const Piece *piece, int others, int points, double spacing)
{
    const Box room = {{0.2, 0}, {ROOM.x - 0.2, ROOM.y - HEADROOM}};
    const int samples = piece->kind == PIECE_PEG ? 0 : SAMPLES;
    for (int i = 0; i <= samples; i++) {
        const Vec2 point = piece_point(piece, (double)i / SAMPLES);
        if (!box_contains(&room, &(Box){point, point}))
            return false;
        for (int other = 0; other < others; other++) {
            if (piece_distance(&level->pieces[other], point) < spacing)
                return false;
        }
    }
    for (int at = 0; at < points; at += 2) {
        if (piece_distance(piece, level->path[at].position) < LEEWAY)
            return false;
    }
    return true;
}

static Piece *add(Level *level, Piece piece, const char *color)
{
    piece.color = color;
    level->is_players[level->count] = color == NULL;
    level->pieces[level->count] = piece;
    return &level->pieces[level->count++];
}

/* The middle of a cell, as draw mode rounds it. */
static Vec2 on_grid(Vec2 point)
{
    return (Vec2){number_round((floor(point.x / CELL.x) + 0.5) * CELL.x, 1),
                  number_round((floor(point.y / CELL.y) + 0.5) * CELL.y, 1)};
}

/* Where the ball is, and which way it is to go on. */
typedef struct {
    Vec2 seat; /* its lowest point */
    Vec2 velocity;
    int way; /* 1 to the right, or -1 */
} Meeting;

/* A plank through the seat, which reaches so far back and ahead, and falls ahead by `degrees`. */
static Piece plank_at(const Meeting *meeting, double back, double ahead, double degrees,
                      Finish finish)
{
    const Vec2 along = {meeting->way * cos(degrees * DEGREE), -sin(degrees * DEGREE)};
    return piece_plank(vec_step(meeting->seat, along, -back), vec_step(meeting->seat, along, ahead),
                       0, finish);
}

/* m; enough for a ball that comes the other way to stop in. */
static double run_back(const Meeting *meeting)
{
    return 1.1 + 0.2 * square(lesser(meeting->way * meeting->velocity.x, 0));
}

/* Each of these adds its pieces, and returns the point beyond and below which the ball is done with
 * them. */

static Vec2 add_plank(Level *level, const Meeting *meeting)
{
    const bool spares_height = level->planks > 2; /* or none would be left for the cup */
    const double length = random_between(level->random, 2, spares_height ? 3.2 : 4.6);
    const double degrees = random_between(level->random, 10, spares_height ? 13 : 18);
    Piece plank = plank_at(meeting, run_back(meeting), length, degrees, PLAIN_FINISH);
    plank.from = on_grid(plank.from);
    plank.to = on_grid(plank.to);
    return add(level, plank, NULL)->to;
}

static Vec2 add_trampoline(Level *level, const Meeting *meeting)
{
    const double degrees = random_between(level->random, 8, 24);
    const Piece *bed = add(level, plank_at(meeting, 1.1, 1.1, degrees, (Finish){0.95, 0}), "green");
    return vec_add(bed->to, (Vec2){meeting->way * 1.6, 1.2});
}

/* Its tail is the heavier, and the ball lands past the pivot. */
static Vec2 add_seesaw(Level *level, const Meeting *meeting)
{
    Piece seesaw = plank_at(meeting, 2.7, 1.3, 0, (Finish){0.1, AS_THE_BALL});
    seesaw.kind = PIECE_HINGED;
    seesaw.pivot = (Pivot){.share = 0.54, .mass = 1.5, .drag = 1};
    *(meeting->way > 0 ? &seesaw.pivot.least : &seesaw.pivot.most) = -meeting->way * 24 * DEGREE;
    return vec_add(add(level, seesaw, "red")->to, (Vec2){0, -0.7});
}

static Vec2 add_belt(Level *level, const Meeting *meeting)
{
    const double length = random_between(level->random, 2.5, 4.5);
    const double degrees = random_between(level->random, -18, -6);
    Piece belt = plank_at(meeting, 1.3, length, degrees, (Finish){0, 0.7});
    belt.belt = 2.5;
    return add(level, belt, "blue")->to;
}

/* The ball leans on a wall until the lift has raised it over that. */
static Vec2 add_lift(Level *level, const Meeting *meeting)
{
    static const double RISE = 0.9;
    Piece lift = plank_at(meeting, 1, 0.9, 14, (Finish){0, 0});
    lift.kind = PIECE_SLIDING;
    lift.stroke = (Vec2){0, RISE};
    lift.frequency = 0.25;
    const Vec2 foot = vec_add(add(level, lift, "blue")->to, (Vec2){meeting->way * 0.08, -RISE});
    const Vec2 top = vec_add(foot, (Vec2){0, 1.45 * RISE});
    add(level, piece_plank(foot, top, 0, (Finish){0, 0}), "cyan");
    return add(level,
               piece_plank(top, vec_add(top, (Vec2){meeting->way * 2, -0.3}), 0, PLAIN_FINISH),
               "cyan")
        ->to;
}

/* Its far side is a backboard. */
static void add_cup(Level *level, const Meeting *meeting)
{
    const double half = 1.25;
    const Finish dead = {0, AS_THE_BALL};
    const double way = meeting->velocity.x < 0 ? -1 : 1;
    const double middle = meeting->seat.x + 0.05 * meeting->velocity.x;
    const Vec2 near = {middle - way * half, meeting->seat.y - CUP_DEPTH};
    const Vec2 far = {middle + way * half, near.y};
    add(level, piece_plank((Vec2){middle - way * half, meeting->seat.y - 0.1}, near, 0, dead),
        "magenta");
    add(level, piece_plank(near, far, 0, dead), "magenta");
    add(level, piece_plank(far, (Vec2){middle + way * half, meeting->seat.y + 0.6}, 0, dead),
        "magenta");
    level->goal = (Box){{middle - half, near.y}, {middle + half, near.y + 0.7}};
}

/* Goes on to where the ball falls beyond `edge` in the given way, and `drop` below it. */
static bool meet_after(Level *level, Vec2 edge, int way, double drop, Meeting *meeting)
{
    for (; level->reached < level->points; level->reached++) {
        const Particle ball = level->path[level->reached];
        if (way * (ball.position.x - edge.x) >= 0 && ball.velocity.y < 0 &&
            ball.position.y - RADIUS < edge.y - drop) {
            const double ahead = way > 0 ? ROOM.x - ball.position.x : ball.position.x;
            const bool turns = ahead < 5.5 || (level->count > 0 && ROOM.x - ahead > 4 &&
                                               chance_of(level->random, 0.7));
            *meeting = (Meeting){
                {ball.position.x, ball.position.y - RADIUS}, ball.velocity, turns ? -way : way};
            return true;
        }
    }
    return false;
}

/* Whether the pieces from `first` on keep clear of the earlier ones, and of the ball's way to them.
 */
static bool all_are_clear(const Level *level, int first)
{
    const int approach = 22; /* points */
    for (int i = first; i < level->count; i++) {
        if (!is_clear(level, &level->pieces[i], first, level->reached - approach, SPACING))
            return false;
    }
    return true;
}

/* Adds the piece of this letter, or for none the cup, and returns whether it has room. `edge` and
 * `way` say how the ball leaves the last piece, and then this one. */
static bool try_piece(Level *level, char letter, double spare, Vec2 *edge, int *way)
{
    static const char LETTERS[] = "PTSBL";
    static Vec2 (*const ADDERS[])(Level *, const Meeting *) = {add_plank, add_trampoline,
                                                               add_seesaw, add_belt, add_lift};
    const int first = level->count;
    const double least = letter == 'T'                     ? 1.8
                         : letter == 'L'                   ? 1.4
                         : first == 0 && level->planks > 2 ? 0.4
                                                           : 0.9;
    const double drop = letter ? least + random_between(level->random, 0, spare)
                               : greater(1.2, edge->y - random_between(level->random, 1, 2.2));
    Meeting meeting;
    if (!meet_after(level, *edge, *way, drop, &meeting))
        return false;
    *way = meeting.way;
    if (letter)
        *edge = ADDERS[strchr(LETTERS, letter) - LETTERS](level, &meeting);
    else
        add_cup(level, &meeting);
    return all_are_clear(level, first) &&
           (letter || level->planks > 1 || fabs(meeting.seat.x - level->start.x) > LEAST_REACH);
}

/* Trying a piece again costs no run, unlike starting afresh. */
static bool lay_course(Level *level, const char *plan)
{
    Vec2 edge = {level->start.x, level->start.y - RADIUS};
    int way = level->start.x < ROOM.x / 2 ? 1 : -1;
    const int length = (int)strlen(plan);
    for (int stage = 0; stage <= length; stage++) {
        const int count = level->count;
        const int reached = level->reached;
        Vec2 next_edge = edge;
        int next_way = way;
        run(level, true, LONGEST_RUN);
        for (int tries = 1;
             !try_piece(level, plan[stage], 2.4 / square(length), &next_edge, &next_way); tries++) {
            if (tries == TRIES_PER_PIECE)
                return false;
            level->count = count;
            level->reached = reached;
            next_edge = edge;
            next_way = way;
        }
        edge = next_edge;
        way = next_way;
    }
    return true;
}

/* A wall through the point, along this unit vector, and as long as there is room for. */
static Piece wall_through(const Level *level, Vec2 point, Vec2 along)
{
    const double step = 0.3; /* m */
    Piece wall = piece_plank(point, point, 0, PLAIN_FINISH);
    for (int way = -1; way <= 1; way += 2) {
        Vec2 *end = way < 0 ? &wall.from : &wall.to;
        Piece dot = piece_peg(point, 0, PLAIN_FINISH);
        for (int i = 1; i < 9 && is_clear(level, &dot, level->count, level->points, WALL_SPACING);
             i++) {
            *end = dot.from;
            dot.from = dot.to = vec_step(point, along, way * i * step);
        }
    }
    return wall;
}

/* Whether this one plank, in place of the player's, brings the ball to the cup. */
static bool is_shortcut(Level *level, Level *trial, Piece plank)
{
    *trial = *level;
    trial->count = 0;
    for (int i = 0; i < level->count; i++) {
        if (!level->is_players[i])
            add(trial, level->pieces[i], level->pieces[i].color);
    }
    add(trial, plank, NULL);
    const bool wins = run(trial, true, LONGEST_RUN / 2);
    level->steps = trial->steps;
    return wins;
}

/* Puts the longest wall that it can across the trial's path. False if none fits. */
static bool block(Level *level, const Level *trial)
{
    Piece best = {0};
    for (int at = 0; at < trial->points; at += 8) {
        const Particle ball = trial->path[at];
        const bool falls = fabs(ball.velocity.y) > 1.5 * fabs(ball.velocity.x);
        const Piece wall = wall_through(level, ball.position, falls ? (Vec2){1, 0} : (Vec2){0, 1});
        if (vec_distance(wall.from, wall.to) > vec_distance(best.from, best.to))
            best = wall;
    }
    return vec_distance(best.from, best.to) > 0.8 && level->count + 2 < MOST_PIECES &&
           add(level, best, "cyan");
}

/* One long plank from under the ball to over the cup would solve most courses, so each such plank
 * is tried and walled off. False if one cannot be. The level's path must be that of its solution.
 */
static bool block_shortcuts(Level *level, Level *trial)
{
    static const struct {
        Vec2 from, to;
    } WAYS[] = {{{-0.6, -0.6}, {-1.3, 1}}, {{-0.6, -0.6}, {-2.5, 2.6}}, {{-0.6, -0.6}, {-3.5, 4.5}},
                {{-0.6, -2.2}, {-1.3, 1}}, {{-0.6, -2.2}, {-2.5, 2.6}}, {{-0.6, -4}, {-1.3, 1}}};
    const Vec2 cup = {vec_mean(level->goal.low, level->goal.high).x, level->goal.low.y};
    const double way = cup.x > level->start.x ? 1 : -1;
    const Piece out_of_the_way =
        piece_plank((Vec2){0, ROOM.y}, (Vec2){0.1, ROOM.y}, 0, PLAIN_FINISH);
    bool all_blocked = !is_shortcut(level, trial, out_of_the_way) || block(level, trial);
    for (int i = 0; i < COUNT_OF(WAYS); i++) {
        const Piece plank =
            piece_plank(vec_add(level->start, (Vec2){way * WAYS[i].from.x, WAYS[i].from.y}),
                        vec_add(cup, (Vec2){way * WAYS[i].to.x, WAYS[i].to.y}), 0, PLAIN_FINISH);
        if (is_shortcut(level, trial, plank) &&
            (!block(level, trial) || is_shortcut(level, trial, plank)))
            all_blocked = false;
    }
    return all_blocked;
}

/* Other terminals have other cells, and no player finds the very same ones. */
static bool survives_shaking(Level *level)
{
    Piece exact[MOST_PIECES];
    memcpy(exact, level->pieces, sizeof exact);
    int misses = 0;
    for (int shake = 0; shake < SHAKES && misses <= MOST_SHAKEN_MISSES; shake++) {
        for (int end = 0; end < 2 * level->count; end++) {
            Piece *piece = &level->pieces[end / 2];
            Vec2 *point = end % 2 ? &piece->to : &piece->from;
            if (level->is_players[end / 2]) {
                point->x += CELL.x * random_between(level->random, -0.5, 0.5);
                point->y += CELL.y * random_between(level->random, -0.5, 0.5);
            }
        }
        misses += !run(level, true, LONGEST_RUN);
        memcpy(level->pieces, exact, sizeof exact);
    }
    return misses <= MOST_SHAKEN_MISSES;
}

/* `level` is followed by a spare one. */
static bool draft(Level *level, Random *random, const char *plan)
{
    *level = (Level){random, strchr(plan, 'B') != NULL, .goal = BOX_EMPTY};
    for (const char *letter = plan; *letter; letter++)
        level->planks += *letter == 'P';
    const double side = random_between(random, 1.6, 7.5);
    level->start = (Vec2){number_round(chance_of(random, 0.5) ? side : ROOM.x - side, 1),
                          ROOM.y - HEADROOM - RADIUS};
    if (!lay_course(level, plan) || !run(level, true, LONGEST_RUN))
        return false;
    if (plan[1] && !block_shortcuts(level, level + 1) && level->planks > 1)
        return false;
    return survives_shaking(level) && run(level, true, LONGEST_RUN) &&
           !run(level, false, 3 * LONGEST_RUN);
}

static bool try_plan(Level *level, Random *random, const char *plan)
{
    for (long steps = 0; steps < STEP_BUDGET; steps += 1 + level->steps) {
        if (draft(level, random, plan))
            return true;
    }
    return false;
}

/* A plan that is slow to come out gives way to an easy one, and that to one that hardly fails. */
void compose_puzzle(const ComposeSpec *spec, Text *text)
{
    const uint32_t number = spec->seed;
    Random random = {number};
    Level *level = array_new(2, sizeof *level);
    const char *plan = plan_of(number, &random);
    text->failed |= !level || !(try_plan(level, &random, plan) || try_plan(level, &random, "TPP") ||
                                try_plan(level, &random, "P"));
    if (!text->failed) {
        char keys[64];
        format_into(keys, sizeof keys, "seed=%lu parts=%d", (unsigned long)number, level->planks);
        text_format(text, "title Level %lu: bring the %s to the cup\n", (unsigned long)number,
                    level->is_crate ? "crate" : "ball");
        write_level(level, keys, text);
        write_pieces(level, true, "# solution: ", text);
    }
    free(level);
}
