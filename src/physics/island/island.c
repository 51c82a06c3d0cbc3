#include "physics/island/island.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "physics/contact/contact_solver.h"
#include "physics/island/narrow_phase.h"

bool islands_init(Islands *islands, int balls)
{
    /* Twice the balls, so that there is room for many events between compactions. */
    *islands = (Islands){
        .listed = array_new(balls, sizeof(int)),
        .parent = array_new(balls, sizeof(int)),
        .label = array_new(balls, sizeof(int)),
        .members = array_new(2 * balls, sizeof(int)),
        .member_capacity = 2 * balls,
    };
    return islands->listed && islands->parent && islands->label && islands->members;
}

void islands_free(Islands *islands)
{
    free(islands->items);
    free(islands->members);
    free(islands->contacts);
    free(islands->sorted.items);
    free(islands->listed);
    free(islands->parent);
    free(islands->label);
    *islands = (Islands){0};
}

static void clear(Islands *islands)
{
    islands->count = islands->member_count = islands->contact_count = 0;
}

static void unlist(Islands *islands)
{
    while (islands->listed_count > 0)
        islands->label[islands->listed[--islands->listed_count]] = 0;
}

/* A crowd that lands is thousands of exact islands for a moment, and then a pile for long. */
void islands_begin(Islands *islands)
{
    ARRAY_TRIM(islands->items, islands->capacity, islands->count);
    ARRAY_TRIM(islands->contacts, islands->contact_capacity, islands->contact_count);
    ARRAY_TRIM(islands->sorted.items, islands->sorted.capacity, islands->sorted.count);
    islands->sorted.count = 0;
    unlist(islands);
    clear(islands);
}

/* Closes the holes that dissolved islands have left. */
static void compact(Islands *islands, StepContext *context)
{
    const int count = islands->count;
    clear(islands);
    for (int i = 0; i < count; i++) {
        Island island = islands->items[i];
        if (island.regime == REGIME_FREE)
            continue;
        island.members = memmove(islands->members + islands->member_count, island.members,
                                 (size_t)island.member_count * sizeof(int));
        island.contacts = memmove(islands->contacts + islands->contact_count, island.contacts,
                                  (size_t)island.contact_count * sizeof(Contact));
        for (int k = 0; k < island.member_count; k++)
            context->flights[island.members[k]].island = islands->count;
        islands->member_count += island.member_count;
        islands->contact_count += island.contact_count;
        islands->items[islands->count++] = island;
    }
}

/* Nearly every ball is within two links of its root, and taking both spares a guess at a branch. */
static inline int find_root(int *parent, int ball)
{
    int root = parent[parent[ball]];
    while (parent[root] != root)
        root = parent[root] = parent[parent[root]];
    return parent[ball] = root;
}

/* Returns the ball's root. */
static inline int list_ball(Islands *lists, int ball)
{
    return lists->label[ball] != 0 ? find_root(lists->parent, ball) : islands_enlist(lists, ball);
}

/* Lists each ball once, and leaves those of an island with one root. Returns their number. */
static int join(Islands *islands, const Touches *touches)
{
    Islands lists = *islands; /* a copy, which the compiler can keep in registers */
    const Touch *end = touches->items + touches->count;
    for (const Touch *touch = touches->items; touch < end; touch++) {
        const int a = list_ball(&lists, touch->ball);
        if (touch->other == NO_BALL)
            continue;
        const int b = list_ball(&lists, touch->other);
        lists.parent[int_max(a, b)] = int_min(a, b);
    }
    return islands->listed_count = lists.listed_count;
}

static int count_roots(const Islands *islands, int balls)
{
    int roots = 0;
    for (const int *ball = islands->listed; ball < islands->listed + balls; ball++)
        roots += islands->parent[*ball] == *ball;
    return roots;
}

static Island *island_of(const Islands *islands, int ball)
{
    return &islands->items[islands->label[ball] - 1];
}

/* Opens an island for each root, and counts its members. One ball of a pile makes it a pile. */
static void open_islands(Islands *islands, const StepContext *context, int count)
{
    for (const int *ball = islands->listed; ball < islands->listed + count; ball++) {
        const int root = find_root(islands->parent, *ball);
        if (islands->label[root] == LISTED) {
            islands->items[islands->count++] = (Island){REGIME_EXACT, .since = context->now};
            islands->label[root] = islands->count;
        }
        islands->label[*ball] = islands->label[root];
        Island *island = island_of(islands, *ball);
        island->member_count++;
        if (island->regime != REGIME_PILE && context->flights[*ball].regime == REGIME_PILE)
            island->regime = REGIME_PILE;
    }
}

