#include "ui/modes/mouse.h"

#include "ui/session/drop.h"
#include "ui/session/poke.h"
#include "ui/view/pointing.h"

/* Real seconds. */
static const double POUR_DELAY = 0.3; /* so that a click is one ball */
static const double POUR_PERIOD = 0.07;
static const double LONGEST_GAP = 1; /* after which, as after Ctrl-Z, the button may well be up */
static const double SPARK_LIFE = 0.3;
static const double SPARK_PERIOD = 0.05;

static const double BURST_REACH = 0.22; /* of the shorter side of what is in view */

enum { SPARKS = 16 };

static bool is_in_picture(const Layout *layout, const Event *event)
{
    const Rect picture = layout->picture;
    return event->column >= picture.left && event->column < picture.left + picture.columns &&
           event->row >= picture.top && event->row < picture.top + picture.rows;
}

/* One that is poured strays a little, or they would all stack up in a tower. */
static bool drop_at_pointer(const Context *context, bool poured, Error *error)
{
    const Mouse *mouse = context->state;
    const Layout layout = layout_of(context->viewer, context->run);
    if (!is_in_picture(&layout, &mouse->pointer))
        return true;
    if (!drop_ball_near(context->run, layout_pointer(&layout, &mouse->pointer), poured, error))
        return false;
    run_touched(context->run, context->notices);
    return true;
}

/* A press on a ball begins a drag, which aiming takes over. */
static void press(const Context *context)
{
    Mouse *mouse = context->state;
    const Layout layout = layout_of(context->viewer, context->run);
    const Vec2 pointer = layout_pointer(&layout, context->event);
    if (pointing_ball(&layout.camera, run_world(context->run), pointer) >= 0) {
        *context->request = REQUEST_AIM;
        return;
    }
    if (!mode_is_fair(context, UNFAIR_IN_GAMES))
        return;
    mouse->pouring = is_in_picture(&layout, context->event);
    mouse->pour_at = context->run->clock.now + POUR_DELAY;
    Error error;
    if (!drop_at_pointer(context, false, &error))
        notices_brief(context->notices, "%s", error.cause);
}

void mouse_on_mouse(const Context *context)
{
    Mouse *mouse = context->state;
    mouse->pointer = *context->event;
    if (context->event->kind == EVENT_MOUSE_DOWN)
        press(context);
    else if (context->event->kind == EVENT_MOUSE_UP)
        mouse_let_go(mouse);
}

void mouse_burst(const Context *context)
{
    Run *run = context->run;
    Mouse *mouse = context->state;
    const Layout layout = layout_of(context->viewer, run);
    if (run->held || !is_in_picture(&layout, context->event))
        return;
    const Vec2 size = box_size(run->extent);
    mouse->burst = layout_pointer(&layout, context->event);
    mouse->reach = ldexp(BURST_REACH * lesser(size.x, size.y), -context->viewer->zoom);
    mouse->sparking = true;
    mouse->burst_at = mouse->sparks_at = run->clock.now;
    if (run_world(run)->ball_count == 0)
        return;
    poke_burst(run, mouse->burst, mouse->reach);
    run_touched(run, context->notices);
}

void mouse_let_go(void *state)
{
    Mouse *mouse = state;
    mouse->pouring = false;
}

bool mouse_tick(const Context *context)
{
    Mouse *mouse = context->state;
    const Run *run = context->run;
    const double now = run->clock.now;
    bool changed = false;
    mouse->pouring &= !run->paused && now - mouse->pour_at < LONGEST_GAP;
    if (mouse->pouring && now >= mouse->pour_at) {
        mouse->pour_at = now + POUR_PERIOD;
        Error error; /* with no room just now, the stream waits */
        changed = !run_is_travelling(run) && drop_at_pointer(context, true, &error);
    }
    if (mouse->sparking && now >= mouse->sparks_at) {
        mouse->sparks_at = now + SPARK_PERIOD;
        mouse->sparking = now - mouse->burst_at < SPARK_LIFE;
        changed = true;
    }
    return changed;
}

double mouse_deadline(const void *state)
{
    const Mouse *mouse = state;
    return lesser(mouse->pouring ? mouse->pour_at : INFINITY,
                  mouse->sparking ? mouse->sparks_at : INFINITY);
}

/* A ring that flies out fast, slows and dies down. */
void mouse_draw(const Overlay *overlay)
{
    const Mouse *mouse = overlay->state;
    const double age = (overlay->run->clock.now - mouse->burst_at) / SPARK_LIFE;
    if (!mouse->sparking || age >= 1)
        return;
    const double radius = mouse->reach * (1 - 0.8 * square(1 - age));
    const bool fresh = age < 0.6;
    for (int i = 0; i < SPARKS; i++) {
        const Vec2 spark =
            vec_add(mouse->burst, vec_polar(i % 2 ? 0.7 * radius : radius, 2 * PI * i / SPARKS));
        pane_put_at(overlay->picture, camera_to_screen(overlay->camera, spark), fresh ? '*' : '.',
                    (Ink){.color = fresh ? INK_YELLOW : INK_RED, .weight = WEIGHT_BOLD});
    }
}
