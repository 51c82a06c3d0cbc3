#include "ui/dialog.h"

#include <stdlib.h>
#include <string.h>

#include "scene/file.h"
#include "ui/actions.h"

enum {
    LONGEST_NAME = 4095, /* bytes */
    SHOWN_NAME = 200,    /* bytes, from its end */
};

static void finish(App *app, bool go_ahead)
{
    const Leaving leaving = go_ahead ? app->dialog.leaving : LEAVE_NOT;
    text_free(&app->dialog.name);
    app->dialog = (Dialog){0};
    if (leaving == LEAVE_QUIT)
        app->quit = true;
    else if (leaving != LEAVE_NOT)
        app_open_neighbour(app, leaving == LEAVE_NEXT ? 1 : -1);
}

void dialog_leave(App *app, Leaving leaving)
{
    app->dialog.leaving = leaving;
    if (drawing_is_unsaved(&app->drawing))
        app->dialog.asking = ASKING_DISCARD;
    else
        finish(app, true);
}

void dialog_save(App *app, Rune key)
{
    (void)key;
    Text *name = &app->dialog.name;
    const char *path = playlist_path(&app->playlist);
    app->dialog.asking = ASKING_NAME;
    if (path && (file_is_regular(path) || !file_exists(path))) { /* not a pipe */
        text_add(name, path);
        return;
    }
    text_add(name, "my-");
    text_add(name, app->playlist.current == OWN_SCENE ? "drawing" : playlist_name(&app->playlist));
    text_add(name, ".scene");
}

/* No shell is here to do it. */
static void expand_home(Text *name)
{
    const char *home = getenv("HOME");
    if (!home || strncmp(text_string(name), "~/", 2) != 0)
        return;
    Text expanded = {0};
    text_add(&expanded, home);
    text_add(&expanded, text_string(name) + 1);
    text_free(name);
    *name = expanded;
}

/* Whether the path names the opened file, and nobody else has changed that since. */
static bool is_ours(const App *app, const char *path)
{
    const char *opened = playlist_path(&app->playlist);
    if (!opened || !file_is_same(path, opened) || !file_is_regular(path))
        return false;
    const Slice known = playlist_bytes(&app->playlist, OWN_SCENE);
    Text found = {0};
    Error error;
    const bool same = file_read(path, &found, &error) && found.length == known.length &&
                      memcmp(text_string(&found), known.bytes, (size_t)known.length) == 0;
    text_free(&found);
    return same;
}

static const char *shown_name(const Dialog *dialog)
{
    return text_string(&dialog->name) + int_max(dialog->name.length - SHOWN_NAME, 0);
}

static void write_file(App *app)
{
    const char *path = text_string(&app->dialog.name);
    Text bytes = {0};
    Error error;
    drawing_bytes(&app->drawing, &bytes);
    const bool saved =
        ((!bytes.failed && !app->dialog.name.failed) || FAIL_MEMORY(&error)) &&
        file_save(path, text_slice(&bytes), &error) &&
        (playlist_set_own(&app->playlist, path, text_slice(&bytes)) || FAIL_MEMORY(&error));
    text_free(&bytes);
    if (saved) {
        app->drawing.saved_depth = app->drawing.depth;
        app_message(app, "Saved %s", shown_name(&app->dialog));
    } else {
        app_message(app, "Not saved: %s: %s", error.cause, shown_name(&app->dialog));
    }
    finish(app, saved);
}

static void accept_name(App *app)
{
    expand_home(&app->dialog.name);
    const char *path = text_string(&app->dialog.name);
    if (file_exists(path) && !is_ours(app, path))
        app->dialog.asking = ASKING_REPLACE;
    else
        write_file(app);
}

static void shorten(Text *name, int length)
{
    name->length = length;
    name->bytes[length] = '\0';
}

static int before_last_character(const Text *name)
{
    int at = name->length - 1;
    while (at > 0 && (name->bytes[at] & 0xc0) == 0x80) /* a continuation byte of UTF-8 */
        at--;
    return at;
}

static void edit_name(App *app, Rune key)
{
    Text *name = &app->dialog.name;
    if (key < PRESS_UP && rune_harmless(key) == key && name->length < LONGEST_NAME)
        utf8_append(name, key);
    else if (name->length == 0)
        return;
    else if (key == PRESS_ENTER)
        accept_name(app);
    else if (key == PRESS_BACKSPACE)
        shorten(name, before_last_character(name));
    else if (key == PRESS_CTRL_U)
        shorten(name, 0);
}

static void answer(App *app, Rune key)
{
    const bool replacing = app->dialog.asking == ASKING_REPLACE;
    const bool yes = key == 'y' || key == 'Y';
    if (yes && replacing)
        write_file(app);
    else if (yes)
        finish(app, true);
    else if (key == 'n' || key == 'N')
        finish(app, false);
    else if (key == 'w' && !replacing)
        dialog_save(app, key);
}

void dialog_handle(App *app, const Event *event)
{
    if (event->kind != EVENT_KEY)
        return;
    if (event->key == PRESS_ESCAPE)
        finish(app, false);
    else if (event->key == PRESS_CTRL_L)
        app->wants_repaint = true;
    else if (app->dialog.asking == ASKING_NAME)
        edit_name(app, event->key);
    else
        answer(app, event->key);
}

void dialog_question(const App *app, char *question, size_t size)
{
    const Dialog *dialog = &app->dialog;
    if (dialog->asking == ASKING_NAME)
        format_into(question, size, "Save as: %s_   (Enter saves, Esc cancels)",
                    shown_name(dialog));
    else if (dialog->asking == ASKING_REPLACE)
        format_into(question, size, "Replace the existing %s? (y/n)", shown_name(dialog));
    else
        format_into(question, size, "The drawing is unsaved. Drop it? (y/n, or w to save it)");
}
