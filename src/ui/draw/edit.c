#include "ui/draw/edit.h"

Attempt attempt_begin(const Context *context)
{
    Run *run = context->run;
    return (Attempt){
        .drawing = &run->drawing,
        .world = run_world(run),
        .time = world_time(run_world(run)),
        .settings = run->drawing.settings,
    };
}

static void take_up_settings(const Attempt *attempt, const Context *context)
{
    Run *run = context->run;
    const Drawing *drawing = &run->drawing;
    if (statements_differ(&attempt->settings, &drawing->settings, KEYS(SK_RATE)))
        lab_set_rate(&run->lab, drawing->start.rate);
    run->extent = camera_view_of(&drawing->start);
    context->viewer->new_picture = true;
}

bool attempt_end(const Attempt *attempt, const Context *context, bool done)
{
    Run *run = context->run;
    if (!done) {
        notices_message(context->notices, "Refused%s: %s",
                        attempt->error.line ? ", as the scene would not start" : "",
                        attempt->error.cause);
        return false;
    }
    const bool went_back = world_time(run_world(run)) < attempt->time;
    const bool new_world = statements_differ(&attempt->settings, &run->drawing.settings, ALL_KEYS);
    if (new_world)
        take_up_settings(attempt, context);
    if (!(went_back || new_world) || !run_restart(run, context->notices))
        run_edited(run, context->notices);
    else if (went_back)
        notices_message(context->notices, "%s, so the scene starts again",
                        new_world ? "The world has changed" : "A ball was in the way or had moved");
    return true;
}

bool attempt_add(const Context *context, const Statement *statement)
{
    const Run *run = context->run;
    if (run->is_puzzle && run_planks_used(run) >= statement_get(&run->drawing.settings, SK_PARTS)) {
        notices_message(context->notices, "No plank is left: m moves one, and x deletes it");
        return false;
    }
    Attempt attempt = attempt_begin(context);
    return attempt_end(&attempt, context,
                       drawing_add(attempt.drawing, attempt.world, statement, &attempt.error));
}

bool attempt_move_part(const Context *context, const Statement *statement, const Vec2 *offset)
{
    Attempt attempt = attempt_begin(context);
    return attempt_end(
        &attempt, context,
        drawing_move_part(attempt.drawing, attempt.world, statement, offset, &attempt.error));
}

bool attempt_replace(const Context *context, const Statement *statement, const Statement *successor)
{
    Attempt attempt = attempt_begin(context);
    return attempt_end(
        &attempt, context,
        drawing_replace(attempt.drawing, attempt.world, statement, successor, &attempt.error));
}
