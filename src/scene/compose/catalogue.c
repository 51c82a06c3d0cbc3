#include "scene/compose/catalogue.h"

#include "base/array.h"
#include "scene/compose/mechanisms.h"
#include "scene/compose/runs.h"

static const PartKind KINDS[] = {
    {"ramp", draw_ramp, .most_head = INFINITY},
    {"waves", draw_waves, .most_head = 1.5, .charm = 3},
    {"stairs", draw_stairs, .most_head = 1.3, .charm = 4},
    {"jump", draw_jump, .most_head = INFINITY, .charm = 4},
    {"loop", draw_loop, .most_head = INFINITY, .charm = 7},
    {"drums", draw_drums, .most_head = INFINITY, .charm = 5},
    {"pegs", draw_pegs, .most_head = 2.5, .charm = 3},
    {"funnel", draw_funnel, .most_head = 2, .charm = 3},
    {"wheel", draw_wheel, .most_head = 1.1, .charm = 6, .bustle = 4},
    {"seesaw", draw_seesaw, .most_head = 1.3, .charm = 4, .bustle = 1},
    {"flaps", draw_flaps, .most_head = 3, .charm = 1, .bustle = 1.5},
    {"spinner", draw_spinner, .most_head = 3, .charm = 1, .bustle = 1.5},
    {"hairpin", draw_hairpin, .turns = true, .most_head = INFINITY, .charm = 1},
    {"pegs", draw_pegs_back, .turns = true, .most_head = 2.5, .charm = 4.5},
    {"funnel", draw_funnel_back, .turns = true, .most_head = 2, .charm = 3},
    {"wheel", draw_mill, .turns = true, .most_head = 1.7, .charm = 6, .bustle = 4},
};

int catalogue_count(void)
{
    return COUNT_OF(KINDS);
}

const PartKind *catalogue_kind(int index)
{
    return &KINDS[index];
}
