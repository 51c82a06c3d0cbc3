#include "physics/contact/contact.h"

/* Round a circle the move is a chord, which leans inward from the tangent. */
static double round_a_circle(double curvature, double across, double h)
{
    const double sine = clamp(curvature * h * across, -1, 1);
    return -sine * across / (1 + sqrt(1 - square(sine)));
}

/* The plank turns by φ. With n the normal, t to its left, and p from the pivot to the point that is
 * touched, n.p is the rim and t.p is minus the lever. A face's normal turns with the plank; an end
 * moves by (cos φ - 1) p + sin φ left(p). Each result is what the gap would lose to those, beyond
 * what the contact's own speed counts. */
static double round_a_pivot(const Contact *contact, const Body *bodies, double h)
{
    const Body *ball = &bodies[contact->touch.ball];
    const double spin = bodies[contact->touch.other].velocity.x;
    const double sine = sin(spin * h);
    const double shortening = 2 * square(sin(spin * h / 2)) / h; /* (1 - cos φ) / h */
    const double lag = sine / h - spin;
    const double across = vec_cross(contact->normal, ball->velocity);
    if (contact->curvature == 0) {
        const double height =
            contact->rim + ball->radius + h * vec_dot(contact->normal, ball->velocity);
        return shortening * height + lag * contact->lever - sine * across;
    }
    const double past_the_end = across - shortening * contact->lever - sine / h * contact->rim;
    return lag * contact->lever - shortening * contact->rim +
           round_a_circle(contact->curvature, past_the_end, h);
}

double contact_chord_speed(const Contact *contact, const Body *bodies, double h)
{
    if (contact->is_hinged)
        return round_a_pivot(contact, bodies, h);
    return round_a_circle(contact->curvature, contact_speed_across_in(contact, bodies), h);
}
