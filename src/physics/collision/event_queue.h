/* The next event of each ball, in order of time: a binary heap with one place per ball. */
#ifndef PHYSICS_EVENT_QUEUE_H
#define PHYSICS_EVENT_QUEUE_H

#include <math.h>
#include <stdbool.h>

#include "base/scalar.h"
#include "physics/collision/touch.h"

typedef struct {
    double time; /* s into the step */
    int ball;
    Partner partner;  /* none, if the ball's island is only to be planned again */
    int partner_legs; /* if the partner has begun another leg since, the event is off */
} Encounter;

typedef struct {
    Encounter *heap; /* from index 1; heap[1] is the earliest */
    int *place;      /* by ball: its index in the heap, or 0 */
    int count;
} EventQueue;

/* For the given number of balls. False if out of memory. */
bool event_queue_init(EventQueue *queue, int balls);
void event_queue_free(EventQueue *queue);
void event_queue_clear(EventQueue *queue);

/* Replaces the ball's event, if it has one. */
void event_queue_set(EventQueue *queue, Encounter event);
void event_queue_cancel(EventQueue *queue, int ball);

/* The event after the earliest, or the earliest if there is no other. */
static inline const Encounter *event_queue_runner_up(const EventQueue *queue)
{
    const Encounter *heap = queue->heap;
    return queue->count < 3 ? &heap[queue->count] : &heap[2 + (heap[3].time < heap[2].time)];
}

static inline double event_queue_time(const EventQueue *queue, int ball)
{
    return queue->place[ball] ? queue->heap[queue->place[ball]].time : INFINITY;
}

#endif
