/* Printed numbers read back exactly, and are as short as the C library can make them. */
#include <float.h>

#include "base/number.h"
#include "base/random.h"
#include "support/check.h"

static void assert_is_short_and_exact(double value)
{
    char wanted[32] = "";
    for (int digits = DBL_DIG; digits == DBL_DIG || strtod(wanted, NULL) != value; digits++)
        format_into(wanted, sizeof wanted, "%.*g", digits, value);
    const Numeral got = numeral_of(value);
    require(strtod(got.text, NULL) == value && strlen(got.text) <= strlen(wanted),
            "%s is written as %s", wanted, got.text);
}

TEST(usual_numbers_look_as_people_write_them)
{
    static const char *const NUMBERS[] = {"0",      "-0",
                                          "1",      "-120",
                                          "0.1",    "9.81",
                                          "0.0001", "1e-05",
                                          "1e+15",  "999999999999999",
                                          "-0.25",  "0.30000000000000004"};
    for (int i = 0; i < COUNT_OF(NUMBERS); i++)
        assert_string_equal(numeral_of(strtod(NUMBERS[i], NULL)).text, NUMBERS[i]);
}

TEST(numbers_of_every_size_read_back)
{
    Random random = {1};
    for (int i = 0; i < 50000; i++) {
        const double value = random_between(&random, -1, 1) * pow(10, i % 26 - 8);
        assert_is_short_and_exact(value);
        assert_is_short_and_exact(number_round(value, i % 15));
        assert_is_short_and_exact((float)value);
    }
}

TEST(so_do_the_neighbours_of_powers_of_two_and_ten)
{
    for (int power = -60; power <= 60; power++) {
        const double round[] = {ldexp(1, power), pow(10, power)};
        for (int i = 0; i < COUNT_OF(round); i++) {
            assert_is_short_and_exact(round[i]);
            assert_is_short_and_exact(nextafter(round[i], 0));
            assert_is_short_and_exact(nextafter(round[i], INFINITY));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_numbers_look_as_people_write_them),
        cmocka_unit_test(numbers_of_every_size_read_back),
        cmocka_unit_test(so_do_the_neighbours_of_powers_of_two_and_ten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
