/* The real program, without a terminal. */
#include "support/session.h"

/* Free fall at 8 m/s² and 2 Hz, so that every number is exact. */
#define FALL "echo 'world walls=no\nball x=1 y=16 vx=2 spin=3 inertia=1' | fallterm - -g 8 -r2 "

static void assert_prints(const char *command, const char *expected)
{
    const Result result = shell(command);
    assert_string_equal(result.output, expected);
    assert_int_equal(result.status, 0);
}

static void assert_fails(const char *command, int status, const char *cause)
{
    const Result result = shell(command);
    assert_contains(result.output, "fallterm: ");
    assert_contains(result.output, cause);
    assert_int_equal(result.status, status);
}

TEST(tables_have_a_row_at_both_ends)
{
    assert_prints(FALL "--print trace --every 1 -t 1.5",
                  "t,ball,x,y,vx,vy,spin\n0,1,1,16,2,0,3\n1,1,3,12,2,-8,3\n1.5,1,4,7,2,-12,3\n");
    assert_prints(FALL "--print=energy --every 9 -t 1 -i euler | cut -d, -f1,3,5-8",
                  "t,potential,lost,added,drift,impacts\n0,128,0,0,0,0\n1,112,0,0,16,0\n");
    assert_prints(FALL "--print prediction | sed -n '1p;8p;$='", "t,x,y\n1,3,12\n26\n");
    assert_prints(FALL "--print comparison -t 1 | sed -n '1,3p'",
                  "integrator,drift,error,evaluations\neuler,16,2,2\nsymplectic,-16,2,2\n");
    assert_prints(
        FALL "--print scene --loop",
        "world gravity=8 walls=no loop=yes rate=2\nball x=1 y=16 vx=2 spin=3 inertia=1\n");
}

TEST(a_bad_scene_ends_every_kind_of_run_with_status_1)
{
    static const char *const KINDS[] = {"trace",  "energy", "impacts", "prediction", "comparison",
                                        "frame",  "cast",   "scene",   "svg",        "video",
                                        "planks", "forces", "measures"};
    write_file("bad.scene", "bal x=1\n");
    for (int i = 0; i < COUNT_OF(KINDS); i++)
        assert_fails(formatted("fallterm --print %s bad.scene", KINDS[i]), 1, "bad.scene:1: ");
    assert_fails("fallterm bad.scene", 1, "bad.scene:1: ");
    assert_fails("fallterm --screensaver bad.scene", 1, "bad.scene:1: ");
}

/* Two balls meet head on at x = 4 after half a second, and a third meets the floor after one. */
#define CRASH                                                                                      \
    "echo 'world gravity=0 bounce=1 width=8\nball x=2.5 y=2 vx=2 radius=0.5\nball x=5.5 y=2 "      \
    "vx=-2 radius=0.5 name=Bob\nball x=1 y=1.25 vy=-1' | fallterm - -r 3 "

#define ROUNDED " | awk -F, 'NR > 1 { for (i = 1; i <= NF; i++) printf \"%.6g \", $i; print \"\" }'"

TEST(impacts_come_at_their_own_times)
{
    assert_prints(CRASH "--print impacts -t 0", "t,ball,other,x,y,approach,impulse\n");
    assert_prints(CRASH "--print impacts -t 1.3" ROUNDED, "0.5 1 2 4 2 4 4 \n1 3 0 1 0 1 2 \n");
}

TEST(a_chosen_ball_has_the_tables_to_itself)
{
    assert_prints(CRASH "--print impacts -t 1.3 --ball bob" ROUNDED, "0.5 1 2 4 2 4 4 \n");
    assert_prints(CRASH "--print trace -t 0 --ball 3" ROUNDED, "0 3 1 1.25 0 -1 0 \n");
    assert_prints(CRASH "--print prediction --ball 3" ROUNDED " | sed -n 1p", "0 1 1.25 \n");
    assert_contains(shell("fallterm --print scene cradle | sed 's/^world/& view=readout/' | "
                          "fallterm - --print frame -t 0 --ball 2")
                        .output,
                    "ball 2  x");
    assert_fails(CRASH "--print trace --ball 4", 2, "from 1 to 3");
    assert_fails(CRASH "--print frame --ball Rob", 2, "Rob");
    assert_fails("fallterm --ball 0", 2, "from 1");
}

