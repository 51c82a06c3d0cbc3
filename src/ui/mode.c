#include "ui/mode.h"

bool mode_press(const Mode *mode, Context context)
{
    for (const Binding *binding = mode->bindings; binding->label; binding++) {
        for (int i = 0; i < KEYS_PER_BINDING && binding->keys[i].rune; i++) {
            if (binding->keys[i].rune == context.event->key) {
                context.argument = binding->keys[i].argument;
                binding->act(&context);
                return true;
            }
        }
    }
    return false;
}

void mode_request(const Context *context)
{
    *context->request = (Request)context->argument;
}
