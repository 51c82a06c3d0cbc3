/* Growable arrays. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Returns `items`, moved if need be, with room for `needed` items and at least one.
 * Out of memory it returns NULL, and `items` and `capacity` stay as they were. */
void *array_reserve(void *items, int *capacity, int needed, size_t item_size);

/* The same for a pointer and a capacity in place: yields whether there is room now. */
#define ARRAY_RESERVE(items, capacity, needed)                                                     \
    (((items) && (needed) <= (capacity)) ||                                                        \
     ((items) = array_grow(items, &(capacity), needed, sizeof *(items)),                           \
      (items) && (needed) <= (capacity)))

/* As array_reserve, but out of memory it returns `items`. */
void *array_grow(void *items, int *capacity, int needed, size_t item_size);

/* Returns `items`, made smaller and moved if need be, if it is large and far over `used` items. */
void *array_trim(void *items, int *capacity, int used, size_t item_size);
#define ARRAY_TRIM(items, capacity, used)                                                          \
    ((items) = array_trim(items, &(capacity), used, sizeof *(items)))

/* A zeroed array, which may be empty. NULL always means out of memory. */
void *array_new(int count, size_t item_size);

/* gcc takes a function that only prefetches for one that does nothing, unless it is inlined
 * first. */
#define ALWAYS_INLINE __attribute__((always_inline)) static inline

/* A hint that an item of up to four cache lines will be read soon. */
ALWAYS_INLINE void prefetch(const void *item, size_t size)
{
    const char *bytes = item;
    __builtin_prefetch(bytes);
    __builtin_prefetch(bytes + size / 4);
    __builtin_prefetch(bytes + size / 2);
    __builtin_prefetch(bytes + size * 3 / 4);
    __builtin_prefetch(bytes + size - 1);
}

#endif
