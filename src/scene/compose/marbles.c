/* The room is cut into bays, side by side, and each gets a machine: a source, a route and a cup.
 * A large room has one machine in two bays: a switch deals the marbles of one source to both
 * routes, and a gutter brings them together again. Every part is safe by its own design, so nothing
 * is run here. */
#include "base/array.h"
#include "scene/compose/drafts.h"
#include "scene/compose/route.h"

/* In marbles' diameters, as are all lengths here. */
static const Framing FRAMING = {.usual_area = 1250,
                                .most_area = 3150,
                                .least = {14.5, 8.1},
                                .widest = 16,
                                .tallest = 4.5,
                                .least_scale =
                                    2.7 /* with fewer columns, a marble in blocks is a square */};
static const Vec2 CUP = {3.2, 1.5};

/* The gutter under two routes, the height of the switch over them, and the least room for both. */
static const double GUTTER_SLOPE = 0.105;
static const double GUTTER_GAP = 0.7;
static const double SWITCH_HEIGHT = 1.4;
static const Vec2 LARGE_ROOM = {38, 22};

/* A machine has only its height to spend, so it cannot be many times as wide as that. */
static const double WIDEST_RATIO = 2.6;

/* Motion costs bytes on the way to the terminal. In solid colour, so many marbles of so many
 * columns send about 32 kB a second. Smaller ones cost less, as a power of their size. */
static const double MOST_MOTION = 12;
static const double MOTION_COLUMNS = 4.2;
static const double MOTION_POWER = 1.7;
static const double PARTS_SHARE = 0.4;        /* of the motion, at most */
static const double LARGE_PARTS_SHARE = 0.26; /* where marbles have more track to fill */

static const double LONGEST_INTERVAL = 3.4; /* s; a tipper keeps a marble waiting for the next */

static const double CRAMPED_DELAY = 1.35; /* marbles come out of a shaft with no speed to board */

static const double STARTING_SPEED = 1.5; /* m/s, of the marbles that are on their way already */

/* That a marble takes, on average. */
static const double FILLER_SECONDS = 0.7;
static const double START_AND_END_SECONDS = 1.3;
static const double FEED_SECONDS = 1;
static const double GUTTER_SECONDS = 5;

enum { MOST_BAYS = 8, SHADES = 4 };

/* All are in the colour cube, with a contrast of at least 3:1 on black and on white. */
typedef struct {
    const char *track[SHADES]; /* from the ceiling down */
    const char *mover, *pin;
} Scheme;

static const Scheme SCHEMES[] = {
    {{"#008787", "#0087af", "#005fd7", "#5f5faf"}, "#d75f00", "#d75f87"},
    {{"#af875f", "#d75f5f", "#af5f87", "#875faf"}, "#0087af", "#af8700"},
    {{"#878700", "#5f8700", "#00875f", "#008787"}, "#d75f5f", "#af8700"},
    {{"#af5fd7", "#875fd7", "#5f5fd7", "#0087d7"}, "#af8700", "#00875f"},
    {{"#af8700", "#d75f00", "#af5f00", "#af5f5f"}, "#0087d7", "#00875f"},
    {{"#5f8787", "#5f87af", "#5f5faf", "#875f87"}, "#d75f5f", "#af8700"},
};

typedef struct {
    Vec2 size;
    double floor; /* its height in the room, which is 0 unless a gutter runs under it */
    double wall;  /* the x in the room of the side at which the machine starts */
    int facing;   /* 1 if that is its left side, or -1 */
    const Scheme *scheme;
    Text *text;
} Bay;

static Vec2 in_room(const Bay *bay, Vec2 point)
{
    return (Vec2){bay->wall + bay->facing * point.x, bay->floor + point.y};
}

static const char *color_of(const Bay *bay, Role role, double height)
{
    if (role == ROLE_MOVER || role == ROLE_BELT)
        return bay->scheme->mover;
    if (role == ROLE_PIN || role == ROLE_SPRING)
        return bay->scheme->pin;
    return bay->scheme->track[(int)clamp(SHADES * (1 - height / bay->size.y), 0, SHADES - 1)];
}

static void write_part(const Bay *bay, const char *name, const Part *part, const Lip *entry)
{
    text_format(bay->text, "\n# %s\n", name);
    for (int i = 0; i < part->count; i++) {
        Piece piece =
            piece_placed(part->pieces[i], in_room(bay, entry->at), bay->facing * entry->facing);
        piece.color = color_of(bay, part->roles[i], entry->at.y + part->end.y / 2);
        piece_write(&piece, MARBLE_DIAMETER, bay->text);
    }
}

