/* The composed scenes, over seeds and shapes. COMPOSED_SEEDS=1000 tries more of them. */
#include "scene/compose/catalogue.h"
#include "scene/compose/compose.h"
#include "support/worlds.h"
#include "ui/view/pointing.h"

typedef struct {
    int columns, rows;
} Size;

/* Each is a terminal less its status line. */
static const Size USUAL[] = {{80, 23}, {40, 49}, {200, 11}, {200, 59}};
static const Size ODD[] = {{0, 0}, {1, 1}, {7, 3}, {1000, 1}, {1, 1000}, {1000, 1000}};
static Composer *const COMPOSERS[] = {compose_planks, compose_marbles, compose_slingshot};

typedef void Check(const ComposeSpec *spec);

static Text composed(Composer *composer, const ComposeSpec *spec)
{
    Text text = {0};
    composer(spec, &text);
    assert_false(text.failed);
    return text;
}

static World world_composed(Composer *composer, const ComposeSpec *spec)
{
    Text text = composed(composer, spec);
    const World world = world_from(text_string(&text));
    text_free(&text);
    return world;
}

#define LABEL(spec)                                                                                \
    formatted("seed %lu at %dx%d", (unsigned long)(spec)->seed, (spec)->columns, (spec)->rows)

static void in_every_shape(Check *check, int seeds)
{
    const char *wanted = getenv("COMPOSED_SEEDS");
    const uint32_t last = (uint32_t)(wanted ? strtol(wanted, NULL, 10) : seeds);
    for (int i = 0; i < COUNT_OF(USUAL); i++) {
        for (uint32_t seed = 1; seed <= last; seed++)
            check(&(ComposeSpec){seed, USUAL[i].columns, USUAL[i].rows, 2});
    }
    for (int i = 0; i < COUNT_OF(ODD); i++)
        check(&(ComposeSpec){UINT32_MAX - (uint32_t)i, ODD[i].columns, ODD[i].rows, 0.5 + 0.7 * i});
}

TEST(a_seed_always_gives_one_scene_and_the_next_gives_another)
{
    for (int i = 0; i < COUNT_OF(COMPOSERS); i++) {
        Text first = composed(COMPOSERS[i], &(ComposeSpec){5, 80, 23, 2});
        Text again = composed(COMPOSERS[i], &(ComposeSpec){5, 80, 23, 2});
        Text next = composed(COMPOSERS[i], &(ComposeSpec){6, 80, 23, 2});
        assert_string_equal(first.bytes, again.bytes);
        assert_contains(first.bytes, " seed=5 ");
        assert_string_not_equal(strstr(first.bytes, "\nplank"), strstr(next.bytes, "\nplank"));
        text_free(&first);
        text_free(&again);
        text_free(&next);
    }
}

TEST(planks_and_marbles_fill_the_pane)
{
    for (int i = 0; i < 4 * COUNT_OF(USUAL); i++) {
        const Size shape = USUAL[i / 4];
        const ComposeSpec spec = {3, shape.columns, shape.rows, i % 4 < 2 ? 2 : 2.4};
        World world = world_composed(COMPOSERS[i % 2], &spec);
        const Vec2 room = world.stage->size;
        const double ratio = (shape.columns - 2) / ((shape.rows - 1) * spec.aspect);
        assert_near(room.x / room.y / ratio, 1, 1e-3);
        Box things = BOX_EMPTY;
        for (int j = 0; j < world.stage->fixture_count; j++)
            things = box_join(things, fixture_bounds(&world.stage->fixtures[j]));
        assert_true(box_size(things).x > 0.8 * room.x && box_size(things).y > 0.6 * room.y);
        world_free(&world);
    }
}

static void check_planks(const ComposeSpec *spec)
{
    World world = world_composed(compose_planks, spec);
    double lively_at = 0;
    while (world.status == WORLD_MOVING && world_time(&world) < 90) {
        world_step(&world);
        if (vec_length(world.balls[0].centre.velocity) > 1)
            lively_at = world_time(&world);
        require(world_time(&world) - lively_at < 2.5, "%s: the ball crawls", LABEL(spec));
    }
    require(world.status == WORLD_RESTING &&
                world.balls[0].centre.position.y - world.balls[0].radius < 0.6,
            "%s: the ball does not rest at the bottom", LABEL(spec));
    assert_true(world.ledger.impacts >= 8);
    assert_near(world_energy(&world).drift / world.ledger.initial, 0, 1e-4);
    world_free(&world);
}

