/* A puzzle while it runs: nothing can be touched, and a win is celebrated. */
#include "ui/modes/mode.h"

static const double SPARK_PERIOD = 0.05; /* real seconds */
static const double BURST_SECONDS = 0.8;
enum { SPARKS = 14, BURSTS = 3 };

/* Both are real seconds, and INFINITY before a win. */
typedef struct {
    double won_at, sparks_at;
} Celebration;

static bool enter(const Context *context)
{
    *(Celebration *)context->state = (Celebration){INFINITY, INFINITY};
    context->run->paused = false;
    return true;
}

static bool tick(const Context *context)
{
    Celebration *celebration = context->state;
    const double now = context->run->clock.now;
    if (run_outcome(context->run) != OUTCOME_WON) {
        *celebration = (Celebration){INFINITY, INFINITY};
        return false;
    }
    if (isfinite(celebration->won_at) && now < celebration->sparks_at)
        return false;
    celebration->won_at = lesser(celebration->won_at, now);
    celebration->sparks_at =
        now - celebration->won_at < BURSTS * BURST_SECONDS ? now + SPARK_PERIOD : INFINITY;
    return true;
}

static double deadline(const void *state)
{
    return ((const Celebration *)state)->sparks_at;
}

static void go_on(const Context *context)
{
    const Run *run = context->run;
    const bool has_next =
        run_outcome(run) == OUTCOME_WON && builtin_is_puzzle(run->playlist.current);
    *context->request = has_next ? REQUEST_NEXT_SCENE : REQUEST_RESTART;
}

static void on_mouse(const Context *context)
{
    if (context->event->kind == EVENT_MOUSE_DOWN)
        go_on(context);
}

/* A fountain out of the cup, in shares of the room's height. */
static void draw_sparks(const Overlay *overlay, Box cup, double seconds)
{
    const double height = box_size(overlay->run->extent).y;
    const Vec2 mouth = {(cup.low.x + cup.high.x) / 2, cup.high.y};
    for (int i = 0; i < 2 * SPARKS; i++) {
        const double age = fmod(seconds / BURST_SECONDS + 0.5 * (i % 2), 1);
        const Vec2 way = vec_polar(height * (0.8 + 0.1 * (i % 3)), PI * (0.3 + 0.2 * i / SPARKS));
        const Vec2 place =
            vec_add(vec_step(mouth, way, age), (Vec2){0, -0.6 * height * square(age)});
        pane_put_at(overlay->picture, camera_to_screen(overlay->camera, place),
                    age < 0.7 ? '*' : '.',
                    (Ink){.color = (Color)(INK_RED + i % 6), .weight = WEIGHT_BOLD});
    }
}

static void draw(const Overlay *overlay)
{
    const Celebration *celebration = overlay->state;
    const Run *run = overlay->run;
    const Stage *stage = run_world(run)->stage;
    const int planks = run_planks_used(run);
    if (run_outcome(run) != OUTCOME_WON)
        return;
    for (int i = 0; i < stage->drain_count && isfinite(celebration->sparks_at); i++) {
        if (stage->drains[i].is_goal)
            draw_sparks(overlay, stage->drains[i].box, run->clock.now - celebration->won_at);
    }
    flow_add(overlay->figures, ALERT_INK, "Solved with %d plank%s!", planks,
             planks == 1 ? "" : "s");
}

static const Binding BINDINGS[] = {
    {"space", "again", "put the ball back; after a win, go on", go_on,
     .keys = {{' ', 0}, {PRESS_ENTER, 0}, {PRESS_ESCAPE, 0}}, .timing = AT_ONCE},
    {0},
};

const Mode TRIAL_MODE = {
    .name = "Running",
    .bindings = BINDINGS,
    .state_size = sizeof(Celebration),
    .enter = enter,
    .on_mouse = on_mouse,
    .tick = tick,
    .deadline = deadline,
    .draw = draw,
};
