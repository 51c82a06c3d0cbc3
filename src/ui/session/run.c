#include "ui/session/run.h"

#include <limits.h>
#include <stdlib.h>

#include "render/camera.h"
#include "ui/session/solved.h"

/* Real seconds before a scene starts again: at rest, after a win, and after a miss. */
static const double LOOP_PAUSE = 2;
static const double WIN_PAUSE = 2.5;
static const double MISS_PAUSE = 0.8;

/* Simulated seconds after which a shot has missed, even if the ball rolls on. */
static const double LONGEST_SHOT = 8;
static const double LONGEST_TRY = 20; /* of a puzzle */

static double step_length(const Run *run)
{
    return 1 / run->lab.state.clock.rate;
}

bool run_init(Run *run, const Config *config, Playlist *playlist, Notices *notices, Error *error)
{
    *run = (Run){
        .config = config,
        .playlist = *playlist,
        .compose_spec = config_first_spec(config),
        .last_composed = OWN_SCENE,
        .opens_compared = config->compare,
        .travel.timeline.budget = config->unattended ? 0 : TIMELINE_BYTES,
        .clock.speed = config->speed,
        .paused = config->paused,
    };
    *playlist = (Playlist){0};
    if (!lab_init(&run->lab, true))
        return FAIL_MEMORY(error);
    run->lab.state.equal_cost = config->equal_cost;
    if (!run_open(run, run->playlist.current, notices, error))
        return false;
    run->random.state = (uint64_t)statement_get(&run->drawing.settings, SK_SEED);
    run->seconds_left = round(config->seconds * run->lab.state.clock.rate) * step_length(run);
    return true;
}

void run_free(Run *run)
{
    free(run->dropped.ids);
    free(run->turns);
    travel_free(&run->travel);
    lab_free(&run->lab);
    drawing_free(&run->drawing);
    playlist_free(&run->playlist);
}

bool run_opens_with(const Run *run, View view)
{
    return settings_has_view(&run->drawing.settings, view);
}

bool run_needs_refit(const Run *run)
{
    return run_is_composed(run) && !run->is_puzzle &&
           (run->compose_spec.columns != run->made_for.columns ||
            run->compose_spec.rows != run->made_for.rows);
}

const Ball *run_scene_ball(const Run *run, int number)
{
    const World *world = run_world(run);
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        if (ball->origin == number - 1)
            return ball;
    }
    return NULL;
}

const Ball *run_chosen(const Run *run)
{
    const World *world = run_world(run);
    const int index = world_find_ball(world, run->lab.subject);
    return index == NO_BALL ? NULL : &world->balls[index];
}

void run_choose(Run *run, int id)
{
    run->phases_stale |= id != run->lab.subject;
    run->lab.subject = id;
}

bool run_choose_next(Run *run)
{
    const World *world = run_world(run);
    int lowest = INT_MAX;
    int next = INT_MAX;
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        lowest = int_min(lowest, ball->id);
        if (ball->id > run->lab.subject)
            next = int_min(next, ball->id);
    }
    if (world->ball_count > 0)
        run_choose(run, next < INT_MAX ? next : lowest);
    return world->ball_count > 0;
}

bool run_choose_any(Run *run)
{
    return run_chosen(run) || run_choose_next(run);
}

void run_backfill_phases(Run *run)
{
    if (!run->phases_stale)
        return;
    run->phases_stale = false;
    lab_start_histories(&run->lab);
    backfill_start(&run->travel.backfill, &run->travel.timeline, &run->lab);
}

/* Any comparison starts afresh from the leading world. */
static void follow_change(Run *run, bool comparing, Notices *notices)
{
    if (!lab_compare(&run->lab, comparing))
        notices_message(notices, "Not enough memory to compare the integrators");
    run->loop_at = INFINITY;
}

void run_switched(Run *run)
{
    timeline_after_change(&run->travel.timeline, &run->lab);
    run->counted_at = lab_time(&run->lab);
}

void run_compare(Run *run, bool comparing, Notices *notices)
{
    follow_change(run, comparing, notices);
    run_switched(run);
}

void run_touched(Run *run, Notices *notices)
{
    run->lab.state.touched = true;
    run_compare(run, run->lab.state.comparing, notices);
}

static void forget_past(Run *run, bool comparing, Notices *notices)
{
    if (!run_chosen(run))
        run_choose(run, run->first_choice);
    run->lab.state.turns = run->turn_count = 0;
    if (run->chosen_param >= run->drawing.scene.params.count)
        run->chosen_param = 0;
    follow_change(run, comparing, notices);
    travel_start(&run->travel, &run->lab);
    run->counted_at = lab_time(&run->lab);
}

void run_edited(Run *run, Notices *notices)
{
    run->lab.state.touched = true;
    if (run->is_puzzle) /* a few planks are not worth a question */
        run->drawing.saved_depth = run->drawing.depth;
    forget_past(run, run->lab.state.comparing, notices);
}

