#include "physics/step/loading.h"

#include <stddef.h>

#include "physics/island/free_flight.h"
#include "physics/step/commit.h"
#include "physics/step/piles.h"

/* Empties the sets of the bodies that move, with room for so many. False if out of memory. */
static bool begin_filing(Workspace *work, int most)
{
    const int planks = work->context.in.stage->mount_count;
    return workspace_clear(work, SET_AWAKE, most) &&
           workspace_clear(work, SET_GHOSTS, planks > 0 ? most : 0) &&
           workspace_clear(work, SET_PLANKS, planks);
}

/* A ball that has woken stays filed among the sleepers. */
static void file_ball(Workspace *work, int index)
{
    const Body *body = &work->context.bodies[index];
    if (body_is_plank(body) || (work->has_woken && body->ball->state.asleep))
        return;
    if (body->shape == SHAPE_BALL || work->context.in.stage->mount_count > 0)
        broad_phase_add(&work->broad, body->shape == SHAPE_BALL ? SET_AWAKE : SET_GHOSTS, index,
                        workspace_box(work, body));
    else
        work->broad.filings[index] = (Filing){SET_GHOSTS, 0};
}

/* One that is in a pile keeps its place there too. */
static void file_planks(Workspace *work)
{
    const StepContext *context = &work->context;
    BroadPhase *broad = &work->broad;
    for (int i = 0; i < context->in.stage->mount_count; i++) {
        const int index = context->first_plank + i;
        const Filing filing = broad->filings[index];
        const bool is_piled = context->bodies[index].regime == REGIME_PILE &&
                              filing.set == SET_PILED &&
                              filing.id < broad->sets[SET_PILED].grid.count;
        broad_phase_add(broad, SET_PLANKS, index,
                        is_piled ? broad_phase_box(broad, index)
                                 : workspace_box(work, &context->bodies[index]));
        broad->filings[index] = is_piled ? filing : broad->filings[index];
    }
}

static void end_filing(Workspace *work)
{
    BroadPhase *broad = &work->broad;
    file_planks(work);
    broad_phase_build(broad, SET_AWAKE);
    broad_phase_build(broad, SET_GHOSTS);
    broad_phase_build(broad, SET_PLANKS);
    work->unpaired =
        packed_join(broad->sets[SET_PLANKS].bounds,
                    packed_join(broad->sets[SET_ASLEEP].bounds, broad->sets[SET_PILED].bounds));
}

void loading_file_again(Workspace *work)
{
    if (!begin_filing(work, work->moving.count))
        return;
    for (int i = 0; i < work->moving.count; i++)
        file_ball(work, work->moving.bodies[i]);
    end_filing(work);
}

/* Lists and files a body that has been loaded. Until its island is planned, it is expected to keep
 * its velocity. */
static inline void admit(Workspace *work, int index)
{
    const Body *body = &work->context.bodies[index];
    if (body->regime == REGIME_ASLEEP)
        return;
    if (body->state.pile_steps > 0) {
        piles_enlist(work, index);
        return;
    }
    const bool flies = body->state.reaction_count == 0 && free_flight_suits(&work->context, body);
    if (flies && !body->is_unborn)
        free_flight_plan(&work->context, index);
    if (!(flies && body->state.knows_contacts) && !body->is_unborn)
        list_add(&work->joining, index);
    list_add(&work->moving, index);
    file_ball(work, index);
}

/* Whether it is solid, is known to touch nothing, and has no links and no drag. */
static inline bool just_falls(const Ball *ball)
{
    return ball->state.knows_contacts && ball->state.reaction_count == 0 &&
           ball->state.pile_steps == 0 && ball->first_link == NO_LINK && !ball->ghost &&
           ball->drag + ball->air <= 0;
}

/* Loads and admits the listed balls, as far as the first that does more than fall, and returns its
 * place. A crowd is mostly those, so this works on copies that the compiler can keep in registers.
 */
__attribute__((noinline)) static const int *load_falling(Workspace *work, const int *index,
                                                         const int *end, bool afresh)
{
    enum { AHEAD = 4 }; /* balls; by when those that are asked for have reached the cache */
    StepContext context = work->context;
    BroadPhase broad = work->broad;
    BodyList moving = work->moving;
    const Integrator method = INTEGRATORS[context.in.integrator];
    for (; index < end && just_falls(&context.in.balls[*index]); index++) {
        const int ball = *index;
        Body *body = &context.bodies[ball];
        const int later = end - index > AHEAD ? index[AHEAD] : ball;
        prefetch(&context.bodies[later], offsetof(Body, end));
        prefetch(&context.in.balls[later], sizeof(Ball));
        commit_load_ball(&context, ball, afresh);
        free_flight_fall(&context, &method, body);
        broad_phase_add(&broad, SET_AWAKE, ball, free_flight_box(body, context.in.length));
        list_add(&moving, ball);
    }
    work->context.diverged = context.diverged;
    work->context.ledger.evaluations = context.ledger.evaluations;
    work->broad.sets[SET_AWAKE].grid.count = broad.sets[SET_AWAKE].grid.count;
    work->moving = moving;
    return index;
}

void loading_admit_all(Workspace *work, bool afresh)
{
    const StepContext *context = &work->context;
    const int *end = work->awake.bodies + work->awake.count;
    if (!begin_filing(work, work->awake.count + context->in.birth_count))
        return;
    for (const int *index = work->awake.bodies; index < end;) {
        if (just_falls(&context->in.balls[*index]) && !forces_attract(&context->in.forces)) {
            index = load_falling(work, index, end, afresh);
        } else {
            commit_load_ball(context, *index, afresh);
            admit(work, *index++);
        }
    }
    for (int body = context->in.ball_count;
         body < context->first_plank + context->in.stage->mount_count; body++) {
        commit_load(context, body, afresh);
        admit(work, body);
    }
    end_filing(work);
}
