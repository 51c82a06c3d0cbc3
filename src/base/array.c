#include "base/array.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>

void *array_reserve(void *items, int *capacity, int needed, size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    /* Many arrays never grow after the first time. */
    const size_t roomy = items ? (size_t)needed + (size_t)needed / 4 + 8 : (size_t)needed + 1;
    if (roomy > INT_MAX || roomy > SIZE_MAX / item_size)
        return NULL;
    void *grown = realloc(items, roomy * item_size);
    if (grown)
        *capacity = (int)roomy;
    return grown;
}

void *array_grow(void *items, int *capacity, int needed, size_t item_size)
{
    void *grown = array_reserve(items, capacity, needed, item_size);
    return grown ? grown : items;
}

void *array_trim(void *items, int *capacity, int used, size_t item_size)
{
    enum { SPARE_BYTES = 1 << 17 }; /* that are not worth giving back */
    const size_t kept = (size_t)used + (size_t)used / 2 + SPARE_BYTES / item_size;
    if ((size_t)*capacity <= 2 * kept)
        return items;
    void *trimmed = realloc(items, kept * item_size);
    if (!trimmed)
        return items;
    *capacity = (int)kept;
    return trimmed;
}

void *array_new(int count, size_t item_size)
{
    return calloc(count > 0 ? (size_t)count : 1, item_size);
}
