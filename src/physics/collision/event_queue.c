#include "physics/collision/event_queue.h"

#include <stdlib.h>

#include "base/array.h"

enum { BODIES_PER_DAY = 8 }; /* which gives a lively gas an event or two a day */

bool event_queue_init(EventQueue *queue, int bodies)
{
    *queue = (EventQueue){
        .heap = array_new(bodies + 1, sizeof(Encounter)),
        .place = array_new(bodies, sizeof(int)),
        .calendar.appointments = array_new(bodies + 1, sizeof(Appointment)),
        .calendar.days = array_new(bodies / BODIES_PER_DAY, sizeof(int)),
    };
    return queue->heap && queue->place && queue->calendar.appointments && queue->calendar.days;
}

void event_queue_free(EventQueue *queue)
{
    free(queue->heap);
    free(queue->place);
    free(queue->calendar.appointments);
    free(queue->calendar.days);
    *queue = (EventQueue){0};
}

void event_queue_begin(EventQueue *queue, double length, int bodies)
{
    Calendar *calendar = &queue->calendar;
    while (event_queue_advance(queue)) /* left by a step that was abandoned */
        event_queue_cancel(queue, queue->heap[1].body);
    calendar->count = calendar->next_day = 0;
    calendar->most = bodies;
    calendar->day_count = bodies / BODIES_PER_DAY;
    calendar->days_per_second = calendar->day_count / length;
}

static void put(EventQueue *queue, int place, const Encounter *event)
{
    queue->heap[place] = *event;
    queue->place[event->body] = place;
}

/* Those of one instant go by their bodies, so that their order does not depend on any others. */
static inline bool is_before(const Encounter *a, const Encounter *b)
{
    return (a->time < b->time) | ((a->time == b->time) & (a->body < b->body));
}

/* Moves the hole at `place` up or down to where the event belongs, and fills it. */
static void settle(EventQueue *queue, int place, const Encounter *event)
{
    const Encounter *heap = queue->heap;
    for (; place > 1 && is_before(event, &heap[place / 2]); place /= 2)
        put(queue, place, &heap[place / 2]);
    while (2 * place <= queue->count) {
        int child = 2 * place;
        child += is_before(&heap[int_min(child + 1, queue->count)], &heap[child]);
        if (!is_before(&heap[child], event))
            break;
        put(queue, place, &heap[child]);
        place = child;
    }
    put(queue, place, event);
}

void event_queue_cancel(EventQueue *queue, int body)
{
    const int place = queue->place[body];
    queue->place[body] = 0;
    if (place > 0 && place <= --queue->count) {
        const Encounter last = queue->heap[queue->count + 1];
        settle(queue, place, &last);
    }
}

/* The very end of the step counts as part of its last day. With no days, this gives -1. */
static int day_of(const Calendar *calendar, double time)
{
    return (int)lesser(time * calendar->days_per_second, calendar->day_count - 1);
}

void event_queue_set(EventQueue *queue, Encounter event)
{
    Calendar *calendar = &queue->calendar;
    const int day = day_of(calendar, event.time);
    event_queue_cancel(queue, event.body);
    if (day < calendar->next_day || calendar->count == calendar->most) {
        settle(queue, ++queue->count, &event);
        return;
    }
    calendar->appointments[++calendar->count] = (Appointment){event, calendar->days[day]};
    calendar->days[day] = calendar->count;
    queue->place[event.body] = -calendar->count;
}

static void open_next_day(EventQueue *queue)
{
    Calendar *calendar = &queue->calendar;
    int *first = &calendar->days[calendar->next_day++];
    for (int at = *first; at != 0; at = calendar->appointments[at].next) {
        const Encounter *event = &calendar->appointments[at].event;
        if (queue->place[event->body] == -at)
            settle(queue, ++queue->count, event);
    }
    *first = 0;
}

/* A full calendar sends late events to the heap, and the days before them must then be opened. */
static bool needs_next_day(const EventQueue *queue)
{
    return queue->count == 0 ||
           day_of(&queue->calendar, queue->heap[1].time) >= queue->calendar.next_day;
}

bool event_queue_advance(EventQueue *queue)
{
    while (queue->calendar.next_day < queue->calendar.day_count && needs_next_day(queue))
        open_next_day(queue);
    return queue->count > 0;
}
