/* The terminal's bytes, one at a time. */
#include "support/check.h"
#include "term/decoder.h"

static void describe(Decoded decoded, Text *text)
{
    static const char *const SPECIAL[] = {"<up>", "<down>", "<right>", "<left>", "<other>"};
    static const char *const MOUSE[] = {"", "press", "drag", "release"};
    if (decoded.reply)
        text_add(text, "<reply>");
    for (const Event *event = decoded.events; event < decoded.events + decoded.count; event++) {
        if (event->kind != EVENT_KEY)
            text_add(text, formatted("<%s %d,%d>", MOUSE[event->kind], event->column, event->row));
        else if (event->key >= PRESS_UP)
            text_add(text, SPECIAL[event->key - PRESS_UP]);
        else if (event->key == PRESS_ESCAPE)
            text_add(text, "<esc>");
        else
            utf8_append(text, event->key);
    }
}

static void assert_decodes(const char *bytes, const char *expected)
{
    Decoder decoder = {0};
    Text text = {0};
    for (; *bytes; bytes++)
        describe(decoder_feed(&decoder, (unsigned char)*bytes), &text);
    describe(decoder_give_up(&decoder), &text);
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

TEST(keys_come_in_every_dialect)
{
    assert_decodes("q\n\b\xc3\xa9\xe2\x88\x92", "q\r\x7f\xc3\xa9\xe2\x88\x92");
    assert_decodes("\033[A\033OB\033[1;2C\033OD\033OM", "<up><down><right><left>\r");
    assert_decodes("\033[15~\033[[A\033OP", "<other><other><other>");
    assert_decodes("\033\033q\033", "<esc><esc>q<esc>");
}

TEST(a_reply_is_never_a_key_though_its_bytes_are)
{
    assert_decodes("[\033[0nn\033\033[0n", "[<reply>n<esc><reply>");
}

TEST(the_left_button_is_reported_in_both_forms)
{
    assert_decodes("\033[<0;10;5M\033[<32;300;-2M\033[<0;1;1m",
                   "<press 9,4><drag 299,-3><release 0,0>");
    assert_decodes("\033[M !\"\033[M@q\xff\033[M#q!", "<press 0,1><drag 80,222><release 80,0>");
    assert_decodes("\033[<2;1;1M\033[<64;1;1M", "");
}

TEST(broken_sequences_give_no_keys)
{
    assert_decodes("\033[<0;1M\033[<0;99999999999;1M\033[12\033[0n\033[3n\xc3q\x80\033[1",
                   "<reply>q");
    assert_decodes("\033[1111111111111111111111111111111111111111111111111nq", "q");
}

TEST(a_prefix_is_held_while_a_reply_is_due)
{
    Decoder decoder = {0};
    assert_true(isinf(decoder_patience(&decoder, false)));
    decoder_feed(&decoder, 0x1b);
    assert_true(decoder_patience(&decoder, false) < 0.1);
    assert_true(isinf(decoder_patience(&decoder, true)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_come_in_every_dialect),
        cmocka_unit_test(a_reply_is_never_a_key_though_its_bytes_are),
        cmocka_unit_test(the_left_button_is_reported_in_both_forms),
        cmocka_unit_test(broken_sequences_give_no_keys),
        cmocka_unit_test(a_prefix_is_held_while_a_reply_is_due),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
