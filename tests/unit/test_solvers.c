/* The law of one contact, and the solvers that apply it to many. */
#include "physics/body/tolerances.h"
#include "physics/solver/impact.h"
#include "physics/solver/iterative_solver.h"
#include "support/chance.h"

static const double RADIUS = 0.25; /* m */

static Mover sphere(double mass)
{
    return (Mover){
        .xx = 1 / mass, .yy = 1 / mass, .inverse_moment = 1 / (0.4 * mass * square(RADIUS))};
}

static Mover random_mover(Random *random)
{
    Mover mover = sphere(random_between(random, 0.5, 5));
    const Vec2 velocity = random_vec(random, 3);
    mover.velocity = vec3_of(velocity, random_between(random, -10, 10));
    return mover;
}

static Surface random_surface(Random *random)
{
    Surface surface = {.bounce = random_between(random, 0, 1)};
    surface.friction = PICK(random, 0, 0.1, 0.5, 3);
    surface.rolling = PICK(random, 0, 0.02, 0.3, 1);
    return surface;
}

static Row contact_of(const Mover *movers, int a, int b, Vec2 normal, Surface surface)
{
    Row row = {.touch = {.a = a, .b = b},
               .most_grip = INFINITY,
               .normal = normal,
               .back = vec_scale(normal, -1),
               .arm = RADIUS,
               .rim = b < 0 ? 0 : RADIUS,
               .friction = surface.friction,
               .rolling = surface.rolling * RADIUS};
    row_weigh(&row, movers);
    row.start = row_speeds(&row, movers);
    return row;
}

static double kinetic(const Mover *mover)
{
    if (mover->xx == 0)
        return 0;
    return (vec_square(vec3_xy(mover->velocity)) / mover->xx +
            square(mover->velocity.angle) / mover->inverse_moment) /
           2;
}

/* Within its limit an impulse stops the motion, and at its limit it opposes what is left. */
static void check_resistance(double impulse, double limit, double speed)
{
    assert_true(fabs(impulse) <= limit + 1e-12);
    if (fabs(speed) > 1e-9)
        assert_near(impulse, -copysign(limit, speed), 1e-12);
}

TEST(one_impact_obeys_newton_and_coulomb_and_reports_its_loss)
{
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        Mover pair[2] = {random_mover(&random)};
        if (i % 2)
            pair[1] = random_mover(&random);
        const Surface surface = random_surface(&random);
        const Vec2 relative = vec3_xy(vec3_sub(pair[0].velocity, pair[1].velocity));
        const Vec2 normal = vec_polar(vec_dot(relative, vec_polar(1, i)) < 0 ? 1 : -1, i);
        Row row = contact_of(pair, 0, 1, normal, surface);
        const double closing = -vec_dot(relative, normal);
        const double before = kinetic(&pair[0]) + kinetic(&pair[1]);
        const double lost = impact_solve_one(&row, pair, surface.bounce).lost;
        const double push = (1 + surface.bounce) * closing / (pair[0].xx + pair[1].xx);
        const Axes after = row_speeds(&row, pair);
        assert_near(after.normal, surface.bounce * closing, 1e-12);
        check_resistance(row.total.slide, surface.friction * push, after.slide);
        check_resistance(row.total.roll, surface.rolling * RADIUS * push, after.roll);
        assert_near(before - kinetic(&pair[0]) - kinetic(&pair[1]), lost, 1e-10);
    }
}

/* The matrix is made diagonally dominant, and the right-hand side from a chosen solution. */
TEST(a_skyline_of_any_outline_is_solved)
{
    enum { SIZE = 30 };
    Random random = {2};
    Skyline matrix = {0};
    for (int trial = 0; trial < 20; trial++) {
        double values[SIZE] = {0};
        matrix.count = 0;
        for (int i = 0; i < SIZE; i++) {
            const int first = (int)random_between(&random, 0, i + 1);
            Duo *entries = skyline_add_row(&matrix, first);
            require(entries, "out of memory");
            for (int j = first; j < i; j++) {
                entries[j] = duo_of(random_vec(&random, 1));
                values[i] += entries[j][0] * sin(j);
                values[j] += entries[j][1] * sin(i);
            }
            values[i] += SIZE * sin(i);
            skyline_factor_row(&matrix, SIZE, false);
        }
        skyline_solve(&matrix, values);
        for (int i = 0; i < SIZE; i++)
            assert_near(values[i], sin(i), 1e-9);
    }
    skyline_free(&matrix);
}

static void solve(Mover *movers, int balls, Row *rows, int count)
{
    DirectSolver direct;
    assert_true(direct_solver_init(&direct, balls));
    assert_true(exact_solve(&direct, &(Problem){movers, rows, count, SOLVE_COULOMB, 0}));
    direct_solver_free(&direct);
}

