#include "ui/session/solved.h"

#include <stdlib.h>

#include "base/array.h"
#include "scene/file/encoding.h"
#include "scene/file/file.h"
#include "scene/syntax/line.h"

typedef struct {
    double level, planks;
} Entry;

typedef struct {
    Entry *items; /* by level, and then by planks */
    int count, capacity;
} Entries;

static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left;
    const Entry *b = right;
    if (a->level != b->level)
        return a->level < b->level ? -1 : 1;
    return (a->planks > b->planks) - (a->planks < b->planks);
}

static bool add_entry(Entries *entries, Entry entry)
{
    if (!ARRAY_RESERVE(entries->items, entries->capacity, entries->count + 1))
        return false;
    entries->items[entries->count++] = entry;
    return true;
}

static bool read_entry(Slice line, Entry *entry)
{
    int gap = 0;
    while (gap < line.length && line.bytes[gap] != ' ' && line.bytes[gap] != '\t')
        gap++;
    const ValueRule *whole = &SCENE_KEYS[SK_SEED].rule;
    Error error;
    return value_read(whole, "", slice_between(line, 0, gap), &entry->level, &error) &&
           value_read(whole, "", line_trim(slice_between(line, gap, line.length)), &entry->planks,
                      &error);
}

/* False if the file is there but cannot be read at all. The entries are left in its order. */
static bool read_entries(const char *path, Entries *entries, int *damaged_line, Error *error)
{
    Text bytes = {0};
    Text text = {0};
    Encoding encoding = ENCODING_PLAIN;
    bool good =
        !file_exists(path) || ((file_is_regular(path) || FAIL(error, "not an ordinary file")) &&
                               file_read(path, &bytes, error));
    *damaged_line = good && !encoding_decode(text_slice(&bytes), &text, &encoding, error);
    const Slice all = text_slice(&text);
    for (int at = 0, number = 1; good && at < all.length; at = line_next(all, at), number++) {
        const Slice line = line_trim(slice_between(all, at, line_end(all, at)));
        Entry entry;
        if (read_entry(line, &entry))
            good = add_entry(entries, entry) || FAIL_MEMORY(error);
        else if (!line_is_blank(line))
            *damaged_line = number;
    }
    text_free(&bytes);
    text_free(&text);
    return good;
}

static void sort(Entries *entries)
{
    if (entries->count > 1)
        qsort(entries->items, (size_t)entries->count, sizeof *entries->items, compare_entries);
}

uint32_t solved_first_open(const char *path, Notices *notices)
{
    Entries entries = {0};
    int damaged_line = 0;
    Error error;
    if (!read_entries(path, &entries, &damaged_line, &error))
        notices_message(notices, "Cannot read the solved puzzles in %s: %s", path, error.cause);
    else if (damaged_line)
        notices_message(notices, "Line %d of %s is damaged, and is passed over", damaged_line,
                        path);
    sort(&entries);
    uint32_t level = 1;
    for (int i = 0; i < entries.count; i++)
        level += entries.items[i].level == level;
    free(entries.items);
    return level;
}

void solved_add(const char *path, uint32_t level, int planks, Notices *notices)
{
    Entries entries = {0};
    int damaged_line = 0;
    Error error = {.cause = "out of memory"};
    const bool read = read_entries(path, &entries, &damaged_line, &error) &&
                      add_entry(&entries, (Entry){level, planks});
    sort(&entries);
    Text text = {0};
    Text place = {0};
    text_add(&place, path);
    text_add(&text, "# fallterm's solved puzzles: the level, and the fewest planks\n");
    for (int i = 0; i < entries.count; i++) {
        if (i == 0 || entries.items[i].level != entries.items[i - 1].level)
            text_format(&text, "%.0f %.0f\n", entries.items[i].level, entries.items[i].planks);
    }
    if (!read || text.failed || place.failed || !file_make_folders(place.bytes, &error) ||
        !file_save(path, text_slice(&text), &error))
        notices_message(notices, "Cannot keep this level in %s: %s", path, error.cause);
    text_free(&text);
    text_free(&place);
    free(entries.items);
}
