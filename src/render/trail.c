#include "render/trail.h"

#include "base/array.h"
#include "render/hue.h"
#include "render/stroke.h"

/* In dots that sink into the background. Where it has no colours to do that in, the last are
 * sparse. */
static void paint_piece(const Pane *pane, Vec2 from, Vec2 to, Color color, double fade)
{
    static const Tone TONES[] = {TONE_RICH, TONE_FAINT, TONE_FAINTER, TONE_FAINTEST};
    const Tone tone = TONES[(int)clamp(fade * COUNT_OF(TONES), 0, COUNT_OF(TONES) - 1)];
    stroke_line(pane, from, fade < 0.85 ? to : from, (Ink){.color = color_toned(color, tone)});
}

/* `fade` runs from 0, fresh, to 1, gone. It must show without colour too, so the
 * glyphs thin out. */
static void draw_piece(const Pane *pane, Vec2 from, Vec2 to, Color color, double fade)
{
    const Ink ink = {color, fade < 0.5 ? WEIGHT_NORMAL : WEIGHT_DIM, LAYER_BACK};
    if (pane->glyphs == GLYPHS_BLOCKS)
        paint_piece(pane, from, to, color, fade);
    else if (fade < 0.7)
        stroke_pattern(pane, from, to, fade < 0.15 ? ":" : ".", ink);
    else
        stroke_pattern(pane, from, from, ".", ink);
}

void trail_draw(const Pane *pane, const Camera *camera, const World *world, const History *history,
                TrailStyle style)
{
    if (history->ball_count != world->ball_count)
        return;
    const double top_speed = hue_top_speed(world);
    const double now = world_time(world);
    for (int age = history->place_count - 1; age >= 0; age--) {
        const Sample *sample = history_sample(history, age);
        const double fade = (now - sample->time) / style.seconds;
        for (int track = 0; fade < 1 && track < history_tracks(world); track++) {
            const Ball *ball = history_tracked_ball(world, track);
            const Vec2 place = sample->places[track];
            const Vec2 next =
                age > 0 ? history_sample(history, age - 1)->places[track] : ball->centre.position;
            const double end = age > 0 ? history_sample(history, age - 1)->time : now;
            const double speed = vec_distance(place, next) / greater(end - sample->time, 1e-9);
            const Color own = hue_at_speed(ball->color, speed / top_speed);
            draw_piece(pane, camera_to_screen(camera, place), camera_to_screen(camera, next),
                       style.color == INK_DEFAULT ? own : style.color, fade);
        }
    }
}
