#include "ui/modes/mode.h"

static const Key *key_in(const Binding *binding, Rune rune)
{
    for (int i = 0; i < KEYS_PER_BINDING && binding->keys[i].rune; i++) {
        if (binding->keys[i].rune == rune)
            return &binding->keys[i];
    }
    return NULL;
}

const Binding *mode_binding(const Mode *mode, Rune key)
{
    for (const Binding *binding = mode->bindings; binding->label; binding++) {
        if (key_in(binding, key))
            return binding;
    }
    return NULL;
}

bool mode_is_fair(const Context *context, Fairness fairness)
{
    const bool is_puzzle = context->run->is_puzzle;
    if (fairness == FAIR_ANYWHERE ||
        !(is_puzzle || (fairness == UNFAIR_IN_GAMES && run_is_game(context->run))))
        return true;
    notices_brief(context->notices,
                  is_puzzle ? "only planks, in a puzzle" : "only shots, in a game");
    return false;
}

bool mode_press(const Mode *mode, Context context)
{
    const Binding *binding = mode_binding(mode, context.event->key);
    if (!binding)
        return false;
    context.argument = key_in(binding, context.event->key)->argument;
    if (mode_is_fair(&context, binding->fairness))
        binding->act(&context);
    return true;
}

void mode_request(const Context *context)
{
    *context->request = (Request)context->argument;
}
