#include "ui/draw/hand.h"

#include "base/number.h"
#include "scene/edit/edit.h"
#include "scene/edit/kit.h"
#include "scene/parts/build.h"
#include "ui/draw/edit.h"
#include "ui/draw/outline.h"

/* Degrees. */
static const double BEND_STEP = 15;
static const double MOST_BEND = 345;
enum { BEND_DECIMALS = 3 };

/* Rows; ends that are closer than this have been joined. */
static const double JOINED = 1e-3;

/* What putting the hand down would write. */
typedef struct {
    Statement statement;
    const Statement *replaces; /* or NULL */
    bool valid;                /* false if it would do nothing */
    bool joined;
    Vec2 joint, offset; /* m; the second of a move */
} Plan;

static bool can_bend(const Statement *statement)
{
    return statement && statement_can_bend(statement);
}

static void set_bend(Statement *plank, double bend)
{
    if (bend != 0)
        statement_set(plank, SK_BEND, bend);
    else
        statement_unset(plank, SK_BEND);
}

/* The direction in which a ball runs off one end of a plank or an arc. */
static Vec2 way_out(const Fixture *fixture, bool at_end)
{
    if (fixture->kind == FIXTURE_ARC)
        return at_end ? vec_left(fixture->arc.to) : vec_scale(vec_left(fixture->arc.from), -1);
    return vec_scale(fixture->axis, at_end ? 1 : -1);
}

/* Degrees; the bend with which the new plank has no kink where it begins. NAN if there is none. */
static double smooth_bend(const Hand *hand, const Spot *spot, const Stage *stage)
{
    const Vec2 chord = vec_sub(spot->end, hand->from);
    for (int i = 0; i < 2 * stage->fixture_count; i++) {
        const Fixture *fixture = &stage->fixtures[i / 2];
        const Vec2 end = i % 2 ? fixture_end(fixture) : fixture->origin;
        if (!pointing_has_ends(fixture) ||
            vec_distance(end, hand->from) * spot->camera.scale.y > JOINED)
            continue;
        const Vec2 way = way_out(fixture, i % 2);
        const double bend = 2 * atan2(vec_cross(way, chord), vec_dot(way, chord)) / DEGREE;
        if (fabs(bend) <= MOST_BEND)
            return number_round(bend, BEND_DECIMALS);
    }
    return NAN;
}

static Plan new_plank(const Hand *hand, const Spot *spot, const Run *run)
{
    Plan plan = {
        .statement = statement_at(STATEMENT_PLANK, hand->from),
        .valid = vec_distance(hand->from, spot->end) > 0,
        .joined = spot->snapped,
        .joint = spot->end,
    };
    const double smooth = hand->smooth ? smooth_bend(hand, spot, run_world(run)->stage) : NAN;
    statement_set(&plan.statement, SK_X2, spot->end.x);
    statement_set(&plan.statement, SK_Y2, spot->end.y);
    set_bend(&plan.statement, isnan(smooth) ? hand->bend : smooth);
    return plan;
}

/* By its name if it has one, which is that of the last ball of its statement. */
static void tie_end(Statement *rod, SceneKey end, const Scene *scene, int number)
{
    const Statement *maker = statement_of_ball(scene, number - 1);
    statement_set(rod, end, number);
    if (number == edit_change(scene, maker, maker).balls.first + statement_balls(maker))
        statement_set_text(rod, end, statement_name(maker, SK_NAME));
}

/* In the scene, from 1; or 0 if the target is not one of its balls. */
static int ball_number(Target target, const World *world)
{
    return target.ball < 0 || target_is_loose(target, world) ? 0
                                                             : world->balls[target.ball].origin + 1;
}

static Plan new_rod(const Hand *hand, const Spot *spot, const Run *run)
{
    const Scene *scene = &run->drawing.scene;
    const World *world = run_world(run);
    const Target target = pointing_target(&spot->camera, &run->drawing, world, spot->place);
    const int other = ball_number(target, world);
    Plan plan = {.statement.kind = STATEMENT_ROD};
    if (hand->ball > scene->ball_count || other == hand->ball)
        return plan;
    if (other > 0)
        tie_end(&plan.statement, SK_BALL2, scene, other);
    else
        plan.statement = statement_at(STATEMENT_ROD, spot->end);
    tie_end(&plan.statement, SK_BALL, scene, hand->ball);
    plan.valid = true;
    return plan;
}