TEST(at_equal_cost_rk4_takes_a_quarter_of_the_steps)
{
    assert_prints(FALL "--print comparison -t 4 --equal-cost | sed -n '$p'", "rk4,0,0,8\n");
    assert_prints(FALL "--print comparison -t 4.5 --equal-cost | cut -d, -f4 | sed -n '2p;$p'",
                  "9\n12\n");
}

TEST(a_composed_scene_is_made_for_the_size_and_tells_a_random_seed)
{
    assert_lacks(shell("fallterm --print scene --size 40x50 --aspect 1").output, "no effect");
    assert_fails("fallterm --print scene --size 40x50 orbit", 0, "--size has no effect");
    assert_prints("fallterm --print scene --size 40x50 --seed random 2>told >tall; "
                  "seed=$(tr -cd 0-9 <told); "
                  "fallterm --print scene --size 40x50 --seed $seed | cmp - tall && "
                  "! fallterm --print scene --seed $seed | cmp -s - tall",
                  "");
    assert_prints("for i in 1 2 3; do fallterm --print scene --seed random 2>&1 >/dev/null; done | "
                  "sort -u | sed -n '2s/[0-9]//gp'",
                  "fallterm: the seed is \n");
    assert_fails("fallterm --seed lucky", 2, "may also be random");
}

TEST(an_option_with_no_effect_gets_a_line_and_no_other_status)
{
    assert_fails("fallterm --print energy -t 0 --fps 5", 0,
                 "--fps has no effect on --print energy");
    assert_fails("fallterm --print comparison -t 0 -i rk4", 0, "--integrator has no effect");
    assert_fails("fallterm --print scene --ball 99", 0, "--ball has no effect");
    assert_fails("fallterm --print frame -t 0 --equal-cost", 0, "--equal-cost has no effect");
    assert_lacks(shell("fallterm --print cast -t 0 --fps 5 -c --equal-cost --no-color").output,
                 "no effect");
}

/* The bytes of its events, by way of printf. */
#define PLAYED                                                                                     \
    " | sed -e 1d -e 's/^[^\"]*\"o\", \"//' -e 's/\"]$//' -e 's/\\\\u001b/\\\\033/g' -e "          \
    "'s/\\\\u000a/\\\\n/g' -e 's/\\\\u000b/\\\\v/g' -e 's/\\\\u000d/\\\\r/g' -e "                  \
    "'s/\\\\u0008/\\\\b/g' -e 's/%/%%/g' | "                                                       \
    "while IFS= read -r bytes; do printf -- \"$bytes\"; done"

TEST(a_cast_plays_in_colour_at_its_pace_and_ends_on_the_frame)
{
    write_file("a.scene", "title \"Up\" \\ down\nball x=3 y=8 vx=4 color=#d70000\n");
    assert_prints("fallterm --print cast -t 1 --size 40x12 a.scene | sed -n 1p",
                  "{\"version\": 2, \"width\": 40, \"height\": 12, \"title\": \"\\\"Up\\\" \\\\ "
                  "down\", \"env\": {\"TERM\": \"xterm-256color\"}}\n");
    assert_prints("fallterm --print cast -t 1 --speed 0.5 --fps 2 a.scene | sed 1d | cut -c 2-4 | "
                  "uniq | xargs",
                  "0.0 0.5 1.0 1.5 2.0\n");
    assert_contains(shell("fallterm --print cast -t 0 a.scene").output, "38;5;160m");
    assert_lacks(shell("fallterm --print cast -t 0 --no-color a.scene").output, "38;5;160m");

    Session *session =
        session_start("fallterm --print cast -t 2 a.scene" PLAYED "; exec cat", 80, 24);
    session_await(session, "t    2.0 s");
    session_watch(session, 0.2);
    VTermPos cursor;
    vterm_state_get_cursorpos(vterm_obtain_state(session->terminal), &cursor);
    assert_true(cursor.row == 23 && cursor.col == 0);
    write_file("played", session->screen);
    session_free(session);
    assert_prints("sed 's/ *$//' played", shell("fallterm --print frame -t 2 a.scene").output);
}

