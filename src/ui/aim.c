#include "ui/aim.h"

#include "base/number.h"
#include "render/readout.h"
#include "render/stroke.h"
#include "ui/actions.h"
#include "ui/layout.h"

static const double FIRST_ANGLE = 45; /* degrees */
static const double SPEED_STEPS = 50; /* key presses from rest to the natural speed */
static const double FULL_PULL = 0.18; /* of the view's width: a drag worth the natural speed */
static const double GRAB_COLUMNS = 3; /* how far outside a ball a click still takes it */

/* m/s; about that of a throw across the whole view, so that aiming suits a world of any size. */
static double natural_speed(const App *app)
{
    const double gravity = vec_length(lab_world(&app->lab)->stage->gravity);
    return sqrt(greater(gravity, 1) * box_size(app->view).x);
}

static double speed_step(const App *app)
{
    const double step = natural_speed(app) / SPEED_STEPS;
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
void aim_begin(App *app)
{
    const World *world = lab_world(&app->lab);
    if (world->ball_count == 0) {
        app_notice(app, "no ball to aim; b drops one");
        return;
    }
    app_set_mode(app, MODE_AIM);
    const Vec2 velocity = world->balls[app->chosen].centre.velocity;
    if (vec_length(velocity) > speed_step(app))
        aim_along(&app->aim, velocity);
    else if (app->aim.speed == 0)
        set_aim(&app->aim, FIRST_ANGLE, 0.8 * SPEED_STEPS * speed_step(app));
}

bool aim_has_work(const App *app)
{
    return app->aim.stale || !prediction_is_done(&app->aim.prediction);
}

void aim_work(App *app)
{
    Aim *aim = &app->aim;
    const int dots = aim->stale ? -1 : aim->prediction.count;
    if (!aim->stale)
        prediction_work(&aim->prediction);
    else if (prediction_start(&aim->prediction, lab_world(&app->lab), app->chosen))
        world_launch(&aim->prediction.world, app->chosen, aimed_velocity(aim));
    else
        app_message(app, "Not enough memory for the aiming dots");
    aim->stale = false;
    app->changed |= aim->prediction.count != dots;
}

static void adjust(App *app, Rune key)
{
    const Vec2 direction = keys_direction(key);
    set_aim(&app->aim, app->aim.angle - direction.x,
            app->aim.speed + direction.y * speed_step(app));
}

static void launch(App *app, Rune key)
{
    (void)key;
    world_launch(lab_world(&app->lab), app->chosen, aimed_velocity(&app->aim));
    app_set_mode(app, MODE_RUN);
    app_meddled(app);
    app->paused = false;
}

static void cancel(App *app, Rune key)
{
    (void)key;
    app_set_mode(app, MODE_RUN);
}

/* The ball nearest to the point, if it is near enough; or -1. */
static int ball_near(const World *world, Vec2 point, double reach)
{
    int nearest = -1;
    for (int i = 0; i < world->ball_count; i++) {
        const double gap =
            vec_distance(world->balls[i].centre.position, point) - world->balls[i].radius;
        if (gap < reach) {
            reach = gap;
            nearest = i;
        }
    }
    return nearest;
}

static void grab(App *app, Vec2 pointer, double reach)
{
    const int ball = ball_near(lab_world(&app->lab), pointer, reach);
    if (ball < 0)
        return;
    app->aim.was_aiming = app->mode == MODE_AIM;
    app->chosen = ball;
    aim_begin(app);
    app->aim.dragging = true;
    app->aim.grab = app->aim.pull = pointer;
}

void aim_on_mouse(App *app, const Event *event)
{
    const Layout layout = layout_of(app);
    const Vec2 pointer = layout_pointer(&layout, event);
    Aim *aim = &app->aim;
    if (event->kind == EVENT_MOUSE_DOWN)
        grab(app, pointer, GRAB_COLUMNS / layout.camera.scale.x);
    if (!aim->dragging)
        return;
    aim->pull = pointer;
    const Vec2 stretch = vec_sub(aim->grab, pointer);
    const bool pulled = vec_square(stretch) > 0;
    if (pulled)
        aim_along(aim,
                  vec_scale(stretch, natural_speed(app) / (FULL_PULL * box_size(app->view).x)));
    if (event->kind != EVENT_MOUSE_UP)
        return;
    if (pulled)
        launch(app, 0);
    else /* a click only picks the ball */
        app_set_mode(app, aim->was_aiming ? MODE_AIM : MODE_RUN);
}

static void overlay(const App *app, const Pane *pane)
{
    const Camera camera = layout_of(app).camera;
    const Aim *aim = &app->aim;
    if (aim->dragging)
        stroke_line(pane, camera_to_screen(&camera, aim->grab),
                    camera_to_screen(&camera, aim->pull), DIM_INK);
    for (int dot = 0; dot < aim->prediction.count; dot++) {
        const Vec2 point = camera_to_screen(&camera, aim->prediction.dots[dot]);
        const Cell *cell = pane_cell(pane, cell_index(point.x), cell_index(point.y));
        if (cell && cell->layer != LAYER_BALL)
            pane_put_at(pane, point, '*', (Ink){.color = INK_YELLOW, .weight = WEIGHT_BOLD});
    }
    char figures[96];
    format_into(figures, sizeof figures, " ball %d  angle %s deg  speed %s m/s ", app->chosen + 1,
                figure_of(aim->angle, 4, 0).text, figure_of(aim->speed, 6, 2).text);
    pane_text(pane, 1, 0, figures, BOLD_INK);
}

static const Binding BINDINGS[] = {
    {{PRESS_LEFT, PRESS_RIGHT, 'h', 'l', 'H', 'L'},
     "left right",
     "angle",
     "turn the aim; also h l, and H L for more",
     adjust},
    {{PRESS_UP, PRESS_DOWN, 'k', 'j', 'K', 'J'},
     "up down",
     "speed",
     "set the speed; also k j, and K J for more",
     adjust},
    {{PRESS_ENTER}, "Enter", "launch", "launch; or drag back from a ball and let go", launch},
    {{PRESS_ESCAPE, 'a'}, "Esc", "cancel", "stop aiming", cancel},
    {{0}, NULL, NULL, NULL, NULL},
};

const ModeSpec AIM_MODE = {"Aiming", "AIM", BINDINGS, aim_on_mouse, overlay};
