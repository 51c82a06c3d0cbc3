/* Going back and forth in time. */
#include "base/random.h"
#include "support/apps.h"

enum { WALK_MOVES = 40 };

static Player *open_paused(const char *scene)
{
    Config config = USUAL_CONFIG;
    config.paused = true;
    return player_open(scene, config);
}

static const Lab *lab_of(const Player *player)
{
    return &player->app.run.lab;
}

static void assert_same_world(const World *walked, const World *plain)
{
    assert_int_equal(walked->ball_count, plain->ball_count);
    assert_true(same_state(walked, plain));
    assert_memory_equal(&walked->ledger, &plain->ledger, sizeof plain->ledger);
    assert_near(world_time(walked), world_time(plain), 0);
    assert_int_equal(walked->integrator, plain->integrator);
    assert_int_equal(walked->status, plain->status);
    for (int drain = 0; drain < plain->stage->drain_count; drain++)
        assert_int_equal(world_drained(walked, drain), world_drained(plain, drain));
}

/* The screens too, once any notices have gone. */
static void assert_same_run(Player *walked, Player *plain)
{
    assert_int_equal(lab_of(walked)->state.comparing, lab_of(plain)->state.comparing);
    for (int i = 0; i < INTEGRATOR_COUNT; i++) {
        if (lab_is_live(lab_of(plain), i))
            assert_same_world(&lab_of(walked)->trials[i].world, &lab_of(plain)->trials[i].world);
    }
    player_wait(walked, 2);
    player_wait(plain, 2);
    require(strcmp(player_screen(walked), player_screen(plain)) == 0, "%s\nis not\n%s",
            text_string(&walked->screen), text_string(&plain->screen));
}

/* Something that the user has done, and that no walk back has passed. */
typedef struct {
    long long tick;
    Rune key;
} Deed;

static void go_to_tick(Player *player, long long tick)
{
    player_key(player, '.', (int)(tick - lab_tick(lab_of(player))));
}

static Player *plain_run(const char *scene, const char *views, const Deed *deeds, int count,
                         long long tick)
{
    Player *player = open_paused(scene);
    player_press(player, views);
    for (const Deed *deed = deeds; deed < deeds + count; deed++) {
        go_to_tick(player, deed->tick);
        player_key(player, deed->key, 1);
    }
    go_to_tick(player, tick);
    return player;
}

/* It never goes back past the start, which would forget a comparison among the views. */
static void assert_walk_is_plain(const char *scene, const char *views, int longest, uint64_t seed)
{
    static const Rune MOVES[] = {PRESS_RIGHT, PRESS_RIGHT, PRESS_RIGHT, PRESS_LEFT, PRESS_LEFT,
                                 ',',         '.',         '<',         '>'};
    static const char DEEDS[] = "iIRc][";
    Random random = {seed};
    Deed deeds[WALK_MOVES];
    int count = 0;
    Player *walked = open_paused(scene);
    player_press(walked, views);
    for (int move = 0; move < WALK_MOVES; move++) {
        const Rune key = MOVES[random_bits(&random) % COUNT_OF(MOVES)];
        const int times = 1 + (int)(random_bits(&random) % (uint64_t)longest);
        const bool would_pass_start =
            key == PRESS_LEFT ? lab_time(lab_of(walked)) < times : lab_tick(lab_of(walked)) < times;
        player_key(walked, would_pass_start ? PRESS_RIGHT : key, times);
        while (count > 0 && deeds[count - 1].tick > lab_tick(lab_of(walked)))
            count--;
        if (move % 5 == 4) {
            const Rune deed = (Rune)DEEDS[random_bits(&random) % (sizeof DEEDS - 1)];
            deeds[count++] = (Deed){lab_tick(lab_of(walked)), deed};
            player_key(walked, deed, 1);
        }
    }
    Player *plain = plain_run(scene, views, deeds, count, lab_tick(lab_of(walked)));
    assert_same_run(walked, plain);
    player_close(walked);
    player_close(plain);
}

TEST(any_walk_back_and_forth_ends_on_the_plain_run)
{
    static const char PILE[] = "world width=3 height=4\nballs count=30 radius=0.2 speed=3";
    static const char LINKAGE[] = "chain count=4 x=8 y=3 x2=11 y2=3\nball x=7 y=5 vx=3 bounce=1";
    static const char MACHINE[] = "source x=7 y=8 every=0.3 vx=1 spread=40\nplank x=6 y=5 length=3 "
                                  "pivot=0.5 spin=2\ndrain x=0 y=0 width=16 height=1";
    for (uint64_t seed = 1; seed <= 3; seed++) {
        assert_walk_is_plain("elastic", "te", 15, seed);
        assert_walk_is_plain("elastic", "cE", 9, seed);
        assert_walk_is_plain(PILE, "te", 2, seed);
        assert_walk_is_plain(LINKAGE, "tE", 2, seed);
        assert_walk_is_plain(MACHINE, seed % 2 ? "te" : "cv", 3, seed);
    }
}

