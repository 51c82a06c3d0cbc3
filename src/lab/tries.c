#include "lab/tries.h"

#include <string.h>

void tries_keep(Tries *tries, const History *history)
{
    Try latest = {0};
    for (int age = history->count - 1; age >= 0; age--) {
        const Phase *phase = &history_sample(history, age)->phase;
        const bool has_moved =
            latest.count == 0 || vec_distance(phase->position, latest.places[latest.count - 1]) > 0;
        if (phase->ball != 0 && has_moved)
            latest.places[latest.count++] = phase->position;
    }
    if (latest.count < 2)
        return;
    if (tries->count == MOST_TRIES)
        memmove(tries->items, tries->items + 1, (size_t)--tries->count * sizeof latest);
    tries->items[tries->count++] = latest;
}
