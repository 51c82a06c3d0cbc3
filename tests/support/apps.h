/* The whole interface on a made-up clock, with no terminal. */
#ifndef SUPPORT_APPS_H
#define SUPPORT_APPS_H

#include "support/worlds.h"
#include "ui/app.h"
#include "ui/view/layout.h"

#define CTRL_S "\023"
#define CTRL_U "\025"
#define CTRL_W "\027"
#define ESC "\033"

#define USUAL_CONFIG                                                                               \
    ((Config){                                                                                     \
        .speed = 1, .columns = 80, .rows = 24, .aspect = 2, .seconds = INFINITY, .unicode = true})

typedef struct {
    App app;
    Text screen;
} Player;

/* The scene is a built-in name, a file that exists, or a scene's text. The screen is 80x24. */
Player *player_open(const char *scene, Config config);
void player_close(Player *player);

/* Each does the work that comes due, too. */
void player_press(Player *player, const char *keys);
void player_key(Player *player, Rune key, int times);
void player_paste(Player *player, const char *text);
void player_mouse(Player *player, EventKind kind, int column, int row);
/* Moves the pointer to the cell that shows a point of the world. */
void player_point_at(Player *player, Vec2 point);
void player_wait(Player *player, double seconds);
void player_open_help(Player *player, ModeId mode);

/* The caller frees it. */
Canvas player_canvas(Player *player);
/* Lasts until the next call. */
const char *player_screen(Player *player);

static inline World *player_world(const Player *player)
{
    return lab_world(&player->app.run.lab);
}

static inline const char *player_text(const Player *player)
{
    return text_string(&player->app.run.drawing.scene.text);
}

static inline Camera player_camera(const Player *player)
{
    return layout_of(&player->app.viewer, &player->app.run).camera;
}

#endif
