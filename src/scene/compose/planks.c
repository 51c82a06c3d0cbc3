/* The zigzag is a stack of tiers. Each slopes from a wall to a gap at the other, in one plank or in
 * several that step down. The last ends in a pocket on the floor. */
#include "base/array.h"
#include "scene/compose/drafts.h"
#include "scene/compose/piece.h"

static const Framing FRAMING = {
    .usual_area = 250, .most_area = 550, .least = {9, 7}, .widest = 16, .tallest = 6};

static const double GRAVITY = 9.81; /* m/s² */
static const double LEAST_SLOPE = 0.065;

/* m. The ball is six columns wide at 80x24. It is large in metres too, and so crosses them at a
 * pace that the eye can follow, and that costs few bytes. */
static const double RADIUS = 0.77;
static const double HEADROOM = 2.2; /* between the end of a tier and the tier below */
static const double STEP = 0.8;     /* from plank to plank in a tier; too little to lodge in */
static const Vec2 POCKET = {2.8, 0.7};

/* A ball slower than CRAWL, in m/s, is dull to watch after DULL_SPELL seconds. */
static const double CRAWL = 1.2;
static const double DULL_SPELL = 1.6;
static const double LONGEST_RUN = 80;  /* s */
static const double MOST_DRIFT = 5e-5; /* of the energy */
enum { FEWEST_IMPACTS = 12, MOST_DRAFTS = 8 };

static const char *const COLORS[] = {"cyan", "green", "magenta", "blue"};

typedef struct {
    Vec2 room;
    Random *random;
    Text *text;
    int facing;    /* 1 while the tier runs to the right, or -1 */
    int color;     /* of the next plank */
    Particle ball; /* at the start */
    bool springs;  /* the next tier is of springboards */
} Zigzag;

/* Here and below, x counts from the wall at which the tier starts. */
static Vec2 in_room(const Zigzag *zigzag, Vec2 point)
{
    return (Vec2){zigzag->facing > 0 ? point.x : zigzag->room.x - point.x, point.y};
}

static void lay_plank(Zigzag *zigzag, Vec2 from, Vec2 to, Finish finish)
{
    Piece plank = piece_plank(in_room(zigzag, from), in_room(zigzag, to), 0, finish);
    plank.color = COLORS[zigzag->color++ % COUNT_OF(COLORS)];
    piece_write(&plank, 1, zigzag->text);
}

/* Where the tier falls far enough, it is several planks, and the steps between them set the ball
 * bouncing again. */
static void lay_tier(Zigzag *zigzag, Vec2 from, Vec2 to)
{
    Random *random = zigzag->random;
    const double length = to.x - from.x;
    const int most_steps = (int)((from.y - to.y - LEAST_SLOPE * length) / STEP);
    const int steps = chance_int(random, 0, int_clamp(most_steps, 0, (int)(length / 9)));
    const double slope = (from.y - to.y - STEP * steps) / length;
    Vec2 start = from;
    for (int i = 0; i < steps; i++) {
        const double along = length * (i + random_between(random, 0.75, 1.25)) / (steps + 1);
        const Vec2 end = {from.x + along, from.y - slope * along - STEP * i};
        lay_plank(zigzag, start, end, PLAIN_FINISH);
        start = (Vec2){end.x + 0.5, end.y - STEP - 0.5 * slope};
    }
    lay_plank(zigzag, start, to, PLAIN_FINISH);
}

/* The flight that ends on the line through `from` with the given slope. */
static Particle fly_to_line(Particle ball, Vec2 from, double slope)
{
    const double height = ball.position.y - RADIUS - from.y - slope * (ball.position.x - from.x);
    const double climb = ball.velocity.y - slope * ball.velocity.x;
    const double time =
        (climb + sqrt(square(climb) + 2 * GRAVITY * positive_part(height))) / GRAVITY;
    ball.position = vec_step(ball.position, ball.velocity, time);
    ball.position.y -= GRAVITY * square(time) / 2;
    ball.velocity.y -= GRAVITY * time;
    return ball;
}

/* A first tier of short, springy planks, each just where the ball comes down and tilted to send it
 * on at a new pace. They have no friction, so the bounce is a plain reflection. */
static void lay_springboards(Zigzag *zigzag, Particle ball, Vec2 from, Vec2 to)
{
    const Finish springy = {0.92, 0};
    const double slope = (to.y - from.y) / (to.x - from.x);
    const double pace = ball.velocity.x;
    ball = fly_to_line(ball, from, slope);
    while (ball.position.x < to.x - 5) {
        const double gain = pace * random_between(zigzag->random, 0.85, 1.3) - ball.velocity.x;
        const Vec2 along = vec_polar(1, clamp(gain / (2 * ball.velocity.y), -0.2, 0.2));
        const Vec2 normal = vec_left(along);
        const Vec2 middle = vec_step(ball.position, normal, -RADIUS);
        lay_plank(zigzag, vec_step(middle, along, -1), vec_step(middle, along, 1), springy);
        ball.velocity =
            vec_step(ball.velocity, normal, -(1 + springy.bounce) * vec_dot(ball.velocity, normal));
        ball = fly_to_line(ball, from, slope);
    }
    const double x = lesser(ball.position.x - 1, to.x - 2.6);
    lay_plank(zigzag, (Vec2){x, from.y + slope * (x - from.x)}, to, PLAIN_FINISH);
}