TEST(the_ball_bounces_to_the_bottom_of_every_zigzag_and_never_crawls)
{
    in_every_shape(check_planks, 25);
}

/* A marble is stuck if it stays within two diameters of one place for eight seconds. */
static void check_marbles(const ComposeSpec *spec)
{
    enum { MOST_IDS = 600 };
    struct {
        Vec2 place;
        double since;
    } seen[MOST_IDS] = {0};
    World world = world_composed(compose_marbles, spec);
    while (world_time(&world) < 60) {
        run_for(&world, 0.25);
        assert_true(world.status == WORLD_MOVING && world.last_id < MOST_IDS);
        for (const Ball *ball = world.balls; ball < world.balls + world.ball_count; ball++) {
            if (vec_distance(ball->centre.position, seen[ball->id].place) > 4 * ball->radius) {
                seen[ball->id].place = ball->centre.position;
                seen[ball->id].since = world_time(&world);
            }
            require(world_time(&world) - seen[ball->id].since <= 8, "%s: marble %d sticks",
                    LABEL(spec), ball->id);
        }
    }
    for (int i = 0; i < world.stage->drain_count; i++)
        require(world_drained(&world, i) > 0, "%s: a cup stays empty", LABEL(spec));
    world_free(&world);
}

TEST(marbles_flow_through_every_machine)
{
    in_every_shape(check_marbles, 2);
    check_marbles(&(ComposeSpec){849, 200, 59, 2}); /* a tipper waits for the feed's first */
}

TEST(every_kind_of_part_is_used)
{
    Text all = {0};
    for (uint32_t seed = 1; seed <= 16; seed++)
        compose_marbles(&(ComposeSpec){seed, 200, 59, 2}, &all);
    assert_true(catalogue_count() >= 8);
    for (int i = 0; i < catalogue_count(); i++)
        assert_contains(text_string(&all), formatted("# %s\n", catalogue_kind(i)->name));
    text_free(&all);
}

/* A machine of one part, with a marble that comes to its lip at the given speed. */
static World world_of_part(const char *name, uint64_t seed, double speed)
{
    Part part = {.random = {seed}};
    int kind = 0;
    while (strcmp(catalogue_kind(kind)->name, name) != 0)
        kind++;
    catalogue_kind(kind)->draw(&part);
    Text text = {0};
    text_add(&text, formatted("world walls=no friction=0\nball x=0 y=0.251 vx=%g\n", speed));
    for (int i = 0; i < part.count; i++)
        piece_write(&part.pieces[i], MARBLE_DIAMETER, &text);
    const World world = world_from(text_string(&text));
    text_free(&text);
    return world;
}

TEST(a_marble_goes_right_round_the_loop_however_fast_it_comes)
{
    for (int i = 0; i < 12; i++) {
        World world = world_of_part("loop", (uint64_t)i, 1 + 0.5 * i);
        const Fixture *ring = world.stage->fixtures;
        while (ring->kind != FIXTURE_ARC || ring->arc.turn < PI)
            ring++;
        const Vec2 top = {ring->arc.centre.x, ring->arc.centre.y + ring->arc.radius - 0.25};
        double nearest = INFINITY;
        while (world_time(&world) < 3) {
            world_step(&world);
            nearest = lesser(nearest, vec_distance(world.balls[0].centre.position, top));
        }
        assert_near(nearest, 0, 0.03);
        world_free(&world);
    }
}

/* Lets marbles onto a part, one in each interval, and returns how many are beyond its end. */
static int count_through(const char *name, uint64_t seed, double interval, int marbles,
                         double seconds, double *highest)
{
    World world = world_of_part(name, seed, 1);
    const Ball first = world.balls[0];
    const Vec2 end = fixture_end(&world.stage->fixtures[world.stage->fixture_count - 1]);
    int through = 0;
    while (world_time(&world) < seconds) {
        world_step(&world);
        if (world.last_id < marbles && world_time(&world) >= interval * world.last_id)
            assert_true(world_add_ball(&world, &first));
        for (int i = world.ball_count - 1; i >= 0; i--) {
            const Vec2 place = world.balls[i].centre.position;
            *highest = greater(*highest, place.y);
            if (place.x > end.x && place.y > end.y) {
                world_remove_ball(&world, i);
                through++;
            }
        }
    }
    world_free(&world);
    return through;
}

