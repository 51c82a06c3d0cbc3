/* Poking a scene: clicks, bursts and shakes, and every key at random. */
#include "support/apps.h"
#include "support/chance.h"
#include "support/files.h"
#include "term/decoder.h"

static const char RESTING[] = "ball x=8 y=0.25";

static void right_click(Player *player, int column, int row)
{
    app_handle(&player->app, &(Event){EVENT_KEY, PRESS_RIGHT_BUTTON, column, row});
}

static Vec2 point_at(const Player *player, int column, int row)
{
    const Camera camera = player_camera(player);
    return camera_to_world(&camera, column, row);
}

static Decoded decoded_from(const char *bytes)
{
    Decoder decoder = {0};
    Decoded last = {0};
    for (; *bytes; bytes++)
        last = decoder_feed(&decoder, (unsigned char)*bytes, 0);
    return last;
}

TEST(only_a_press_of_the_right_button_is_reported)
{
    const Event event = decoded_from("\033[<2;10;5M").events[0];
    assert_true(event.kind == EVENT_KEY && event.key == PRESS_RIGHT_BUTTON);
    assert_true(event.column == 9 && event.row == 4);
    assert_int_equal(decoded_from("\033[<34;10;5M").count, 0);
    assert_int_equal(decoded_from("\033[<2;10;5m").count, 0);
}

TEST(a_click_drops_one_ball_there_and_books_it)
{
    Player *player = player_open(RESTING, USUAL_CONFIG);
    const World *world = player_world(player);
    player_mouse(player, EVENT_MOUSE_DOWN, 20, 23); /* the status line */
    assert_int_equal(world->ball_count, 1);
    player_mouse(player, EVENT_MOUSE_DOWN, 20, 5);
    const Vec2 point = point_at(player, 20, 5);
    assert_near(vec_distance(world->balls[1].centre.position, point), 0, 0);
    assert_near(world->ledger.added, 9.81 * point.y, 1e-12);
    player_wait(player, 0.125);
    player_mouse(player, EVENT_MOUSE_UP, 20, 5);
    player_wait(player, 2);
    assert_int_equal(world->ball_count, 2);
    player_close(player);
}

TEST(holding_pours_at_the_pointer_until_a_release_or_a_key)
{
    for (int by_key = 0; by_key < 2; by_key++) {
        Player *player = player_open("plank x=1 y=1 length=1", USUAL_CONFIG);
        const World *world = player_world(player);
        player_mouse(player, EVENT_MOUSE_DOWN, 20, 5);
        player_mouse(player, EVENT_MOUSE_DRAG, 60, 5);
        player_wait(player, 3);
        const int poured = world->ball_count;
        assert_true(poured >= 15);
        assert_near(world->balls[poured - 1].centre.position.x, point_at(player, 60, 5).x, 1);
        if (by_key)
            player_press(player, "t");
        else
            player_mouse(player, EVENT_MOUSE_UP, 60, 5);
        player_wait(player, 1);
        assert_int_equal(world->ball_count, poured);
        player_close(player);
    }
}

TEST(a_burst_throws_balls_outward_and_its_sparks_go_by_themselves)
{
    Player *player = player_open(
        "world gravity=0\nball x=6 y=4.5\nball x=10 y=4.5\nball x=15 y=4.5", USUAL_CONFIG);
    const World *world = player_world(player);
    player_press(player, " ");
    right_click(player, 40, 11);
    const Ball *balls = world->balls;
    assert_true(balls[0].centre.velocity.x < 0 && balls[2].centre.velocity.x > 0);
    assert_true(balls[1].centre.velocity.x > 3 * balls[2].centre.velocity.x);
    assert_near(world->ledger.added, world_energy(world).kinetic, 1e-12);
    assert_contains(player_screen(player), "*");
    assert_false(isinf(app_deadline(&player->app)));
    player_wait(player, 0.5);
    assert_lacks(player_screen(player), "*");
    assert_true(isinf(app_deadline(&player->app)));
    player_close(player);
}

TEST(a_shake_lifts_every_ball_and_going_back_forgets_it)
{
    Player *player = player_open("ball x=4 y=0.25\nball x=8 y=8", USUAL_CONFIG);
    player_press(player, " ..");
    const World *world = player_world(player);
    const double before = world_energy(world).total;
    player_press(player, "s");
    assert_true(world->balls[0].centre.velocity.y > 4 && world->balls[1].centre.velocity.y > 4);
    assert_near(world->ledger.added, world_energy(world).total - before, 1e-9);
    player_press(player, "..,");
    assert_true(world->balls[0].centre.velocity.y > 4);
    player_press(player, ",,");
    assert_near(world->ledger.added, 0, 0);
    player_close(player);
}

