#include "render/trail.h"

#include "render/stroke.h"

/* `fade` runs from 0, fresh, to 1, gone. It must show without colour too, so the glyphs thin out.
 */
static void draw_piece(const Pane *pane, Vec2 from, Vec2 to, Color color, double fade)
{
    const Ink ink = {color, fade < 0.5 ? WEIGHT_NORMAL : WEIGHT_DIM, LAYER_BACK};
    if (fade < 0.7)
        stroke_pattern(pane, from, to, fade < 0.15 ? ":" : ".", ink);
    else
        stroke_pattern(pane, from, from, ".", ink);
}

void trail_draw(const Pane *pane, const Camera *camera, const World *world, const History *history,
                TrailStyle style)
{
    if (history->ball_count != world->ball_count)
        return;
    const double now = world_time(world);
    for (int age = history->place_count - 1; age >= 0; age--) {
        const Sample *sample = history_sample(history, age);
        const double fade = (now - sample->time) / style.seconds;
        for (int track = 0; fade < 1 && track < history_tracks(world); track++) {
            const Ball *ball = history_tracked_ball(world, track);
            const Vec2 next =
                age > 0 ? history_sample(history, age - 1)->places[track] : ball->centre.position;
            draw_piece(pane, camera_to_screen(camera, sample->places[track]),
                       camera_to_screen(camera, next),
                       style.color == INK_DEFAULT ? ball->color : style.color, fade);
        }
    }
}