/* The end of the run of rigid touches of one island that starts here, and may be empty. */
static inline const Touch *end_of_run(const Islands *islands, const StepContext *context,
                                      const Touch *touch, const Touch *end)
{
    const int label = islands->label[touch->ball];
    while (touch < end && touch_is_rigid(context, touch) && islands->label[touch->ball] == label)
        touch++;
    return touch;
}

/* Gives each island from `first` on its run of the members. */
static void sort_members(Islands *islands, int first, int balls)
{
    for (Island *island = islands->items + first; island < islands->items + islands->count;
         island++) {
        island->members = islands->members + islands->member_count;
        islands->member_count += island->member_count;
        island->member_count = 0;
    }
    for (const int *ball = islands->listed; ball < islands->listed + balls; ball++) {
        Island *island = island_of(islands, *ball);
        island->members[island->member_count++] = *ball;
    }
}

/* Returns the island that has the most. */
static Island *count_touches(const Islands *islands, const StepContext *context,
                             const Touches *touches)
{
    const Touch *end = touches->items + touches->count;
    Island *largest = island_of(islands, islands->listed[0]);
    for (const Touch *touch = touches->items; touch < end;) {
        const Touch *run = end_of_run(islands, context, touch, end);
        Island *island = island_of(islands, touch->ball);
        island->touch_count += (int)(run - touch);
        largest = island->touch_count > largest->touch_count ? island : largest;
        touch = run + (run == touch);
    }
    return largest;
}

/* Likewise of the touches. Those of the largest island close up where they are, so that a large
 * pile needs no second array. False if out of memory. */
static bool sort_touches(Islands *islands, const StepContext *context, Touches *touches, int first)
{
    const Island *largest = count_touches(islands, context, touches);
    islands->sorted.count = int_max(islands->sorted.count, touches->count - largest->touch_count);
    if (!ARRAY_RESERVE(islands->sorted.items, islands->sorted.capacity, islands->sorted.count))
        return false;
    Touch *sorted = islands->sorted.items;
    for (Island *island = islands->items + first; island < islands->items + islands->count;
         island++) {
        island->touches = island == largest ? touches->items : sorted;
        sorted += island == largest ? 0 : island->touch_count;
        island->touch_count = 0;
    }
    const Touch *end = touches->items + touches->count;
    for (const Touch *touch = touches->items; touch < end;) {
        const Touch *run = end_of_run(islands, context, touch, end);
        Island *island = island_of(islands, touch->ball);
        memmove(island->touches + island->touch_count, touch,
                (size_t)(run - touch) * sizeof *touch);
        island->touch_count += (int)(run - touch);
        touch = run + (run == touch);
    }
    return true;
}

/* Balls that merely touch cost little, and the solver finds out if too many press. A rope costs an
 * event whenever it snaps taut. */
static bool is_too_large(const StepContext *context, const Island *island)
{
    int pairs = 0;
    int ropes = 0;
    for (const Touch *touch = island->touches; touch < island->touches + island->touch_count;
         touch++) {
        pairs += touch->partner.kind == PARTNER_BALL;
        ropes += touch->partner.kind == PARTNER_LINK && !touch_is_rod(context, touch);
    }
    const int most_pairs =
        int_max(EXACT_TOUCHES * EXACT_TOUCHES / int_max(context->forces.ball_count, EXACT_TOUCHES),
                EXACT_CONTACTS);
    return pairs > most_pairs || ropes > EXACT_CONTACTS;
}

static void enter_members(StepContext *context, const Island *island, int index, bool is_heap)
{
    for (int i = 0; i < island->member_count; i++) {
        const int ball = island->members[i];
        Flight *flight = &context->flights[ball];
        assert(flight->island == NO_ISLAND && flight->since == context->now);
        /* If it is drawn into a pile only now, some of its contacts wait for the next step. */
        if (island->regime == REGIME_PILE && !flight->is_soft &&
            (context->forces.attraction == 0 || is_heap))
            flight->is_soft = flight->stays_in_pile = true;
        flight->regime = island->regime;
        flight->island = index;
        flight->first_contact = NO_CONTACT;
        context->bodies[ball] = context_starting_body(context, ball);
    }
}

static bool has_joints(const StepContext *context)
{
    return context->forces.link_count + context->forces.hinge_count > 0;
}

/* An exact island leaves a slack rope to be found as an impact. */
static bool makes_contact(const StepContext *context, const Island *island, const Touch *touch)
{
    if (touch_is_jointed(context, touch))
        return true;
    return island->regime == REGIME_EXACT &&
           (touch->partner.kind != PARTNER_LINK || touch_lasts(context, touch));
}