static void lay_next_tier(Zigzag *zigzag, Vec2 from, Vec2 to)
{
    if (zigzag->springs)
        lay_springboards(zigzag, zigzag->ball, from, to);
    else
        lay_tier(zigzag, from, to);
    zigzag->springs = false;
}

/* A steep and rather dead V, in which the ball has no time to crawl. */
static void lay_pocket(Zigzag *zigzag, double brink)
{
    const Finish dead = {0.4, AS_THE_BALL};
    const Vec2 bottom = {brink + 0.8 * POCKET.x, 0.05};
    lay_plank(zigzag, (Vec2){brink, POCKET.y}, bottom, dead);
    zigzag->color--;
    lay_plank(zigzag, bottom, (Vec2){brink + POCKET.x, POCKET.y + 1.5}, dead);
}

static void lay_tiers(Zigzag *zigzag, double top)
{
    Random *random = zigzag->random;
    const double width = zigzag->room.x;
    const double wanted_drop = random_between(random, 0.6, 1.4) + 0.045 * width;
    const int tiers = int_max((int)((top + HEADROOM) / (wanted_drop + HEADROOM) + 0.3), 1);
    for (int left = tiers; left > 1; left--) {
        const double even_drop = (top - POCKET.y - (left - 1) * HEADROOM) / left;
        const double drop = even_drop * random_between(random, 0.8, 1.3);
        const double gap = 2.2 + width * random_between(random, 0.03, 0.2);
        lay_next_tier(zigzag, (Vec2){0, top}, (Vec2){width - gap, top - drop});
        top -= drop + HEADROOM - 0.6 * gap * even_drop / width;
        zigzag->facing = -zigzag->facing;
    }
    const double brink = width - POCKET.x - random_between(random, 0.5, lesser(0.12 * width, 2.6));
    lay_next_tier(zigzag, (Vec2){0, top}, (Vec2){brink, POCKET.y});
    lay_pocket(zigzag, brink);
}

static void draft(const ComposeSpec *spec, Random *random, void *notes, Text *text)
{
    (void)notes;
    Zigzag zigzag = {.room = framing_room(&FRAMING, spec), .random = random, .text = text};
    zigzag.facing = chance_of(random, 0.5) ? 1 : -1;
    zigzag.color = chance_int(random, 0, COUNT_OF(COLORS) - 1);
    text_add(text, "title A ball falls down a zigzag of planks\nworld");
    write_pair(text, "width", zigzag.room.x);
    write_pair(text, "height", zigzag.room.y);
    write_pair(text, "seed", spec->seed);
    write_pair(text, "bounce", random_between(random, 0.72, 0.8));
    text_add(text, " rolling=0.015 loop=yes\n");

    zigzag.springs = chance_of(random, (zigzag.room.x - 12) / 23);
    Particle *ball = &zigzag.ball;
    ball->position = (Vec2){random_between(random, 1, 1.6), zigzag.room.y - RADIUS - 0.1};
    ball->velocity.x = random_between(random, 0.4, 1) + 0.03 * zigzag.room.x + 1.7 * zigzag.springs;
    write_start(text, "ball", in_room(&zigzag, ball->position));
    write_pair(text, "radius", RADIUS);
    write_pair(text, "vx", zigzag.facing * ball->velocity.x);
    text_add(text, " color=yellow\n");
    lay_tiers(&zigzag, ball->position.y - RADIUS - random_between(random, 0.7, 1.2));
}

/* Not to end at rest low down is worse than any dullness. */
static double judge(World *world, const void *notes)
{
    (void)notes;
    const double energy = world_energy(world).total;
    double spell = 0;
    double longest_spell = 0;
    while (world->status == WORLD_MOVING && world_time(world) < LONGEST_RUN) {
        world_step(world);
        const bool crawls = vec_length(world->balls[0].centre.velocity) < CRAWL;
        spell = crawls ? spell + 1 / world->rate : 0;
        longest_spell = greater(longest_spell, spell);
    }
    const double height = world->balls[0].centre.position.y - RADIUS;
    if (world->status != WORLD_RESTING || height > POCKET.y)
        return 2 * LONGEST_RUN;
    const bool missed_pocket = height < 0.01;
    return missed_pocket + positive_part(longest_spell - DULL_SPELL) +
           (world->ledger.impacts < FEWEST_IMPACTS) +
           (fabs(world_energy(world).drift) > MOST_DRIFT * energy);
}

void compose_planks(const ComposeSpec *spec, Text *text)
{
    drafts_choose(&(Drafter){draft, judge, MOST_DRAFTS}, spec, NULL, text);
}
