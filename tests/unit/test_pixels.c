/* The writers of pixels, against a model of a terminal that decodes with libsixel and zlib. After
 * every frame it must show what the rasterizer gives for the whole of that frame. */
#include <sixel.h>
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

#include "render/backend/raster.h"
#include "support/apps.h"
#include "support/files.h"
#include "term/pixels/deflate.h"
#include "term/writer.h"

enum {
    COLUMNS = 80,
    ROWS = 24,
    CELL_WIDTH = 7,
    CELL_HEIGHT = 15,
    WIDTH = COLUMNS * CELL_WIDTH,
    HEIGHT = ROWS * CELL_HEIGHT,
    BACKGROUND = 0x003333, /* exact in sixel's percentages */
    MOST_IDS = 5000,
    DEPTHS = 4,
};

typedef struct {
    int width, height;
    unsigned char *rgba;
} Image;

typedef struct {
    int image, id, x, y, z;
} Placement;

typedef struct {
    int column, row;
    uint32_t pixels[HEIGHT][WIDTH]; /* 0xrrggbb */
    Image images[MOST_IDS];
    Placement placements[MOST_IDS];
    int placement_count;
    char keys[128]; /* of the command whose chunks are coming */
    Text payload;
} Model;

static void erase(Model *model, int cells)
{
    for (int y = 0; y < CELL_HEIGHT; y++) {
        for (int x = 0; x < cells * CELL_WIDTH; x++)
            model->pixels[model->row * CELL_HEIGHT + y][model->column * CELL_WIDTH + x] =
                BACKGROUND;
    }
}

static void take_sixel(Model *model, char *bytes, int length)
{
    unsigned char *numbers = NULL;
    unsigned char *palette = NULL;
    int width = 0;
    int height = 0;
    int colors = 0;
    assert_int_equal(sixel_decode_raw((unsigned char *)bytes, length, &numbers, &width, &height,
                                      &palette, &colors, NULL),
                     SIXEL_OK);
    const int left = model->column * CELL_WIDTH;
    const int top = model->row * CELL_HEIGHT;
    require(left + width <= WIDTH && top + height <= HEIGHT - CELL_HEIGHT,
            "it would scroll or wrap");
    for (int at = 0; at < width * height; at++) {
        assert_in_range(numbers[at], 0, 15);
        const unsigned char *rgb = palette + 3 * numbers[at];
        model->pixels[top + at / width][left + at % width] =
            (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    }
    free(numbers);
    free(palette);
}

static int key_of(const Model *model, const char *key)
{
    const char *found = strstr(model->keys, formatted(",%s=", key));
    return found ? (int)strtol(found + 3, NULL, 10) : 0;
}

/* An id of 0 takes all of the image's. */
static void unplace(Model *model, int image, int id)
{
    for (int i = model->placement_count - 1; i >= 0; i--) {
        if (model->placements[i].image == image && (!id || model->placements[i].id == id))
            model->placements[i] = model->placements[--model->placement_count];
    }
}

static void add_unbased(Text *bytes, const char *digits)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    require(strlen(digits) <= 4096 && strlen(digits) % 4 == 0, "a chunk of %zu", strlen(digits));
    unsigned held = 0;
    for (int count = 0; *digits && *digits != '='; digits++) {
        held = held << 6 | (unsigned)(strchr(DIGITS, *digits) - DIGITS);
        count += 6;
        if (count >= 8)
            text_append(bytes, (Slice){&(char){(char)(held >> (count -= 8))}, 1});
    }
}

static unsigned char *inflated(Slice packed, int pixels)
{
    unsigned char *rgba = array_new(pixels, 4);
    uLongf size = 4 * (uLongf)pixels;
    require(rgba, "out of memory");
    assert_int_equal(uncompress(rgba, &size, (const Bytef *)packed.bytes, (uLong)packed.length),
                     Z_OK);
    assert_int_equal(size, 4 * pixels);
    return rgba;
}

static void take_kitty(Model *model, const char *command)
{
    if (model->payload.length == 0)
        format_into(model->keys, sizeof model->keys, ",%.*s", (int)strcspn(command, ";"), command);
    if (strchr(command, ';'))
        add_unbased(&model->payload, strchr(command, ';') + 1);
    if (strstr(command, "m=1;"))
        return;
    assert_int_equal(key_of(model, "q"), 2);
    const char action = model->keys[3];
    const int id = key_of(model, "i");
    Image *image = &model->images[id];
    unplace(model, id, key_of(model, "p"));
    if (action == 't' || action == 'T' || strstr(model->keys, "d=I")) {
        free(image->rgba);
        *image = (Image){key_of(model, "s"), key_of(model, "v"), NULL};
    }
    if (action == 't' || action == 'T')
        image->rgba = inflated(text_slice(&model->payload), image->width * image->height);
    if (action == 'p' || action == 'T') {
        require(image->rgba && key_of(model, "C"), "cannot place %s", model->keys);
        model->placements[model->placement_count++] =
            (Placement){id, key_of(model, "p"), model->column * CELL_WIDTH + key_of(model, "X"),
                        model->row * CELL_HEIGHT + key_of(model, "Y"), key_of(model, "z")};
    }
    text_free(&model->payload);
}

