/* Pacing, on a made-up link with a made-up clock. */
#include "base/scalar.h"
#include "support/check.h"
#include "term/pacer.h"

enum { FPS = 30, TICKS_PER_FRAME = 20, SECONDS = 20 };

typedef struct {
    double frame_seconds; /* that the link needs to carry one frame */
    double round_trip;
} Link;

typedef struct {
    double fps;
    double worst_backlog; /* s */
} Outcome;

static Outcome drive(Link link)
{
    Pacer pacer = pacer_new(FPS, INFINITY, true);
    double replies[FPS * SECONDS + 1] = {link.round_trip};
    int asked = 1;
    int answered = 0;
    double link_free_at = 0;
    Outcome outcome = {0};
    pacer_asked(&pacer, 0);
    for (int tick = 0, next_frame = 0; tick < SECONDS * FPS * TICKS_PER_FRAME; tick++) {
        const double now = (double)tick / (FPS * TICKS_PER_FRAME);
        for (; answered < asked && replies[answered] <= now; answered++)
            pacer_answered(&pacer, now);
        pacer_tick(&pacer, now);
        if (tick < next_frame || !pacer_may_draw(&pacer))
            continue;
        next_frame = tick + TICKS_PER_FRAME;
        link_free_at = greater(link_free_at, now) + link.frame_seconds;
        outcome.fps += 1.0 / SECONDS;
        outcome.worst_backlog = greater(outcome.worst_backlog, link_free_at - now);
        if (pacer_wants_query(&pacer)) {
            pacer_asked(&pacer, now);
            replies[asked++] = link_free_at + link.round_trip;
        }
    }
    return outcome;
}

TEST(a_fast_link_gets_every_frame_however_distant)
{
    assert_near(drive((Link){0, 0.001}).fps, FPS, 0.1);
    assert_near(drive((Link){0.001, 0.3}).fps, FPS, 1.5);
}

TEST(a_slow_link_is_kept_busy_but_never_far_behind)
{
    const Outcome outcome = drive((Link){0.5, 0.1});
    assert_near(outcome.fps, 1 / 0.6, 0.1);
    assert_true(outcome.worst_backlog <= 1);
}

TEST(a_silent_terminal_loses_only_the_first_second)
{
    assert_near(drive((Link){0, INFINITY}).fps, FPS * (SECONDS - 1.0) / SECONDS, 0.2);
}

TEST(a_late_first_reply_resumes_pacing)
{
    Pacer pacer = pacer_new(FPS, INFINITY, true);
    pacer_asked(&pacer, 0);
    assert_near(pacer_deadline(&pacer), 1, 0);
    pacer_tick(&pacer, 1);
    assert_false(pacer_wants_query(&pacer) || pacer_awaits_reply(&pacer));
    pacer_answered(&pacer, 3);
    assert_true(pacer_wants_query(&pacer));
}

TEST(a_lost_reply_is_forgotten_and_a_large_frame_waits)
{
    Pacer pacer = pacer_new(FPS, INFINITY, true);
    pacer_asked(&pacer, 0);
    pacer_answered(&pacer, 0.1);
    pacer_asked(&pacer, 1);
    assert_true(pacer_may_draw(&pacer));
    pacer_narrow(&pacer);
    pacer_tick(&pacer, 20.9);
    assert_false(pacer_may_draw(&pacer));
    pacer_tick(&pacer, 21);
    assert_true(pacer_may_draw(&pacer));
}

TEST(a_stated_speed_gives_ten_bits_to_a_byte_and_saves_up_nothing)
{
    Pacer pacer = pacer_new(FPS, 9600, true);
    pacer_sent(&pacer, 1920, 100);
    assert_near(pacer.free_at, 102, 1e-12);
    pacer_sent(&pacer, 480, 101);
    assert_near(pacer.free_at, 102.5, 1e-12);
    pacer_sent(&pacer, 960, 200);
    assert_near(pacer.free_at, 201, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_link_gets_every_frame_however_distant),
        cmocka_unit_test(a_slow_link_is_kept_busy_but_never_far_behind),
        cmocka_unit_test(a_silent_terminal_loses_only_the_first_second),
        cmocka_unit_test(a_late_first_reply_resumes_pacing),
        cmocka_unit_test(a_lost_reply_is_forgotten_and_a_large_frame_waits),
        cmocka_unit_test(a_stated_speed_gives_ten_bits_to_a_byte_and_saves_up_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
