#include "support/apps.h"

#include "scene/builtin.h"
#include "scene/file/file.h"
#include "support/files.h"
#include "ui/view/screen.h"

static const double TICK = 1.0 / 32; /* s; exact in binary, so that waits add up */

static void work(Player *player)
{
    while (app_has_work(&player->app))
        app_work(&player->app);
}

Player *player_open(const char *scene, Config config)
{
    Playlist playlist = {.current = builtin_find(scene)};
    if (file_exists(scene)) {
        Text bytes = read_file(scene);
        assert_true(playlist_set_own(&playlist, scene, text_slice(&bytes)));
        text_free(&bytes);
    } else if (playlist.current < 0) {
        assert_true(playlist_set_own(&playlist, "", slice_of(scene)));
    }
    Player *player = array_new(1, sizeof *player);
    Error error = {0};
    require(player && app_init(&player->app, &config, &playlist, &error), "%s", error.cause);
    app_resize(&player->app, config.columns, config.rows);
    work(player);
    return player;
}

void player_close(Player *player)
{
    app_free(&player->app);
    text_free(&player->screen);
    free(player);
}

void player_key(Player *player, Rune key, int times)
{
    for (; times > 0; times--)
        app_handle(&player->app, &(Event){.kind = EVENT_KEY, .key = key});
    work(player);
}

void player_press(Player *player, const char *keys)
{
    for (Slice rest = slice_of(keys); rest.length > 0;)
        player_key(player, utf8_take(&rest), 1);
}

void player_paste(Player *player, const char *text)
{
    for (Slice rest = slice_of(text); rest.length > 0;)
        app_handle(&player->app, &(Event){.kind = EVENT_PASTE, .key = utf8_take(&rest)});
    work(player);
}

void player_mouse(Player *player, EventKind kind, int column, int row)
{
    app_handle(&player->app, &(Event){.kind = kind, .column = column, .row = row});
    work(player);
}

void player_point_at(Player *player, Vec2 point)
{
    const Camera camera = player_camera(player);
    const Vec2 cell = camera_to_screen(&camera, point);
    player_mouse(player, EVENT_MOUSE_DRAG, cell_index(cell.x), cell_index(cell.y));
}

void player_wait(Player *player, double seconds)
{
    for (long ticks = lround(seconds / TICK); ticks > 0; ticks--) {
        app_tick(&player->app, player->app.run.clock.now + TICK);
        work(player);
    }
}

void player_open_help(Player *player, ModeId mode)
{
    static const char *const WAYS_IN[MODE_COUNT] = {"", "a", "d", "o", "r", "r "};
    player->app.run.is_puzzle = mode >= MODE_PUZZLE;
    require(WAYS_IN[mode] != NULL, "WAYS_IN has no keys for %s", MODES[mode]->name);
    player_press(player, WAYS_IN[mode]);
    player_press(player, "?");
}

Canvas player_canvas(Player *player)
{
    Canvas canvas = {0};
    require(canvas_resize(&canvas, player->app.viewer.columns, player->app.viewer.rows),
            "out of memory");
    viewer_read_figures(&player->app.viewer, &player->app.run);
    screen_draw(&player->app, &canvas);
    return canvas;
}

const char *player_screen(Player *player)
{
    Canvas canvas = player_canvas(player);
    text_free(&player->screen);
    canvas_write(&canvas, &player->screen);
    canvas_free(&canvas);
    return text_string(&player->screen);
}