/* It follows only what bears on pixels, each of which comes after an absolute move. */
static void take_bytes(Model *model, char *bytes)
{
    for (char *at = strchr(bytes, '\033'); at; at = strchr(at + 1, '\033')) {
        char *end = at[1] == 'P' || at[1] == '_' ? strstr(at, "\033\\") : NULL;
        if (end && at[1] == 'P') {
            take_sixel(model, at, (int)(end + 2 - at));
        } else if (end) {
            *end = '\0';
            take_kitty(model, at + 3);
            at = end;
        } else if (at[1] == '[') {
            const int first = (int)strtol(at + 2, &end, 10);
            const int second = *end == ';' ? (int)strtol(end + 1, &end, 10) : 0;
            if (*end == 'X')
                erase(model, first);
            model->row = *end == 'H' ? first - 1 : model->row;
            model->column = *end == 'H' ? second - 1 : model->column;
        }
    }
}

static void compose(Model *model)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            model->pixels[y][x] = BACKGROUND;
    }
    for (int i = 0; i < DEPTHS * model->placement_count; i++) {
        const Placement *place = &model->placements[i % model->placement_count];
        const Image *image = &model->images[place->image];
        require(place->x + image->width <= WIDTH && place->y + image->height <= HEIGHT,
                "off the screen");
        for (int at = 0;
             place->z == i / model->placement_count && at < image->width * image->height; at++) {
            const unsigned char *rgba = image->rgba + 4 * at;
            uint32_t *pixel =
                &model->pixels[place->y + at / image->width][place->x + at % image->width];
            if (rgba[3])
                *pixel = rgb_mix(*pixel, (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]),
                                 rgba[3] / 255.0);
        }
    }
}

/* The caller frees it. */
static Pixel *rendered(const Canvas *canvas, bool planks_first)
{
    Painting painting = {0};
    painting_begin(&painting, canvas, (Surround){CELL_WIDTH, CELL_HEIGHT, BACKGROUND, false});
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < canvas->shapes.count; i++) {
            const Shape *shape = &canvas->shapes.items[i];
            const bool is_first =
                planks_first && shape->kind == SHAPE_LINE && shape->style.stroke == STROKE_PLANK;
            if (is_first == (pass == 0))
                painting_add(&painting, shape);
        }
    }
    painting_clear_words(&painting, canvas);
    Pixel *pixels = array_new(WIDTH * HEIGHT, sizeof *pixels);
    require(pixels && !painting.failed, "out of memory");
    painting_render(&painting, (Rect){0, 0, WIDTH, HEIGHT}, pixels);
    painting_free(&painting);
    return pixels;
}

/* Wherever the picture is flat for a pixel each way, the model has that colour. So edges may differ
 * by a pixel, but nothing is missing, misplaced or left over. A plank may lie under what it crosses
 * rather than over it. A spot may be two pixels off: hence the few that are let pass. */
static void assert_shows(const Model *model, const Canvas *canvas)
{
    Pixel *wanted = rendered(canvas, false);
    Pixel *restacked = rendered(canvas, true);
    int inked = 0;
    int wrong = 0;
    for (int at = WIDTH + 1; at < WIDTH * (HEIGHT - 1) - 1; at++) {
        const uint32_t rgb = wanted[at] & COLOR_RGB_BITS;
        const uint32_t shown = model->pixels[at / WIDTH][at % WIDTH];
        bool flat = shown != rgb && restacked[at] == wanted[at];
        inked += rgb != BACKGROUND;
        for (int near = 0; near < 9 && flat; near++)
            flat = wanted[at + (near / 3 - 1) * WIDTH + near % 3 - 1] == wanted[at];
        wrong += flat && rgb_difference(shown, rgb) > 3 * 3 * 3;
    }
    require(canvas->glyphs == GLYPHS_PIXELS && canvas->shapes.count > 10, "there is no picture");
    require(wrong <= 12, "%d of %d pixels are wrong", wrong, inked);
    free(wanted);
    free(restacked);
}

/* With no frame, the writer ends. Returns the number of bytes. */
static long send_to(Model *model, const Writer *writer, void *state, const Canvas *frame)
{
    static const Traits TRAITS = {.colors = 256,
                                  .theme = THEME_DARK,
                                  .background = BACKGROUND,
                                  .cell_width = CELL_WIDTH,
                                  .cell_height = CELL_HEIGHT};
    Wire wire = {0};
    FILE *file = fopen("bytes", "w");
    const int terminal = dup(STDOUT_FILENO);
    require(file && fflush(stdout) == 0 && dup2(fileno(file), STDOUT_FILENO) >= 0, "no file");
    const bool sent =
        frame ? writer->write(state, frame, &TRAITS, &wire) : writer->end(state, &wire);
    require(dup2(terminal, STDOUT_FILENO) >= 0 && !close(terminal) && !fclose(file) && sent,
            "not sent");
    Text bytes = read_file("bytes");
    if (bytes.length > 0)
        take_bytes(model, bytes.bytes);
    text_free(&bytes);
    if (writer == &KITTY_WRITER)
        compose(model);
    return wire.sent;
}

