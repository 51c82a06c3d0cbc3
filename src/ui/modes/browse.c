/* The list of scenes to open. */
#include "ui/modes/mode.h"

#include "base/array.h"
#include "ui/widgets/menu.h"

typedef struct {
    Menu menu;
    Excerpt title; /* of the chosen scene */
} Browser;

static void read_title(Browser *browser, const Run *run)
{
    const int entry = browser->menu.items[browser->menu.chosen].id;
    ComposeSpec compose_spec = run->compose_spec;
    compose_spec.seed = 1;
    Text spare = {0};
    Scene scene;
    Error error;
    browser->title = excerpt_of(slice_of("Bring the ball to the cup with a few planks"), 100);
    if (!builtin_is_puzzle(entry) &&
        scene_read(&scene, playlist_make(&run->playlist, entry, &compose_spec, &spare), &error)) {
        browser->title = excerpt_of(text_slice(&scene.title), 100);
        scene_free(&scene);
    }
    text_free(&spare);
}

static bool enter(const Context *context)
{
    static const char *const SHELVES[] = {
        [SHELF_WATCH] = "Watch", [SHELF_PLAY] = "Play", [SHELF_LEARN] = "Learn"};
    Browser *browser = context->state;
    const Playlist *playlist = &context->run->playlist;
    Menu *menu = &browser->menu;
    *menu = (Menu){0};
    for (int shelf = 0; shelf < COUNT_OF(SHELVES); shelf++) {
        for (int entry = 0; entry < builtin_count(); entry++) {
            if ((int)builtin_shelf(entry) == shelf)
                menu_add(menu, SHELVES[shelf], builtin_name(entry), entry);
        }
        if (shelf == SHELF_PLAY && playlist->has_own)
            menu_add(menu, SHELVES[shelf], "your own", OWN_SCENE);
    }
    for (int i = 0; i < menu->count; i++)
        menu->chosen = menu->items[i].id == playlist->current ? i : menu->chosen;
    context->viewer->help_page = 0;
    read_title(browser, context->run);
    return true;
}

static void handle(const Context *context)
{
    Browser *browser = context->state;
    const int chosen = browser->menu.chosen;
    if (menu_handle(&browser->menu, context->event,
                    layout_of(context->viewer, context->run).picture)) {
        context->run->picked = browser->menu.items[browser->menu.chosen].id;
        *context->request = REQUEST_OPEN_PICKED;
    }
    if (browser->menu.chosen != chosen)
        read_title(browser, context->run);
}

static void draw(const Overlay *overlay)
{
    const Browser *browser = overlay->state;
    menu_draw(&browser->menu, overlay->picture, browser->title.text);
}

static const Binding BINDINGS[] = {
    {"arrows", NULL, "choose a scene; also h j k l", handle, .keys = ARROW_KEYS},
    {"Enter", NULL, "open it; or click on it", handle, .keys = {{PRESS_ENTER, 0}}},
    {"Esc", NULL, "stay with this one", mode_request,
     .keys = {{PRESS_ESCAPE, REQUEST_WATCH}, {'o', REQUEST_WATCH}}},
    {0},
};

const Mode BROWSE_MODE = {
    .name = "Opening",
    .status = "OPEN",
    .bindings = BINDINGS,
    .stops_time = true,
    .state_size = sizeof(Browser),
    .enter = enter,
    .on_mouse = handle,
    .draw_cursor = draw,
};
