/* The law of one contact, and the solvers that apply it to many. */
#include "physics/body/tolerances.h"
#include "physics/contact/impact.h"
#include "physics/contact/pile_solver.h"
#include "support/chance.h"

static Body sphere(double mass, double radius)
{
    return (Body){.radius = radius,
                  .inverse_mass = 1 / mass,
                  .inverse_moment = 1 / (0.4 * mass * square(radius))};
}

static Body random_body(Random *random)
{
    const double mass = random_between(random, 0.5, 5);
    Body body = sphere(mass, random_between(random, 0.1, 1));
    body.velocity = random_vec(random, 3);
    body.spin = random_between(random, -10, 10);
    return body;
}

static Surface random_surface(Random *random)
{
    Surface surface = {.bounce = random_between(random, 0, 1)};
    surface.friction = PICK(random, 0, 0.1, 0.5, 3);
    surface.rolling = PICK(random, 0, 0.02, 0.3, 1);
    return surface;
}

static Contact contact_of_pair(const Body *bodies, int ball, int other, Vec2 normal,
                               Surface surface)
{
    Contact contact = {.touch = {.ball = ball, .other = other}, .normal = normal};
    contact_set_surface(&contact, &bodies[ball], &bodies[other], surface);
    return contact;
}

static double kinetic(const Body *body)
{
    if (body->inverse_mass == 0)
        return 0;
    return (vec_square(body->velocity) / body->inverse_mass +
            square(body->spin) / body->inverse_moment) /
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
        Body pair[2] = {random_body(&random)};
        if (i % 2)
            pair[1] = random_body(&random);
        const Surface surface = random_surface(&random);
        Contact contact = contact_of_pair(pair, 0, 1, vec_polar(1, i), surface);
        const double closing =
            -vec_dot(vec_sub(pair[0].velocity, pair[1].velocity), contact.normal);
        const double before = kinetic(&pair[0]) + kinetic(&pair[1]);
        const double lost = impact_solve_one(&contact, &pair[0], &pair[1], surface.bounce);
        const double push = (1 + surface.bounce) * positive_part(closing) /
                            (pair[0].inverse_mass + pair[1].inverse_mass);
        const double arm = i % 2 ? lesser(pair[0].radius, pair[1].radius) : pair[0].radius;
        const Axes after = contact_speeds_in(&contact, pair);
        assert_near(after.normal, closing > 0 ? surface.bounce * closing : -closing, 1e-12);
        check_resistance(contact.total.slide, surface.friction * push, after.slide);
        check_resistance(contact.total.roll, surface.rolling * arm * push, after.roll);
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
        skyline_clear(&matrix);
        for (int i = 0; i < SIZE; i++) {
            const int first = (int)random_between(&random, 0, i + 1);
            double *row = skyline_add_row(&matrix, first);
            require(row, "out of memory");
            for (int j = first; j < i; j++) {
                row[j - first] = random_between(&random, -1, 1);
                values[i] += row[j - first] * sin(j);
                values[j] += row[j - first] * sin(i);
            }
            row[i - first] = SIZE;
            values[i] += SIZE * sin(i);
        }
        skyline_factor(&matrix);
        skyline_solve(&matrix, values);
        for (int i = 0; i < SIZE; i++)
            assert_near(values[i], sin(i), 1e-9);
    }
    skyline_free(&matrix);
}

static void solve(Body *bodies, int balls, Contact *contacts, int count)
{
    DirectSolver direct;
    assert_true(direct_solver_init(&direct, balls));
    assert_true(
        contacts_solve(&direct, &(ContactProblem){bodies, contacts, count, SOLVE_COULOMB, 0}));
    direct_solver_free(&direct);
}

/* Each ball is twice as heavy as the one below. Sweeps alone would need thousands of rounds. */
TEST(each_contact_of_a_column_stops_all_that_is_above_it)
{
    enum { BALLS = 11 };
    Body store[1 + BALLS] = {0};
    Body *bodies = store - NO_BALL;
    Contact contacts[BALLS];
    for (int i = 0; i < BALLS; i++) {
        bodies[i] = sphere(1 << i, 0.25);
        bodies[i].velocity.y = -1;
        contacts[i] = contact_of_pair(bodies, i, i - 1, (Vec2){0, 1}, (Surface){0, 0.3, 0.02});
    }
    solve(bodies, BALLS, contacts, BALLS);
    for (int i = 0; i < BALLS; i++) {
        assert_near(contacts[i].total.normal, (1 << BALLS) - (1 << i), 1e-6);
        assert_near(vec_length(bodies[i].velocity), 0, 1e-9);
    }
}

/* Of a smooth corner's two faces only the floor is run into, and it is there twice, as
 * at a seam. */
