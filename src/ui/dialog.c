#include "ui/dialog.h"

#include "ui/draw.h"
#include "ui/save.h"

void dialog_close(Dialog *dialog)
{
    *dialog = (Dialog){0};
}

static void go_ahead(Dialog *dialog, const Context *context)
{
    *context->request = dialog->pending;
    dialog_close(dialog);
}

static void write_file(Dialog *dialog, const Context *context)
{
    const Excerpt name = typing_excerpt(&dialog->path, "");
    Error error;
    if (save_scene(context->run, dialog->path.bytes, &error)) {
        notices_message(context->notices, "Saved %s", name.text);
        go_ahead(dialog, context);
    } else {
        notices_message(context->notices, "Not saved: %s: %s", error.cause, name.text);
        dialog_close(dialog);
    }
}

static void accept_path(Dialog *dialog, const Context *context)
{
    const Replaces replaces = save_would_replace(context->run, dialog->path.bytes);
    if (replaces == REPLACES_OTHER)
        dialog->asking = ASKING_REPLACE_OTHER;
    else if (replaces == REPLACES_CHANGED)
        dialog->asking = ASKING_REPLACE_CHANGED;
    else
        write_file(dialog, context);
}

void dialog_save_as(Dialog *dialog, const Run *run)
{
    dialog->asking = ASKING_NAME;
    save_suggest_path(run, &dialog->path);
}

void dialog_edit(Dialog *dialog, const Context *context)
{
    if (draw_open_line(context))
        dialog->asking = ASKING_LINE;
}

void dialog_save(Dialog *dialog, const Context *context)
{
    dialog_save_as(dialog, context->run);
    const Replaces replaces = save_would_replace(context->run, dialog->path.bytes);
    if (replaces == REPLACES_OPENED || replaces == REPLACES_CHANGED)
        accept_path(dialog, context);
}

void dialog_guard(Dialog *dialog, Request pending)
{
    dialog->asking = ASKING_DISCARD;
    dialog->pending = pending;
}

static void answer(Dialog *dialog, const Context *context, Rune key)
{
    const bool discarding = dialog->asking == ASKING_DISCARD;
    const bool yes = key == 'y' || key == 'Y';
    if (yes && discarding)
        go_ahead(dialog, context);
    else if (yes)
        write_file(dialog, context);
    else if (key == 'n' || key == 'N')
        dialog_close(dialog);
    else if (key == 'w' && discarding)
        dialog_save_as(dialog, context->run);
}

void dialog_handle(Dialog *dialog, const Context *context)
{
    const Rune key = context->event->kind == EVENT_KEY ? context->event->key : 0;
    if (key == PRESS_CTRL_L) {
        context->viewer->wants_repaint = true;
    } else if (dialog->asking == ASKING_LINE) {
        if (!draw_type(context))
            dialog_close(dialog);
    } else if (key == PRESS_ESCAPE) {
        dialog_close(dialog);
    } else if (dialog->asking != ASKING_NAME) {
        answer(dialog, context, key);
    } else if (key == PRESS_ENTER && dialog->path.length > 0) {
        save_expand_home(&dialog->path);
        accept_path(dialog, context);
    } else {
        typing_apply(&dialog->path, context->event);
    }
}

void dialog_question(const Dialog *dialog, char *question, size_t size)
{
    const Excerpt name = typing_excerpt(&dialog->path, dialog->asking == ASKING_NAME ? "_" : "");
    if (dialog->asking == ASKING_LINE)
        question[0] = '\0'; /* the mode shows its line itself */
    else if (dialog->asking == ASKING_NAME)
        format_into(question, size, "Save as: %s   (Enter saves, Esc cancels)", name.text);
    else if (dialog->asking == ASKING_REPLACE_OTHER)
        format_into(question, size, "Replace the existing %s? (y/n)", name.text);
    else if (dialog->asking == ASKING_REPLACE_CHANGED)
        format_into(question, size, "%s has changed on disk. Overwrite those changes? (y/n)",
                    name.text);
    else
        format_into(question, size, "The drawing is unsaved. Drop it? (y/n, or w to save it)");
}
