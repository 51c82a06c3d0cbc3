/* The next event of each ball, in order of time: a binary heap with one place per ball.
 *
 * A deep heap is slow, so a calendar stands in front of it. That cuts the step into days, each with
 * an unsorted list, and a day's events join the heap only when it has nearly run out. */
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
    Encounter event; /* it is off unless its ball's place still points here */
    int next;        /* of the same day, or 0 */
} Appointment;

typedef struct {
    Appointment *appointments; /* from index 1 */
    int count, most;           /* once it is full, events go straight to the heap */
    int *days;                 /* by day: its first appointment, or 0 */
    int day_count;
    int next_day; /* those before it have joined the heap */
    double days_per_second;
} Calendar;

typedef struct {
    Encounter *heap; /* from index 1 */
    int count;       /* in the heap */
    int *place;      /* by ball: its index in the heap, or minus that of its appointment, or 0 */
    Calendar calendar;
} EventQueue;

/* For the given number of balls. False if out of memory. */
bool event_queue_init(EventQueue *queue, int balls);
void event_queue_free(EventQueue *queue);

/* Empties it for a step of so many seconds. `balls` is how many are moving, and only sizes the
 * calendar: any ball that the queue has room for may have an event. */
void event_queue_begin(EventQueue *queue, double length, int balls);

/* Replaces the ball's event, if it has one. */
void event_queue_set(EventQueue *queue, Encounter event);
void event_queue_cancel(EventQueue *queue, int ball);

/* Brings the earliest event to heap[1]. False if there is none. */
bool event_queue_advance(EventQueue *queue);

/* After that: the event after the earliest, or the earliest if there is no other. */
static inline const Encounter *event_queue_runner_up(const EventQueue *queue)
{
    const Encounter *heap = queue->heap;
    return queue->count < 3 ? &heap[queue->count] : &heap[2 + (heap[3].time < heap[2].time)];
}

static inline double event_queue_time(const EventQueue *queue, int ball)
{
    const int place = queue->place[ball];
    if (place == 0)
        return INFINITY;
    return place > 0 ? queue->heap[place].time : queue->calendar.appointments[-place].event.time;
}

#endif
