#include "ui/view/annotations.h"

#include "render/world/label.h"

enum { LONGEST_LABEL = 240 }; /* characters */

static const Ball *ball_from(const World *world, int origin)
{
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        if (ball->origin == origin)
            return ball;
    }
    return NULL;
}

/* One that follows a ball stands above it, and goes when the ball does. */
static void draw_label(const Statement *label, const World *world, const Pane *pane,
                       const Camera *camera)
{
    const Excerpt words = excerpt_of(statement_name(label, SK_TEXT), LONGEST_LABEL);
    Ink ink = PLAIN_INK;
    if (statement_has(label, SK_COLOR))
        ink.color = color_toned((Color)statement_get(label, SK_COLOR), TONE_VIVID);
    if (!statement_has(label, SK_BALL)) {
        label_at(pane, camera_to_screen(camera, statement_vec(label, SK_X, SK_Y)), words.text, ink);
        return;
    }
    const Ball *ball = ball_from(world, (int)statement_get(label, SK_BALL) - 1);
    if (ball)
        label_beside(
            pane, camera_to_screen(camera, vec_add(ball->centre.position, (Vec2){0, ball->radius})),
            (Vec2){0, -1}, words.text, ink);
}

void annotations_labels(const Run *run, const Pane *pane, const Camera *camera)
{
    const Scene *scene = &run->drawing.scene;
    for (int i = 0; i < scene->count; i++) {
        if (scene->statements[i]->kind == STATEMENT_LABEL)
            draw_label(scene->statements[i], run_world(run), pane, camera);
    }
}

void annotations_params(const Run *run, Flow *flow, bool has_keys)
{
    const Params *params = &run->drawing.scene.params;
    for (int i = 0; i < params->count; i++) {
        if (!has_keys || i == run->chosen_param)
            flow_add(flow, BOLD_INK, "%s %.6g",
                     excerpt_of(params->items[i].name, LONGEST_PARAM_NAME).text,
                     params->items[i].value);
    }
    if (has_keys && params->count > 0)
        flow_add(flow, DIM_INK,
                 params->count > 1 ? "up, down turn it; k picks another" : "up, down turn it");
}
