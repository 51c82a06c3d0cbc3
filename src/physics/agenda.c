#include "physics/agenda.h"

#include <stdlib.h>

#include "base/array.h"

bool agenda_init(Agenda *agenda, int balls)
{
    *agenda = (Agenda){
        .heap = array_new(balls + 1, sizeof(Appointment)),
        .place = array_new(balls, sizeof(int)),
    };
    return agenda->heap && agenda->place;
}

void agenda_free(Agenda *agenda)
{
    free(agenda->heap);
    free(agenda->place);
    *agenda = (Agenda){0};
}

void agenda_clear(Agenda *agenda)
{
    for (; agenda->count > 0; agenda->count--)
        agenda->place[agenda->heap[agenda->count].ball] = 0;
}

static void put(Agenda *agenda, int place, const Appointment *appointment)
{
    agenda->heap[place] = *appointment;
    agenda->place[appointment->ball] = place;
}

/* Moves the hole at `place` up or down to where the appointment belongs, and fills it. */
static void settle(Agenda *agenda, int place, const Appointment *appointment)
{
    const Appointment *heap = agenda->heap;
    for (; place > 1 && heap[place / 2].time > appointment->time; place /= 2)
        put(agenda, place, &heap[place / 2]);
    while (2 * place <= agenda->count) {
        int child = 2 * place;
        child += heap[int_min(child + 1, agenda->count)].time < heap[child].time;
        if (heap[child].time >= appointment->time)
            break;
        put(agenda, place, &heap[child]);
        place = child;
    }
    put(agenda, place, appointment);
}

void agenda_set(Agenda *agenda, Appointment appointment)
{
    const int place = agenda->place[appointment.ball];
    settle(agenda, place ? place : ++agenda->count, &appointment);
}

void agenda_cancel(Agenda *agenda, int ball)
{
    const int place = agenda->place[ball];
    if (!place)
        return;
    const Appointment last = agenda->heap[agenda->count--];
    agenda->place[ball] = 0;
    if (place <= agenda->count)
        settle(agenda, place, &last);
}
