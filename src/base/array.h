/* Growable arrays. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Returns `items`, moved if need be, with room for `needed` items and at least one.
 * Out of memory it returns NULL, and `items` and `capacity` stay as they were. */
void *array_reserve(void *items, int *capacity, int needed, size_t item_size);

/* A zeroed array, which may be empty. NULL always means out of memory. */
void *array_new(int count, size_t item_size);

#endif