static void begin(Run *run, double rate, bool comparing, int shots, Notices *notices)
{
    lab_begin(&run->lab, rate);
    run->lab.state.shots = shots;
    run->lab.state.shot_at = INFINITY;
    run->clock.owed = 0;
    run->lab.state.touched = run->drawing.depth > 0;
    run->phases_stale = false;
    run->dropped.count = 0;
    forget_past(run, comparing, notices);
}

static bool restart(Run *run, int shots, Notices *notices)
{
    Error error;
    if (run->is_puzzle && lab_tick(&run->lab) > 0) {
        run->tries.count = 0;
        tries_keep(&run->tries, lab_history(&run->lab));
    }
    if (!drawing_restart(&run->drawing, run_world(run), &error)) {
        notices_message(notices, "Cannot restart: %s", error.cause);
        return false;
    }
    begin(run, run->lab.state.clock.rate, run->lab.state.comparing, shots, notices);
    return true;
}

bool run_restart(Run *run, Notices *notices)
{
    return restart(run, 0, notices);
}

bool run_put_back(Run *run, Notices *notices)
{
    return restart(run, run->lab.state.shots, notices);
}

/* Replaces the drawing and the leading world, or on failure nothing. */
static bool load(Run *run, int entry, Error *error)
{
    Statement overrides = run->config->overrides;
    ComposeSpec compose_spec = run->compose_spec;
    if (builtin_is_puzzle(entry))
        compose_spec.seed = run->level;
    if (playlist_is_composed(entry) || run->config->fresh_seeds)
        statement_set(&overrides, SK_SEED, compose_spec.seed);
    Text spare = {0};
    const Slice bytes = playlist_make(&run->playlist, entry, &compose_spec, &spare);
    Drawing drawing;
    const bool opened = (!spare.failed || FAIL_MEMORY(error)) &&
                        drawing_open_with(&drawing, bytes, &overrides, &run->config->knobs, error);
    text_free(&spare);
    if (!opened)
        return false;
    if (!world_copy(run_world(run), &drawing.start)) {
        drawing_free(&drawing);
        return FAIL_MEMORY(error);
    }
    drawing_free(&run->drawing);
    run->drawing = drawing;
    run->playlist.current = entry;
    run->made_for = compose_spec;
    run->is_puzzle = statement_has(&drawing.settings, SK_PARTS);
    run->level_statements = drawing.scene.count;
    run->tries.count = 0;
    if (playlist_is_composed(entry) && !builtin_is_puzzle(entry)) {
        run->last_composed = entry;
        run->last_made_for = run->compose_spec;
    }
    run->extent = camera_view_of(&drawing.start);
    return true;
}

static uint32_t first_level(const Config *config, Notices *notices)
{
    if (statement_has(&config->overrides, SK_SEED) || !config->solved_path)
        return (uint32_t)statement_get(&config->overrides, SK_SEED);
    return solved_first_open(config->solved_path, notices);
}

bool run_open(Run *run, int entry, Notices *notices, Error *error)
{
    const bool was_paused_by_scene = run_opens_with(run, VIEW_PAUSED);
    if (builtin_is_puzzle(entry) && run->level == 0)
        run->level = first_level(run->config, notices);
    if (!load(run, entry, error))
        return false;
    run->wins = 0;
    if (!run->config->unattended && (was_paused_by_scene || run_opens_with(run, VIEW_PAUSED)))
        run->paused = run_opens_with(run, VIEW_PAUSED);
    run->chosen_param = 0;
    run->first_choice = run->lab.subject = 1;
    begin(run, run->drawing.start.rate, run->opens_compared || run_opens_with(run, VIEW_COMPARE), 0,
          notices);
    return true;
}

bool run_renew(Run *run, Notices *notices, Error *error)
{
    const World *start = &run->drawing.start;
    const IntegratorId old_integrator = start->integrator;
    const double old_rate = start->rate;
    const bool old_compare = run_opens_with(run, VIEW_COMPARE);
    const IntegratorId integrator = run_world(run)->integrator;
    if (!load(run, run->playlist.current, error))
        return false;
    if (run->drawing.start.integrator == old_integrator)
        world_set_integrator(run_world(run), integrator);
    const double rate = start->rate == old_rate ? run->lab.state.clock.rate : start->rate;
    world_set_rate(run_world(run), rate);
    run_world(run)->rate_is_named |= rate != start->rate;
    const bool compare = run_opens_with(run, VIEW_COMPARE);
    begin(run, rate, compare == old_compare ? run->lab.state.comparing : compare, 0, notices);
    return true;
}

static bool time_flows(const Run *run)
{
    return !run->paused && !run->held;
}

bool run_is_animating(const Run *run)
{
    return time_flows(run) && lab_is_moving(&run->lab);
}

bool run_is_out_of_time(const Run *run)
{
    return !run_is_seeking(run) && run->seconds_left < step_length(run) / 2;
}

static bool has_goal(const Stage *stage)
{
    for (int i = 0; i < stage->drain_count; i++) {
        if (stage->drains[i].is_goal)
            return true;
    }
    return false;
}

bool run_is_game(const Run *run)
{
    return (run_opens_with(run, VIEW_AIM) || run->is_puzzle) && has_goal(run_world(run)->stage);
}

