/* The event queue, against a plain list of times. */
#include "physics/collision/event_queue.h"
#include "support/chance.h"

enum { BALLS = 80 };

static const double LENGTH = 0.5; /* s */

typedef struct {
    EventQueue queue;
    double times[BALLS]; /* s; INFINITY for no event */
} Trial;

static void begin(Trial *trial, int moving)
{
    event_queue_begin(&trial->queue, LENGTH, moving);
    for (int ball = 0; ball < BALLS; ball++)
        trial->times[ball] = INFINITY;
}

static void set(Trial *trial, int ball, double time)
{
    trial->times[ball] = time;
    if (isinf(time))
        event_queue_cancel(&trial->queue, ball);
    else
        event_queue_set(&trial->queue, (Encounter){.time = time, .body = ball});
}

/* Checks every ball's time, and returns the earliest. */
static double advance(Trial *trial)
{
    const bool has_events = event_queue_advance(&trial->queue);
    double earliest = INFINITY;
    for (int ball = 0; ball < BALLS; ball++) {
        assert_true(event_queue_time(&trial->queue, ball) == trial->times[ball]);
        earliest = lesser(earliest, trial->times[ball]);
    }
    assert_int_equal(has_events, earliest < INFINITY);
    assert_true(!has_events || trial->times[trial->queue.heap[1].body] == earliest);
    return earliest;
}

/* s; now and then this very instant, the very end of the step, or never. */
static double random_time(Random *random, double now)
{
    const double later = random_between(random, now, LENGTH);
    return PICK(random, later, later, later, later, now, LENGTH, INFINITY, INFINITY);
}

/* As in a step, each event that is taken changes those of a few balls. */
static void take_events(Trial *trial, Random *random, int most)
{
    for (int ball = 0; ball < BALLS; ball += 2)
        set(trial, ball, random_time(random, 0));
    for (int taken = 0; taken < most && advance(trial) < INFINITY; taken++) {
        const Encounter event = trial->queue.heap[1];
        set(trial, event.body, INFINITY);
        for (int i = 0; i < 2; i++) {
            const int ball = (int)(random_bits(random) % BALLS);
            set(trial, ball, random_time(random, event.time));
        }
    }
}

/* The calendar has no days for under eight moving balls, and soon fills up for a few more. */
TEST(events_come_in_order_whatever_the_size_of_the_calendar)
{
    Random random = {1};
    Trial trial;
    require(event_queue_init(&trial.queue, BALLS), "out of memory");
    for (int moving = 0; moving <= BALLS; moving++) {
        begin(&trial, moving);
        take_events(&trial, &random, 400);
    }
    event_queue_free(&trial.queue);
}

TEST(a_step_that_is_abandoned_leaves_nothing_behind)
{
    Random random = {2};
    Trial trial;
    require(event_queue_init(&trial.queue, BALLS), "out of memory");
    for (int taken = 0; taken < 30; taken++) {
        begin(&trial, taken % 2 ? BALLS : BALLS / 2);
        assert_true(advance(&trial) == INFINITY);
        take_events(&trial, &random, taken);
    }
    event_queue_free(&trial.queue);
}

/* Eighty balls have ten days, so these events are eight to a day. */
TEST(only_the_first_day_is_sorted_at_first)
{
    Trial trial;
    require(event_queue_init(&trial.queue, BALLS), "out of memory");
    begin(&trial, BALLS);
    for (int ball = 0; ball < BALLS; ball++)
        set(&trial, ball, (ball + 0.5) * LENGTH / BALLS);
    advance(&trial);
    assert_int_equal(trial.queue.count, 8);
    assert_int_equal(trial.queue.heap[1].body, 0);
    event_queue_free(&trial.queue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_come_in_order_whatever_the_size_of_the_calendar),
        cmocka_unit_test(a_step_that_is_abandoned_leaves_nothing_behind),
        cmocka_unit_test(only_the_first_day_is_sorted_at_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
