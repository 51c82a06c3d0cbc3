/* Pixels by kitty's graphics protocol, in which an image is sent once under an id and can then be
 * placed any number of times.
 *
 * Discs, planks and chevrons are sprites: each look is sent when it is first needed, and placed
 * again when it moves. All else is painted on tiles, each of which is sent again when it changes.
 * Planks lie under the tiles, and the others over them. No image covers a word, so none need go
 * under the text, which kitty 0.26 can smear. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "term/pixels/deflate.h"
#include "term/pixels/sheet.h"
#include "term/pixels/sprite.h"

enum {
    TILE_COLUMNS = 8,
    TILE_ROWS = 4,
    MOST_PLACEMENTS = 4000, /* any more shapes go on the tiles */
    MOST_IMAGES = 4000,     /* of sprites, whose ids count from 1 */
    FIRST_TILE_ID = MOST_IMAGES + 1,
    IMAGE_SLOTS = 8192,
    MOST_PIXELS = 16 << 20, /* of sprites; 64 MB in the terminal */
    ALPHA_STEP = 51,        /* at an edge; both divide 255 */
    COLOR_STEP = 17,
    CHUNK_BYTES = 3072, /* 4,096 in base64, the most that one command may carry */
};

typedef struct {
    uint64_t key; /* 0 for a free slot */
    int id;
    Rect bounds; /* pixels, from the sprite's origin */
} Image;

/* The terminal knows it by its image's id and its number, and a new one replaces its namesake.
 * Each image's are numbered from 1, so that a shape that comes or goes disturbs only its like. */
typedef struct {
    int id, number;
    int x, y;          /* pixels; of the image's corner */
    const char *depth; /* the key that says so */
} Placement;

typedef struct {
    Placement items[MOST_PLACEMENTS];
    int count;
} Placements;

typedef struct {
    Sheet sheet;
    Image images[IMAGE_SLOTS]; /* a hash table */
    int image_count, pixel_count;
    Placements shown, next;
    bool *tiles_sent;
    int tile_count;
    Painting model;
    Text packed;
} Kitty;

static void add_base64(Text *out, Slice bytes)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (int at = 0; at < bytes.length; at += 3) {
        uint32_t group = 0;
        for (int i = at; i < at + 3; i++)
            group = group << 8 | (i < bytes.length ? (unsigned char)bytes.bytes[i] : 0U);
        char digits[] = "====";
        for (int i = 0; i < 4 && at + i <= bytes.length; i++)
            digits[i] = DIGITS[group >> (18 - 6 * i) & 63];
        text_append(out, (Slice){digits, 4});
    }
}

static uint32_t rounded(int value, int step)
{
    return (uint32_t)((value + step / 2) / step * step);
}

/* As 0xrrggbbaa, with the colours no longer multiplied by the alpha. The eye misses nothing if an
 * edge has few shades, and they pack better. */
static uint32_t straight(Pixel pixel)
{
    const int alpha = (int)(pixel >> 24);
    if (alpha == 0xff || alpha <= ALPHA_STEP / 2)
        return alpha == 0xff ? pixel << 8 | 0xff : 0;
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++)
        rgb = rgb << 8 |
              rounded(int_min(rgb_channel(pixel, channel) * 0xff / alpha, 0xff), COLOR_STEP);
    return rgb << 8 | rounded(alpha, ALPHA_STEP);
}

/* `action` has the keys that say what is to become of it. */
static void add_image(Kitty *kitty, const Painting *painting, Rect area, int id, const char *action)
{
    Sheet *sheet = &kitty->sheet;
    if (!sheet_render(sheet, painting, area))
        return;
    for (int at = 0; at < area.columns * area.rows; at++)
        sheet->pixels[at] = straight(sheet->pixels[at]);
    Text *packed = &kitty->packed;
    packed->length = 0;
    deflate_pixels(sheet->pixels, area.columns, area.rows, packed);
    sheet->out.failed |= packed->failed;
    for (int at = 0; at < packed->length; at += CHUNK_BYTES) {
        const int end = int_min(at + CHUNK_BYTES, packed->length);
        text_add(&sheet->out, "\x1b_G");
        if (at == 0)
            text_format(&sheet->out, "%s,i=%d,s=%d,v=%d,o=z,", action, id, area.columns, area.rows);
        text_format(&sheet->out, "q=2,m=%d;", end < packed->length);
        add_base64(&sheet->out, slice_between(text_slice(packed), at, end));
        text_add(&sheet->out, "\x1b\\");
    }
}

/* With its placements. Kitty 0.26 then also drops every other image that is not placed, so this is
 * only for when all the sprites go. */
static void delete_image(Sheet *sheet, int id)
{
    text_format(&sheet->out, "\x1b_Ga=d,d=I,i=%d,q=2\x1b\\", id);
}

