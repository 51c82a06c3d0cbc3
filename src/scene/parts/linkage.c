#include "scene/parts/linkage.h"

#include "base/scalar.h"
#include "scene/parts/sag.h"

/* Shares of the spacing. Few things fit between a chain's balls, and a cloth has room to fold. */
static const double CHAIN_RADIUS = 0.4;
static const double CLOTH_RADIUS = 0.2;
/* The share of the spacing by which a cloth hangs below its pins. */
static const double HANGER = 0.5;

typedef struct {
    Vec2 start, end;
    int balls, links;
    bool start_pinned, end_pinned;
    double length; /* m */
} Chain;

typedef struct {
    int columns, rows;
    Vec2 corner; /* m; the centre of the top left ball */
    Vec2 pitch;  /* m; to the next column and row, or the box's size where there is none */
    ClothPin pin;
    bool braced; /* by diagonals */
} Cloth;

static Chain chain_of(const Statement *statement)
{
    const ChainPin pin = (ChainPin)statement_get(statement, SK_CHAIN_PIN);
    Chain chain = {
        .start = statement_vec(statement, SK_X, SK_Y),
        .end = statement_vec(statement, SK_X2, SK_Y2),
        .balls = statement_balls(statement),
        .start_pinned = pin == CHAIN_PIN_START || pin == CHAIN_PIN_BOTH,
        .end_pinned = pin == CHAIN_PIN_END || pin == CHAIN_PIN_BOTH,
    };
    chain.links = chain.balls - 1 + chain.start_pinned + chain.end_pinned;
    chain.length = statement_get_or(statement, SK_LENGTH, vec_distance(chain.start, chain.end));
    return chain;
}

static Cloth cloth_of(const Statement *statement)
{
    const Vec2 size = statement_vec(statement, SK_WIDTH, SK_HEIGHT);
    const int columns = (int)statement_get(statement, SK_COLUMNS);
    const int rows = (int)statement_get(statement, SK_ROWS);
    return (Cloth){
        .columns = columns,
        .rows = rows,
        .corner = vec_add(statement_vec(statement, SK_X, SK_Y),
                          (Vec2){columns > 1 ? 0 : size.x / 2, size.y}),
        .pitch = {size.x / int_max(columns - 1, 1), size.y / int_max(rows - 1, 1)},
        .pin = (ClothPin)statement_get(statement, SK_CLOTH_PIN),
        .braced = statement_has(statement, SK_STIFFNESS),
    };
}

static bool is_pinned(const Cloth *cloth, int column)
{
    return cloth->pin == CLOTH_PIN_TOP ||
           (cloth->pin == CLOTH_PIN_CORNERS && (column == 0 || column == cloth->columns - 1));
}

int linkage_links(const Statement *linkage)
{
    if (linkage->kind == STATEMENT_CHAIN)
        return chain_of(linkage).links;
    if (linkage->kind != STATEMENT_CLOTH)
        return statement_is_link(linkage);
    const Cloth cloth = cloth_of(linkage);
    int links = (cloth.columns - 1) * cloth.rows + cloth.columns * (cloth.rows - 1);
    if (cloth.braced)
        links += 2 * (cloth.columns - 1) * (cloth.rows - 1);
    for (int column = 0; column < cloth.columns; column++)
        links += is_pinned(&cloth, column);
    return links;
}

double linkage_spacing(const Statement *linkage)
{
    if (linkage->kind == STATEMENT_CHAIN) {
        const Chain chain = chain_of(linkage);
        return chain.length / chain.links;
    }
    const Cloth cloth = cloth_of(linkage);
    if ((cloth.columns > 1) != (cloth.rows > 1))
        return cloth.columns > 1 ? cloth.pitch.x : cloth.pitch.y;
    return lesser(cloth.pitch.x, cloth.pitch.y);
}

