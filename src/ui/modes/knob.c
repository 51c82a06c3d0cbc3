#include "ui/modes/knob.h"

#include "base/array.h"
#include "base/number.h"

static const Param *chosen(const Context *context)
{
    const Params *params = &context->run->drawing.scene.params;
    if (params->count == 0)
        notices_brief(context->notices, "this scene has no param");
    return params->count > 0 ? &params->items[context->run->chosen_param] : NULL;
}

static void announce(const Context *context, const char *remark)
{
    const Param *param = chosen(context);
    if (param)
        notices_brief(context->notices, "%s = %g%s", excerpt_of(param->name, QUOTED_LENGTH).text,
                      param->value, remark);
}

void knob_choose_next(const Context *context)
{
    Run *run = context->run;
    run->chosen_param = (run->chosen_param + 1) % int_max(run->drawing.scene.params.count, 1);
    announce(context, "");
}

/* By default a power of ten that crosses its range, or else its value, in 10 to 100 steps. */
static double step_of(const Param *param, const Statement *line)
{
    const bool has_range = statement_has(line, SK_MIN) && statement_has(line, SK_MAX);
    const double size = has_range ? statement_get(line, SK_MAX) - statement_get(line, SK_MIN)
                                  : fabs(param->written);
    return statement_get_or(line, SK_STEP, size > 1e-9 ? pow(10, floor(log10(size)) - 1) : 0.1);
}

/* Rounded, so that three steps of 0.1 make 0.3. A value beyond a limit may come back, but go no
 * further. */
static double value_after(const Param *param, const Statement *line, int direction)
{
    const double step = step_of(param, line);
    const double next = param->value + direction * step;
    return clamp(number_tidy(next, greater(fabs(param->value), step)),
                 lesser(statement_get(line, SK_MIN), param->value),
                 greater(statement_get(line, SK_MAX), param->value));
}

static void start_again(const Context *context, const Statement *settings)
{
    Run *run = context->run;
    if (statements_differ(settings, &run->drawing.settings, KEYS(SK_RATE)))
        lab_set_rate(&run->lab, run->drawing.start.rate);
    if (statements_differ(settings, &run->drawing.settings, KEYS(SK_WIDTH, SK_HEIGHT)))
        context->viewer->new_picture = true;
    tries_keep(&run->tries, lab_history(&run->lab));
    run->extent = camera_view_of(&run->drawing.start);
    run_restart(run, context->notices);
}

void knob_turn(const Context *context)
{
    Run *run = context->run;
    const Param *param = chosen(context);
    if (!param || run->held)
        return;
    const KnobTurn back = {run->chosen_param, param->value};
    const double value =
        value_after(param, scene_statement_on(&run->drawing.scene, param->line), context->argument);
    const Statement settings = run->drawing.settings;
    bool carried = false;
    Error error = {.cause = "out of memory"};
    if (value == param->value) {
        announce(context, context->argument > 0 ? ", its most" : ", its least");
        return;
    }
    if (!ARRAY_RESERVE(run->turns, run->turn_capacity, run->turn_count + 1) ||
        !drawing_turn(&run->drawing, run_world(run), run->chosen_param, value, &carried, &error)) {
        notices_message(context->notices, "With %s = %g, line %d is refused: %s",
                        excerpt_of(param->name, QUOTED_LENGTH).text, value,
                        error.line ? error.line : param->line, error.cause);
        return;
    }
    if (carried) {
        run->turns[run->turn_count++] = back;
        run->lab.state.turns = run->turn_count;
        run_compare(run, run->lab.state.comparing, context->notices);
    } else {
        start_again(context, &settings);
    }
    announce(context, "");
}
