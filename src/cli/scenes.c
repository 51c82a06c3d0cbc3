#include "cli/scenes.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "scene/file/file.h"
#include "ui/session/tour.h"

static bool refuse_name(const char *name, Error *error)
{
    static const char ADVICE[] = "`fallterm blank` starts a new one";
    if (strpbrk(name, "/."))
        return FAIL(error, "No such file or directory; %s", ADVICE);
    return FAIL(error, "no such file or scene; the built-in scenes are %s; %s",
                word_list(builtin_name).text, ADVICE);
}

static bool read_own_scene(const char *name, Playlist *playlist, Error *error)
{
    *playlist = (Playlist){.current = OWN_SCENE, .has_own = true};
    if (strcmp(name, "-") == 0)
        return file_read_descriptor(STDIN_FILENO, &playlist->own_bytes, error);
    if (access(name, F_OK) != 0 && errno == ENOENT)
        return refuse_name(name, error);
    text_add(&playlist->own_path, name);
    return (!playlist->own_path.failed || FAIL_MEMORY(error)) &&
           file_read(name, &playlist->own_bytes, error);
}

/* A regular file wins over a built-in scene of the same name. */
static bool find_scene(const char *name, Playlist *playlist, Error *error)
{
    if (builtin_find(name) < 0 || file_is_regular(name))
        return read_own_scene(name, playlist, error);
    *playlist = (Playlist){.current = builtin_find(name)};
    return true;
}

static bool try_stop(const Playlist *stop, const Playlist *first, const Options *options,
                     Error *error)
{
    if (playlist_is_composed(stop->current))
        return true;
    Statement overrides;
    Knobs knobs;
    options_overrides(options, 0, &overrides, &knobs);
    Drawing drawing;
    if (!drawing_open_with(&drawing, playlist_bytes(stop, stop->current), &overrides, &knobs,
                           error))
        return false;
    if (stop != first)
        scenes_mention_empty(stop, &drawing.scene);
    drawing_free(&drawing);
    return true;
}

static ExitCode find_stops(Scenes *scenes, const Options *options)
{
    scenes->stops = array_new(options->scene_count, sizeof *scenes->stops);
    if (!scenes->stops)
        return complain("out of memory");
    while (scenes->stop_count < options->scene_count) {
        const char *name = options->scenes[scenes->stop_count];
        Playlist *stop = &scenes->stops[scenes->stop_count++];
        Error error;
        if (!find_scene(name, stop, &error) || !try_stop(stop, scenes->stops, options, &error))
            return complain_about(name, &error);
    }
    return playlist_go_to(&scenes->first, scenes->stops) ? EXIT_OK : complain("out of memory");
}

ExitCode scenes_find(Scenes *scenes, const Options *options)
{
    *scenes = (Scenes){0};
    Error error;
    if (options->scene_count > 1)
        return find_stops(scenes, options);
    if (options->scene_count == 1 && !find_scene(options->scenes[0], &scenes->first, &error))
        return complain_about(options->scenes[0], &error);
    if (options->scene_count == 0 && options->given[OPT_SCREENSAVER])
        scenes->first.current = int_max(builtin_find(TOUR_HOME), 0);
    return EXIT_OK;
}

void scenes_mention_empty(const Playlist *playlist, const Scene *scene)
{
    if (playlist->current == OWN_SCENE && scene->count == 0)
        complain("%s: the scene has nothing in it", playlist_name(playlist));
}

void scenes_free(Scenes *scenes)
{
    playlist_free(&scenes->first);
    for (int i = 0; i < scenes->stop_count; i++)
        playlist_free(&scenes->stops[i]);
    free(scenes->stops);
}