/* Each ball is twice as heavy as the one below. Sweeps alone would need thousands of rounds. */
TEST(each_contact_of_a_column_stops_all_that_is_above_it)
{
    enum { BALLS = 11 };
    Mover all[1 + BALLS] = {0};
    Mover *movers = all + 1;
    Row rows[BALLS];
    for (int i = 0; i < BALLS; i++) {
        movers[i] = sphere(1 << i);
        movers[i].velocity.y = -1;
        rows[i] = contact_of(movers, i, i - 1, (Vec2){0, 1}, (Surface){0, 0.3, 0.02});
    }
    solve(movers, BALLS, rows, BALLS);
    for (int i = 0; i < BALLS; i++) {
        assert_near(rows[i].total.normal, (1 << BALLS) - (1 << i), 1e-6);
        assert_near(vec_length(vec3_xy(movers[i].velocity)), 0, 1e-9);
    }
}

/* Of a smooth corner's two faces only the floor is run into, and it is there twice, as
 * at a seam. */
TEST(contacts_never_pull_and_may_be_redundant)
{
    Mover all[2] = {{.xx = 0}, sphere(2)};
    Mover *movers = all + 1;
    movers[0].velocity = vec3_of((Vec2){3, -4}, 0);
    Row rows[3];
    for (int i = 0; i < 3; i++)
        rows[i] = contact_of(movers, 0, -1, i ? (Vec2){0, 1} : (Vec2){0.8, 0.6}, (Surface){0});
    solve(movers, 1, rows, 3);
    assert_near(vec_distance(vec3_xy(movers[0].velocity), (Vec2){3, 0}), 0, 1e-12);
    assert_near(rows[0].total.normal, 0, 0);
    assert_near(rows[1].total.normal + rows[2].total.normal, 8, 1e-12);
}

/* A wedge that has locked may leave any load behind for friction to go by. */
TEST(a_great_fixed_load_lets_nothing_sink)
{
    Mover all[2] = {{.xx = 0}, sphere(2)};
    Mover *movers = all + 1;
    movers[0].velocity = vec3_of((Vec2){0, -0.01}, 0);
    Row row = contact_of(movers, 0, -1, (Vec2){0, 1}, (Surface){.friction = 1});
    row.load = 1e12;
    DirectSolver direct;
    assert_true(direct_solver_init(&direct, 1));
    assert_true(exact_solve(&direct, &(Problem){movers, &row, 1, .mode = SOLVE_FIXED_LOAD}));
    assert_near(movers[0].velocity.y, 0, 1e-12);
    direct_solver_free(&direct);
}

/* Four balls on the floor with three on them have more unknowns than freedoms. */
TEST(a_rough_heap_obeys_coulombs_law_at_every_contact)
{
    enum { BELOW = 4, BALLS = 2 * BELOW - 1 };
    Random random = {4};
    for (int trial = 0; trial < 500; trial++) {
        Mover all[1 + BALLS] = {0};
        Mover *movers = all + 1;
        Row rows[2 * BALLS];
        int count = 0;
        const Surface surface = {0, random_between(&random, 0.1, 0.8), PICK(&random, 0, 0.02, 0.1)};
        for (int i = 0; i < BALLS; i++) {
            movers[i] = sphere(random_between(&random, 0.5, 5));
            movers[i].velocity = vec3_of(vec_add(random_vec(&random, 0.3), (Vec2){0, -1}), 0);
            if (i < BELOW)
                rows[count++] = contact_of(movers, i, -1, (Vec2){0, 1}, surface);
            for (int side = 0; i >= BELOW && side < 2; side++)
                rows[count++] = contact_of(movers, i, i - BELOW + side,
                                           vec_polar(1, (side + 1) * PI / 3), surface);
        }
        solve(movers, BALLS, rows, count);
        for (const Row *row = rows; row < rows + count; row++) {
            const Axes speeds = row_speeds(row, movers);
            assert_near(lesser(row->total.normal, speeds.normal), 0, 1e-9);
            assert_near(row->load, row->total.normal, 1e-9);
            check_resistance(row->total.slide, row->friction * row->load, speeds.slide);
            check_resistance(row->total.roll, row->rolling * row->load, speeds.roll);
        }
    }
}

static void sweep_once(const RowBlocks *blocks, RowBlock *block)
{
    block_weigh(blocks, block);
    const LaneAxes speeds = block_speeds(blocks, block, blocks->velocities);
    block_apply(blocks, block,
                block_relax(block, block_extras(blocks, block), true, speeds, block->total));
}