/* A source makes nothing until its first interval is up, so one marble is there from the start.
 * The spread gives each marble a way of its own through the pegs. */
static void write_source(const Bay *bay, Vec2 at, double every)
{
    const Vec2 place = vec_scale(in_room(bay, at), MARBLE_DIAMETER);
    write_start(bay->text, "\nsource", place);
    write_pair(bay->text, "every", every);
    write_pair(bay->text, "vy", -1);
    write_pair(bay->text, "spread", 25);
    write_start(bay->text, "\nball", place);
    text_add(bay->text, " color=magenta\n");
}

/* A roof shuttles under the source, so that marbles land on its two sides by turns and each route
 * gets one in `every` seconds. Its eaves skim the first ramps, where they can pinch nothing. */
static void write_feed(const Bay *bay, const Lip *first, double every)
{
    Part part = {0};
    for (int side = -1; side <= 1; side += 2)
        part_slider(&part, (Vec2){0, 0.7}, (Vec2){1.5 * side, 0.05}, (Vec2){0.8, 0}, 1 / every);
    write_source(bay, vec_add(first->at, (Vec2){0, 1.2 + SWITCH_HEIGHT}), every / 2);
    write_part(bay, "feed", &part, first);
}

static void write_drain(const Bay *bay, double middle)
{
    write_start(bay->text, "drain", (Vec2){(middle - CUP.x / 2) * MARBLE_DIAMETER, 0});
    write_pair(bay->text, "width", CUP.x * MARBLE_DIAMETER);
    write_pair(bay->text, "height", CUP.y * MARBLE_DIAMETER);
    text_format(bay->text, " color=%s\n", bay->scheme->mover);
}

static void write_cup(const Bay *bay, const Lip *last)
{
    Part part = {0};
    const Vec2 fall = part_backboard(&part, greater(last->at.y - CUP.y - 0.3, 0));
    write_part(bay, "cup", &part, last);
    write_drain(bay, in_room(bay, (Vec2){last->at.x + last->facing * fall.x, 0}).x);
}

/* From the bay's outer wall to the cup in the middle of the room, which the right bay brings. A
 * board over that stops the marbles from both sides. It has no friction, or their spin would take
 * some of them uphill. */
static void write_gutter(const Bay *bay, const Lip *last)
{
    Part part = {0};
    part_backboard(&part, 0);
    write_part(bay, "end", &part, last);
    part = (Part){0};
    track_start(&part, (Vec2){0, -GUTTER_GAP}, -atan(GUTTER_SLOPE) / DEGREE);
    track_run_to(&part, ROLE_SLIDE, bay->size.x - MARBLE_PASSAGE);
    if (bay->facing > 0)
        part_backboard(&part, 0);
    write_part(bay, "gutter", &part, &(Lip){{bay->size.x, 0}, .facing = -1});
    if (bay->facing > 0)
        write_drain(bay, bay->wall);
}

static double seconds_at(const Station *station)
{
    return station->kind ? station->kind->seconds : FILLER_SECONDS;
}

/* Marbles start all along the route, about as far apart as the source will keep them, so that no
 * part of the picture is bare at first. */
static void write_marbles(const Bay *bay, const Route *route, double every)
{
    /* A feed serves the left route first. */
    double seconds = bay->floor > 0 ? FEED_SECONDS + (bay->facing > 0 ? every / 2 : 0) : 0;
    for (int i = 1; i < route->count; i++) {
        const Lip *lip = &route->stations[i].entry;
        seconds += seconds_at(&route->stations[i - 1]);
        const bool is_nearest = seconds + seconds_at(&route->stations[i]) / 2 >= every;
        if (!is_nearest || !route->stations[i].kind) /* a filler may be too short for two */
            continue;
        seconds -= every;
        const Vec2 place = in_room(bay, vec_add(lip->at, (Vec2){0, 1.1 * MARBLE_RADIUS}));
        write_start(bay->text, "ball", vec_scale(place, MARBLE_DIAMETER));
        write_pair(bay->text, "vx", bay->facing * lip->facing * STARTING_SPEED);
        text_add(bay->text, "\n");
    }
}

static void write_machine(const Bay *bay, const Route *route, double every)
{
    const Lip *first = &route->stations[0].entry;
    if (bay->floor == 0)
        write_source(bay, vec_add(first->at, (Vec2){1.5, 0.7}), every);
    else if (bay->facing > 0)
        write_feed(bay, first, every);
    write_marbles(bay, route, every);
    for (int i = 0; i < route->count; i++) {
        const Station *station = &route->stations[i];
        Part part;
        station_draw(station, &part);
        write_part(bay, station->kind ? station->kind->name : "ramp", &part, &station->entry);
    }
    if (bay->floor > 0)
        write_gutter(bay, &route->exit);
    else
        write_cup(bay, &route->exit);
}

