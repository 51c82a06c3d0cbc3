/* How a pile's rows are coloured and placed in the solver's blocks. */
#include "physics/island/pile_layout.h"
#include "support/chance.h"

enum { MOST_BALLS = 101 };

/* Balls that stand still, and a touch for every pair of them, however far apart. */
typedef struct {
    Chord chords[MOST_BALLS];
    Body bodies[MOST_BALLS];
    Palette palettes[1 + MOST_BALLS];
    Touch touches[MOST_BALLS * MOST_BALLS / 2];
    int count;
    Store store;
    PileLayout layout;
    RowBlocks blocks;
} Crowd;

static int open_crowd(void **state)
{
    *state = calloc(1, sizeof(Crowd));
    return *state == NULL;
}

static int close_crowd(void **state)
{
    Crowd *crowd = *state;
    pile_layout_free(&crowd->layout);
    free(crowd->blocks.items);
    free(crowd->blocks.extras);
    free(crowd);
    return 0;
}

static void add_ball(Crowd *crowd, double x, double y, double radius)
{
    crowd->chords[crowd->count++] = (Chord){{x, y}, .radius = radius};
}

static void lay_out(Crowd *crowd)
{
    const StepContext context = {.in.store = &crowd->store,
                                 .first_plank = crowd->count,
                                 .bodies = crowd->bodies,
                                 .chords = crowd->chords};
    Touches near = {.items = crowd->touches};
    for (int a = 0; a < crowd->count; a++) {
        for (int b = a + 1; b < crowd->count; b++)
            near.items[near.count++] = touch_with(&context, a, b);
    }
    crowd->layout.palettes = crowd->palettes + 1;
    assert_true(pile_layout_make(&crowd->layout, &crowd->blocks, &context, &near, 0.01));
}

/* Checks that no run has a body twice, and that there are so many rows. Returns the runs. */
static int count_runs(const Crowd *crowd, int rows)
{
    const RowBlocks *blocks = &crowd->blocks;
    int runs = 0;
    assert_int_equal(crowd->layout.count, rows);
    for (int first = 0; first < blocks->count; first += blocks->items[first].run, runs++) {
        int uses[MOST_BALLS] = {0};
        for (int place = LANES * first; place < LANES * (first + blocks->items[first].run);
             place++) {
            const Touch touch = touch_in(&blocks->items[place / LANES], place % LANES);
            if (touch.partner == EMPTY_LANE)
                continue;
            assert_int_equal(++uses[touch.a], 1);
            assert_int_equal(++uses[touch.b], 1);
            rows--;
        }
    }
    assert_int_equal(rows, 0);
    return runs;
}

/* A rhombus of n by n has 3 n² - 4 n + 1 contacts. With six to a ball, a greedy colouring takes
 * from 6 to 11 colours. */
TEST(a_close_packing_takes_few_colours)
{
    enum { SIDE = 10 };
    Crowd *crowd = *state;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++)
            add_ball(crowd, 2 * column + row, sqrt(3) * row, 1);
    }
    lay_out(crowd);
    assert_in_range(count_runs(crowd, 3 * SIDE * SIDE - 4 * SIDE + 1), 6, 11);
}

/* That is more colours than a palette has bits. The small balls touch each other too. */
TEST(a_ball_with_a_hundred_contacts_has_a_colour_for_each)
{
    enum { RING = 100 };
    Crowd *crowd = *state;
    for (int i = 0; i < RING; i++)
        add_ball(crowd, cos(2 * PI * i / RING), sin(2 * PI * i / RING), sin(PI / RING));
    add_ball(crowd, 0, 0, 1 - sin(PI / RING));
    lay_out(crowd);
    assert_in_range(count_runs(crowd, 2 * RING), RING, RING + 2);
}

TEST(a_row_starts_from_its_force_in_the_store)
{
    Crowd *crowd = *state;
    Reaction last = {partner_of(PARTNER_BALL, 2), 5, -1, 0.25F};
    for (int i = 0; i < 3; i++)
        add_ball(crowd, 0, 2 * i, 1);
    crowd->store.items = &last;
    crowd->bodies[1].state.reaction_count = 1;
    lay_out(crowd);
    assert_int_equal(count_runs(crowd, 2), 2);
    for (int row = 0; row < 2; row++) {
        const int place = crowd->layout.places[row];
        const LaneAxes *total = &crowd->blocks.items[place / LANES].total;
        assert_near(total->normal[place % LANES], 5 * row, 0);
        assert_near(total->slide[place % LANES], -row, 0);
        assert_near(total->roll[place % LANES], 0.25 * row, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_close_packing_takes_few_colours, open_crowd, close_crowd),
        cmocka_unit_test_setup_teardown(a_ball_with_a_hundred_contacts_has_a_colour_for_each,
                                        open_crowd, close_crowd),
        cmocka_unit_test_setup_teardown(a_row_starts_from_its_force_in_the_store, open_crowd,
                                        close_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
