/* The slingshot: time stops, and dots show where the chosen ball would go. */
#include "ui/modes/mode.h"

#include "base/figure.h"
#include "base/number.h"
#include "physics/prediction.h"
#include "render/world/pen.h"
#include "ui/modes/zoom.h"
#include "ui/session/poke.h"
#include "ui/view/pointing.h"

static const double FIRST_ANGLE = 45; /* degrees */
static const double SPEED_STEPS = 50; /* key presses from rest to the natural speed */
static const double FULL_PULL = 0.18; /* of the view's width: a drag worth the natural speed */

typedef struct {
    double angle; /* degrees */
    double speed; /* m/s; 0 until the first aim in a scene */
    bool dragging;
    bool began_by_drag; /* and so ends with it */
    Vec2 grab, pull;    /* m; where the drag began, and where it is */
    bool stale;         /* the dots are not those of the present aim */
    Prediction prediction;
} Aim;

static double natural_speed(const Run *run)
{
    return poke_speed(run, box_size(run->extent).x);
}

static int chosen_index(const Run *run)
{
    return world_find_ball(run_world(run), run->lab.subject);
}

static double speed_step(const Run *run)
{
    const double step = natural_speed(run) / SPEED_STEPS;
    return number_round(step, 1 - (int)floor(log10(step)));
}

static void set_aim(Aim *aim, double angle, double speed)
{
    aim->angle = remainder(angle, 360);
    aim->speed = clamp(speed, 0, SCENE_KEYS[SK_SPEED].rule.high);
    aim->stale = true;
}

static void aim_along(Aim *aim, Vec2 velocity)
{
    set_aim(aim, atan2(velocity.y, velocity.x) / DEGREE, vec_length(velocity));
}

static Vec2 aimed_velocity(const Aim *aim)
{
    return vec_polar(aim->speed, aim->angle * DEGREE);
}

/* A moving ball's aim starts from its own velocity; a still one's from the last try. */
static void take_first_aim(Aim *aim, const Run *run)
{
    const Vec2 velocity = run_chosen(run)->centre.velocity;
    if (vec_length(velocity) > speed_step(run))
        aim_along(aim, velocity);
    else if (aim->speed == 0)
        set_aim(aim, FIRST_ANGLE, 0.8 * SPEED_STEPS * speed_step(run));
    aim->stale = true;
}

static void turn_aim(const Context *context)
{
    Aim *aim = context->state;
    set_aim(aim, aim->angle + context->argument, aim->speed);
}

static void change_speed(const Context *context)
{
    Aim *aim = context->state;
    set_aim(aim, aim->angle, aim->speed + context->argument * speed_step(context->run));
}

static void launch(const Context *context)
{
    Run *run = context->run;
    *context->request = REQUEST_WATCH;
    if (!run_choose_any(run))
        return;
    world_launch(run_world(run), chosen_index(run), aimed_velocity(context->state));
    run->lab.state.shots++;
    run->lab.state.shot_at = lab_time(&run->lab);
    run_touched(run, context->notices);
    run->paused = false;
}

/* Begins a drag, if the pointer is on a ball. */
static void grab(const Context *context)
{
    Aim *aim = context->state;
    const Layout layout = layout_of(context->viewer, context->run);
    const Vec2 pointer = layout_pointer(&layout, context->event);
    const int ball = pointing_ball(&layout.camera, run_world(context->run), pointer);
    if (ball < 0)
        return;
    zoom_stop_following(context); /* or the ball would jump from under the pointer */
    run_choose(context->run, run_world(context->run)->balls[ball].id);
    take_first_aim(aim, context->run);
    aim->dragging = true;
    aim->grab = aim->pull = pointer;
}

static void drag(const Context *context)
{
    Aim *aim = context->state;
    const Layout layout = layout_of(context->viewer, context->run);
    aim->pull = layout_pointer(&layout, context->event);
    const Vec2 stretch = vec_sub(aim->grab, aim->pull);
    const double full_pull =
        ldexp(FULL_PULL * box_size(context->run->extent).x, -context->viewer->zoom);
    const bool pulled = vec_square(stretch) > 0;
    if (pulled)
        aim_along(aim, vec_scale(stretch, natural_speed(context->run) / full_pull));
    if (context->event->kind != EVENT_MOUSE_UP)
        return;
    aim->dragging = false;
    if (pulled)
        launch(context);
    else if (aim->began_by_drag) /* a click only picks the ball */
        *context->request = REQUEST_WATCH;
}

