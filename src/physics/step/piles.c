#include "physics/step/piles.h"

/* Radii; how far a ball that stands still may be pushed in a step. */
static const double PUSH_RADII = 0.3;

void piles_enlist(Workspace *work, int index)
{
    Body *body = &work->context.bodies[index];
    if (body->regime == REGIME_PILE)
        return;
    work->has_woken |= body->regime == REGIME_ASLEEP;
    body->regime = REGIME_PILE;
    list_add(&work->piled, index);
}

/* It may be turned any way, but is not expected to gain speed. */
static PackedBox reach_of(const StepContext *context, const Body *body)
{
    const double length = context->in.length;
    const double way =
        (vec_length(vec3_xy(body->velocity)) + vec_length(context->in.forces.gravity) * length) *
        length;
    const double push = body_is_plank(body) ? 0 : PUSH_RADII * body->radius;
    const double margin = greater(way + push, body->straying);
    return body_is_plank(body)
               ? context_plank_box(context, body, body->since, 0, margin)
               : packed_segment(body->start.xy, body->start.xy, body->radius + margin);
}

static void enlist_neighbours(Workspace *work, int index, PackedBox outsiders)
{
    const StepContext *context = &work->context;
    const Body *body = &context->bodies[index];
    const PackedBox reach = reach_of(context, body);
    const int count = packed_overlaps(outsiders, reach)
                          ? broad_phase_search(&work->broad, sets_met_by(body), reach)
                          : 0;
    broad_phase_add(&work->broad, SET_PILED, index, reach);
    for (const int *other = work->broad.found; other < work->broad.found + count; other++) {
        if (bodies_can_collide(context, index, *other))
            piles_enlist(work, *other);
    }
    for (int at = context_first_link(context, index); at != NO_LINK;
         at = context_next_link(context, at, index)) {
        const int far = link_far_ball(&context->in.forces.links[at], index);
        piles_enlist(work, far == NO_BALL ? index : far);
    }
}

/* Bodies that may reach each other are of one pile. Their contacts have joined most of them to the
 * largest already, and only the others need look round. */
static void join_neighbours(Workspace *work)
{
    Components *components = &work->context.components;
    const BodyList *piled = &work->piled;
    const int largest = components_largest(components, piled->bodies, piled->count);
    for (const int *body = piled->bodies; body < piled->bodies + piled->count; body++) {
        if (components_root(components, *body) == components_root(components, largest))
            continue;
        const int count =
            broad_phase_search(&work->broad, 1 << SET_PILED, broad_phase_box(&work->broad, *body));
        for (int i = 0; i < count; i++)
            components_join(components, *body, work->broad.found[i]);
    }
}

static void sort_by_pile(Workspace *work)
{
    StepContext *context = &work->context;
    BodyList *piled = &work->piled;
    bodies_sort(&context->components, piled->bodies, piled->count);
    components_begin(&context->components, piled->bodies, piled->count);
    context_join_tied(context, piled->bodies, piled->count);
    context_join_pressed(context, piled->bodies, piled->count);
    join_neighbours(work);
    components_sort(&context->components, piled->bodies, piled->count);
    for (int i = 0; i < piled->count; i++)
        context->bodies[piled->bodies[i]].island = context->components.parent[piled->bodies[i]];
}

void piles_close(Workspace *work)
{
    const StepContext *context = &work->context;
    PackedBox outsiders = PACKED_EMPTY;
    for (SetId id = 0; id < SET_COUNT; id++)
        outsiders = packed_join(outsiders, work->broad.sets[id].bounds);
    bool has_stars = false;
    for (int i = 0; i < work->demoted.count; i++) {
        piles_enlist(work, work->demoted.bodies[i]);
        context->bodies[work->demoted.bodies[i]].state.pile_steps = PILE_STEPS;
    }
    for (int i = 0; i < work->piled.count; i++) {
        enlist_neighbours(work, work->piled.bodies[i], outsiders);
        if (context->in.forces.attraction == 0 || has_stars ||
            work->piled.bodies[i] >= context->first_plank)
            continue;
        has_stars = true;
        for (int star = 0; star < context->first_plank; star++)
            piles_enlist(work, star);
    }
    broad_phase_build(&work->broad, SET_PILED);
    sort_by_pile(work);
}

int piles_length(const Workspace *work, int first)
{
    const Body *bodies = work->context.bodies;
    const int *listed = work->piled.bodies;
    int end = first + 1;
    while (end < work->piled.count && bodies[listed[end]].island == bodies[listed[first]].island)
        end++;
    return end - first;
}

static bool nears_others(const Workspace *work, int index, PackedBox covered)
{
    const Body *body = &work->context.bodies[index];
    const int count = broad_phase_search(&work->broad, sets_met_by(body), covered);
    for (const int *found = work->broad.found; found < work->broad.found + count; found++) {
        const Body *other = &work->context.bodies[*found];
        if ((other->regime != REGIME_PILE || other->island != body->island) &&
            bodies_can_collide(&work->context, index, *found))
            return true;
    }
    return false;
}

/* The next try gives such a member half as much room again as it has needed. */
void piles_check_reach(Workspace *work)
{
    const Pile *pile = &work->pile;
    for (int i = 0; i < pile->count; i++) {
        const int index = pile->members[i];
        const PackedBox reach = broad_phase_box(&work->broad, index);
        if (packed_contains(reach, pile->covered[i]))
            continue;
        broad_phase_move(&work->broad, index, packed_join(reach, pile->covered[i]));
        if (!nears_others(work, index, pile->covered[i]))
            continue;
        Body *body = &work->context.bodies[index];
        const Lanes size = packed_size(pile->covered[i]);
        body->straying = (float)(1.5 * greater(body->straying, greater(size[0], size[1])));
        workspace_demote(work, index);
    }
}
