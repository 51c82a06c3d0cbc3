/* The next event of each body, in order of time: a binary heap with one place per body.
 *
 * A deep heap is slow, so a calendar stands in front of it. That cuts the step into days, each with
 * an unsorted list, and a day's events join the heap only when it has nearly run out. */
#ifndef PHYSICS_EVENT_QUEUE_H
#define PHYSICS_EVENT_QUEUE_H

#include <math.h>
#include <stdbool.h>

#include "base/scalar.h"

typedef enum {
    ENCOUNTER_BODY,    /* an impact with another body */
    ENCOUNTER_FIXTURE, /* or with a fixture */
    ENCOUNTER_CHANGE,  /* a rope snaps taut, a stop or a wheel is met, or a body rolls off an end */
    ENCOUNTER_LEG_END, /* of the body's island */
    ENCOUNTER_BIRTH,
} EncounterKind;

typedef struct {
    double time; /* s into the step */
    int body;
    EncounterKind kind;
    int partner;      /* for an impact with a body or a fixture, its index */
    int partner_legs; /* if the partner has begun another leg since, the event is off */
} Encounter;

typedef struct {
    Encounter event; /* it is off unless its body's place still points here */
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
    int *place;      /* by body: its index in the heap, or minus that of its appointment, or 0 */
    Calendar calendar;
} EventQueue;

/* For the given number of bodies. False if out of memory. */
bool event_queue_init(EventQueue *queue, int bodies);
void event_queue_free(EventQueue *queue);

/* Empties it for a step of so many seconds. `bodies` is how many are moving, and only sizes the
 * calendar: any body that the queue has room for may have an event. */
void event_queue_begin(EventQueue *queue, double length, int bodies);

/* Replaces the body's event, if it has one. */
void event_queue_set(EventQueue *queue, Encounter event);
void event_queue_cancel(EventQueue *queue, int body);

/* Brings the earliest event to heap[1]. False if there is none. */
bool event_queue_advance(EventQueue *queue);

static inline double event_queue_time(const EventQueue *queue, int body)
{
    const int place = queue->place[body];
    if (place == 0)
        return INFINITY;
    return place > 0 ? queue->heap[place].time : queue->calendar.appointments[-place].event.time;
}

#endif