/* Adds to the offset what brings an end of a moved plank or arc onto that of another. It never
 * pulls a thing back to where it was, or a joined one could not be nudged. */
static void join_moved(Plan *plan, const Camera *camera, const Run *run, Vec2 *offset)
{
    const Stage *stage = run_world(run)->stage;
    const SceneChange change = edit_change(&run->drawing.scene, plan->replaces, &NO_STATEMENT);
    const Fixture *own = &stage->fixtures[change.fixtures.first];
    for (int i = 0; i < 2 && pointing_has_ends(own) && !plan->joined; i++) {
        const Vec2 end = pointing_round(camera, i ? fixture_end(own) : own->origin);
        plan->joint = vec_add(end, *offset);
        plan->joined = pointing_snap(camera, stage, own, &plan->joint) &&
                       vec_distance(plan->joint, end) * camera->scale.y > JOINED;
        if (plan->joined)
            *offset = vec_sub(plan->joint, end);
    }
}

static Plan moved_thing(const Hand *hand, const Spot *spot, const Run *run)
{
    const Statement *thing = scene_statement_on(&run->drawing.scene, hand->line);
    Plan plan = {.replaces = thing};
    if (!thing || !statement_has_place(thing))
        return plan;
    Vec2 offset = vec_sub(spot->place, hand->from);
    if (statement_is_fixture(thing) && !kit_is_part(&run->drawing.scene, thing) &&
        vec_square(offset) > 0)
        join_moved(&plan, &spot->camera, run, &offset);
    plan.offset = offset;
    plan.statement = statement_moved(thing, offset);
    if (can_bend(thing))
        set_bend(&plan.statement, hand->bend);
    plan.valid = true;
    return plan;
}

static Plan plan_of(const Hand *hand, const Spot *spot, const Run *run)
{
    if (hand->kind == HAND_PLANK)
        return new_plank(hand, spot, run);
    return hand->kind == HAND_ROD ? new_rod(hand, spot, run) : moved_thing(hand, spot, run);
}

void hand_begin_plank(Hand *hand, const Spot *spot)
{
    *hand = (Hand){.kind = HAND_PLANK, .from = spot->end};
}

void hand_begin_rod(Hand *hand, const Context *context, Target target)
{
    const int number = ball_number(target, run_world(context->run));
    if (number > 0)
        *hand = (Hand){.kind = HAND_ROD, .ball = number};
    else
        notices_brief(context->notices, "%s",
                      target.ball < 0 ? "no ball here to tie" : "this ball is not in the scene");
}

void hand_pick_up(Hand *hand, const Context *context, const Spot *spot, Target target)
{
    const Statement *thing = target.statement;
    if (!thing) {
        notices_brief(context->notices, "%s",
                      target.ball < 0 ? "nothing here to move" : "this ball is not in the scene");
        return;
    }
    if (!statement_has_place(thing)) {
        notices_brief(context->notices, "move its balls instead");
        return;
    }
    *hand = (Hand){.kind = HAND_MOVED,
                   .from = spot->place,
                   .bend = statement_get(thing, SK_BEND),
                   .line = thing->line};
    /* A ball that has left its start goes where the cursor takes it all the same. */
    const Vec2 start = statement_vec(thing, SK_X, SK_Y);
    if (thing->kind == STATEMENT_BALL &&
        vec_distance(outline_handle(thing, context->run), start) > 0)
        hand->from = start;
}

/* The next whole step. */
static double bend_after(double bend, int direction)
{
    const double steps = direction > 0 ? floor(bend / BEND_STEP) + 1 : ceil(bend / BEND_STEP) - 1;
    return fabs(steps * BEND_STEP) > MOST_BEND ? bend : steps * BEND_STEP;
}

/* On its way from one step to the next it stops where the joint is smooth. */
static void bend_new_plank(Hand *hand, double smooth, int direction)
{
    const double from = hand->smooth && !isnan(smooth) ? smooth : hand->bend;
    hand->bend = bend_after(from, direction);
    hand->smooth = (smooth - from) * direction > 0 && (hand->bend - smooth) * direction >= 0;
}

