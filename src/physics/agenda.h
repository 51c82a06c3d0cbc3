/* The next impact of each ball, in order of time: a binary heap with one place per ball. */
#ifndef PHYSICS_AGENDA_H
#define PHYSICS_AGENDA_H

#include <math.h>
#include <stdbool.h>

#include "physics/contact.h"

typedef struct {
    double time; /* s into the step */
    int ball;
    Partner partner;
    int partner_legs; /* if the partner has begun another leg since, the impact is off */
} Appointment;

typedef struct {
    Appointment *heap; /* from index 1; heap[1] is the earliest */
    int *place;        /* by ball: its index in the heap, or 0 */
    int count;
} Agenda;

/* For the given number of balls. False if out of memory. */
bool agenda_init(Agenda *agenda, int balls);
void agenda_free(Agenda *agenda);
void agenda_clear(Agenda *agenda);

/* Replaces the ball's appointment, if it has one. */
void agenda_set(Agenda *agenda, Appointment appointment);
void agenda_cancel(Agenda *agenda, int ball);

/* The appointment after the earliest, or the earliest if there is no other. */
static inline const Appointment *agenda_runner_up(const Agenda *agenda)
{
    const Appointment *heap = agenda->heap;
    return agenda->count < 3 ? &heap[agenda->count] : &heap[2 + (heap[3].time < heap[2].time)];
}

static inline double agenda_time(const Agenda *agenda, int ball)
{
    return agenda->place[ball] ? agenda->heap[agenda->place[ball]].time : INFINITY;
}

#endif