static bool is_full(const Kitty *kitty)
{
    return kitty->image_count == MOST_IMAGES || kitty->pixel_count > MOST_PIXELS;
}

static void delete_sprites(Kitty *kitty)
{
    for (int id = 1; id <= kitty->image_count; id++)
        delete_image(&kitty->sheet, id);
    memset(kitty->images, 0, sizeof kitty->images);
    kitty->image_count = kitty->pixel_count = kitty->shown.count = 0;
}

/* Sends it if the terminal lacks it. NULL if there is no room for it, or nothing to see. */
static const Image *image_of(Kitty *kitty, const Sprite *sprite, const Canvas *frame)
{
    uint64_t slot = sprite->key >> 1;
    while (kitty->images[slot % IMAGE_SLOTS].key &&
           kitty->images[slot % IMAGE_SLOTS].key != sprite->key)
        slot++;
    Image *image = &kitty->images[slot % IMAGE_SLOTS];
    if (image->key || is_full(kitty))
        return image->key ? image : NULL;
    painting_begin(&kitty->model, frame, kitty->sheet.painting.surround);
    painting_add(&kitty->model, &sprite->model);
    if (kitty->model.count == 0)
        return NULL;
    Box box = box_of_rect(kitty->model.fills[0].bounds);
    for (int i = 1; i < kitty->model.count; i++)
        box = box_join(box, box_of_rect(kitty->model.fills[i].bounds));
    const Rect area = {(int)box.low.x, (int)box.low.y, (int)box_size(box).x, (int)box_size(box).y};
    *image =
        (Image){sprite->key,
                ++kitty->image_count,
                {area.left - SPRITE_ORIGIN, area.top - SPRITE_ORIGIN, area.columns, area.rows}};
    kitty->pixel_count += area.columns * area.rows;
    add_image(kitty, &kitty->model, area, image->id, "a=t");
    return image;
}

/* A sprite cannot be cut off, so it must lie inside its pane and under no words. */
static bool is_in_the_open(const Sheet *sheet, const Canvas *frame, Rect pane, Rect area)
{
    const Rect part = rect_meet(
        area, sheet_area(sheet, rect_meet(pane, (Rect){0, 0, frame->columns, frame->rows})));
    if (part.columns < area.columns || part.rows < area.rows)
        return false;
    const int width = sheet->painting.surround.cell_width;
    const int height = sheet->painting.surround.cell_height;
    for (int row = area.top / height; row * height < area.top + area.rows; row++) {
        for (int column = area.left / width; column * width < area.left + area.columns; column++) {
            if (canvas_cell(frame, column, row)->layer == LAYER_WORD)
                return false;
        }
    }
    return true;
}

static int compare_placements(const void *first, const void *second)
{
    const Placement *a = first;
    const Placement *b = second;
    return a->id != b->id ? a->id - b->id : a->number - b->number;
}

static const Placement *find_namesake(const Placements *sorted, const Placement *placement)
{
    return bsearch(placement, sorted->items, (size_t)sorted->count, sizeof *placement,
                   compare_placements);
}

/* The new ones go first, so that nothing blinks. */
static void update_placements(Kitty *kitty)
{
    Sheet *sheet = &kitty->sheet;
    Placements *shown = &kitty->shown;
    Placements *next = &kitty->next;
    const int width = sheet->painting.surround.cell_width;
    const int height = sheet->painting.surround.cell_height;
    qsort(next->items, (size_t)next->count, sizeof *next->items, compare_placements);
    for (const Placement *one = next->items; one < next->items + next->count; one++) {
        const Placement *old = find_namesake(shown, one);
        if (old && old->x == one->x && old->y == one->y)
            continue;
        sheet_move_to(sheet, one->x / width, one->y / height);
        text_format(&sheet->out, "\x1b_Ga=p,i=%d,p=%d,X=%d,Y=%d,%sC=1,q=2\x1b\\", one->id,
                    one->number, one->x % width, one->y % height, one->depth);
    }
    for (const Placement *old = shown->items; old < shown->items + shown->count; old++) {
        if (!find_namesake(next, old))
            text_format(&sheet->out, "\x1b_Ga=d,d=i,i=%d,p=%d,q=2\x1b\\", old->id, old->number);
    }
    shown->count = next->count;
    memcpy(shown->items, next->items, (size_t)next->count * sizeof *next->items);
}

/* False if the shape cannot be a sprite just now. */
static bool place(Kitty *kitty, const Canvas *frame, const Shape *shape, Placement *placement)
{
    const Sheet *sheet = &kitty->sheet;
    Sprite sprite;
    if (!sprite_of(shape, &sheet->painting.surround, &sprite) ||
        !is_in_the_open(sheet, frame, shape->pane, (Rect){sprite.x, sprite.y, 1, 1}))
        return false;
    const Image *image = image_of(kitty, &sprite, frame);
    if (!image)
        return false;
    const Rect area = {sprite.x + image->bounds.left, sprite.y + image->bounds.top,
                       image->bounds.columns, image->bounds.rows};
    const char *depth = shape->kind == SHAPE_DISC ? "z=3," : "z=2,";
    *placement =
        (Placement){image->id, 0, area.left, area.top, shape->kind == SHAPE_LINE ? "" : depth};
    return is_in_the_open(sheet, frame, shape->pane, area);
}