static void make_contacts(const StepContext *context, Island *island)
{
    island->contact_count = 0;
    if (island->regime == REGIME_PILE && !has_joints(context))
        return;
    for (const Touch *touch = island->touches; touch < island->touches + island->touch_count;
         touch++) {
        if (makes_contact(context, island, touch))
            contact_from_touch(context, touch, &island->contacts[island->contact_count++]);
    }
    contacts_sort(island->contacts, island->contact_count);
    for (int i = 0; i < island->contact_count; i++) {
        Flight *owner = &context->flights[island->contacts[i].touch.ball];
        island->contacts[i].next = owner->first_contact;
        owner->first_contact = i;
    }
}

/* The islands before `index` have their contacts, which must follow if the array moves. */
static bool reserve_contacts(Islands *islands, int index, int more)
{
    const int needed = islands->contact_count + more;
    if (islands->contacts && needed <= islands->contact_capacity)
        return true;
    int capacity = 0;
    Contact *contacts = array_reserve(NULL, &capacity, needed + needed / 4, sizeof *contacts);
    if (!contacts)
        return false;
    for (int i = 0; i < index; i++) {
        Island *island = &islands->items[i];
        island->contacts =
            memcpy(contacts + (island->contacts - islands->contacts), island->contacts,
                   (size_t)island->contact_count * sizeof *contacts);
    }
    free(islands->contacts);
    islands->contacts = contacts;
    islands->contact_capacity = capacity;
    return true;
}

static int most_contacts(const StepContext *context, const Island *island)
{
    if (island->regime == REGIME_EXACT)
        return island->touch_count;
    int most = 0;
    for (int i = 0; has_joints(context) && i < island->touch_count; i++)
        most += touch_is_jointed(context, &island->touches[i]);
    return most;
}

static bool complete_island(Islands *islands, StepContext *context, int index)
{
    Island *island = &islands->items[index];
    const bool is_heap = island->regime == REGIME_EXACT && is_too_large(context, island);
    if (is_heap)
        island->regime = REGIME_PILE;
    if (!reserve_contacts(islands, index, most_contacts(context, island)))
        return false;
    enter_members(context, island, index, is_heap);
    island->contacts = islands->contacts + islands->contact_count;
    make_contacts(context, island);
    islands->contact_count += island->contact_count;
    return true;
}

/* Each touch may bring two members, of those that are in none. */
static void make_room(Islands *islands, StepContext *context, int touches)
{
    const int members = int_min(islands->listed_count + 2 * touches, context->forces.ball_count);
    if (islands->member_count + members > islands->member_capacity)
        compact(islands, context);
}

int islands_build(Islands *islands, StepContext *context, Touches *touches)
{
    if (touches->count + islands->listed_count == 0)
        return islands->count;
    make_room(islands, context, touches->count);
    const int first = islands->count;
    const int balls = join(islands, touches);
    bool room =
        ARRAY_RESERVE(islands->items, islands->capacity, first + count_roots(islands, balls));
    if (room) {
        open_islands(islands, context, balls);
        sort_members(islands, first, balls);
        room = sort_touches(islands, context, touches, first);
    }
    unlist(islands);
    for (int i = first; room && i < islands->count; i++)
        room = complete_island(islands, context, i);
    if (!room) {
        islands->count = first;
        context->out_of_memory = true;
    }
    return first;
}

void island_dissolve(StepContext *context, Island *island)
{
    island->regime = REGIME_FREE;
    for (int i = 0; i < island->member_count; i++) {
        context->flights[island->members[i]].regime = REGIME_FREE;
        context->flights[island->members[i]].island = NO_ISLAND;
    }
}

void island_make_pile(StepContext *context, Island *island)
{
    island->regime = REGIME_PILE;
    for (int i = 0; i < island->member_count; i++) {
        context->flights[island->members[i]].regime = REGIME_PILE;
        context->flights[island->members[i]].stays_in_pile = true;
        context->flights[island->members[i]].is_soft = true;
        context->flights[island->members[i]].first_contact = NO_CONTACT;
        context->bodies[island->members[i]] = context_starting_body(context, island->members[i]);
    }
    make_contacts(context, island);
}

const Contact *island_find_contact(const Island *island, const Flight *flight, Partner partner)
{
    assert(island->regime == REGIME_EXACT);
    for (int at = flight->first_contact; at != NO_CONTACT; at = island->contacts[at].next) {
        if (partner_equals(island->contacts[at].touch.partner, partner))
            return &island->contacts[at];
    }
    return NULL;
}
