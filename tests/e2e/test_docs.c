/* Holds the manual, the help and the completions to the program's own tables. It runs from the top
 * of the source tree. */
#include "cli/options.h"
#include "scene/builtin.h"
#include "support/apps.h"
#include "support/session.h"

static const char *const PAGES[] = {"README.md", "man/fallterm.6", "man/fallterm-scene.5",
                                    "man/fallterm-physics.7", "man/fallterm-lessons.7"};

typedef struct {
    const char *name;
    Result read;
} Page;

static Page page_from(const char *name, const char *command)
{
    const Page page = {name, shell(command)};
    require(page.read.status == 0 && strlen(page.read.output) < sizeof page.read.output - 1,
            "cannot read all of %s", name);
    return page;
}

/* With the \& that mdoc needs before punctuation taken out. */
static Page page_at(const char *path)
{
    return page_from(path, formatted("sed 's/\\\\&//g' %s", path));
}

static void assert_has(const Page *page, const char *part)
{
    require(strstr(page->read.output, part) != NULL, "%s lacks '%s'", page->name, part);
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part))
        count++;
    return count;
}

static void assert_words_in(const Page *page, const char *prefix, Words *words)
{
    for (int i = 0; words && words(i); i++)
        assert_has(page, formatted("%s%s", prefix, words(i)));
}

TEST(the_help_and_the_manual_have_every_option_and_no_other)
{
    const Page help = page_from("the help", "fallterm --help");
    const Page manual = page_at("man/fallterm.6");
    for (const OptionSpec *spec = OPTIONS; spec < OPTIONS + OPT_TOTAL; spec++) {
        assert_has(&help, formatted("--%s ", spec->name));
        assert_has(&help, spec->help);
        const char *letter = spec->letter ? formatted("%c , Fl ", spec->letter) : "";
        assert_has(&manual,
                   formatted(".It Fl %s-%s%c", letter, spec->name, spec->argument ? ' ' : '\n'));
        assert_words_in(&help, "", spec->rule ? spec->rule->words : NULL);
        assert_words_in(&manual, "", spec->rule ? spec->rule->words : NULL);
    }
    assert_int_equal(count_of(manual.read.output, ".It Fl "), OPT_TOTAL);
}

TEST(no_two_options_share_a_letter)
{
    for (const OptionSpec *a = OPTIONS; a < OPTIONS + OPT_TOTAL; a++) {
        for (const OptionSpec *b = OPTIONS; a->letter && b < a; b++)
            require(a->letter != b->letter, "--%s and --%s share -%c", a->name, b->name, a->letter);
    }
}

TEST(the_completions_know_every_option_value_and_scene)
{
    static const char *const SHELLS[][2] = {{"bash", "--"}, {"zsh", "--"}, {"fish", "-l "}};
    for (int i = 0; i < COUNT_OF(SHELLS); i++) {
        const char *path = formatted("src/packaging/fallterm.%s", SHELLS[i][0]);
        const Page script = page_at(path);
        for (const OptionSpec *spec = OPTIONS; spec < OPTIONS + OPT_TOTAL; spec++) {
            assert_has(&script, formatted("%s%s", SHELLS[i][1], spec->name));
            assert_words_in(&script, "", spec->rule ? spec->rule->words : NULL);
        }
        const Result names = shell("fallterm --list | cut -d ' ' -f 1 | xargs | tr -d '\\n'");
        assert_has(&script, names.output);
    }
}

TEST(bash_completes)
{
    if (shell("command -v bash").status != 0)
        skip();
    const Result result =
        shell("bash -c '. src/packaging/fallterm.bash; try() { COMP_WORDS=(fallterm \"$@\"); "
              "COMP_CWORD=$#; _fallterm; echo \"${COMPREPLY[*]}\"; }; try -i ve; try gal; try "
              "--print = tr; try --no-m'");
    assert_string_equal(result.output, "verlet velocity-verlet\ngalton\ntrace\n--no-mouse\n");
}

TEST(every_key_is_on_the_help_screen_and_in_the_manual)
{
    const Page manual = page_at("man/fallterm.6");
    int count = 0;
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        Player *player = player_open("planks", USUAL_CONFIG);
        Text pages = {0};
        for (player_open_help(player, mode); player->app.viewer.help_page > 0;
             player_press(player, "?"))
            text_add(&pages, player_screen(player));
        for (const Binding *binding = MODES[mode]->bindings; binding->label; binding++, count++) {
            assert_contains(text_string(&pages), binding->help);
            assert_has(&manual, formatted(".It Ic %s\n", binding->label));
        }
        text_free(&pages);
        player_close(player);
    }
    assert_int_equal(count_of(manual.read.output, ".It Ic "), count);
}