void hand_bend(Hand *hand, const Context *context, const Spot *spot, Target target, int direction)
{
    const Run *run = context->run;
    const Statement *plank = hand->kind == HAND_EMPTY
                                 ? target.statement
                                 : scene_statement_on(&run->drawing.scene, hand->line);
    if (hand->kind == HAND_PLANK) {
        bend_new_plank(hand, smooth_bend(hand, spot, run_world(run)->stage), direction);
    } else if (!can_bend(plank)) {
        notices_brief(context->notices, "%s",
                      plank && plank->kind == STATEMENT_PLANK ? "a plank that moves is straight"
                                                              : "no plank to bend");
    } else if (hand->kind == HAND_MOVED) {
        hand->bend = bend_after(hand->bend, direction);
    } else {
        Statement bent = statement_copy(plank);
        set_bend(&bent, bend_after(statement_get(plank, SK_BEND), direction));
        if (statements_differ(plank, &bent, ALL_KEYS))
            attempt_replace(context, plank, &bent);
    }
}

int hand_put_down(Hand *hand, const Context *context, const Spot *spot)
{
    const Plan plan = plan_of(hand, spot, context->run);
    const Statement *made = &plan.statement;
    bool done = true;
    if (plan.valid && !plan.replaces)
        done = attempt_add(context, made);
    else if (plan.valid && vec_square(plan.offset) > 0 &&
             kit_is_part(&context->run->drawing.scene, plan.replaces))
        done = attempt_move_part(context, plan.replaces, &plan.offset);
    else if (plan.valid && statements_differ(plan.replaces, made, ALL_KEYS))
        done = attempt_replace(context, plan.replaces, made);
    const Scene *scene = &context->run->drawing.scene;
    const bool drawn = hand->kind == HAND_PLANK && plan.valid && done;
    const int line = drawn ? scene->statements[scene->count - 1]->line : hand->line;
    if (done || hand->kind == HAND_PLANK)
        *hand = (Hand){0};
    return line;
}

static void describe_plank(const Hand *hand, const Overlay *overlay, const Spot *spot, double bend)
{
    Flow *figures = overlay->figures;
    const Vec2 span = vec_sub(spot->end, hand->from);
    flow_add(figures, BOLD_INK, "length %.*f m", int_max(pointing_decimals(&spot->camera), 0) + 1,
             vec_length(span));
    flow_add(figures, BOLD_INK, "angle %.0f deg", atan2(span.y, span.x) / DEGREE);
    if (bend != 0)
        flow_add(figures, BOLD_INK, "bend %.0f deg", bend);
    if (hand->smooth && bend == smooth_bend(hand, spot, run_world(overlay->run)->stage))
        flow_add(figures, ALERT_INK, "smooth");
}

void hand_draw(const Hand *hand, const Overlay *overlay, const Spot *spot)
{
    const Plan plan = plan_of(hand, spot, overlay->run);
    const double bend = statement_get(&plan.statement, SK_BEND);
    if (plan.valid)
        outline_draw(overlay, &plan.statement);
    if (plan.valid && plan.replaces) {
        const Scene *scene = &overlay->run->drawing.scene;
        const Together part = kit_together(scene, plan.replaces);
        for (int i = part.first; i <= part.last; i++) {
            const Statement moved = statement_moved(scene->statements[i], plan.offset);
            if (i != plan.replaces->index)
                outline_draw(overlay, &moved);
        }
    }
    if (hand->kind == HAND_PLANK)
        describe_plank(hand, overlay, spot, bend);
    else if (hand->kind == HAND_ROD)
        flow_add(overlay->figures, BOLD_INK, "rod from ball %d", hand->ball);
    else if (plan.valid)
        flow_add(overlay->figures, BOLD_INK, "moving the %s",
                 kit_is_part(&overlay->run->drawing.scene, plan.replaces)
                     ? "part"
                     : STATEMENTS[plan.statement.kind].word);
    if (hand->kind == HAND_MOVED && bend != 0)
        flow_add(overlay->figures, BOLD_INK, "bend %.0f deg", bend);
    if (plan.joined) {
        pane_put_at(overlay->picture, camera_to_screen(overlay->camera, plan.joint), 'X', BOLD_INK);
        flow_add(overlay->figures, ALERT_INK, "joined");
    }
}
