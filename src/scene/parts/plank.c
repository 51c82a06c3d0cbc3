#include "scene/parts/plank.h"

/* Degrees. The centre of a slighter bend is so far off that rounding would outweigh the curve. */
static const double LEAST_BEND = 1e-4;
/* Degrees by which an angle worked out from two ends may miss a stop. */
static const double ANGLE_ROUNDING = 1e-9;

static double radians(double degrees)
{
    return fmod(degrees, 360) * DEGREE;
}

static Vec2 span_of(const Statement *plank)
{
    return vec_sub(statement_vec(plank, SK_X2, SK_Y2), statement_vec(plank, SK_X, SK_Y));
}

double plank_angle(const Statement *plank)
{
    const Vec2 span = span_of(plank);
    const double angle = statement_has(plank, SK_X2) ? atan2(span.y, span.x) / DEGREE
                                                     : statement_get(plank, SK_ANGLE);
    const double least = statement_get(plank, SK_MIN_ANGLE);
    const double most = statement_get(plank, SK_MAX_ANGLE);
    double turned = angle;
    if (isfinite(least) && isfinite(most) && (angle < least || angle > most))
        turned += 360 * ceil((least - ANGLE_ROUNDING - angle) / 360);
    const bool within = turned >= least - ANGLE_ROUNDING && turned <= most + ANGLE_ROUNDING;
    return within ? clamp(turned, least, most) : angle;
}

static void straighten(Fixture *plank, const Statement *statement)
{
    plank->kind = FIXTURE_PLANK;
    plank->origin = statement_vec(statement, SK_X, SK_Y);
    if (statement_has(statement, SK_LENGTH)) {
        plank->length = statement_get(statement, SK_LENGTH);
        plank->axis = vec_polar(1, radians(statement_get(statement, SK_ANGLE)));
    } else {
        const Vec2 span = span_of(statement);
        plank->length = vec_length(span);
        plank->axis = (Vec2){span.x / plank->length, span.y / plank->length};
    }
}

/* `turn` is in radians. An arc always runs counter-clockwise, so with a negative one it starts at
 * the plank's far end, and a belt runs the other way along it. */
static void bend(Fixture *plank, double turn)
{
    const double belt = plank->belt;
    const Vec2 middle = fixture_point(plank, 0.5);
    const Vec2 centre = vec_step(middle, vec_left(plank->axis), plank->length / 2 / tan(turn / 2));
    const Vec2 from = vec_sub(turn > 0 ? plank->origin : fixture_end(plank), centre);
    fixture_bend(plank, centre, vec_length(from), atan2(from.y, from.x), fabs(turn));
    plank->belt = turn > 0 ? belt : -belt;
}

static void hinge(Fixture *plank, const Statement *statement)
{
    const double angle = plank_angle(statement);
    plank->kind = FIXTURE_HINGED;
    plank->pivot = (Pivot){
        .share = statement_get(statement, SK_PIVOT),
        .spin = statement_get(statement, SK_SPIN),
        .mass = statement_get_or(statement, SK_MASS, 0),
        .drag = statement_get(statement, SK_DRAG),
        .least = (statement_get(statement, SK_MIN_ANGLE) - angle) * DEGREE,
        .most = (statement_get(statement, SK_MAX_ANGLE) - angle) * DEGREE,
    };
}

static void slide(Fixture *plank, const Statement *statement)
{
    plank->kind = FIXTURE_SLIDING;
    plank->slide = (Slide){
        .direction = vec_polar(1, radians(statement_get(statement, SK_SLIDE))),
        .mass = statement_get_or(statement, SK_MASS, 0),
        .drag = statement_get(statement, SK_DRAG),
        .least = statement_get(statement, SK_MIN_TRAVEL),
        .most = statement_get(statement, SK_MAX_TRAVEL),
        .amplitude = statement_get(statement, SK_AMPLITUDE),
        .frequency = statement_get(statement, SK_FREQUENCY),
    };
}

static void shape_arc(Fixture *arc, const Statement *statement)
{
    const double from = statement_get(statement, SK_FROM);
    const double turn = fmod(statement_get(statement, SK_TO) - from, 360);
    fixture_bend(arc, statement_vec(statement, SK_X, SK_Y), statement_get(statement, SK_RADIUS),
                 radians(from), (turn > ANGLE_ROUNDING ? turn : lesser(turn + 360, 360)) * DEGREE);
}

void plank_shape(const Statement *statement, Fixture *fixture)
{
    if (statement->kind == STATEMENT_ARC) {
        shape_arc(fixture, statement);
        return;
    }
    straighten(fixture, statement);
    fixture->belt = statement_get(statement, SK_BELT);
    if (statement_has(statement, SK_PIVOT))
        hinge(fixture, statement);
    else if (statement_has(statement, SK_SLIDE))
        slide(fixture, statement);
    else if (fabs(statement_get(statement, SK_BEND)) >= LEAST_BEND)
        bend(fixture, statement_get(statement, SK_BEND) * DEGREE);
}

Seat plank_seat(const Statement *plank, const Statement *ball)
{
    Fixture fixture = {0};
    plank_shape(plank, &fixture);
    const bool is_reversed = fixture.kind == FIXTURE_ARC && statement_get(plank, SK_BEND) < 0;
    const double share = statement_get(ball, SK_AT);
    const Vec2 point = fixture_point(&fixture, is_reversed ? 1 - share : share);
    Vec2 up = fixture.kind == FIXTURE_ARC
                  ? vec_scale(vec_sub(point, fixture.arc.centre), 1 / fixture.arc.radius)
                  : vec_left(fixture.axis);
    if (fabs(up.y) > ANGLE_ROUNDING * DEGREE ? up.y < 0 : up.x > 0)
        up = vec_scale(up, -1);
    Seat seat = {.centre = vec_step(point, up, statement_get(ball, SK_RADIUS))};
    if (fixture.kind == FIXTURE_HINGED)
        seat.velocity =
            vec_scale(vec_left(vec_sub(point, fixture_point(&fixture, fixture.pivot.share))),
                      fixture.pivot.spin);
    if (fixture.kind == FIXTURE_SLIDING)
        seat.velocity = vec_scale(fixture.slide.direction,
                                  2 * PI * fixture.slide.frequency * fixture.slide.amplitude);
    return seat;
}