TEST(plots_and_trails_come_back_from_further_than_they_reach)
{
    static const char *const VIEWS[] = {"te", "ce", "cE"};
    for (int i = 0; i < COUNT_OF(VIEWS); i++) {
        Player *walked = open_paused("spring");
        player_press(walked, VIEWS[i]);
        player_key(walked, PRESS_RIGHT, 90);
        for (int second = 0; second < 65; second++)
            player_key(walked, PRESS_LEFT, 1);
        Player *plain = plain_run("spring", VIEWS[i], NULL, 0, 25 * 24);
        assert_same_run(walked, plain);
        player_close(walked);
        player_close(plain);
    }
}

TEST(going_back_forgets_what_it_passes_and_stops_at_an_edit)
{
    Player *player = open_paused("ball x=8 y=8");
    player_press(player, "..b.,");
    assert_int_equal(player_world(player)->ball_count, 2);
    player_press(player, ",..");
    assert_int_equal(player_world(player)->ball_count, 1);
    assert_near(player_world(player)->ledger.added, 0, 0);
    player_press(player, "do\033..");
    player_key(player, PRESS_LEFT, 1);
    assert_near(world_time(player_world(player)), 3 * H, 1e-12);
    assert_int_equal(player_world(player)->stage->fixture_count, 1);
    assert_contains(player_screen(player), "as far back");
    player_close(player);
}

TEST(a_second_is_a_second_across_a_change_of_rate)
{
    Player *player = open_paused("elastic");
    player_key(player, PRESS_RIGHT, 2);
    player_press(player, "]");
    player_key(player, '.', 120);
    player_key(player, PRESS_LEFT, 1);
    assert_near(world_time(player_world(player)), 1.5, 1e-12);
    assert_near(player_world(player)->rate, 120, 0);
    player_close(player);
}

static void assert_just_before(Player *player, double impact_time, long long impacts)
{
    assert_near(world_time(player_world(player)), impact_time - H / 2, H / 2);
    assert_int_equal(player_world(player)->ledger.impacts, impacts);
}

TEST(the_keys_for_impacts_pause_one_step_before_each)
{
    const double fall = sqrt(2 * 5 / G);
    Player *player = player_open("ball x=8 y=5.25 bounce=1", USUAL_CONFIG);
    player_press(player, "<");
    assert_contains(player_screen(player), "no impact before");
    player_press(player, ">");
    assert_just_before(player, fall, 0);
    player_key(player, '>', 2);
    assert_just_before(player, 5 * fall, 2);
    player_press(player, ".<<");
    assert_just_before(player, 3 * fall, 1);
    assert_true(player->app.run.paused);
    player_close(player);
}

TEST(a_search_that_finds_no_impact_comes_back_and_costs_no_time)
{
    Config config = USUAL_CONFIG;
    config.seconds = 3;
    Player *player = player_open("orbit", config);
    player_key(player, PRESS_RIGHT, 2);
    player_press(player, ">");
    assert_contains(player_screen(player), "no impact is coming");
    assert_near(world_time(player_world(player)), 2, 0);
    player_key(player, PRESS_LEFT, 1);
    player_key(player, PRESS_RIGHT, 5);
    assert_true(app_is_finished(&player->app));
    assert_near(world_time(player_world(player)), 3, 0);
    player_close(player);
}

TEST(a_diverged_run_can_be_gone_back_from)
{
    Player *player =
        open_paused("world walls=no rate=10\nball x=1 y=0\nspring x=0 y=0 stiffness=1e4");
    player_key(player, PRESS_RIGHT, 9);
    assert_contains(player_screen(player), "DIVERGED");
    player_press(player, ",");
    assert_int_equal(player_world(player)->status, WORLD_MOVING);
    player_close(player);
}

static double distance_from_start(const Player *player, IntegratorId id)
{
    return vec_distance(lab_trial_of(lab_of(player), id)->world.balls[0].centre.position,
                        player->app.run.drawing.start.balls[0].centre.position);
}

/* Verlet is symmetric in time, so only rounding keeps it from retracing its way. */
TEST(after_a_reversal_only_the_verlets_come_home)
{
    Player *player = open_paused("orbit");
    player_press(player, "cv");
    player_key(player, PRESS_RIGHT, 20);
    player_press(player, "R");
    player_key(player, PRESS_RIGHT, 20);
    assert_near(distance_from_start(player, INTEGRATOR_VERLET), 0, 1e-10);
    assert_near(distance_from_start(player, INTEGRATOR_VELOCITY_VERLET), 0, 1e-10);
    assert_true(distance_from_start(player, INTEGRATOR_RK4) > 1e-6);
    assert_true(distance_from_start(player, INTEGRATOR_EULER) > 1);
    assert_contains(player_screen(player), "e-1");
    player_close(player);
}

