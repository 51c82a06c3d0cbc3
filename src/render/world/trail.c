#include "render/world/trail.h"

#include "render/world/hue.h"
#include "render/world/pen.h"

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
            const Ink ink = {.color = style.color == INK_DEFAULT ? own : style.color};
            pen_line(&(Pen){pane, camera, {ink, STROKE_TRAIL, .fade = (float)fade}}, place, next);
        }
    }
}
