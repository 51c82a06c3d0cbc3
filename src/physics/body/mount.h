/* A plank that moves. It has one way to go: round a hinge, or along a slide. */
#ifndef PHYSICS_MOUNT_H
#define PHYSICS_MOUNT_H

#include "base/scalar.h"
#include "physics/body/body_state.h"
#include "physics/body/vec3.h"

/* What never changes of it. Its travel is in radians round a hinge, and in metres along a slide. */
typedef struct {
    int fixture;
    bool turns;
    Vec3 home;       /* its position at the start: the pivot and the angle, or the middle */
    Vec3 axis;       /* the change of position for a unit of travel */
    double reach;    /* m; from its position to its further end */
    double arm;      /* m; from the pivot along the plank to the centre of mass */
    double mass;     /* kg; 0 if it is driven */
    double inertia;  /* against travel: the moment in kg m² about the pivot, or the mass */
    double drag;     /* 1/s */
    double stops[2]; /* the least and the most travel of a free one, or infinite */
    double spin;     /* rad/s; at the start, and for good if it is driven */
    double amplitude,
        pulsation; /* m and rad/s; a driven slide goes to amplitude sin(pulsation t) */
} Mount;

typedef struct {
    Vec3 position, velocity;
    BodyState state;
    double wound; /* rad; the whole turns that have been taken off its angle */
} MovingPlank;

/* Whether a motor moves it. One with neither a mass nor a motor stands still. */
static inline bool mount_has_motor(const Mount *mount)
{
    return mount->mass == 0 && (mount->spin != 0 || mount->amplitude * mount->pulsation != 0);
}

static inline double mount_travel(const Mount *mount, Vec3 position)
{
    return vec3_dot(mount->axis, vec3_sub(position, mount->home));
}

/* m; how far its further end goes for a unit of travel. */
static inline double mount_gearing(const Mount *mount)
{
    return mount->turns ? mount->reach : 1;
}

/* m */
static inline Vec2 mount_centre_of_mass(const Mount *mount, Vec3 position)
{
    return vec_add(vec3_xy(position), vec_polar(mount->arm, position.angle));
}

/* J */
static inline double mount_kinetic(const Mount *mount, Vec3 velocity)
{
    return mount->inertia * square(vec3_dot(mount->axis, velocity)) / 2;
}

/* The time that drives keep. It runs backward while the world's motion is reversed. */
typedef struct {
    double origin;    /* s */
    double direction; /* 1 or -1 */
} DriveClock;

/* s; so many seconds after the clock's origin. */
static inline double drive_time(DriveClock clock, double seconds)
{
    return clock.origin + clock.direction * seconds;
}

#endif