/* No composed game is won from the floor, so a ball that can hardly leave it again has missed. */
static bool is_grounded(const Run *run)
{
    const Ball *ball = run_chosen(run);
    if (!ball || !run_is_composed(run))
        return false;
    const double rise =
        square(ball->centre.velocity.y) / (2 * vec_length(run_world(run)->stage->gravity));
    return ball->centre.position.y + rise < 2 * ball->radius;
}

Outcome run_outcome(const Run *run)
{
    const World *world = run_world(run);
    if (world_is_won(world))
        return OUTCOME_WON;
    const bool is_puzzle = run->is_puzzle;
    const double flight = lab_time(&run->lab) - (is_puzzle ? 0 : run->lab.state.shot_at);
    const bool over = flight >= (is_puzzle ? LONGEST_TRY : LONGEST_SHOT) ||
                      (flight > 0 && (world->status == WORLD_RESTING || is_grounded(run)));
    return over && run_is_game(run) ? OUTCOME_MISSED : OUTCOME_OPEN;
}

static bool may_loop(const Run *run)
{
    return time_flows(run) && !run->lab.state.touched && !run_is_travelling(run) &&
           statement_get(&run->drawing.settings, SK_LOOP) != 0;
}

/* When the scene will start again if nothing changes; INFINITY if it will not. */
static double loop_time(const Run *run)
{
    const Outcome outcome = run_outcome(run);
    if (outcome != OUTCOME_OPEN && run_is_game(run) && time_flows(run) && !run_is_travelling(run))
        return lesser(run->loop_at,
                      run->clock.now + (outcome == OUTCOME_WON ? WIN_PAUSE : MISS_PAUSE));
    if (!may_loop(run))
        return INFINITY;
    if (lab_time(&run->lab) >= statement_get_or(&run->drawing.settings, SK_DURATION, INFINITY))
        return run->clock.now;
    /* A failure stays on the screen to be read, unless nobody is watching. */
    const bool over =
        !lab_is_moving(&run->lab) && (run->config->screensaver || !world_failed(run_world(run)));
    return over ? lesser(run->loop_at, run->clock.now + LOOP_PAUSE) : INFINITY;
}

bool run_loop_is_due(const Run *run)
{
    return run->clock.now >= run->loop_at;
}

void run_resume(Run *run, double now)
{
    run->loop_at += now - run->clock.now;
    run->clock.now = now;
}

void run_tick(Run *run, double now)
{
    const double seconds = clock_tick(&run->clock, now);
    if (run_is_travelling(run))
        run->clock.owed = 0;
    else if (run_is_animating(run))
        clock_owe(&run->clock, seconds, step_length(run));
    else if (time_flows(run))
        run->seconds_left -= seconds; /* rests count too */
    run->loop_at = loop_time(run);
}

double run_deadline(const Run *run)
{
    if (!time_flows(run))
        return INFINITY;
    return lesser(loop_time(run), run->clock.now + run->seconds_left / run->clock.speed);
}

bool run_has_work(const Run *run)
{
    return run_is_travelling(run) ||
           (run_is_animating(run) && clock_is_due(&run->clock, step_length(run)));
}

/* Going back past a drop or a turn forgets it. */
static void forget_future(Run *run, Notices *notices)
{
    Dropped *dropped = &run->dropped;
    while (dropped->count > 0 && dropped->ids[dropped->count - 1] > run_world(run)->last_id)
        dropped->count--;
    while (run->turn_count > run->lab.state.turns) {
        const KnobTurn turn = run->turns[--run->turn_count];
        bool carried = false;
        Error error;
        if (!drawing_turn(&run->drawing, NULL, turn.param, turn.value, &carried, &error))
            notices_message(notices, "Cannot turn the param back: %s", error.cause);
    }
}

void run_travelled(Run *run, Notices *notices)
{
    static const char *const NEWS[] = {
        [NEWS_AT_START] = "this is as far back as it goes",
        [NEWS_NO_PAST] = "too large a scene to go back",
        [NEWS_NO_MEMORY] = "not enough memory to go back",
        [NEWS_NO_EARLIER_IMPACT] = "no impact before this",
        [NEWS_NO_LATER_IMPACT] = "no impact is coming",
    };
    if (run->travel.news != NEWS_NONE)
        notices_brief(notices, "%s", NEWS[run->travel.news]);
    run->travel.news = NEWS_NONE;
    if (!run_is_seeking(run))
        forget_future(run, notices);
    /* Going back gives the time back, so that a run ends at the same moment however
     * it got there. */
    run->seconds_left -= lab_time(&run->lab) - run->counted_at;
    run->counted_at = lab_time(&run->lab);
    run->loop_at = loop_time(run);
}

bool run_work(Run *run, Notices *notices)
{
    if (!lab_work(&run->lab))
        return false;
    if (!run_is_travelling(run))
        clock_pay(&run->clock, step_length(run));
    travel_after_tick(&run->travel, &run->lab);
    run_travelled(run, notices);
    return true;
}