/* With one row in a block, one sweep is the law. */
TEST(the_vector_form_of_the_law_agrees_with_the_scalar_one)
{
    Random random = {3};
    for (int trial = 0; trial < 1000; trial++) {
        Mover movers[] = {{.xx = 0}, random_mover(&random), random_mover(&random)};
        Row row = contact_of(movers + 1, 0, trial % 3 ? 1 : -1, vec_polar(1, trial),
                             random_surface(&random));
        if (trial % 3 == 2) { /* a plank that both turns and slides, and is a belt */
            row.kind = ROW_HINGED;
            row.lever = random_between(&random, -1, 1);
            row.belt = 2;
            movers[2].xy = movers[2].xx / 2;
            row_weigh(&row, movers + 1);
        }
        Lanes velocities[3];
        Lanes masses[3];
        for (int i = 0; i < 3; i++) {
            velocities[i] = lanes_of_vec3(movers[i].velocity);
            masses[i] = lanes_of_masses(&movers[i]);
        }
        BlockExtras extras = {{(float)row.back.x},
                              {(float)row.back.y},
                              {(float)row.lever},
                              .belt = {(float)row.belt},
                              .most_grip = {INFINITY}};
        RowBlock block = {{0, -1, -1, -1},
                          {row.touch.b, -1, -1, -1},
                          {(float)row.normal.x},
                          {(float)row.normal.y},
                          {(float)row.arm},
                          {(float)row.rim},
                          .most = {INFINITY},
                          .friction = {(float)row.friction},
                          .rolling = {(float)row.rolling},
                          .extras = trial % 3 == 2 ? 0 : NO_EXTRAS};
        const RowBlocks blocks = {
            .extras = &extras, .velocities = velocities + 1, .masses = masses + 1};
        sweep_once(&blocks, &block);
        row_relax(&row, movers + 1, SOLVE_COULOMB);
        for (int i = 0; i < 3; i++) {
            const Vec3 error = vec3_sub(vec3_of_lanes(velocities[i]), movers[i].velocity);
            assert_near(sqrt(vec3_dot(error, error)), 0, 1e-4);
        }
    }
}

/* The impulses that stop it are far under the last digit of those that it already has. */
TEST(a_block_stops_a_slow_ball_under_a_great_load)
{
    const Mover ball = sphere(1);
    Lanes velocities[] = {{0}, {1e-4F, -1e-4F}};
    Lanes masses[] = {{0}, lanes_of_masses(&ball)};
    RowBlock block = {{0, -1, -1, -1},    {-1, -1, -1, -1}, .normal_y = {1},
                      .most = {INFINITY}, .friction = {1},  .total = {{1e6F}, {1e5F}},
                      .extras = NO_EXTRAS};
    sweep_once(&(RowBlocks){.velocities = velocities + 1, .masses = masses + 1}, &block);
    assert_near(vec_length(vec3_xy(vec3_of_lanes(velocities[1]))), 0, 1e-9);
}

/* Ball i weighs i + 1 kg, and all have been falling at 1 m/s. The rods point either way. The
 * regularization leaves its share times the condition number of the matrix, which is under 2,000.
 */
TEST(one_solve_of_a_chain_gives_each_rod_all_that_hangs_from_it)
{
    enum { RODS = 20 };
    Lanes velocities[1 + RODS] = {{0}};
    RowBlock items[RODS];
    int places[RODS];
    for (int i = 0; i < RODS; i++) {
        const int ends[] = {i, i - 1};
        const int a = ends[i % 2];
        const int b = ends[1 - i % 2];
        items[i] = (RowBlock){{a},
                              {b},
                              .normal_y = {a == i ? 1 : -1},
                              .least = {-INFINITY},
                              .most = {INFINITY},
                              .inverse_mass = {{1 / (float)(a + 1)}, {i ? 1 / (float)(b + 1) : 0}}};
        places[i] = LANES * i;
        velocities[1 + i] = (Lanes){0, -1};
    }
    Chains chains = {0};
    assert_true(chains_factor(&chains, &(RowBlocks){items, .has_rods = true}, places, RODS));
    chains_solve(&chains, velocities + 1);
    for (int i = 0; i < RODS; i++) {
        const double below = (RODS * (RODS + 1) - i * (i + 1)) / 2.0;
        assert_near(items[i].total.normal[0] / below, 1, 2000 * CHAIN_REGULARIZATION);
    }
    free(chains.rods);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_impact_obeys_newton_and_coulomb_and_reports_its_loss),
        cmocka_unit_test(a_skyline_of_any_outline_is_solved),
        cmocka_unit_test(each_contact_of_a_column_stops_all_that_is_above_it),
        cmocka_unit_test(contacts_never_pull_and_may_be_redundant),
        cmocka_unit_test(a_great_fixed_load_lets_nothing_sink),
        cmocka_unit_test(a_rough_heap_obeys_coulombs_law_at_every_contact),
        cmocka_unit_test(the_vector_form_of_the_law_agrees_with_the_scalar_one),
        cmocka_unit_test(a_block_stops_a_slow_ball_under_a_great_load),
        cmocka_unit_test(one_solve_of_a_chain_gives_each_rod_all_that_hangs_from_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