TEST(at_equal_cost_the_copies_keep_time_and_evaluate_as_often)
{
    Config config = USUAL_CONFIG;
    config.paused = config.compare = config.equal_cost = true;
    Player *player = player_open("orbit", config);
    player_press(player, "ii]r");
    player_key(player, PRESS_RIGHT, 10);
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const World *world = &lab_trial_of(lab_of(player), id)->world;
        assert_near(world_time(world), 10, 1e-12);
        assert_near((double)world->ledger.evaluations, 600, 2);
    }
    assert_near(player_world(player)->rate, 15, 0);
    player_press(player, "c");
    assert_near(player_world(player)->rate, 60, 0);
    player_close(player);
}

static void send(Player *player, Rune key, int times)
{
    for (; times > 0; times--)
        app_handle(&player->app, &(Event){.kind = EVENT_KEY, .key = key});
}

TEST(keys_wait_for_travel_but_not_for_long)
{
    Player *player = open_paused("world gravity=0\nball x=2 y=4 vx=1");
    send(player, PRESS_RIGHT, 3);
    send(player, 'R', 1);
    player_key(player, PRESS_RIGHT, 1);
    assert_near(player_world(player)->balls[0].centre.position.x, 4, 1e-12);

    send(player, PRESS_RIGHT, 100);
    send(player, 'v', 1);
    assert_contains(player_screen(player), "SEEKING");
    assert_contains(player_screen(player), "ball 1");
    send(player, 'b', 1);
    assert_int_equal(player_world(player)->ball_count, 1);
    app_tick(&player->app, player->app.run.clock.now + 0.2);
    assert_int_equal(player_world(player)->ball_count, 2);
    assert_false(run_is_travelling(&player->app.run));
    player_close(player);
}

TEST(a_few_balls_keep_hours_in_little_memory)
{
    Player *player = open_paused("spring");
    player_key(player, PRESS_RIGHT, 2 * 3600);
    assert_true(player->app.run.travel.timeline.bytes < 2 << 20);
    player_key(player, PRESS_LEFT, 2 * 3600 - 100);
    Player *plain = plain_run("spring", "", NULL, 0, 100 * 24);
    assert_same_run(player, plain);
    player_close(player);
    player_close(plain);
}

/* With room for so many copies of the lab. */
static Player *open_cramped(double copies)
{
    Player *player = open_paused("elastic");
    Run *run = &player->app.run;
    run->travel.timeline.budget = (size_t)(copies * (double)lab_footprint(&run->lab));
    player_press(player, "r");
    return player;
}

TEST(a_full_timeline_skips_what_it_cannot_replay)
{
    Deed deeds[20];
    Player *walked = open_cramped(4.5);
    for (int i = 0; i < COUNT_OF(deeds); i++) {
        player_key(walked, PRESS_RIGHT, 3);
        deeds[i] = (Deed){lab_tick(lab_of(walked)), 'R'};
        player_press(walked, "R");
        assert_true(walked->app.run.travel.timeline.count <= 4);
    }
    int count = COUNT_OF(deeds);
    while (lab_tick(lab_of(walked)) > 0) {
        player_key(walked, PRESS_LEFT, 1);
        const long long tick = lab_tick(lab_of(walked));
        while (count > 0 && deeds[count - 1].tick > tick)
            count--;
        /* At the very tick of a deed, it may have landed on either side. */
        Player *plain = plain_run("elastic", "", deeds, count, tick);
        assert_near(vec_distance(player_world(walked)->balls[0].centre.position,
                                 player_world(plain)->balls[0].centre.position),
                    0, 0);
        player_close(plain);
    }
    player_close(walked);
}

TEST(a_scene_too_large_to_keep_says_so)
{
    Player *player = open_cramped(0.5);
    player_press(player, "...,");
    assert_contains(player_screen(player), "too large");
    assert_int_equal(lab_tick(lab_of(player)), 3);
    player_close(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_walk_back_and_forth_ends_on_the_plain_run),
        cmocka_unit_test(plots_and_trails_come_back_from_further_than_they_reach),
        cmocka_unit_test(going_back_forgets_what_it_passes_and_stops_at_an_edit),
        cmocka_unit_test(a_second_is_a_second_across_a_change_of_rate),
        cmocka_unit_test(the_keys_for_impacts_pause_one_step_before_each),
        cmocka_unit_test(a_search_that_finds_no_impact_comes_back_and_costs_no_time),
        cmocka_unit_test(a_diverged_run_can_be_gone_back_from),
        cmocka_unit_test(after_a_reversal_only_the_verlets_come_home),
        cmocka_unit_test(at_equal_cost_the_copies_keep_time_and_evaluate_as_often),
        cmocka_unit_test(keys_wait_for_travel_but_not_for_long),
        cmocka_unit_test(a_few_balls_keep_hours_in_little_memory),
        cmocka_unit_test(a_full_timeline_skips_what_it_cannot_replay),
        cmocka_unit_test(a_scene_too_large_to_keep_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
