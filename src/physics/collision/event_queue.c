#include "physics/collision/event_queue.h"

#include <stdlib.h>

#include "base/array.h"

bool event_queue_init(EventQueue *queue, int balls)
{
    *queue = (EventQueue){
        .heap = array_new(balls + 1, sizeof(Encounter)),
        .place = array_new(balls, sizeof(int)),
    };
    return queue->heap && queue->place;
}

void event_queue_free(EventQueue *queue)
{
    free(queue->heap);
    free(queue->place);
    *queue = (EventQueue){0};
}

void event_queue_clear(EventQueue *queue)
{
    for (; queue->count > 0; queue->count--)
        queue->place[queue->heap[queue->count].ball] = 0;
}

static void put(EventQueue *queue, int place, const Encounter *event)
{
    queue->heap[place] = *event;
    queue->place[event->ball] = place;
}

/* Moves the hole at `place` up or down to where the event belongs, and fills it. */
static void settle(EventQueue *queue, int place, const Encounter *event)
{
    const Encounter *heap = queue->heap;
    for (; place > 1 && heap[place / 2].time > event->time; place /= 2)
        put(queue, place, &heap[place / 2]);
    while (2 * place <= queue->count) {
        int child = 2 * place;
        child += heap[int_min(child + 1, queue->count)].time < heap[child].time;
        if (heap[child].time >= event->time)
            break;
        put(queue, place, &heap[child]);
        place = child;
    }
    put(queue, place, event);
}

void event_queue_set(EventQueue *queue, Encounter event)
{
    const int place = queue->place[event.ball];
    settle(queue, place ? place : ++queue->count, &event);
}

void event_queue_cancel(EventQueue *queue, int ball)
{
    const int place = queue->place[ball];
    if (!place)
        return;
    const Encounter last = queue->heap[queue->count--];
    queue->place[ball] = 0;
    if (place <= queue->count)
        settle(queue, place, &last);
}