/* Each key is followed by a frame. */
static void play(const Writer *writer, const char *scene, const char *keys)
{
    Model *model = array_new(1, sizeof *model);
    void *state = array_new(1, writer->state_size);
    require(model && state && writer->begin(state, COLUMNS, ROWS), "out of memory");
    compose(model);
    Player *player = player_open(scene, USUAL_CONFIG);
    app_adapt(&player->app, (Host){(double)CELL_HEIGHT / CELL_WIDTH, false, PIXELS_PRESENT});
    player_press(player, "p");
    player_wait(player, 4);
    for (; *keys; keys++) {
        player_key(player, (Rune)*keys, 1);
        player_wait(player, 0.125);
        Canvas canvas = player_canvas(player);
        send_to(model, writer, state, &canvas);
        assert_shows(model, &canvas);
        assert_int_equal(send_to(model, writer, state, &canvas), 0);
        canvas_free(&canvas);
    }
    if (writer->end)
        send_to(model, writer, state, NULL);
    for (int id = 0; id < MOST_IDS; id++)
        require(!model->images[id].rgba, "image %d is left behind", id);
    player_close(player);
    writer->free(state);
    free(state);
    free(model);
}

static const char BELTS[] = "plank x=1 y=1 x2=15 y2=3 belt=1\nplank x=1 y=6 x2=5 y2=6 belt=-0.2\n"
                            "balls count=9 y=7\n";

static void play_all(const Writer *writer)
{
    play(writer, "marbles", "~~t~?~?e~");
    play(writer, "balls count=60 radius=0.4 color=speed speed=3", "~~vzz~");
    play(writer, "cloth", "~~");
    play(writer, BELTS, "~~~~");
}

TEST(sixel_shows_each_frame_and_sends_only_changes)
{
    play_all(&SIXEL_WRITER);
}

TEST(kitty_shows_each_frame_and_leaves_no_image)
{
    play_all(&KITTY_WRITER);
}

TEST(zlib_gives_back_what_was_deflated)
{
    enum { MOST = 30000 };
    uint32_t *pixels = array_new(MOST, sizeof *pixels);
    require(pixels, "out of memory");
    Random random = {1};
    for (int width = 1; width < MOST / 3; width = 2 * width + 1) {
        const int count = MOST / width * width;
        for (int at = 0; at < count; at++) {
            const uint64_t bits = random_bits(&random);
            const int back = bits >> 40 & 1 ? width : 1;
            pixels[at] =
                at >= back && bits % (uint64_t)width ? pixels[at - back] : (uint32_t)(bits >> 8);
        }
        Text packed = {0};
        deflate_pixels(pixels, width, count / width, &packed);
        unsigned char *rgba = inflated(text_slice(&packed), count);
        for (int at = 0; at < 4 * count; at++)
            assert_true(rgba[at] == (pixels[at / 4] >> (24 - at % 4 * 8) & 0xff));
        free(rgba);
        text_free(&packed);
    }
    free(pixels);
}

TEST(a_running_belt_costs_kitty_no_new_image)
{
    Model *model = array_new(1, sizeof *model);
    void *kitty = array_new(1, KITTY_WRITER.state_size);
    require(model && kitty && KITTY_WRITER.begin(kitty, COLUMNS, ROWS), "out of memory");
    Player *player = player_open(
        "plank x=2 y=3 x2=14 y2=5 belt=1\nball x=1 y=8 gravity-scale=0 vx=0.1", USUAL_CONFIG);
    app_adapt(&player->app, (Host){(double)CELL_HEIGHT / CELL_WIDTH, false, PIXELS_PRESENT});
    player_press(player, "p");
    for (int frame = 0; frame < 12; frame++) {
        player_wait(player, 0.125);
        Canvas canvas = player_canvas(player);
        send_to(model, &KITTY_WRITER, kitty, &canvas);
        canvas_free(&canvas);
        if (frame > 0)
            assert_string_equal(shell("grep -c a=p bytes; grep -ci a=t bytes").output, "1\n0\n");
    }
    send_to(model, &KITTY_WRITER, kitty, NULL);
    player_close(player);
    KITTY_WRITER.free(kitty);
    free(kitty);
    free(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(sixel_shows_each_frame_and_sends_only_changes),
        scratch_test(kitty_shows_each_frame_and_leaves_no_image),
        cmocka_unit_test(zlib_gives_back_what_was_deflated),
        scratch_test(a_running_belt_costs_kitty_no_new_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
