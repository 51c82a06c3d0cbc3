/* The interface under abuse, and over a long time. Worth most under the sanitizers. */
#include <sys/resource.h>

#include "support/apps.h"
#include "support/chance.h"
#include "support/files.h"
#include "term/decoder.h"

enum { GESTURES = 100000, SLICES_PER_GESTURE = 2, GESTURES_PER_FRAME = 16 };

static void random_bytes(Random *random, char *bytes, size_t size)
{
    static const char KEYS[] =
        "  iI.rnN+-[]cetv\tgbbaadddhjklHJKL\r\r\roxxuw?yyq\f\033\033\177\025\023,,<>RzzZZEG"
        "mm]\027\013\001\005\004";
    static const char *const PHRASES[] = {"\033[H", "\033[F",    "\033[3~",
                                          "bt",     "esource\r", "earc radius=1\r",
                                          "bmL\r",  "dajj\r",    "fk\033[A"};
    const int kind = random_below(random, 20);
    const int column = random_below(random, 100) - 5;
    const int row = random_below(random, 30) - 2;
    if (kind == 0 && column % 2 == 0)
        format_into(bytes, size, "%s",
                    PHRASES[random_below(random, sizeof PHRASES / sizeof *PHRASES)]);
    else if (kind < 13)
        format_into(bytes, size, "%c", KEYS[random_below(random, (int)sizeof KEYS - 1)]);
    else if (kind < 14)
        format_into(bytes, size, "\033[%c", 'A' + random_below(random, 4));
    else if (kind < 19)
        format_into(bytes, size, "\033[<%d;%d;%d%c", kind % 3 * 32 + (kind == 17), column, row,
                    "MMm"[random_below(random, 3)]);
    else if (column % 4 == 0)
        format_into(bytes, size, "\033[200~%c\033[201~", 1 + random_below(random, 255));
    else
        format_into(bytes, size, "%c%c", 1 + random_below(random, 255),
                    1 + random_below(random, 255));
    if (kind == 18)
        bytes[random_below(random, (int)strlen(bytes))] = '\0';
}

static void feed(App *app, Decoder *decoder, const char *bytes, double now)
{
    for (; *bytes; bytes++) {
        const Decoded decoded = decoder_feed(decoder, (unsigned char)*bytes, now);
        for (int i = 0; i < decoded.count; i++) {
            if (decoded.events[i].key !=
                '/') /* so that whatever it saves stays in the scratch folder */
                app_handle(app, &decoded.events[i]);
        }
    }
}

static long peak_memory(void)
{
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return usage.ru_maxrss;
}

/* First, since the peak of a process never comes down again. */
TEST(memory_stays_flat_over_a_day)
{
    Config config = USUAL_CONFIG;
    config.speed = FASTEST_SPEED;
    Player *player = player_open("spring", config);
    player_press(player, "te");
    player_wait(player, 36);
    player_screen(player);
    const long after_an_hour = peak_memory();
    player_wait(player, 23 * 36);
    assert_contains(player_screen(player), "t  86400 s");
    assert_near((double)peak_memory() / (double)after_an_hour, 1, 0.1);
    player_close(player);
}

/* Counts the gestures that end in each mode. It leaves out those that have any of `spared`. */
static void mash(Player *player, int gestures, const char *spared, int visits[MODE_COUNT])
{
    App *app = &player->app;
    Random random = {1};
    Decoder decoder = {0};
    for (int gesture = 0; gesture < gestures; gesture++) {
        char bytes[32];
        random_bytes(&random, bytes, sizeof bytes);
        if (!strpbrk(bytes, spared))
            feed(app, &decoder, bytes, gesture);
        app->quit = false;
        if (random_below(&random, 200) == 0)
            app_resize(app, 1 + random_below(&random, 130), 1 + random_below(&random, 45));
        app_tick(app, app->run.clock.now + 0.01);
        for (int slice = 0; slice < SLICES_PER_GESTURE && app_has_work(app); slice++)
            app_work(app);
        if (gesture % GESTURES_PER_FRAME == 0)
            require(!strstr(player_screen(player), " nan") &&
                        !strchr(text_string(&player->screen), '\033'),
                    "gesture %d:\n%s", gesture, text_string(&player->screen));
        visits[app->mode]++;
    }
}

TEST(a_hundred_thousand_random_gestures)
{
    Player *player = player_open("planks", USUAL_CONFIG);
    int visits[MODE_COUNT] = {0};
    mash(player, GESTURES, "", visits);
    for (ModeId mode = 0; mode <= MODE_DRAW; mode++)
        assert_true(visits[mode] > GESTURES / 20);
    assert_true(visits[MODE_BROWSE] > GESTURES / 200);
    const Result saved = shell("for f in ./*; do fallterm --print energy -t 0 \"$f\" >/dev/null && "
                               "echo loads || echo fails; done");
    assert_contains(saved.output, "loads");
    assert_lacks(saved.output, "fails");
    player_close(player);
}

TEST(no_gesture_changes_the_level_of_a_puzzle)
{
    static const char LEVEL[] =
        "world parts=3\nball x=2 y=8\npeg x=8 y=4\ndrain x=14 y=0 width=2 height=1 goal=yes\n";
    Player *player = player_open(LEVEL, USUAL_CONFIG);
    int visits[MODE_COUNT] = {0};
    mash(player, GESTURES / 10, "nNo", visits);
    assert_int_equal(visits[MODE_PUZZLE] + visits[MODE_TRIAL], GESTURES / 10);
    assert_true(visits[MODE_PUZZLE] > GESTURES / 100 && visits[MODE_TRIAL] > GESTURES / 100);
    assert_memory_equal(player->app.run.drawing.scene.text.bytes, LEVEL, strlen(LEVEL));
    assert_in_range(run_planks_used(&player->app.run), 0, 3);
    player_close(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(memory_stays_flat_over_a_day),
        scratch_test(a_hundred_thousand_random_gestures),
        scratch_test(no_gesture_changes_the_level_of_a_puzzle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
