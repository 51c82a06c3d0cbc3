#include "base/figure.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

static bool fits(const Figure *figure, int width)
{
    return (int)strlen(figure->text) <= width;
}

Figure figure_of(double value, int width, int decimals)
{
    Figure figure = {""};
    const bool vanishes = fabs(value) < 0.5 * pow(10, -decimals); /* and might show as -0.00 */
    for (int shown = decimals; shown >= 0; shown--) {
        format_into(figure.text, sizeof figure.text, "%*.*f", width, shown, vanishes ? 0 : value);
        if (fits(&figure, width))
            return figure;
    }
    for (int shown = width; shown >= 0 && !fits(&figure, width); shown--)
        format_into(figure.text, sizeof figure.text, "%*.*e", width, shown, value);
    return figure;
}

Figure figure_signed(double value)
{
    Figure figure = {""};
    const double size = fabs(value);
    if (size < 1e-99) /* its exponent would take a third digit */
        return figure_of(0, SIGNED_FIGURE_WIDTH, 0);
    if (size < 0.01 || size >= 1e6)
        format_into(figure.text, sizeof figure.text, "%+.1e", value);
    else
        format_into(figure.text, sizeof figure.text, "%+*.*f", SIGNED_FIGURE_WIDTH,
                    (int)fmax(2 - floor(log10(size)), 0), value);
    return figure;
}
