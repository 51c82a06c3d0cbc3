#include "ui/session/tour.h"

#include "scene/builtin.h"

enum {
    HOME_EVERY = 3, /* scenes */
    FEW_BALLS = 5,
    CROWD = 50,
};

/* Simulated seconds for a scene with no `duration`. A built-in one of a few balls has shown all
 * that it does sooner. */
static const double LONGEST_STAY = 45;
static const double SHORT_STAY = 22;

/* Of the pane; a built-in scene that would cover less is passed over. */
static const double LEAST_COVER = 1.0 / 3;

/* The action has ended once no ball in view has been faster than a crawl for a whole lull. */
static const double CRAWL = 0.03; /* of the scene's shorter side, per second */
static const double LULL = 2.5;   /* simulated seconds */

static double longest_stay(const Run *run)
{
    const bool slight = run->playlist.current != OWN_SCENE && !run_is_composed(run) &&
                        run->drawing.start.ball_count <= FEW_BALLS;
    return statement_get_or(&run->drawing.settings, SK_DURATION,
                            slight ? SHORT_STAY : LONGEST_STAY);
}

static bool is_lively(const Run *run)
{
    const World *world = run_world(run);
    const Vec2 size = box_size(run->extent);
    const double crawl = CRAWL * lesser(size.x, size.y);
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        const Box view = box_pad(run->extent, ball->radius);
        const Vec2 place = ball->centre.position;
        if (vec_square(ball->centre.velocity) > square(crawl) &&
            box_contains(&view, &(Box){place, place}))
            return true;
    }
    return world->stage->source_count > 0; /* a machine with no more to make comes to rest */
}

bool tour_is_done_with(Tour *tour, const Run *run)
{
    const double time = lab_time(&run->lab);
    if (time < tour->lively_at || is_lively(run))
        tour->lively_at = time;
    return time >= longest_stay(run) || time - tour->lively_at >= LULL || run_loop_is_due(run);
}

/* The built-in scenes are shuffled by giving each a random rank. */
static uint64_t rank_of(int scene, uint64_t seed)
{
    return random_bits(&(Random){seed << 16 | (uint64_t)scene});
}

/* Every scene comes once before any comes again. */
static int next_shuffled(Tour *tour, const Run *run)
{
    const uint64_t seed = config_first_spec(run->config).seed;
    const uint64_t shuffle = seed + (uint64_t)(tour->taken / builtin_count());
    const int wanted = tour->taken++ % builtin_count();
    for (int scene = 0; scene < builtin_count(); scene++) {
        int above = 0;
        for (int other = 0; other < builtin_count(); other++)
            above += rank_of(other, shuffle) < rank_of(scene, shuffle);
        if (above == wanted)
            return scene;
    }
    return 0;
}

/* One ball alone is too little, and every other shuffle has only the crowds, which look best. */
static bool is_worth_showing(const Run *run, int shuffle)
{
    const World *start = &run->drawing.start;
    const int fewest = shuffle % 2 ? 2 : CROWD;
    if (start->ball_count < fewest && start->stage->source_count == 0)
        return false;
    const ComposeSpec *pane = &run->compose_spec;
    const Vec2 size = box_size(run->extent);
    const double across = size.x * pane->rows * pane->aspect;
    const double down = size.y * pane->columns;
    return run_is_composed(run) || lesser(across, down) >= LEAST_COVER * greater(across, down);
}

static bool open_shuffled(Tour *tour, Run *run, Notices *notices)
{
    const int home = builtin_find(TOUR_HOME);
    const int last = run->playlist.current;
    Error error;
    if (++tour->shown % HOME_EVERY == 0 && home >= 0 && run_open(run, home, notices, &error))
        return true;
    for (int tried = 0; tried < 2 * builtin_count(); tried++) {
        const int shuffle = tour->taken / builtin_count();
        const int scene = next_shuffled(tour, run);
        if (scene != home && scene != last && builtin_shelf(scene) == SHELF_WATCH &&
            run_open(run, scene, notices, &error) && is_worth_showing(run, shuffle))
            return true;
    }
    return home >= 0 && run_open(run, home, notices, &error);
}

static bool open_listed(Tour *tour, Run *run, Notices *notices)
{
    const Config *config = run->config;
    for (int tried = 0; tried < config->stop_count; tried++) {
        const Playlist *stop = &config->stops[++tour->shown % config->stop_count];
        Error error;
        if (playlist_go_to(&run->playlist, stop) && run_open(run, stop->current, notices, &error))
            return true;
    }
    return false;
}

bool tour_move_on(Tour *tour, Run *run, Notices *notices)
{
    tour->lively_at = 0;
    run->compose_spec.seed++;
    return run->config->stop_count > 0 ? open_listed(tour, run, notices)
                                       : open_shuffled(tour, run, notices);
}