TEST(contacts_never_pull_and_may_be_redundant)
{
    Body store[2] = {{.radius = 0}, sphere(2, 0.25)};
    Body *bodies = store - NO_BALL;
    bodies[0].velocity = (Vec2){3, -4};
    Contact contacts[3];
    for (int i = 0; i < 3; i++)
        contacts[i] =
            contact_of_pair(bodies, 0, NO_BALL, i ? (Vec2){0, 1} : (Vec2){0.8, 0.6}, (Surface){0});
    solve(bodies, 1, contacts, 3);
    assert_near(vec_distance(bodies[0].velocity, (Vec2){3, 0}), 0, 1e-12);
    assert_near(contacts[0].total.normal, 0, 0);
    assert_near(contacts[1].total.normal + contacts[2].total.normal, 8, 1e-12);
}

enum { PILE_CONTACTS = 7, PILE_BALLS = 2 * PILE_CONTACTS };

static void copy_to_lane(PileRow *row, int lane, const Contact *contact, const Body *bodies)
{
    const Body *ends[] = {&bodies[row->ball[lane]], &bodies[row->other[lane]]};
    for (int end = 0; end < 2; end++) {
        row->inverse_mass[end][lane] = (float)ends[end]->inverse_mass;
        row->inverse_moment[end][lane] = (float)ends[end]->inverse_moment;
        row->radius[end][lane] = (float)ends[end]->radius;
    }
    pile_lane_place(row, lane, contact->normal, 0);
    row->target[lane] = (float)contact->target.normal;
    row->friction[lane] = (float)contact->friction;
    row->rolling[lane] = (float)contact->rolling;
    row->load[lane] = (float)contact->total.normal;
    row->slide[lane] = (float)contact->total.slide;
    row->roll[lane] = (float)contact->total.roll;
}

/* Gives the lane a random contact and a first guess, and does to `expected` what the law would. */
static void fill_lane(PileRow *row, int lane, Random *random, const Body *bodies, Body *expected)
{
    const Surface surface = random_surface(random);
    const Vec2 normal = vec_polar(1, random_between(random, 0, 2 * PI));
    const double gap = PICK(random, 0, 0.01);
    Contact contact = contact_of_pair(bodies, row->ball[lane], row->other[lane], normal, surface);
    contact.total = (Axes){1, 0.1, -0.01};
    if (surface.rolling == 0)
        contact.total.roll = 0;
    contact.target.normal = -gap * 120;
    copy_to_lane(row, lane, &contact, bodies);

    if (contact.touch.other != NO_BALL)
        contact.mass.normal *= OVER_RELAXATION;
    contact_apply_in(&contact, expected, contact.total);
    const Axes guess = contact.total;
    const double shortfall = contact.target.normal - contact_speeds_in(&contact, expected).normal;
    contact.total.normal = greater(guess.normal + shortfall * contact.mass.normal, 0);
    contact_apply_in(&contact, expected, (Axes){contact.total.normal - guess.normal, 0, 0});
    contact_relax_in(&contact, expected, SOLVE_COULOMB);
}

/* A sweep of the normal impulses, and then one of all. */
static void check_one_round(Random *random)
{
    Body stores[2][1 + PILE_BALLS] = {0};
    Body *bodies = stores[0] - NO_BALL;
    Body *expected = stores[1] - NO_BALL;
    int members[PILE_BALLS];
    Touch touches[PILE_CONTACTS];
    for (int i = 0; i < PILE_BALLS; i++) {
        bodies[i] = expected[i] = random_body(random);
        members[i] = i;
    }
    for (int i = 0; i < PILE_CONTACTS; i++)
        touches[i] = (Touch){.ball = 2 * i, .other = i % 3 ? 2 * i + 1 : NO_BALL};
    PileRows rows = {0};
    assert_true(pile_rows_add(&rows, touches, PILE_CONTACTS));
    for (PileRow *row = rows.items; row < rows.items + rows.count; row++) {
        memset(row->normals, 0, offsetof(PileRow, key) - offsetof(PileRow, normals));
        for (int lane = 0; lane < LANES; lane++) {
            if (row->ball[lane] != NO_BALL)
                fill_lane(row, lane, random, bodies, expected);
        }
        pile_row_weigh(row, (float)OVER_RELAXATION);
    }
    Lanes scratch[1 + PILE_BALLS] = {0};
    pile_solver_solve(
        &(PileProblem){rows.items, rows.count, members, PILE_BALLS, scratch - NO_BALL}, bodies,
        (PileEffort){1, 2, 0});
    for (int i = 0; i < PILE_BALLS; i++) {
        assert_near(vec_distance(bodies[i].velocity, expected[i].velocity), 0, 1e-4);
        assert_near(bodies[i].spin * bodies[i].radius, expected[i].spin * bodies[i].radius, 1e-4);
    }
    free(rows.items);
}

TEST(the_vector_form_of_the_law_agrees_with_the_scalar_one)
{
    Random random = {3};
    for (int trial = 0; trial < 200; trial++)
        check_one_round(&random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_impact_obeys_newton_and_coulomb_and_reports_its_loss),
        cmocka_unit_test(a_skyline_of_any_outline_is_solved),
        cmocka_unit_test(each_contact_of_a_column_stops_all_that_is_above_it),
        cmocka_unit_test(contacts_never_pull_and_may_be_redundant),
        cmocka_unit_test(the_vector_form_of_the_law_agrees_with_the_scalar_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