TEST(a_lift_raises_marbles_a_switch_loses_none_and_a_tipper_waits_for_two)
{
    double highest = 0;
    assert_int_equal(count_through("switch", 1, 1.3, 8, 18, &highest), 8);
    assert_int_equal(count_through("tipper", 1, 2, 1, 12, &highest), 0);
    assert_true(count_through("tipper", 1, 2, 2, 12, &highest) > 0);
    assert_true(highest < MARBLE_DIAMETER);
    assert_int_equal(count_through("lift", 1, 2, 6, 22, &highest), 6);
    assert_true(highest > 2 * MARBLE_DIAMETER);
}

/* The feed may be quicker than its cycle, which takes up to 3.6 s. So it must let both its marbles
 * go every time: twelve take six cycles, and the first may wait for one more. */
TEST(a_lift_of_any_stroke_keeps_up_with_its_feed)
{
    for (uint64_t seed = 1; seed <= 24; seed++) {
        double highest = 0;
        assert_int_equal(count_through("lift", seed, 1.7, 12, 7 * 3.6 + 3, &highest), 12);
    }
}

/* None slips back, however closely they follow: the last is through in 4 s. */
TEST(belts_carry_marbles_up)
{
    for (int i = 0; i < 3; i++) {
        double highest = 0;
        assert_int_equal(count_through("belts", 1, 0.5 + 0.4 * i, 6, 6.5 + 2 * i, &highest), 6);
        assert_true(highest > 2.5 * MARBLE_DIAMETER);
    }
}

TEST(a_jump_claims_the_air_that_its_marbles_fly_through)
{
    int kind = 0;
    while (strcmp(catalogue_kind(kind)->name, "jump") != 0)
        kind++;
    Part part = {.random = {1}, .air = BOX_EMPTY};
    catalogue_kind(kind)->draw(&part);
    World world = world_of_part("jump", 1, 1);
    double peak = -INFINITY;
    while (world_time(&world) < 3) {
        world_step(&world);
        const Vec2 place = vec_scale(world.balls[0].centre.position, 1 / MARBLE_DIAMETER);
        peak = place.x > part.air.low.x ? greater(peak, place.y) : peak;
    }
    assert_near(peak, part.air.high.y, 0.3);
    world_free(&world);
}

TEST(a_marble_that_a_wheel_throws_stays_over_its_track)
{
    World world = world_of_part("wheel", 1, 0);
    const Vec2 end = fixture_end(&world.stage->fixtures[world.stage->fixture_count - 2]);
    world.balls[0].centre.position = vec_add(end, (Vec2){-0.7, 2.4});
    world_launch(&world, 0, (Vec2){4, 0});
    run_for(&world, 0.4);
    assert_true(world.balls[0].centre.position.x < end.x);
    world_free(&world);
}

TEST(few_machines_open_alike_and_some_narrow_ones_have_a_lift)
{
    int stairs = 0;
    int lifts = 0;
    for (uint32_t seed = 1; seed <= 20; seed++) {
        Text text = composed(compose_marbles, &(ComposeSpec){seed, 80, 23, 2});
        stairs += strncmp(strstr(strstr(text.bytes, "\n# ") + 1, "\n# "), "\n# stairs", 9) == 0;
        text_free(&text);
        text = composed(compose_marbles, &(ComposeSpec){seed, 40, 49, 2});
        lifts += strstr(text.bytes, "# lift") != NULL;
        text_free(&text);
    }
    assert_in_range(stairs, 1, 5);
    assert_in_range(lifts, 2, 15);
}

TEST(a_large_machine_shares_one_feed_evenly_and_is_full_of_marbles)
{
    World world = world_composed(compose_marbles, &(ComposeSpec){1, 200, 59, 2});
    assert_int_equal(world.stage->source_count, 1);
    assert_int_equal(world.stage->drain_count, 1);
    assert_true(world.ball_count >= 12); /* from the start */
    const Source *source = &world.stage->sources[0];
    run_for(&world, source->every - 0.05);
    double last = 0;
    while (world_time(&world) < 25) {
        run_for(&world, source->every);
        const Ball *newest = &world.balls[world_find_ball(&world, world.last_id)];
        const double side = newest->centre.position.x - source->ball.centre.position.x;
        assert_true(fabs(side) > newest->radius && side * last <= 0);
        last = side;
    }
    assert_true(world.ball_count >= 18);
    world_free(&world);
}