/* The last ten seconds of each, by when the machine is full. An escape stands for one byte. */
TEST(a_large_machine_in_blocks_sends_well_under_40_kilobytes_a_second)
{
    static const int SEEDS[] = {3, 14};
    for (int i = 0; i < COUNT_OF(SEEDS); i++) {
        const Result result = shell(formatted(
            "LC_ALL=C.UTF-8 fallterm --print cast --glyphs blocks --size 200x60 -t 30 --seed %d "
            "marbles | sed -n 's/^.2[0-9][.][0-9]*, .o., .//p' | sed 's/\\\\u00../e/g; s/..$//' | "
            "tr -d '\\n' | wc -c",
            SEEDS[i]));
        assert_in_range(strtol(result.output, NULL, 10) / 10, 20000, 38000);
    }
}

TEST(a_frame_has_exactly_its_rows)
{
    assert_prints("for size in 1x1 33x7 1000x1000; do fallterm --print frame -c --size $size | sed "
                  "-n '$='; done",
                  "1\n7\n1000\n");
    assert_prints("fallterm --print frame --no-status | grep -c verlet; true", "0\n");
    assert_contains(shell("LC_ALL=C.UTF-8 fallterm --print frame --glyphs braille").output,
                    "\u281b");
}

TEST(a_file_wins_over_a_built_in_but_a_folder_does_not)
{
    write_file("planks", "title Mine\npeg x=1 y=1\n");
    assert_prints("fallterm --print scene planks", "title Mine\nworld\npeg x=1 y=1\n");
    assert_contains(shell("mkdir orbit; fallterm --print scene orbit").output, "attractor");
}

TEST(bad_usage_is_named_and_exits_2)
{
    assert_fails("fallterm --intgrator x", 2, "did you mean --integrator?");
    assert_fails("fallterm --no", 2, "did you mean --no-mouse, --no-color or --no-status?");
    assert_fails("fallterm --air 1", 2, "write --set air=...");
    assert_fails("fallterm --wind", 2, "unknown option --wind; --help");
    assert_fails("fallterm -pz", 2, "-z");
    assert_fails("fallterm -i leap", 2, "velocity-verlet or rk4");
    assert_fails("fallterm --rate", 2, "needs a value");
    assert_fails("fallterm -r 0", 2, "from 1 to 100000");
    assert_fails("fallterm --every 0", 2, "above 0");
    assert_fails("fallterm --size 80x0", 2, "from 1 to 1000");
    assert_fails("fallterm --paused=yes", 2, "takes no value");
    assert_fails("fallterm --BAUD 5", 2, "from 300");
    assert_fails("fallterm a -- -b", 2, "'a' and '-b'");
    assert_fails("fallterm a b", 2, "one scene");
    assert_fails("fallterm", 2, "--print");
}

TEST(trouble_is_named_and_exits_1)
{
    write_file("bad.scene", "\nball x=1\n");
    assert_fails("fallterm --print trace bad.scene", 1, "bad.scene:2: ball needs y");
    assert_fails("fallterm --print trace no.scene", 1, "No such file");
    assert_fails("fallterm --print trace plank", 1, "planks, marbles, classic");
    assert_fails("fallterm --print trace new.scene", 1, "`fallterm blank` starts a new one");
    assert_fails("fallterm --screensaver gas bad.scene", 1, "bad.scene:2: ball needs y");
    assert_fails("fallterm --print trace /dev/zero", 1, "16 MiB");
    assert_fails("fallterm --print frame >&-", 1, "cannot write");
    assert_fails("fallterm --print energy --every 9 -t 999 -r 2 -i euler spring", 1, "diverged");
    assert_contains(shell("fallterm --print comparison -t 999 -r 2 spring").output, "\neuler,,,\n");
}

TEST(a_closed_pipe_ends_an_endless_run)
{
    assert_prints("fallterm --print trace -t 1e9 elastic | head -n 1", "t,ball,x,y,vx,vy,spin\n");
    assert_contains(shell("trap '' PIPE; fallterm --print trace -t 1e9 elastic | head -n 1").output,
                    "cannot write");
}

