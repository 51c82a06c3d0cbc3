#include "ui/keys.h"

#include "ui/aim.h"
#include "ui/draw.h"
#include "ui/run.h"

enum { SHIFTED_STRIDE = 5 };

const ModeSpec *keys_mode(Mode mode)
{
    static const ModeSpec *const MODES[MODE_COUNT] = {&RUN_MODE, &AIM_MODE, &DRAW_MODE};
    return MODES[mode];
}

static const Binding *find(Mode mode, Rune key)
{
    for (const Binding *binding = keys_mode(mode)->bindings; binding->label; binding++) {
        for (int i = 0; i < KEYS_PER_BINDING && binding->keys[i]; i++) {
            if (binding->keys[i] == key)
                return binding;
        }
    }
    return NULL;
}

void keys_handle(App *app, const Event *event)
{
    if (event->kind != EVENT_KEY) {
        keys_mode(app->mode)->on_mouse(app, event);
        return;
    }
    if (app->help && event->key == PRESS_ESCAPE) {
        app->help = false;
        return;
    }
    const Binding *binding = find(app->mode, event->key);
    if (!binding)
        binding = find(MODE_RUN, event->key);
    if (!binding)
        return;
    binding->act(app, event->key);
    app->aim.stale = true; /* nearly any key can change the future */
}

Vec2 keys_direction(Rune key)
{
    const bool shifted = key >= 'A' && key <= 'Z';
    const Rune plain = shifted ? key - 'A' + 'a' : key;
    const int x = (plain == 'l' || plain == PRESS_RIGHT) - (plain == 'h' || plain == PRESS_LEFT);
    const int y = (plain == 'k' || plain == PRESS_UP) - (plain == 'j' || plain == PRESS_DOWN);
    return vec_scale((Vec2){x, y}, shifted ? SHIFTED_STRIDE : 1);
}