static void write_heading(const ComposeSpec *spec, Vec2 room, Text *text)
{
    text_add(text, "title A marble machine, never the same twice\nworld");
    write_pair(text, "width", room.x * MARBLE_DIAMETER);
    write_pair(text, "height", room.y * MARBLE_DIAMETER);
    write_pair(text, "seed", spec->seed);
    /* Only the track grips, for marbles that gripped each other would wedge. Rolling
     * resistance would let one stay on top of a peg. */
    text_add(text, " bounce=0.5 friction=0 rolling=0 loop=yes duration=60\n");
}

static double seconds_over(const Route *route)
{
    double sum = START_AND_END_SECONDS;
    for (int i = 0; i < route->count; i++)
        sum += seconds_at(&route->stations[i]);
    return sum;
}

static double least_every(const Route *route)
{
    double least = 0;
    for (const Station *at = route->stations; at < route->stations + route->count; at++) {
        if (at->kind)
            least = greater(least, at->kind->least_every * (at->is_cramped ? CRAMPED_DELAY : 1));
    }
    return least;
}

/* What climbs wins back so much height that nearly every route that may have it does. */
static const char *choose_climber(Random *random)
{
    static const char *const CLIMBERS[] = {"lift", "lift", "belts", "belts", ""};
    return CLIMBERS[chance_int(random, 0, COUNT_OF(CLIMBERS) - 1)];
}

/* As so many marbles that move. */
static double allowed_motion(const ComposeSpec *spec, Vec2 room)
{
    const double columns = clamp(spec->columns / room.x, 1, MOTION_COLUMNS);
    return MOST_MOTION * pow(MOTION_COLUMNS / columns, MOTION_POWER);
}

void compose_marbles(const ComposeSpec *spec, Text *text)
{
    Random random = {spec->seed};
    const Vec2 room = framing_room(&FRAMING, spec);
    const bool joined = room.y >= LARGE_ROOM.y && room.x > LARGE_ROOM.x && room.x <= 2 * WIDEST_BAY;
    const int bays =
        joined ? 2
               : int_min((int)ceil(room.x / lesser(WIDEST_RATIO * room.y, WIDEST_BAY)), MOST_BAYS);
    const double floor = joined ? CUP.y + GUTTER_GAP + GUTTER_SLOPE * room.x / 2 : 0;
    const Vec2 size = {room.x / bays, room.y - floor - (joined ? SWITCH_HEIGHT : 0)};
    const double allowed = allowed_motion(spec, room);
    const double for_parts = (joined ? LARGE_PARTS_SHARE : PARTS_SHARE) * allowed;

    Route routes[MOST_BAYS];
    double motion = 0;
    double seconds = 0;
    double slowest = 0; /* s; the longest that any route needs between marbles */
    for (int i = 0; i < bays; i++) {
        const char *climber = choose_climber(&random);
        routes[i] = route_plan(&(RouteSpec){size, for_parts - motion, routes, i, climber,
                                            spec->seed + 4 * (uint32_t)i},
                               &random);
        motion += routes[i].motion;
        seconds += seconds_over(&routes[i]) + (joined ? FEED_SECONDS + GUTTER_SECONDS : 0);
        slowest = greater(slowest, least_every(&routes[i]));
    }
    const double every = clamp(seconds / (allowed - motion), 1, LONGEST_INTERVAL);

    write_heading(spec, room, text);
    const int scheme = chance_int(&random, 0, COUNT_OF(SCHEMES) - 1);
    const int shared_facing = chance_of(&random, 0.5) ? 1 : -1;
    for (int i = 0; i < bays; i++) {
        const int facing = joined && i > 0 ? -shared_facing : shared_facing;
        const int wall = joined ? 1 : i + (facing < 0); /* in bays from the left */
        const Bay bay = {.size = size,
                         .floor = floor,
                         .wall = wall * size.x,
                         .facing = facing,
                         .scheme = &SCHEMES[(scheme + i) % COUNT_OF(SCHEMES)],
                         .text = text};
        const double own =
            greater(every, least_every(&routes[i])) * random_between(&random, 1, 1.08);
        write_machine(&bay, &routes[i], joined ? greater(every, slowest) : own);
    }
}