TEST(a_long_run_shows_progress_on_a_terminal)
{
    Session *session =
        session_start("exec fallterm --print energy -t 1e9 --every 1e9 elastic > out", 80, 24);
    session_await(session, "]   0%");
    session_free(session);
}

#if defined(__SANITIZE_ADDRESS__)
#define MEMORY_CAP "" /* the sanitizer reserves terabytes */
#else
#define MEMORY_CAP "ulimit -v 262144; "
#endif

TEST(the_limits_hold_at_full_size_in_256_megabytes)
{
    assert_prints(
        "awk 'BEGIN { print \"world width=200 height=100 bounce=0.3\";"
        "for (i = 0; i < 100000; i++) print \"ball x=\" 1 + i % 400 * 0.4, \"y=\" 0.2 + int(i / "
        "400) * 0.39, \"radius=0.195\";"
        "for (i = 0; i < 10000; i++) print (i % 2 ? \"peg\" : \"plank length=0.3\"), \"x=\" 165 + "
        "i % 50 * 0.6, \"y=\" int(i / 50) * 0.5;"
        "for (i = 1; i <= 1000; i++) print \"spring x=1 y=1 stiffness=0.001 ball=\" i;"
        "for (i = 0; i < 120000; i++) printf \"#%99s\\n\", \"\" }' > full.scene;" MEMORY_CAP
        "fallterm --print trace -t 0.03 --every 1 full.scene | sed -n '$=';"
        "fallterm --print frame -t 0.03 full.scene | grep -c verlet",
        "200001\n1\n");
}

TEST(what_is_printed_does_not_depend_on_the_locale)
{
    assert_prints(
        "for what in frame cast; do for name in C xx_XX.nothing C.UTF-8; do LC_ALL=$name "
        "fallterm --print $what --glyphs blocks -t 0.2 | cksum; done; done | uniq | sed -n '$='",
        "2\n");
}

TEST(an_empty_scene_gets_a_line)
{
    write_file("a.scene", "title All on one line ball x=1 y=1\n");
    assert_fails("fallterm --print energy -t 0 a.scene", 0, "a.scene: the scene has nothing in it");
    assert_fails("fallterm --print frame -t 0 a.scene", 0, "a.scene: the scene has nothing in it");
    assert_lacks(shell("fallterm --print scene blank").output, "nothing");
}

TEST(a_video_has_a_frame_for_each_beat_and_goes_to_no_terminal)
{
    /* 80 by 64 pixels, and a header of 13 bytes. */
    assert_prints(
        "fallterm --print video -t 1 --fps 10 --speed 0.5 -r 2 --size 10x4 | wc -c | xargs",
        formatted("%d\n", 21 * (13 + 80 * 64 * 3)));
    Session *session = session_start("exec fallterm --print video", 80, 24);
    session_await(session, "pipe it to ffmpeg");
    session_finish(session, 2);
}

TEST(an_svg_is_whole_and_pixels_in_text_are_blocks)
{
    assert_prints("fallterm --print svg -t 1 classic | tail -n 1", "</svg>\n");
    assert_fails("fallterm --print svg -t 0 --glyphs blocks 2>&1 >/dev/null", 0,
                 "--glyphs has no effect");
    assert_prints("fallterm --print frame --glyphs pixels 2>/dev/null",
                  shell("fallterm --print frame --glyphs blocks").output);
}