double linkage_radius(const Statement *linkage)
{
    const SceneKeySpec *radius = &SCENE_KEYS[SK_RADIUS];
    const double share = linkage->kind == STATEMENT_CHAIN ? CHAIN_RADIUS : CLOTH_RADIUS;
    return statement_get_or(
        linkage, SK_RADIUS,
        clamp(share * linkage_spacing(linkage), radius->rule.low, radius->fallback));
}

static void place_chain(const Chain *chain, Ball *balls)
{
    const Sag sag = sag_between(vec_sub(chain->end, chain->start), chain->length, chain->links);
    Vec2 offset = {0, 0};
    for (int joint = 0; joint <= chain->links; joint++) {
        const int ball = joint - chain->start_pinned;
        if (ball >= 0 && ball < chain->balls)
            balls[ball].centre.position =
                joint < chain->links ? vec_add(chain->start, offset) : chain->end;
        offset = vec_add(offset, sag_link(&sag, joint));
    }
}

static void place_cloth(const Cloth *cloth, Ball *ball)
{
    for (int row = 0; row < cloth->rows; row++) {
        for (int column = 0; column < cloth->columns; column++, ball++)
            ball->centre.position =
                vec_add(cloth->corner, (Vec2){column * cloth->pitch.x, -row * cloth->pitch.y});
    }
}

void linkage_place(const Statement *linkage, Ball *balls)
{
    if (linkage->kind == STATEMENT_CHAIN) {
        const Chain chain = chain_of(linkage);
        place_chain(&chain, balls);
    } else {
        const Cloth cloth = cloth_of(linkage);
        place_cloth(&cloth, balls);
    }
}

static Link joined(LinkKind kind, int ball, int other)
{
    return (Link){.kind = kind, .ball = ball, .other = other};
}

static Link pinned(LinkKind kind, int ball, Vec2 anchor)
{
    return (Link){.kind = kind, .ball = ball, .other = NO_BALL, .anchor = anchor};
}

static void tie_chain(const Chain *chain, int first, Link *link)
{
    const int last = first + chain->balls - 1;
    if (chain->start_pinned)
        *link++ = pinned(LINK_ROD, first, chain->start);
    for (int ball = first; ball < last; ball++)
        *link++ = joined(LINK_ROD, ball, ball + 1);
    if (chain->end_pinned)
        *link = pinned(LINK_ROD, last, chain->end);
}

static void tie_cloth(const Cloth *cloth, const Ball *balls, int ball, Vec2 hanger, Link *link)
{
    for (int row = 0; row < cloth->rows; row++) {
        for (int column = 0; column < cloth->columns; column++, ball++) {
            if (row > 0)
                *link++ = joined(LINK_ROPE, ball - cloth->columns, ball);
            else if (is_pinned(cloth, column))
                *link++ = pinned(LINK_ROPE, ball, vec_add(balls[ball].centre.position, hanger));
            if (column > 0)
                *link++ = joined(LINK_ROPE, ball - 1, ball);
            if (cloth->braced && row > 0 && column > 0) {
                *link++ = joined(LINK_ROPE, ball - cloth->columns - 1, ball);
                *link++ = joined(LINK_ROPE, ball - cloth->columns, ball - 1);
            }
        }
    }
}

int linkage_tie(const Statement *linkage, const Ball *balls, int first, Link *links)
{
    if (linkage->kind == STATEMENT_CHAIN) {
        const Chain chain = chain_of(linkage);
        tie_chain(&chain, first, links);
    } else {
        const Cloth cloth = cloth_of(linkage);
        tie_cloth(&cloth, balls, first, (Vec2){0, HANGER * linkage_spacing(linkage)}, links);
    }
    const int count = linkage_links(linkage);
    for (Link *link = links; link < links + count; link++) {
        link->length = vec_distance(balls[link->ball].centre.position, link_other_end(link, balls));
        if (statement_has(linkage, SK_STIFFNESS)) {
            link->kind = LINK_SPRING;
            link->length *= statement_get(linkage, SK_REST);
            link->stiffness = statement_get(linkage, SK_STIFFNESS);
            link->damping = statement_get(linkage, SK_DAMPING);
        }
    }
    return count;
}
