/* The spatial index, against brute force. */
#include "physics/collision/grid.h"
#include "support/chance.h"

enum { BOXES = 600 };

/* Mostly small and close together; some huge, and some very far away. */
static Box random_box(Random *random)
{
    const double spread = random_bits(random) % 50 ? 12 : 1e15;
    const double size = random_bits(random) % 30 ? 1 : 40;
    Box box;
    box.low.x = random_between(random, -spread, spread);
    box.low.y = random_between(random, -spread, spread);
    box.high.x = box.low.x + random_between(random, 0.1, size);
    box.high.y = box.low.y + random_between(random, 0.1, size);
    return box;
}

static bool overlap(Box a, Box b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/* The boxes lie `flatness` squared times further apart in x than in y. */
static Grid random_grid(Random *random, Box *boxes, double flatness)
{
    Grid grid = {0};
    require(grid_resize(&grid, BOXES), "out of memory");
    for (int id = 0; id < BOXES; id++) {
        const Box box = random_box(random);
        const Vec2 corner = {box.low.x * flatness, box.low.y / flatness};
        boxes[id] = (Box){corner, vec_add(corner, box_size(box))};
        grid.boxes[id] = box_pack(boxes[id]);
    }
    grid_build(&grid);
    return grid;
}

TEST(each_overlapping_pair_is_listed_once)
{
    Random random = {1};
    for (int round = 0; round < 10; round++) {
        Box boxes[BOXES];
        Grid grid = random_grid(&random, boxes, round % 2 ? 1 : 20);
        int found[BOXES + GRID_SPARE_ROOM];
        int unmet[BOXES] = {0}; /* the sum of each box's partners' numbers */
        for (int a = 0; a < BOXES * BOXES; a++)
            unmet[a / BOXES] +=
                a / BOXES != a % BOXES && overlap(boxes[a / BOXES], boxes[a % BOXES])
                    ? 1 + a % BOXES
                    : 0;
        Pairs pairs = {0};
        assert_int_equal(grid_pairs(&grid, 10, found, &pairs), PAIRING_TOO_MANY);
        assert_int_equal(grid_pairs(&grid, INFINITY, found, &pairs), PAIRING_DONE);
        for (int i = 0; i < pairs.count; i++) {
            unmet[pairs.items[i].a] -= 1 + pairs.items[i].b;
            unmet[pairs.items[i].b] -= 1 + pairs.items[i].a;
        }
        free(pairs.items);
        for (int id = 0; id < BOXES; id++)
            assert_int_equal(unmet[id], 0);
        grid_free(&grid);
    }
}

TEST(a_search_finds_boxes_that_have_moved)
{
    Random random = {2};
    Box boxes[BOXES];
    Grid grid = random_grid(&random, boxes, 1);
    for (int round = 0; round < 3000; round++) {
        const int id = (int)(random_bits(&random) % BOXES);
        boxes[id] = round % 4 ? box_pad(boxes[id], 0.2) : random_box(&random);
        int found[BOXES + GRID_SPARE_ROOM];
        grid_hide(&grid, id);
        for (int i = grid_search(&grid, box_pack(boxes[id]), found); i-- > 0;)
            assert_int_not_equal(found[i], id);
        grid_move(&grid, id, box_pack(boxes[id]));
        const Box sought = random_box(&random);
        const int count = grid_search(&grid, box_pack(sought), found);
        int expected = 0;
        for (int i = 0; i < BOXES; i++)
            expected += overlap(sought, boxes[i]);
        assert_int_equal(count, expected);
        for (int i = 0; i < count; i++)
            assert_true(overlap(sought, boxes[found[i]]));
    }
    grid_free(&grid);
}

/* A float is 6 cm coarse at 1,000 km, so these boxes have no size once they are packed, or several
 * times their own. */
TEST(no_pair_is_missed_far_from_the_origin)
{
    Random random = {3};
    for (int round = 0; round < 40; round++) {
        const Vec2 far = vec_polar(pow(10, 3 + round % 5), round);
        Box boxes[BOXES];
        Grid grid = {0};
        require(grid_resize(&grid, BOXES), "out of memory");
        for (int id = 0; id < BOXES; id++) {
            boxes[id] = box_around(vec_add(far, random_vec(&random, 0.5)), 0.02);
            grid.boxes[id] = box_pack(boxes[id]);
        }
        grid_build(&grid);
        int found[BOXES + GRID_SPARE_ROOM];
        Pairs pairs = {0};
        assert_int_equal(grid_pairs(&grid, INFINITY, found, &pairs), PAIRING_DONE);
        int missed = 0;
        for (int a = 0; a < BOXES * BOXES; a++)
            missed += a / BOXES < a % BOXES && overlap(boxes[a / BOXES], boxes[a % BOXES]);
        for (int i = 0; i < pairs.count; i++)
            missed -= overlap(boxes[pairs.items[i].a], boxes[pairs.items[i].b]);
        assert_int_equal(missed, 0);
        free(pairs.items);
        grid_free(&grid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_overlapping_pair_is_listed_once),
        cmocka_unit_test(a_search_finds_boxes_that_have_moved),
        cmocka_unit_test(no_pair_is_missed_far_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
