#include "ui/widgets/dialog.h"

#include "ui/draw/draw.h"
#include "ui/session/drop.h"
#include "ui/session/save.h"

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
    dialog->dropped = context->run->dropped.declined ? 0 : drop_count(context->run);
    if (dialog->dropped > 0) {
        dialog->asking = ASKING_KEEP_DROPPED;
    } else if (save_scene(context->run, dialog->path.bytes, &error)) {
        const WordList lacks = save_lacks(context->run);
        notices_message(context->notices, "Saved %s%s%s", name.text,
                        lacks.text[0] ? ", but not the option for " : "", lacks.text);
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

void dialog_edit(Dialog *dialog, const Context *context, bool part)
{
    if (part ? draw_open_parts(context) : draw_open_line(context))
        dialog->asking = ASKING_LINE;
}

void dialog_save(Dialog *dialog, const Context *context)
{
    dialog_save_as(dialog, context->run);
    const Replaces replaces = save_would_replace(context->run, dialog->path.bytes);
    if (replaces == REPLACES_OPENED || replaces == REPLACES_CHANGED)
        accept_path(dialog, context);
}

void dialog_guard(Dialog *dialog, Request pending, const char *cause)
{
    *dialog = (Dialog){.asking = ASKING_DISCARD, .pending = pending, .cause = cause};
}

void dialog_confirm_discard(Dialog *dialog, const char *path)
{
    *dialog = (Dialog){.asking = ASKING_DISCARD_RECOVERED, .pending = REQUEST_DISCARD_RECOVERED};
    typing_start(&dialog->path, slice_of(path));
}

static void keep_dropped(Dialog *dialog, const Context *context, bool wanted)
{
    Error error;
    if (wanted && !drop_keep(context->run, context->notices, &error)) {
        notices_message(context->notices, "Not saved, as the balls cannot be kept: %s",
                        error.cause);
        dialog_close(dialog);
        return;
    }
    context->run->dropped.declined = true;
    if (wanted && dialog->pending == REQUEST_NOTHING)
        dialog->pending = REQUEST_RESTART; /* which the modes must hear of */
    write_file(dialog, context);
}

static void answer(Dialog *dialog, const Context *context, Rune key)
{
    const bool discarding = dialog->asking == ASKING_DISCARD;
    const bool yes = key == 'y' || key == 'Y';
    const bool no = key == 'n' || key == 'N';
    if (dialog->asking == ASKING_KEEP_DROPPED && (yes || no))
        keep_dropped(dialog, context, yes);
    else if (yes && (discarding || dialog->asking == ASKING_DISCARD_RECOVERED))
        go_ahead(dialog, context);
    else if (yes)
        write_file(dialog, context);
    else if (no)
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
    else if (dialog->asking == ASKING_KEEP_DROPPED)
        format_into(question, size, "Keep the %d dropped ball%s in the scene? (y/n)",
                    dialog->dropped, dialog->dropped == 1 ? "" : "s");
    else if (dialog->asking == ASKING_DISCARD_RECOVERED)
        format_into(question, size, "Delete %s? (y/n)", name.text);
    else
        format_into(question, size, "%sThe drawing is unsaved. Drop it? (y/n, or w to save it)",
                    dialog->cause);
}