TEST(a_touched_scene_at_rest_says_how_to_start_again)
{
    Player *player = player_open(RESTING, USUAL_CONFIG);
    player_wait(player, 2);
    assert_lacks(player_screen(player), "r starts again");
    player_press(player, "s");
    assert_lacks(player_screen(player), "r starts again");
    player_wait(player, 60);
    assert_contains(player_screen(player), "r starts again");
    assert_true(isinf(app_deadline(&player->app)));
    player_press(player, "r");
    assert_lacks(player_screen(player), "r starts again");
    player_close(player);
}

TEST(n_shows_the_title_for_a_while)
{
    Player *player = player_open("classic", USUAL_CONFIG);
    player_press(player, "nN");
    player_wait(player, 3);
    assert_contains(player_screen(player), " classic: After irmo's Falling Ball, 2016 ");
    player_wait(player, 1);
    assert_lacks(player_screen(player), "irmo");
    player_close(player);
}

TEST(the_newest_balls_of_a_stream_have_the_trails)
{
    Player *player = player_open("source x=2 y=8 every=0.25 vx=4", USUAL_CONFIG);
    player_wait(player, 4);
    const World *world = player_world(player);
    assert_true(world->ball_count > TRACKED_BALLS);
    assert_int_equal(lab_history(&player->app.run.lab)->tracked[TRACKED_BALLS - 1], world->last_id);
    player_close(player);
}

/* One that the present mode or watching binds, but none that quits, saves, or makes steps dear. */
static Rune random_key(const App *app, Random *random)
{
    const Binding *bindings = MODES[random_below(random, 2) ? app->mode : MODE_WATCH]->bindings;
    int count = 1;
    while (bindings[count].label)
        count++;
    const Key *keys = bindings[random_below(random, count)].keys;
    const Rune key = keys[random_below(random, 2)].rune;
    if (key > 0 && key < 0x80 && strchr("qw\023nN+=]>", (int)key))
        return PRESS_ESCAPE;
    return key ? key : keys[0].rune;
}

static void mash(Player *player, Random *random)
{
    static const Rune WAYS[] = {PRESS_UP, PRESS_DOWN};
    App *app = &player->app;
    Event event = {.column = random_below(random, app->viewer.columns + 4) - 2,
                   .row = random_below(random, app->viewer.rows + 4) - 2};
    const int choice = random_below(random, 16);
    if (choice == 0)
        app_resize(app, 1 + random_below(random, 100), 1 + random_below(random, 30));
    else if (choice < 6)
        event.kind = (EventKind)(EVENT_MOUSE_DOWN + random_below(random, 4));
    event.key = event.kind == EVENT_KEY ? random_key(app, random) : WAYS[random_below(random, 2)];
    app_handle(app, &event);
    player_wait(player, random_below(random, 4) / 32.0);
}

TEST(any_keys_and_buttons_leave_a_sound_run_and_a_whole_screen)
{
    static const char *const SCENES[] = {"planks", "marbles", "slingshot", "cradle", "blank"};
    for (int scene = 0; scene < COUNT_OF(SCENES); scene++) {
        Random random = {(uint64_t)scene};
        Player *player = player_open(SCENES[scene], USUAL_CONFIG);
        for (int i = 0; i < 400; i++) {
            mash(player, &random);
            int rows = 0;
            for (const char *at = player_screen(player); *at; at++)
                rows += *at == '\n';
            assert_int_equal(rows, player->app.viewer.rows);
            assert_true(isfinite(world_energy(player_world(player)).drift));
        }
        player_close(player);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(only_a_press_of_the_right_button_is_reported),
        scratch_test(a_click_drops_one_ball_there_and_books_it),
        scratch_test(holding_pours_at_the_pointer_until_a_release_or_a_key),
        scratch_test(a_burst_throws_balls_outward_and_its_sparks_go_by_themselves),
        scratch_test(a_shake_lifts_every_ball_and_going_back_forgets_it),
        scratch_test(a_touched_scene_at_rest_says_how_to_start_again),
        scratch_test(n_shows_the_title_for_a_while),
        scratch_test(the_newest_balls_of_a_stream_have_the_trails),
        scratch_test(any_keys_and_buttons_leave_a_sound_run_and_a_whole_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