TEST(every_scene_statement_and_key_is_in_the_manual)
{
    const Page format = page_at("man/fallterm-scene.5");
    const Page physics = page_at("man/fallterm-physics.7");
    const Page keys = page_from("the keys of man/fallterm-scene.5",
                                "sed -n 's/ Ta .*//; s/^\\.\\(It \\)*Ic\\(.*\\)/\\2 /p' "
                                "man/fallterm-scene.5");
    assert_words_in(&format, ".Ss ", statement_word);
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        assert_has(&keys, formatted(" %s ", SCENE_KEYS[key].name));
        assert_words_in(key == SK_INTEGRATOR ? &physics : &format, " ", SCENE_KEYS[key].rule.words);
    }
}

TEST(the_fuzzer_knows_every_statement_and_key)
{
    const Page dictionary = page_at("tests/fuzz/scene.dict");
    assert_words_in(&dictionary, "\"", statement_word);
    for (SceneKey key = 0; key < SK_TOTAL; key++)
        assert_has(&dictionary, formatted("\"%s=\"", SCENE_KEYS[key].name));
}

TEST(every_built_in_scene_is_in_the_manual)
{
    const Page manual = page_at("man/fallterm.6");
    assert_words_in(&manual, ".It Cm ", builtin_name);
}

/* But for the drift, which is rounding. */
TEST(the_readme_shows_a_real_frame)
{
    const Page readme = page_at("README.md");
    assert_has(
        &readme,
        formatted("```\n%s",
                  shell("printf %s \"$(fallterm --print frame --time 1.9 | sed 's/drift.*//')\"")
                      .output));
}

static void run_example(const char *command)
{
    if (strstr(command, "--print")) {
        require(shell(command).status == 0, "fails: %s", command);
        return;
    }
    Session *session = session_start(formatted("exec %s --time 0.1", command), 80, 24);
    if (strstr(command, "puzzle")) { /* whose time stands still until the ball is let go */
        session_await(session, "PUZZLE");
        session_type(session, " ");
    }
    session_finish(session, 0);
}

TEST(every_example_runs)
{
    const Result scenes =
        shell(formatted("sed -n '/^title /,/^[.`]/p' %s %s | grep -v '^[.`]'", PAGES[0], PAGES[2]));
    Result commands = shell(
        formatted("sed -n -e 's/^\\.Dl //p' -e 's/^\\(fallterm [^#]*\\)#.*/\\1/p' %s %s %s %s %s",
                  PAGES[0], PAGES[1], PAGES[2], PAGES[3], PAGES[4]));
    assert_int_equal(count_of(scenes.output, "title "), 2);
    assert_true(count_of(commands.output, "\n") >= 8);
    const char *second = strstr(scenes.output + 1, "title ");
    World world = world_from(second);
    world_free(&world);

    void *scratch = NULL;
    assert_int_equal(enter_scratch(&scratch), 0);
    write_file("my.scene", formatted("%.*s", (int)(second - scenes.output), scenes.output));
    char *rest = NULL;
    for (char *line = strtok_r(commands.output, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        run_example(line);
    assert_int_equal(leave_scratch(&scratch), 0);
}

TEST(no_cell_of_a_table_runs_into_the_next)
{
    const Result result =
        shell("awk '/^.Bl -column/ { sub(/^.Bl -column /, \"\"); gsub(/\"/, \"\\t\"); split($0, w, "
              "/ *\\t+ *\\t* */) }"
              " /^.It .* Ta / { gsub(/Ta Ta/, \"Ta  Ta\"); n = split($0, c, / Ta /); for (i = 2; i "
              "< n; i++) { gsub(/^(Sy|Ic) "
              "|\\\\.\\+/, \"\", c[i]);"
              " if (length(c[i]) > length(w[i])) print c[i] } }' man/fallterm-scene.5");
    assert_string_equal(result.output, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_help_and_the_manual_have_every_option_and_no_other),
        cmocka_unit_test(no_two_options_share_a_letter),
        cmocka_unit_test(the_completions_know_every_option_value_and_scene),
        cmocka_unit_test(bash_completes),
        cmocka_unit_test(every_key_is_on_the_help_screen_and_in_the_manual),
        cmocka_unit_test(every_scene_statement_and_key_is_in_the_manual),
        cmocka_unit_test(the_fuzzer_knows_every_statement_and_key),
        cmocka_unit_test(every_built_in_scene_is_in_the_manual),
        cmocka_unit_test(the_readme_shows_a_real_frame),
        cmocka_unit_test(every_example_runs),
        cmocka_unit_test(no_cell_of_a_table_runs_into_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
