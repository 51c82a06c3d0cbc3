/* Editing and saving, without a terminal. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/number.h"
#include "base/random.h"
#include "scene/edit/drawing.h"
#include "scene/file/file.h"
#include "scene/syntax/line.h"
#include "support/files.h"
#include "support/worlds.h"

typedef struct {
    Drawing drawing;
    World world;
    Error error;
} Desk;

static Desk desk_with(Slice bytes)
{
    Desk desk = {0};
    require(drawing_open(&desk.drawing, bytes, &(Statement){0}, &desk.error), "%s",
            desk.error.cause);
    require(world_copy(&desk.world, &desk.drawing.start), "out of memory");
    return desk;
}

static void desk_free(Desk *desk)
{
    drawing_free(&desk->drawing);
    world_free(&desk->world);
}

static bool add(Desk *desk, const char *line)
{
    Statement statement;
    require(line_read(slice_of(line), &(Params){0}, &statement, &desk->error), "%s",
            desk->error.cause);
    return drawing_add(&desk->drawing, &desk->world, &statement, &desk->error);
}

static bool remove_nth(Desk *desk, int index)
{
    return drawing_remove(&desk->drawing, &desk->world, desk->drawing.scene.statements[index],
                          &desk->error);
}

static bool type(Desk *desk, const char *line)
{
    return drawing_add_line(&desk->drawing, &desk->world, slice_of(line), &desk->error);
}

static bool retype(Desk *desk, int index, const char *line)
{
    return drawing_replace_line(&desk->drawing, &desk->world, desk->drawing.scene.statements[index],
                                slice_of(line), &desk->error);
}

static bool move(Desk *desk, int index, Vec2 offset)
{
    const Statement *statement = desk->drawing.scene.statements[index];
    const Statement moved = statement_moved(statement, offset);
    return drawing_replace(&desk->drawing, &desk->world, statement, &moved, &desk->error);
}

static bool undo(Desk *desk)
{
    return drawing_undo(&desk->drawing, &desk->world, &desk->error);
}

static const char *text_of(const Desk *desk)
{
    return text_string(&desk->drawing.scene.text);
}

TEST(a_new_line_follows_the_files_own_style)
{
    Desk desk = desk_with(slice_of("# mine\r\nBALL  x=1.50 y=1"));
    assert_true(add(&desk, "peg y=2 x=3"));
    assert_string_equal(text_of(&desk), "# mine\r\nBALL  x=1.50 y=1\r\npeg x=3 y=2\r\n");
    desk_free(&desk);
}

TEST(deleting_a_group_takes_its_springs_and_renumbers_the_rest)
{
    Desk desk =
        desk_with(slice_of("ball x=1 y=1\n  balls count=3 y=5 # the crowd\nball x=3 y=1\n"
                           "spring  x=1 y=2 stiffness=1\n spring ball=3 x=2 y=2 stiffness=2 \n"
                           "spring ball=5 x=3 y=2 stiffness=3 # last\n"));
    assert_true(remove_nth(&desk, 1));
    assert_string_equal(text_of(&desk),
                        "ball x=1 y=1\n  # the crowd\nball x=3 y=1\n"
                        "spring  x=1 y=2 stiffness=1\nspring ball=2 x=3 y=2 stiffness=3 # last\n");
    assert_int_equal(desk.world.ball_count, 2);
    assert_near(desk.world.links[desk.world.balls[1].first_link].stiffness, 3, 0);
    desk_free(&desk);
}

TEST(an_edit_may_not_overlap_a_ball_now_or_at_its_start)
{
    Desk desk = desk_with(slice_of("ball x=8 y=8\n"));
    run_for(&desk.world, 20);
    assert_false(add(&desk, "plank x=7 y=8 length=2"));
    assert_contains(desk.error.cause, "overlaps the plank");
    assert_false(add(&desk, "peg x=8 y=0.4"));
    assert_false(add(&desk, "ball x=8.2 y=0.25"));
    assert_contains(desk.error.cause, "in the way");
    assert_string_equal(text_of(&desk), "ball x=8 y=8\n");
    assert_false(drawing_is_unsaved(&desk.drawing));
    desk_free(&desk);
}

TEST(the_run_carries_on_and_a_restart_keeps_the_drawing)
{
    Desk desk = desk_with(slice_of("ball x=8 y=8\n"));
    run_for(&desk.world, 0.5);
    assert_true(add(&desk, "ball x=2 y=3 mass=2"));
    assert_near(desk.world.balls[0].centre.velocity.y, -G / 2, 1e-12);
    assert_near(desk.world.ledger.added, 2 * G * 3, 1e-12);
    assert_true(drawing_restart(&desk.drawing, &desk.world, &desk.error));
    assert_int_equal(desk.world.ball_count, 2);
    assert_near(desk.world.balls[0].centre.position.y, 8, 0);
    desk_free(&desk);
}

TEST(undoing_into_a_ball_starts_the_run_again)
{
    Desk desk = desk_with(slice_of("peg x=1 y=1\npeg x=8 y=0.3\npeg x=2 y=1\nball x=8 y=8\n"));
    assert_true(remove_nth(&desk, 1));
    run_for(&desk.world, 20);
    assert_true(undo(&desk));
    assert_near(world_time(&desk.world), 0, 0);
    assert_false(undo(&desk));
    desk_free(&desk);
}

TEST(a_different_edit_after_an_undo_is_unsaved)
{
    Desk desk = desk_with(slice_of(""));
    assert_true(add(&desk, "peg x=1 y=1"));
    desk.drawing.saved_depth = desk.drawing.depth;
    assert_true(undo(&desk) && add(&desk, "peg x=2 y=2"));
    assert_true(drawing_is_unsaved(&desk.drawing));
    desk_free(&desk);
}

TEST(deleting_a_ball_takes_the_links_at_either_end)
{
    Desk desk = desk_with(
        slice_of("rod ball=c ball2=1\nball x=1 y=5\nball x=2 y=5 name=b\nball x=3 y=5 name=c\n"
                 "ROD ball=C x=3 y=8\nrope ball=3 ball2=B\nball x=4 y=5\nrod ball=c ball2=4\nrod "
                 "ball2=2\n"));
    assert_true(remove_nth(&desk, 2));
    assert_string_equal(text_of(&desk), "rod ball=c ball2=1\nball x=1 y=5\nball x=3 y=5 name=c\n"
                                        "ROD ball=C x=3 y=8\nball x=4 y=5\nrod ball=c ball2=3\n");
    assert_int_equal(desk.world.link_count, 3);
    assert_true(desk.world.links[2].ball == 1 && desk.world.links[2].other == 2);
    desk_free(&desk);
}

TEST(links_follow_a_line_that_changes_its_count_or_name)
{
    Desk desk =
        desk_with(slice_of("chain x=1 y=8 x2=5 y2=8 count=4 name=tip\nball x=7 y=8\n"
                           "rod ball=tip ball2=5\nrope ball=2 x=1 y=9\nrope ball=4 x=5 y=9\n"));
    assert_true(retype(&desk, 0, "chain x=1 y=8 x2=5 y2=8 count=2 name=end # short"));
    assert_string_equal(text_of(&desk),
                        "chain x=1 y=8 x2=5 y2=8 count=2 name=end # short\nball x=7 y=8\n"
                        "rod ball=end ball2=3\nrope ball=2 x=1 y=9\n");
    assert_true(retype(&desk, 0, "ball x=5 y=8"));
    assert_string_equal(text_of(&desk), "ball x=5 y=8\nball x=7 y=8\nrod ball=1 ball2=2\n");
    assert_true(retype(&desk, 0, "# gone"));
    assert_string_equal(text_of(&desk), "# gone\nball x=7 y=8\n");
    assert_true(undo(&desk) && undo(&desk) && undo(&desk));
    assert_int_equal(desk.world.ball_count, 5);
    assert_int_equal(desk.world.link_count, 7);
    desk_free(&desk);
}

TEST(a_typed_mistake_gets_the_parsers_message_and_changes_nothing)
{
    Desk desk = desk_with(slice_of("ball x=8 y=8\n"));
    assert_false(type(&desk, "peg x=1 y=1 raduis=2"));
    assert_contains(desk.error.cause, "did you mean 'radius'");
    assert_int_equal(desk.error.line, 0);
    assert_false(type(&desk, "rod ball=nobody x=1 y=1"));
    assert_contains(desk.error.cause, "no ball is named 'nobody'");
    assert_false(retype(&desk, 0, "ball x=1 y=1\nball x=2"));
    assert_false(move(&desk, 0, (Vec2){0, 5}));
    assert_contains(desk.error.cause, "outside the walls");
    assert_string_equal(text_of(&desk), "ball x=8 y=8\n");
    assert_int_equal(desk.drawing.depth, 0);
    desk_free(&desk);
}

TEST(a_typed_world_or_title_replaces_the_old_one)
{
    Desk desk = desk_with(slice_of("title Old\nball x=8 y=8\n"));
    assert_true(type(&desk, "world gravity=1") && type(&desk, "title New"));
    run_for(&desk.world, 1);
    assert_true(type(&desk, "world gravity=2 rate=60"));
    assert_string_equal(text_of(&desk), "title New\nball x=8 y=8\nworld gravity=2 rate=60\n");
    run_for(&desk.world, 1);
    assert_near(desk.world.balls[0].centre.position.y, 7, 1e-12);
    assert_near(desk.world.rate, 60, 0);
    assert_true(undo(&desk));
    assert_near(desk.world.stage->gravity.y, -1, 0);
    desk_free(&desk);
}

TEST(a_move_shifts_both_ends_and_keeps_the_comment)
{
    Desk desk = desk_with(slice_of("ball x=8 y=8\n  plank x=0.1 y=1 x2=3 y2=2  # ramp\n"));
    run_for(&desk.world, 0.5);
    assert_true(move(&desk, 1, (Vec2){0.2, -0.5}));
    assert_string_equal(text_of(&desk),
                        "ball x=8 y=8\n  plank x=0.3 y=0.5 x2=3.2 y2=1.5  # ramp\n");
    assert_near(desk.world.stage->fixtures[0].origin.x, 0.3, 0);
    assert_near(world_time(&desk.world), 0.5, 1e-12);
    desk_free(&desk);
}

TEST(a_rod_that_no_longer_reaches_starts_the_run_again)
{
    Desk desk = desk_with(slice_of("ball x=8 y=8\nball x=2 y=8\nrod ball=2 x=4 y=8\n"));
    run_for(&desk.world, 0.5);
    assert_true(type(&desk, "rope x=8 y=9 length=5") && type(&desk, "peg x=14 y=1"));
    assert_near(world_time(&desk.world), 0.5, 1e-12);
    assert_true(type(&desk, "rod x=10 y=8"));
    assert_near(world_time(&desk.world), 0, 0);
    assert_near(desk.world.links[2].length, 2, 0);
    desk_free(&desk);
}

TEST(a_machine_carries_on_through_edits_after_a_drain_took_a_ball)
{
    Desk desk = desk_with(
        slice_of("ball x=1 y=2\nball x=8 y=5\nrod ball=2 x=8 y=8\ndrain x=0 y=0 width=2 height=1\n"
                 "plank x=12 y=4 length=2 pivot=0 spin=1.5707963267948966\n"));
    run_for(&desk.world, 1);
    assert_false(type(&desk, "ball x=12 y=5"));
    assert_contains(desk.error.cause, "in the way");
    assert_true(type(&desk, "ball x=5 y=5") && type(&desk, "arc x=5 y=3 radius=1 from=180") &&
                remove_nth(&desk, 0));
    assert_near(world_time(&desk.world), 1, 1e-12);
    assert_int_equal(world_drained(&desk.world, 0), 1);
    assert_true(desk.world.ball_count == 2 && desk.world.links[0].ball == 0);
    assert_near(world_fixture(&desk.world, 0).axis.y, 1, 1e-9);
    desk_free(&desk);
}

static void random_edit(Desk *desk, Random *random)
{
    const double x = number_round(random_between(random, 0, 16), 1);
    const double y = number_round(random_between(random, 0, 9), 1);
    const uint64_t choice = random_bits(random) % 11;
    const int count = desk->drawing.scene.count;
    if (choice == 0)
        add(desk, formatted("plank x=%g y=%g x2=%g y2=%g", x, y, x + 2, y - 1));
    else if (choice <= 2)
        add(desk, formatted("%s x=%g y=%g", choice == 1 ? "ball" : "peg", x, y));
    else if (choice == 3 && count > 0)
        remove_nth(desk, (int)(random_bits(random) % (uint64_t)count));
    else if (choice == 4 && count > 0)
        move(desk, (int)(random_bits(random) % (uint64_t)count), (Vec2){0.3, -0.1});
    else if (choice == 5 && count > 0)
        retype(desk, (int)(random_bits(random) % (uint64_t)count),
               formatted("chain x=%g y=%g x2=%g y2=%g count=2 name=n%d", x, y, x + 2, y, count));
    else if (choice <= 7)
        type(desk,
             formatted("%s ball=%d x=%g y=%g", choice == 6 ? "rod" : "rope", 1 + (int)x, x, y));
    else
        undo(desk);
}

static void assert_saves_and_loads_to_the_same_run(Desk *desk)
{
    Text bytes = {0};
    drawing_bytes(&desk->drawing, &bytes);
    Desk loaded = desk_with(text_slice(&bytes));
    assert_true(drawing_restart(&desk->drawing, &desk->world, &desk->error));
    run_for(&desk->world, 1);
    run_for(&loaded.world, 1);
    assert_true(same_state(&desk->world, &loaded.world));
    desk_free(&loaded);
    text_free(&bytes);
}

TEST(any_edits_save_load_balance_and_undo)
{
    const Slice text =
        slice_of("# note\r\nball x=2 y=8 # one\r\nballs count=5 x=9 y=6\r\n\r\nBall x=5 y=8\r\n"
                 "spring ball=7 x=5 y=9 stiffness=9\r\nspring x=2 y=9 stiffness=4\r\npeg x=3 y=3");
    for (uint64_t seed = 0; seed < 40; seed++) {
        Random random = {seed};
        Text original = {0};
        encoding_encode(text, (Encoding)(seed % 4), &original);
        Desk desk = desk_with(text_slice(&original));
        for (int edit = 0; edit < 40; edit++) {
            run_for(&desk.world, 0.05);
            const double drift = world_energy(&desk.world).drift;
            random_edit(&desk, &random);
            assert_near(world_energy(&desk.world).drift, world_time(&desk.world) > 0 ? drift : 0,
                        1e-9);
        }
        assert_saves_and_loads_to_the_same_run(&desk);
        while (undo(&desk))
            continue;
        Text bytes = {0};
        drawing_bytes(&desk.drawing, &bytes);
        assert_int_equal(bytes.length, original.length);
        assert_memory_equal(bytes.bytes, original.bytes, (size_t)bytes.length);
        text_free(&bytes);
        text_free(&original);
        desk_free(&desk);
    }
}

TEST(saving_keeps_permissions_and_links)
{
    Error error;
    assert_int_equal(shell("mkdir d && echo old > d/real && chmod 640 d/real && ln -s real d/near "
                           "&& ln -s d/near far && ln -s new loose")
                         .status,
                     0);
    assert_true(file_save("far", slice_of("new\n"), &error));
    assert_true(file_save("loose", slice_of("made\n"), &error));
    assert_file_is("d/real", "new\n");
    assert_file_is("new", "made\n");
    struct stat info;
    assert_true(stat("d/real", &info) == 0 && (info.st_mode & 0777) == 0640);
    assert_string_equal(shell("test -L far && test -L d/near && ls -A d").output, "near\nreal\n");
}

TEST(a_failed_save_names_its_cause_and_leaves_nothing)
{
    Error error;
    assert_false(file_save("nowhere/a.scene", slice_of("x"), &error));
    assert_contains(error.cause, "No such file");
    assert_true(mkfifo("pipe", 0600) == 0 && symlink("loop", "loop") == 0);
    assert_false(file_save("pipe", slice_of("x"), &error));
    assert_contains(error.cause, "not an ordinary file");
    assert_false(file_save("loop", slice_of("x"), &error));
    assert_string_equal(shell("ls -A").output, "loop\npipe\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_new_line_follows_the_files_own_style),
        scratch_test(deleting_a_group_takes_its_springs_and_renumbers_the_rest),
        scratch_test(an_edit_may_not_overlap_a_ball_now_or_at_its_start),
        scratch_test(the_run_carries_on_and_a_restart_keeps_the_drawing),
        scratch_test(undoing_into_a_ball_starts_the_run_again),
        scratch_test(a_different_edit_after_an_undo_is_unsaved),
        scratch_test(deleting_a_ball_takes_the_links_at_either_end),
        scratch_test(links_follow_a_line_that_changes_its_count_or_name),
        scratch_test(a_typed_mistake_gets_the_parsers_message_and_changes_nothing),
        scratch_test(a_typed_world_or_title_replaces_the_old_one),
        scratch_test(a_move_shifts_both_ends_and_keeps_the_comment),
        scratch_test(a_rod_that_no_longer_reaches_starts_the_run_again),
        scratch_test(a_machine_carries_on_through_edits_after_a_drain_took_a_ball),
        scratch_test(any_edits_save_load_balance_and_undo),
        scratch_test(saving_keeps_permissions_and_links),
        scratch_test(a_failed_save_names_its_cause_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
