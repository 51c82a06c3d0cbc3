/* All the contacts that are closing bounce together, and that is repeated while any is closing
 * fast. Solving them together keeps symmetry, and leaving out those that merely touch passes a blow
 * along a Newton's cradle (Smith and others, "Reflections on simultaneous impact", 2012). What is
 * left, or has never stopped bouncing because it is jammed, is solved with no bounce.
 *
 * A bounce is a compression, an expansion and then friction. None of them can add energy, whereas
 * friction and a bounce that are solved together can. */
#include "physics/solver/impact.h"

#include <stdlib.h>

void impact_free(Impact *impact)
{
    free(impact->collisions);
    free(impact->active);
    free(impact->sources);
    free(impact->bounces);
    *impact = (Impact){0};
}

bool impact_reserve(Impact *impact, int count)
{
    impact->count = 0;
    return ARRAY_RESERVE(impact->collisions, impact->capacity, count) &&
           ARRAY_RESERVE(impact->active, impact->active_capacity, count) &&
           ARRAY_RESERVE(impact->sources, impact->source_capacity, count);
}

typedef struct {
    Impact *impact;
    DirectSolver *direct;
    Problem problem; /* of the active rows */
    ImpactResult result;
} Round;

static double bounce_of(const Round *round, int active)
{
    return round->impact->collisions[round->impact->sources[active]].bounce;
}

/* Activates the rods, and the fast contacts or all of them. Returns how many are closing fast, or
 * with `all` how many are closing. */
static int activate(Round *round, bool all)
{
    Problem *problem = &round->problem;
    int closing = 0;
    problem->count = 0;
    for (int i = 0; i < round->impact->count; i++) {
        const Collision *collision = &round->impact->collisions[i];
        const Axes speeds = row_speeds(&collision->row, problem->movers);
        const bool is_rod = row_is_two_way(&collision->row);
        const bool closes = is_rod
                                ? all && fabs(speeds.normal) > LASTING_SPEED
                                : -speeds.normal > (all ? LASTING_SPEED : collision->landing_speed);
        closing += closes;
        if (closes || all || is_rod) {
            round->impact->sources[problem->count] = i;
            problem->rows[problem->count] = collision->row;
            problem->rows[problem->count++].start = speeds;
        }
    }
    return closing;
}

static void solve(Round *round, SolveMode mode)
{
    round->problem.mode = mode;
    exact_solve(round->direct, &round->problem);
}

/* J; the kinetic energy that a solved compression has taken, by Carnot's theorem. */
static double compression_work(const Row *row)
{
    return -row->total.normal * row->start.normal / 2;
}

/* Gives back `share` of each contact's bounce times its compression, and lets the rods follow.
 * Returns the joules that the whole of that expansion is now seen to give. */
static double expand(Round *round, double share)
{
    const Problem *problem = &round->problem;
    for (int i = 0; i < problem->count; i++) {
        const double impulse = share * bounce_of(round, i) * problem->rows[i].total.normal;
        row_apply(&problem->rows[i], problem->movers, (Axes){impulse, 0, 0});
    }
    solve(round, SOLVE_FRICTION); /* there are no loads yet */
    double energy = 0;
    for (int i = 0; i < problem->count; i++)
        energy += bounce_of(round, i) * problem->rows[i].total.normal *
                  row_speeds(&problem->rows[i], problem->movers).normal / 2;
    return energy;
}

/* With one bounce for all, this is Newton's law. With several, the expansion could give more than
 * the contacts have stored, as in a wedge with one dead side, and is scaled down to that. Returns
 * the scale. */
static double rebound(Round *round)
{
    double taken = 0;
    double stored = 0;
    for (int i = 0; i < round->problem.count; i++) {
        const double work = compression_work(&round->problem.rows[i]);
        taken += work;
        stored += square(bounce_of(round, i)) * work;
    }
    const double given = expand(round, 1);
    const double scale = given > stored ? sqrt(stored / given) : 1;
    if (scale < 1)
        expand(round, scale - 1);
    round->result.work.lost += positive_part(taken - lesser(given, stored));
    return scale;
}

/* Books the work of belts and of immovable bodies, for the loads and the friction of a solved
 * round. Returns the joules that friction took. */
static double book_surfaces(Round *round)
{
    const Problem *problem = &round->problem;
    const Vec3 still = VEC3_ZERO;
    double lost = 0;
    for (const Row *row = problem->rows; row < problem->rows + problem->count; row++) {
        const Mover *b = &problem->movers[row->touch.b];
        const Axes impulse = {row->load, row->total.slide, row->total.roll};
        const bool is_immovable = b->xx + b->yy + b->inverse_moment == 0;
        const Axes speeds = row_speeds_at(row, still, is_immovable ? b->velocity : still);
        round->result.work.added -= axes_dot(impulse, speeds);
        lost += row_friction_loss(row, row_speeds(row, problem->movers));
    }
    return lost;
}

static void count_bounce(Round *round, Bounce bounce)
{
    Impact *impact = round->impact;
    const int count = ++round->result.bounces;
    if (!impact->lists_bounces)
        return;
    if (ARRAY_RESERVE(impact->bounces, impact->bounce_capacity, count))
        impact->bounces[count - 1] = bounce;
    else
        round->result.out_of_memory = true;
}

static void bounce(Round *round)
{
    const Problem *problem = &round->problem;
    solve(round, SOLVE_FIXED_LOAD);
    const double scale = rebound(round);
    for (int i = 0; i < problem->count; i++) {
        Row *row = &problem->rows[i];
        if (row_is_two_way(row))
            continue;
        row->load = (1 + scale * bounce_of(round, i)) * row->total.normal;
        if (row->load > 0)
            count_bounce(round, (Bounce){round->impact->sources[i], -row->start.normal, row->load});
        row->start = row_speeds(row, problem->movers);
        round->result.is_inelastic |= bounce_of(round, i) < 1;
    }
    solve(round, SOLVE_FRICTION);
    round->result.work.lost += positive_part(book_surfaces(round));
}

/* With no bounce, Coulomb's law cannot add energy either. */
static void land(Round *round)
{
    solve(round, SOLVE_COULOMB);
    for (int i = 0; i < round->problem.count; i++) /* the solver may have had to fix the loads */
        round->problem.rows[i].load = round->problem.rows[i].total.normal;
    double lost = book_surfaces(round);
    for (int i = 0; i < round->problem.count; i++)
        lost += compression_work(&round->problem.rows[i]);
    round->result.is_inelastic = true;
    round->result.work.lost += positive_part(lost);
}

ImpactResult impact_solve(Impact *impact, DirectSolver *direct, Mover *movers, double most_work)
{
    Round round = {impact, direct, .problem = {.movers = movers, .rows = impact->active}};
    ImpactResult *result = &round.result;
    /* A blow takes a round for each ball that it passes through. */
    const int most_rounds = JAM_WORK / int_max(impact->count, 1) + impact->count;
    int first_bounces = 0;
    while (!result->jammed && activate(&round, false) > 0) {
        bounce(&round);
        if (result->rounds++ == 0)
            first_bounces = result->bounces;
        result->jammed = result->rounds == most_rounds || result->work.added > most_work;
    }
    if (result->jammed)
        result->bounces = first_bounces; /* the endless rest are the jam */
    if (activate(&round, true) > 0) {
        land(&round);
        result->jammed |= activate(&round, true) > 0 || result->work.added > most_work;
    }
    return *result;
}