TEST(a_sweep_is_one_table_with_a_last_column)
{
    write_file("a.scene", "world walls=no gravity=10\nplank x=-1 y=-0.25 length=40\n"
                          "ball x=0 y=0 speed=10 angle=(aim)\nparam name=aim value=45\n");
    assert_prints(
        "fallterm a.scene --print measures -t 1.9 --set aim=15:45:30 | cut -d , -f 3-" ROUNDED,
        "0.334936 0.517638 5 15 \n2.5 1.41421 10 45 \n");
    assert_prints("fallterm a.scene --print planks --set gravity=0.3:0:0.1",
                  "t,plank,angle,spin,travel,speed,gravity\n");
    assert_prints("fallterm a.scene --print energy -t 0 --set aim=0 --set drag=0.3:0:0.1 | cut -d "
                  ", -f 9- | xargs",
                  "px,py,angular,drag 10,0,0,0.3 10,0,0,0.2 10,0,0,0.1 10,0,0,0\n");

    assert_contains(shell("fallterm a.scene --print scene --set aim=5 --set walls=no").output,
                    "aim value=5\n");
    assert_fails("fallterm a.scene --set nope=1 --print trace", 2, "no such param; try aim");
    assert_fails("fallterm a.scene --set bounce=2 --print frame", 2,
                 "bounce must be a number from 0 to 1");
    assert_fails("fallterm a.scene --set aim=1:2:1", 2, "a sweep needs a table");
    assert_fails("fallterm --set aim=0:1:1e-5 --print trace", 2, "100001 runs");
    assert_fails("echo 'ball x=1 y=(1/a)\nparam name=a value=1' | fallterm - --set a=1:0:1 --print "
                 "energy -t 0 2>&1 >/dev/null",
                 1, "divides by zero\nfallterm: that was with a=0");
}

TEST(planks_that_move_have_a_table)
{
    assert_prints("echo 'plank x=1 y=1 length=1\nplank x=4 y=4 length=2 angle=10 pivot=0.5 spin=1\n"
                  "plank x=9 y=4 length=1 slide=90 amplitude=2 frequency=0.125' | "
                  "fallterm - --print planks -t 1 --every 1" ROUNDED " | tail -n 2",
                  "1 1 67.2958 1 0 0 \n1 2 0 0 1.41421 1.11072 \n");
    assert_prints("echo 'plank x=4 y=4 length=2 pivot=0.5 spin=(-2 * pi)' | "
                  "fallterm - --print planks -t 3.5 --every 3.5" ROUNDED " | tail -n 1",
                  "3.5 1 -1260 -6.28319 0 0 \n");
}

TEST(forces_have_a_table)
{
    assert_prints(
        "echo 'world gravity=8\nball x=1 y=0.25\nball x=5 y=5 mass=2\nforce ball=2 fx=3' | "
        "fallterm - --print forces -t 1 --every 1 --ball 2 | sed 3q",
        "t,ball,kind,other,fx,fy\n0,2,weight,0,0,-16\n0,2,applied,0,3,0\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(tables_have_a_row_at_both_ends),
        scratch_test(a_bad_scene_ends_every_kind_of_run_with_status_1),
        scratch_test(impacts_come_at_their_own_times),
        scratch_test(a_chosen_ball_has_the_tables_to_itself),
        scratch_test(at_equal_cost_rk4_takes_a_quarter_of_the_steps),
        scratch_test(a_composed_scene_is_made_for_the_size_and_tells_a_random_seed),
        scratch_test(an_option_with_no_effect_gets_a_line_and_no_other_status),
        scratch_test(a_cast_plays_in_colour_at_its_pace_and_ends_on_the_frame),
        scratch_test(a_large_machine_in_blocks_sends_well_under_40_kilobytes_a_second),
        scratch_test(a_frame_has_exactly_its_rows),
        scratch_test(a_file_wins_over_a_built_in_but_a_folder_does_not),
        scratch_test(bad_usage_is_named_and_exits_2),
        scratch_test(trouble_is_named_and_exits_1),
        scratch_test(a_closed_pipe_ends_an_endless_run),
        scratch_test(a_long_run_shows_progress_on_a_terminal),
        scratch_test(the_limits_hold_at_full_size_in_256_megabytes),
        scratch_test(what_is_printed_does_not_depend_on_the_locale),
        scratch_test(an_empty_scene_gets_a_line),
        scratch_test(a_video_has_a_frame_for_each_beat_and_goes_to_no_terminal),
        scratch_test(an_svg_is_whole_and_pixels_in_text_are_blocks),
        scratch_test(a_sweep_is_one_table_with_a_last_column),
        scratch_test(planks_that_move_have_a_table),
        scratch_test(forces_have_a_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
