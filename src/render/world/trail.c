#include "render/world/trail.h"

#include "render/world/pen.h"
#include "render/world/picture.h"

enum { FEW_BALLS = 3, CROWD = 30 };
enum { SUBJECT = -1 }; /* in place of a track */

static const double WAKE_SECONDS = 0.5;
static const double FADING_STEP = 0.1; /* s; a path that faded at every frame would cost bytes */
static const double FLASH_SECONDS = 0.17;

/* Radii a second; an impact that changes a ball's velocity by less makes no flash. */
static const double LEAST_KICK = 6;

/* Where a tracked ball was at one time. */
typedef struct {
    Vec2 place;
    double time;
    long long impacts; /* in all the world, so far */
} Waypoint;

/* Age -1 is now. The place is NAN for a sample whose subject was another ball. */
static Waypoint waypoint_at(const World *world, const History *history, const Ball *ball, int track,
                            int age)
{
    if (age < 0)
        return (Waypoint){ball->centre.position, world_time(world), world->ledger.impacts};
    const Sample *sample = history_sample(history, age);
    const Vec2 of_subject =
        sample->phase.ball == ball->id ? sample->phase.position : (Vec2){NAN, NAN};
    return (Waypoint){track == SUBJECT ? of_subject : sample->places[track], sample->time,
                      sample->impacts};
}

static Vec2 velocity_between(Waypoint from, Waypoint to)
{
    return vec_scale(vec_sub(to.place, from.place), 1 / greater(to.time - from.time, 1e-9));
}

/* Oldest first, in pieces that are shapes of this kind. */
static void draw_path(Pen pen, const World *world, const History *history, int track,
                      TrailStyle style, ShapeKind kind)
{
    const Ball *ball = track == SUBJECT ? &world->balls[world_find_ball(world, style.subject)]
                                        : history_tracked_ball(world, track);
    const double top_speed = hue_top_speed(world);
    const double now = floor(world_time(world) / FADING_STEP) * FADING_STEP;
    pen.style.width = (float)(2 * ball->radius * pen.camera->scale.y);
    for (int age = history->place_count - 1; age >= 0; age--) {
        const Waypoint from = waypoint_at(world, history, ball, track, age);
        const double fade = greater(now - from.time, 0) / style.seconds;
        if (fade >= 1)
            continue;
        const Waypoint to = waypoint_at(world, history, ball, track, age - 1);
        const double speed = vec_length(velocity_between(from, to));
        pen.style.fade = (float)fade;
        pen.style.ink.color =
            style.color == INK_DEFAULT ? hue_at_speed(ball->color, speed / top_speed) : style.color;
        if (speed > 0)
            pen_add(&pen, (Shape){kind, .line = {pen_place(&pen, from.place),
                                                 pen_place(&pen, to.place)}});
    }
}

void trail_draw(const Pane *pane, const Camera *camera, const World *world, const History *history,
                TrailStyle style)
{
    const Pen pen = {pane, camera, {.stroke = STROKE_TRAIL}};
    if (world->ball_count > CROWD) {
        if (world_find_ball(world, style.subject) != NO_BALL)
            draw_path(pen, world, history, SUBJECT, style, SHAPE_LINE);
        return;
    }
    for (int track = 0; history->ball_count == world->ball_count && track < history_tracks(world);
         track++)
        draw_path(pen, world, history, track, style, SHAPE_LINE);
}

void trail_tries(const Pane *pane, const Camera *camera, const Tries *tries)
{
    for (int i = 0; i < tries->count; i++) {
        const float fade = 0.5F + 0.02F * (float)(tries->count - 1 - i);
        const Pen pen = {pane, camera, {{.color = INK_CYAN}, STROKE_TRAIL, .fade = fade}};
        const Try *path = &tries->items[i];
        for (int at = 1; at < path->count; at++)
            pen_line(&pen, path->places[at - 1], path->places[at]);
    }
}

static int count_if_few(const World *world, const History *history)
{
    const bool few = world->ball_count <= FEW_BALLS && world->stage->source_count == 0;
    return few && history->ball_count == world->ball_count ? world->ball_count : 0;
}

/* Reversed motion has none, so that the picture can come back to just what it was. */
void trail_wakes(const Pane *pane, const Camera *camera, const World *world, const History *history)
{
    for (int track = 0; world->clock.direction > 0 && track < count_if_few(world, history); track++)
        draw_path((Pen){.pane = pane, .camera = camera}, world, history, track,
                  (TrailStyle){WAKE_SECONDS, INK_DEFAULT, 0}, SHAPE_WAKE);
}

/* An impact lies between two points. The ball's paths before and after them say which way it was
 * kicked, and they cross at its time. */
static void draw_flash(Pen pen, const World *world, const Ball *ball, const Waypoint points[4])
{
    const double interval = points[2].time - points[1].time;
    const Vec2 before = velocity_between(points[0], points[1]);
    const Vec2 after = velocity_between(points[2], points[3]);
    const Vec2 fall = vec_scale(world->stage->gravity, 2 * interval * ball->gravity_scale);
    const Separation kick = separation_of(vec_sub(vec_sub(after, before), fall), 0);
    if (kick.gap < LEAST_KICK * ball->radius)
        return;
    const Vec2 shortfall = vec_sub(vec_step(points[1].place, after, interval), points[2].place);
    const double delay = clamp(vec_dot(shortfall, kick.normal) / kick.gap, 0, interval);
    const Vec2 point =
        vec_step(vec_step(points[1].place, before, delay), kick.normal, -ball->radius);
    pen_add(&pen,
            (Shape){SHAPE_FLASH, .disc = {.centre = pen_place(&pen, point),
                                          .radius = vec_scale(pen.camera->scale, ball->radius),
                                          .angle = atan2(kick.normal.y, kick.normal.x)}});
}

void trail_flashes(const Pane *pane, const Camera *camera, const World *world,
                   const History *history)
{
    const Pen pen = {pane, camera, {.ink = BOLD_INK}};
    for (int track = 0; track < count_if_few(world, history); track++) {
        for (int age = 0; age + 2 < history->place_count; age++) {
            Waypoint points[4];
            for (int i = 0; i < 4; i++)
                points[i] = waypoint_at(world, history, history_tracked_ball(world, track), track,
                                        age + 2 - i);
            if (world_time(world) - points[2].time >= FLASH_SECONDS)
                break;
            if (points[2].impacts > points[1].impacts && points[3].time > points[2].time)
                draw_flash(pen, world, history_tracked_ball(world, track), points);
        }
    }
}