TEST(a_marble_has_room_under_both_ends_of_a_tipped_seesaw)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        World world = world_of_part("seesaw", seed, 1);
        const Fixture *bar = &world.stage->fixtures[0];
        const Fixture *track = &world.stage->fixtures[world.stage->fixture_count - 1];
        const Vec2 pivot = fixture_point(bar, bar->pivot.share);
        const Vec2 run = vec_sub(fixture_end(bar), bar->origin);
        const Vec2 tipped = vec_polar(vec_length(run), atan2(run.y, run.x) + bar->pivot.least);
        const Vec2 tail = vec_step(pivot, tipped, -bar->pivot.share);
        const Vec2 nose = vec_add(tail, tipped);
        assert_true(vec_length(tail) > 1.08 * MARBLE_DIAMETER); /* the lip is at the origin */
        assert_true(vec_cross(track->axis, vec_sub(nose, track->origin)) > 1.15 * MARBLE_DIAMETER);
        world_free(&world);
    }
}

TEST(three_marbles_fit_in_a_row_from_the_hub_of_a_mill_to_its_wall)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        Part part = {.random = {seed}};
        catalogue_kind(catalogue_count() - 1)->draw(&part);
        int paddle = 0;
        int wall = 0;
        for (int i = 0; i < part.count; i++) {
            paddle = part.roles[i] == ROLE_MOVER ? i : paddle;
            wall = part.roles[i] == ROLE_GUARD ? i : wall;
        }
        const Vec2 hub = piece_point(&part.pieces[paddle], 0.5);
        /* The innermost lies between two paddles, with its centre a diameter from the hub. */
        assert_true(part.pieces[wall].from.x - hub.x > 3.55);
    }
}

TEST(no_marble_stays_on_top_of_a_peg)
{
    Text text = composed(compose_marbles, &(ComposeSpec){1, 80, 23, 2});
    text.length = (int)(strstr(text.bytes, "\nsource") - text.bytes);
    text_add(&text, "peg x=3 y=3 radius=0.135 friction=0.3\nball x=3.0005 y=3.385\n");
    World world = world_from(text_string(&text));
    run_for(&world, 3);
    assert_true(world.balls[0].centre.position.y < 3);
    world_free(&world);
    text_free(&text);
}

static void check_slingshot(const ComposeSpec *spec)
{
    Text text = composed(compose_slingshot, spec);
    assert_contains(text.bytes, "view=aim");
    char *rest = NULL;
    const double angle = strtod(strstr(text.bytes, "way in: ") + strlen("way in: "), &rest);
    const double speed = strtod(rest + strlen(" degrees at "), NULL);
    World world = world_from(text.bytes);
    run_for(&world, 2);
    assert_true(world.status == WORLD_RESTING && !world_is_won(&world));
    world_launch(&world, 0, vec_polar(speed, angle * DEGREE));
    run_for(&world, 6);
    require(world_is_won(&world), "%s: the shot misses", LABEL(spec));
    world_free(&world);
    text_free(&text);
}

TEST(the_shot_that_a_slingshot_names_wins_it)
{
    in_every_shape(check_slingshot, 25);
}

/* The text of a level, with its solution drawn in. Each end must be one that the cursor reaches. */
static Text solved(const char *level)
{
    const Camera camera = camera_fit((Box){{0, 0}, {16, 9}}, 80, 23, 2);
    static const char MARK[] = "# solution: ";
    Text text = {0};
    text_add(&text, level);
    long planks = 0;
    for (const char *line = strstr(level, MARK); line; line = strstr(line + 1, MARK), planks++) {
        const char *keys[] = {" x=", " y=", " x2=", " y2="};
        double numbers[4];
        for (int i = 0; i < 4; i++)
            numbers[i] = strtod(strstr(line, keys[i]) + strlen(keys[i]), NULL);
        Vec2 ends[2];
        for (int end = 0; end < 2; end++) {
            const Vec2 cell =
                camera_to_screen(&camera, (Vec2){numbers[2 * end], numbers[2 * end + 1]});
            ends[end] = pointing_place(&camera, cell_index(cell.x), cell_index(cell.y));
        }
        text_add(&text, formatted("plank x=%g y=%g x2=%g y2=%g\n", ends[0].x, ends[0].y, ends[1].x,
                                  ends[1].y));
    }
    assert_int_equal(planks, strtol(strstr(level, "parts=") + strlen("parts="), NULL, 10));
    return text;
}

static bool wins(const char *scene)
{
    World world = world_from(scene);
    run_for(&world, 30);
    const bool won = world_is_won(&world);
    world_free(&world);
    return won;
}