static void on_mouse(const Context *context)
{
    const Aim *aim = context->state;
    if (context->event->kind == EVENT_MOUSE_DOWN)
        grab(context);
    else if (aim->dragging)
        drag(context);
}

static bool enter(const Context *context)
{
    Aim *aim = context->state;
    if (!run_choose_any(context->run)) {
        notices_brief(context->notices, "no ball to aim; b drops one");
        return false;
    }
    aim->began_by_drag = context->event && context->event->kind == EVENT_MOUSE_DOWN;
    if (aim->began_by_drag)
        grab(context);
    else
        take_first_aim(aim, context->run);
    return true;
}

static void leave(void *state)
{
    Aim *aim = state;
    aim->dragging = false;
    prediction_free(&aim->prediction);
}

/* Nearly any key can change the future. */
static void after_key(void *state)
{
    Aim *aim = state;
    aim->stale = true;
}

static bool has_work(const void *state)
{
    const Aim *aim = state;
    return aim->stale || !prediction_is_done(&aim->prediction);
}

static bool work(const Context *context)
{
    Aim *aim = context->state;
    Run *run = context->run;
    const int dots = aim->stale ? -1 : aim->prediction.count;
    if (!aim->stale)
        prediction_work(&aim->prediction);
    else if (!run_choose_any(run))
        prediction_free(&aim->prediction);
    else if (prediction_start(&aim->prediction, run_world(run), chosen_index(run)))
        world_launch(&aim->prediction.world, chosen_index(run), aimed_velocity(aim));
    else
        notices_message(context->notices, "Not enough memory for the aiming dots");
    aim->stale = false;
    return aim->prediction.count != dots;
}

static void draw_band(const Overlay *overlay)
{
    const Aim *aim = overlay->state;
    if (aim->dragging)
        pen_line(&(Pen){overlay->picture, overlay->camera, {.ink = DIM_INK}}, aim->grab, aim->pull);
}

/* In a game the dots would give the answer away, so they get fewer as the player wins. */
static int most_dots(const Run *run)
{
    if (!run_is_game(run) || run->wins < 2)
        return PREDICTION_DOTS;
    return run->wins < 4 ? 8 : 4;
}

static void draw(const Overlay *overlay)
{
    const Aim *aim = overlay->state;
    const Pen pen = {overlay->picture, overlay->camera, {.ink = BOLD_INK}};
    for (int dot = 0; dot < int_min(aim->prediction.count, most_dots(overlay->run)); dot++)
        pen_disc(&pen, DISC_DOT, aim->prediction.dots[dot], 0, 0);
    flow_add(overlay->figures, BOLD_INK, "ball %d", overlay->run->lab.subject);
    flow_add(overlay->figures, BOLD_INK, "angle %s deg", figure_of(aim->angle, 4, 0).text);
    flow_add(overlay->figures, BOLD_INK, "speed %s m/s", figure_of(aim->speed, 6, 2).text);
    if (run_is_game(overlay->run) && overlay->run->lab.state.shots == 0) {
        flow_break(overlay->figures);
        flow_add(overlay->figures, PLAIN_INK, "Land the ball in the basket.");
        flow_add(overlay->figures, PLAIN_INK, "Drag back from it, or use the arrows.");
    }
}

static const Binding BINDINGS[] = {
    {"left right", "angle", "turn the aim; also h l, and H L for more", turn_aim,
     .keys = {{PRESS_LEFT, 1}, {PRESS_RIGHT, -1}, {'h', 1}, {'l', -1}, {'H', 5}, {'L', -5}}},
    {"up down", "speed", "set the speed; also k j, and K J for more", change_speed,
     .keys = {{PRESS_UP, 1}, {PRESS_DOWN, -1}, {'k', 1}, {'j', -1}, {'K', 5}, {'J', -5}}},
    {"Enter", "launch", "launch; or drag back from a ball and let go", launch,
     .keys = {{PRESS_ENTER, 0}}},
    {"Esc", "cancel", "stop aiming", mode_request,
     .keys = {{PRESS_ESCAPE, REQUEST_WATCH}, {'a', REQUEST_WATCH}}},
    {0},
};

const Mode AIM_MODE = {
    .name = "Aiming",
    .status = "AIM",
    .bindings = BINDINGS,
    .stops_time = true,
    .state_size = sizeof(Aim),
    .enter = enter,
    .leave = leave,
    .on_mouse = on_mouse,
    .after_key = after_key,
    .has_work = has_work,
    .work = work,
    .draw_behind = draw_band,
    .draw = draw,
};