/* Places those shapes that can be sprites, and paints the rest. */
static void place_sprites(Kitty *kitty, const Canvas *frame)
{
    int uses[MOST_IMAGES + 1] = {0};
    Placements *next = &kitty->next;
    next->count = 0;
    for (int i = 0; i < frame->shapes.count; i++) {
        const Shape *shape = &frame->shapes.items[i];
        Placement placement;
        if (next->count < MOST_PLACEMENTS && place(kitty, frame, shape, &placement)) {
            placement.number = ++uses[placement.id];
            next->items[next->count++] = placement;
        } else {
            painting_add(&kitty->sheet.painting, shape);
        }
    }
    update_placements(kitty);
}

/* Sends the part of it that is not empty, if any of it has changed. */
static void update_tile(Kitty *kitty, Rect tile, int index)
{
    Sheet *sheet = &kitty->sheet;
    const int id = FIRST_TILE_ID + index;
    bool changed = false;
    bool was_shown = false;
    int left = sheet->columns;
    int top = sheet->rows;
    int right = 0;
    int bottom = 0;
    for (int row = tile.top; row < tile.top + tile.rows; row++) {
        for (int column = tile.left; column < tile.left + tile.columns; column++) {
            const int at = row * sheet->columns + column;
            changed |= sheet->stamps[at] != sheet->shown[at];
            was_shown |= sheet->shown[at] != 0;
            sheet->shown[at] = sheet->stamps[at];
            if (!sheet->stamps[at])
                continue;
            left = int_min(left, column);
            top = int_min(top, row);
            right = int_max(right, column + 1);
            bottom = row + 1;
        }
    }
    if (changed && was_shown)
        text_format(&sheet->out, "\x1b_Ga=d,d=i,i=%d,q=2\x1b\\", id);
    if (changed && right > left) {
        kitty->tiles_sent[index] = true;
        sheet_move_to(sheet, left, top);
        add_image(kitty, &sheet->painting,
                  sheet_area(sheet, (Rect){left, top, right - left, bottom - top}), id,
                  "a=T,z=1,C=1");
    }
}

static void update_tiles(Kitty *kitty)
{
    const Rect screen = {0, 0, kitty->sheet.columns, kitty->sheet.rows};
    int index = 0;
    for (int top = 0; top < screen.rows; top += TILE_ROWS) {
        for (int left = 0; left < screen.columns; left += TILE_COLUMNS)
            update_tile(kitty, rect_meet(screen, (Rect){left, top, TILE_COLUMNS, TILE_ROWS}),
                        index++);
    }
}

static bool write_frame(void *state, const Canvas *frame, const Traits *traits, Wire *wire)
{
    Kitty *kitty = state;
    Sheet *sheet = &kitty->sheet;
    if (is_full(kitty))
        delete_sprites(kitty);
    painting_begin(&sheet->painting, frame, sheet_surround(traits, true));
    place_sprites(kitty, frame);
    painting_clear_words(&sheet->painting, frame);
    painting_stamp(&sheet->painting, sheet->columns, sheet->rows, sheet->stamps);
    update_tiles(kitty);
    sheet_add_words(sheet, frame, traits);
    return !sheet->painting.failed && sheet_send(sheet, wire);
}

static bool begin(void *state, int columns, int rows)
{
    Kitty *kitty = state;
    const int count = (columns / TILE_COLUMNS + 1) * (rows / TILE_ROWS + 1);
    free(kitty->tiles_sent);
    kitty->tiles_sent = array_new(count, sizeof *kitty->tiles_sent);
    kitty->tile_count = kitty->tiles_sent ? count : 0;
    return kitty->tiles_sent && sheet_begin(&kitty->sheet, columns, rows);
}

static bool withdraw(void *state, Wire *wire)
{
    Kitty *kitty = state;
    Sheet *sheet = &kitty->sheet;
    delete_sprites(kitty);
    for (int index = 0; index < kitty->tile_count; index++) {
        if (kitty->tiles_sent[index])
            delete_image(sheet, FIRST_TILE_ID + index);
    }
    return sheet_send(sheet, wire);
}

static void free_kitty(void *state)
{
    Kitty *kitty = state;
    sheet_free(&kitty->sheet);
    free(kitty->tiles_sent);
    painting_free(&kitty->model);
    text_free(&kitty->packed);
}

const Writer KITTY_WRITER = {sizeof(Kitty), begin, write_frame, withdraw, free_kitty};
