#include "cli/usage.h"

#include "cli/options.h"
#include "cli/version.h"
#include "scene/builtin.h"
#include "scene/scene.h"
#include "ui/modes/mode.h"

static void describe_option(const OptionSpec *spec)
{
    char letter[8] = "";
    char name[48];
    if (spec->letter)
        format_into(letter, sizeof letter, "-%c,", spec->letter);
    format_into(name, sizeof name, "--%s %s", spec->name, spec->argument ? spec->argument : "");
    output("  %-3s %-19s %s\n", letter, name, spec->help);
}

ExitCode usage_help(void)
{
    output("  fallterm                   a ball on planks; space pauses, ? lists the keys\n"
           "  fallterm --screensaver     marble machines and more, until any key\n"
           "  fallterm spring --compare  six integrators side by side\n"
           "\nUsage: fallterm [options] [scene]\n"
           "       fallterm [options] --screensaver [scene...]\n"
           "A ball falls down planks in your terminal, and its energy is accounted for.\n"
           "The scene is a built-in name (see --list), a file, or - for standard input.\n"
           "\nOptions, with defaults that a scene may change:\n");
    for (OptionId id = 0; id < OPT_TOTAL; id++)
        describe_option(&OPTIONS[id]);
    output("\n");
    for (OptionId id = 0; id < OPT_TOTAL; id++) {
        if (OPTIONS[id].rule && OPTIONS[id].rule->words)
            output("%s is %s.\n", OPTIONS[id].argument, word_list(OPTIONS[id].rule->words).text);
    }
    output("\nKeys:\n");
    for (const Binding *binding = WATCH_MODE.bindings; binding->label; binding++)
        output("  %-11s %-11s %s\n", binding->group ? binding->group : "", binding->label,
               binding->help);
    output("\nSee also fallterm(6), fallterm-scene(5), fallterm-physics(7) and\n"
           "fallterm-lessons(7).\n");
    return EXIT_OK;
}

ExitCode usage_list(void)
{
    static const ComposeSpec ANY_SPEC = {.seed = 1, .columns = 80, .rows = 23, .aspect = 2};
    for (int i = 0; i < builtin_count(); i++) {
        Scene scene;
        Error error;
        Text text = {0};
        builtin_compose(i, &ANY_SPEC, &text);
        const bool read =
            (!text.failed || FAIL_MEMORY(&error)) && scene_read(&scene, text_slice(&text), &error);
        text_free(&text);
        if (!read)
            return complain_about(builtin_name(i), &error);
        output("%-10s %s\n", builtin_name(i), text_string(&scene.title));
        scene_free(&scene);
    }
    return EXIT_OK;
}

ExitCode usage_version(void)
{
    output("fallterm %s\n", FALLTERM_VERSION);
    return EXIT_OK;
}
