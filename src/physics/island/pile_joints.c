#include "physics/island/pile_joints.h"

#include "physics/island/narrow_phase.h"

typedef struct {
    Touch touch;
    Vec2 normal;
    double impulse; /* N s; of its tension, over half of the step */
} Tension;

/* One Gauss-Seidel update of the sideways impulse, which was `given`. Returns the change. */
static double steady(const StepContext *context, const Tension *link, double given, double h)
{
    Body *a = &context->bodies[link->touch.ball];
    Body *b = &context->bodies[link->touch.other];
    const double mass = inverse_or_zero(a->inverse_mass + b->inverse_mass);
    const double stiffness = 2 * link->impulse * h / touch_link(context, &link->touch)->length;
    const double excess = positive_part(LINK_DAMPING * (stiffness - mass / 2)); /* kg */
    const double across = vec_cross(link->normal, vec_sub(a->velocity, b->velocity));
    const double change = -(across * excess + given) * mass * inverse_or_zero(mass + excess);
    a->velocity = vec_step(a->velocity, vec_left(link->normal), change * a->inverse_mass);
    b->velocity = vec_step(b->velocity, vec_left(link->normal), -change * b->inverse_mass);
    return change;
}

void pile_steady_ropes(const StepContext *context, const PileProblem *rows, double h)
{
    for (int i = 0; i < rows->row_count * LANES; i++) {
        const PileRow *row = &rows->rows[i / LANES];
        const int lane = i % LANES;
        const Tension rope = {pile_row_touch(row, lane), pile_lane_normal(row, lane),
                              row->load[lane] * row->unit[lane]};
        if (rope.touch.partner.kind == PARTNER_LINK && rope.impulse > 0)
            steady(context, &rope, 0, h);
    }
}

/* A pile books by ball, so each rod's start.slide is free to hold its sideways impulse. */
static void steady_rods(const StepContext *context, const Island *island)
{
    for (Contact *rod = island->contacts; rod < island->contacts + island->contact_count; rod++) {
        const Tension tension = {rod->touch, rod->normal, rod->total.normal};
        if (contact_is_rod(rod))
            rod->start.slide += steady(context, &tension, rod->start.slide, island->duration);
    }
}

void pile_solve_with_joints(StepContext *context, IslandSolver *solver, const Island *island,
                            const PileProblem *rows)
{
    const ContactProblem joints = {context->bodies, island->contacts, island->contact_count,
                                   SOLVE_COULOMB, 0};
    for (int i = 0; i < joints.count; i++) {
        contact_apply_in(&joints.contacts[i], context->bodies, joints.contacts[i].total);
        joints.contacts[i].start.slide = 0;
    }
    const int fewest =
        int_max(island->effort.rounds / SWEEPS_PER_JOINT_ROUND / 2, FEWEST_JOINT_ROUNDS);
    const int most =
        int_clamp(SHARED_JOINT_ROUNDS / context->forces.ball_count, fewest, MOST_JOINT_ROUNDS);
    for (int round = 0; round < most; round++) {
        if (round > 0)
            pile_solver_undo(rows, context->bodies);
        pile_solver_solve(rows, context->bodies, (PileEffort){SWEEPS_PER_JOINT_ROUND, 1, 0});
        steady_rods(context, island);
        if (contacts_improve(&solver->direct, &joints, round == 0) && round + 1 >= fewest)
            break;
    }
}