TEST(a_puzzle_is_won_by_its_solution_as_drawn_and_not_without)
{
    const char *wanted = getenv("COMPOSED_SEEDS");
    Text all = {0};
    for (uint32_t level = 1; level <= (uint32_t)(wanted ? strtol(wanted, NULL, 10) : 12); level++) {
        Text text = composed(compose_puzzle, &(ComposeSpec){level, 80, 23, 2});
        Text drawn = solved(text.bytes);
        require(wins(drawn.bytes) && !wins(text.bytes), "level %lu", (unsigned long)level);
        text_add(&all, text.bytes);
        text_free(&text);
        text_free(&drawn);
    }
    static const char *const SHOWN[] = {"parts=1", "parts=2", "parts=3", "bounce=0.95",
                                        "pivot=",  "belt=",   "slide="};
    for (int i = 0; i < COUNT_OF(SHOWN); i++)
        assert_contains(text_string(&all), SHOWN[i]);
    text_free(&all);
}

/* What a player sees at a glance: how many planks, and which kinds of thing. */
static int looks_of(uint32_t level)
{
    static const char *const SIGNS[] = {"parts=2", "parts=3", "bounce=0.95", "pivot=", "belt="};
    Text text = composed(compose_puzzle, &(ComposeSpec){level, 80, 23, 2});
    int looks = 0;
    for (int i = 0; i < COUNT_OF(SIGNS); i++)
        looks |= (strstr(text.bytes, SIGNS[i]) != NULL) << i;
    text_free(&text);
    return looks;
}

TEST(the_first_five_puzzles_differ_and_later_ones_often_take_three_planks)
{
    bool seen[32] = {false};
    for (uint32_t level = 1; level <= 5; level++) {
        const int looks = looks_of(level);
        assert_false(seen[looks]);
        seen[looks] = true;
    }
    int hard = 0;
    for (uint32_t level = 100; level < 110; level++)
        hard += looks_of(level) >> 1 & 1;
    assert_true(hard >= 3);
}

TEST(a_bent_piece_is_an_arc_and_its_mirror_image_bends_the_other_way)
{
    const Piece bowl = piece_plank((Vec2){-1, 0}, (Vec2){1, 0}, PI, PLAIN_FINISH);
    const Piece mirrored = piece_placed(bowl, (Vec2){5, 2}, -1);
    for (int i = 0; i <= 6; i++) {
        const Vec2 want = vec_polar(1, PI + i * PI / 6);
        assert_near(vec_distance(piece_point(&bowl, i / 6.0), want), 0, 1e-12);
        assert_near(vec_distance(piece_point(&mirrored, i / 6.0), (Vec2){5 - want.x, 2 + want.y}),
                    0, 1e-12);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_always_gives_one_scene_and_the_next_gives_another),
        cmocka_unit_test(planks_and_marbles_fill_the_pane),
        cmocka_unit_test(the_ball_bounces_to_the_bottom_of_every_zigzag_and_never_crawls),
        cmocka_unit_test(marbles_flow_through_every_machine),
        cmocka_unit_test(every_kind_of_part_is_used),
        cmocka_unit_test(a_marble_goes_right_round_the_loop_however_fast_it_comes),
        cmocka_unit_test(a_lift_raises_marbles_a_switch_loses_none_and_a_tipper_waits_for_two),
        cmocka_unit_test(a_lift_of_any_stroke_keeps_up_with_its_feed),
        cmocka_unit_test(belts_carry_marbles_up),
        cmocka_unit_test(a_jump_claims_the_air_that_its_marbles_fly_through),
        cmocka_unit_test(a_marble_that_a_wheel_throws_stays_over_its_track),
        cmocka_unit_test(few_machines_open_alike_and_some_narrow_ones_have_a_lift),
        cmocka_unit_test(a_large_machine_shares_one_feed_evenly_and_is_full_of_marbles),
        cmocka_unit_test(a_marble_has_room_under_both_ends_of_a_tipped_seesaw),
        cmocka_unit_test(three_marbles_fit_in_a_row_from_the_hub_of_a_mill_to_its_wall),
        cmocka_unit_test(no_marble_stays_on_top_of_a_peg),
        cmocka_unit_test(the_shot_that_a_slingshot_names_wins_it),
        cmocka_unit_test(a_puzzle_is_won_by_its_solution_as_drawn_and_not_without),
        cmocka_unit_test(the_first_five_puzzles_differ_and_later_ones_often_take_three_planks),
        cmocka_unit_test(a_bent_piece_is_an_arc_and_its_mirror_image_bends_the_other_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
