/* The terminal's bytes, one at a time. */
#include "support/check.h"
#include "term/decoder.h"
#include "term/traits.h"

static void describe(Decoded decoded, Text *text)
{
    static const char *const SPECIAL[] = {"<up>",   "<down>", "<right>",  "<left>",
                                          "<home>", "<end>",  "<delete>", "<other>"};
    static const char *const MOUSE[] = {"", "press", "drag", "release"};
    Traits traits = {0};
    if (decoded.other.length > 0)
        traits_learn(&traits, decoded.other);
    if (traits.theme != THEME_UNKNOWN)
        text_add(text, traits.theme == THEME_DARK ? "<dark>" : "<light>");
    if (traits.cell_width > 0)
        text_add(text, formatted("<cell %dx%d>", traits.cell_width, traits.cell_height));
    text_add(text, traits.synchronizes ? "<synchronizes>" : "");
    text_add(text, traits.wide_blocks ? "<wide>" : "");
    for (const Event *event = decoded.events; event < decoded.events + decoded.count; event++) {
        if (event->kind == EVENT_PASTE)
            text_add(text, formatted("(%c)", event->key < 0x80 ? (char)event->key : '?'));
        else if (event->kind == EVENT_WHEEL)
            text_add(text, formatted("<wheel %d,%d>%s", event->column, event->row,
                                     SPECIAL[event->key - PRESS_UP]));
        else if (event->kind != EVENT_KEY)
            text_add(text, formatted("<%s %d,%d>", MOUSE[event->kind], event->column, event->row));
        else if (event->key >= PRESS_UP)
            text_add(text, SPECIAL[event->key - PRESS_UP]);
        else if (event->key == PRESS_ESCAPE)
            text_add(text, "<esc>");
        else
            utf8_append(text, event->key);
    }
    if (decoded.reply)
        text_add(text, "<reply>");
}

/* In `bytes`, WAIT stands for a quarter of a second in which nothing comes. */
#define WAIT "\376"

static void assert_decodes(const char *bytes, const char *expected)
{
    Decoder decoder = {0};
    Text text = {0};
    double now = 0;
    for (; *bytes; bytes++) {
        if (*bytes == WAIT[0])
            now += 0.25;
        else
            describe(decoder_feed(&decoder, (unsigned char)*bytes, now), &text);
    }
    describe(decoder_give_up(&decoder, now), &text);
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

TEST(keys_come_in_every_dialect)
{
    assert_decodes("q\n\b\xc3\xa9\xe2\x88\x92", "q\r\x7f\xc3\xa9\xe2\x88\x92");
    assert_decodes("\033[A\033OB\033[1;2C\033OD\033OM", "<up><down><right><left>\r");
    assert_decodes("\033[H\033OH\033[1~\033[7~", "<home><home><home><home>");
    assert_decodes("\033[F\033OF\033[4~\033[8~", "<end><end><end><end>");
    assert_decodes("\033[3~\033[3;5~\033[3;3~\033[2~\033[~", "<delete><delete><other><other>");
    assert_decodes("\033[15~\033[[A\033OP", "<other><other><other>");
    assert_decodes("\033[7$q\033[7^q\033[3@q", "<other>q<other>q<other>q");
    assert_decodes("\033\033" WAIT "q\033\033\033", "<esc><esc>q<esc><esc><esc>");
    assert_decodes("\033" WAIT "[" WAIT "A", "<up>");
}

TEST(alt_with_a_key_is_no_key)
{
    assert_decodes("\033b\033\r\033\177\033\u00e9\033]x", "x");
    assert_decodes("\033\033[A\033[1;3B\033[1;7B\033[1;5C", "<right>");
    assert_decodes("\033" WAIT "b\033" WAIT "\033[A", "<esc>b<esc><up>");
}

TEST(a_paste_is_text_whatever_it_holds)
{
    assert_decodes("\033[200~q\r\033[0n\032\033[201~q", "(q)(\r)<reply>(\032)q");
    assert_decodes("\033[200~\033[<0;1;1M\033[Ma\033\033[201~q", "(a)(\033)q");
    assert_decodes("\033\033[200~\033[1\033[201~q", "<esc>q");
}

TEST(a_paste_that_has_lost_its_end_times_out)
{
    Decoder decoder = {0};
    for (const char *byte = "\033[200~a"; *byte; byte++)
        decoder_feed(&decoder, (unsigned char)*byte, 10);
    assert_true(isinf(decoder_deadline(&decoder, true)));
    assert_near(decoder_deadline(&decoder, false), 13, 0);
    decoder_give_up(&decoder, 13);
    assert_int_equal(decoder_feed(&decoder, 'q', 14).events[0].kind, EVENT_KEY);
}

TEST(the_background_is_read_from_its_reply)
{
    assert_decodes("\033]11;rgb:ffff/ffff/dddd\033\\q", "<light>q");
    assert_decodes("\033]11;rgb:00/2b/36\aq", "<dark>q");
    assert_decodes("\033]11;rgba:f/f/f/0\a\033]11;rgb:ff/\a\033]11;black\a", "<light>");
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
    assert_decodes("\033[M \001q\033[M#\033q", "<press 224,80><release 250,80>");
    assert_decodes("\033[<1;1;1M\033[<66;1;1M\033[<64;1;1m", "");
    assert_decodes("\033[<64;3;4M\033[<81;1;1M\033[Ma#$",
                   "<wheel 2,3><up><wheel 0,0><down><wheel 2,3><down>");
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
    assert_true(isinf(decoder_deadline(&decoder, false)));
    decoder_feed(&decoder, 0x1b, 0);
    assert_true(decoder_deadline(&decoder, false) < 0.1);
    assert_true(isinf(decoder_deadline(&decoder, true)));
}

TEST(no_form_of_reply_is_a_key)
{
    assert_decodes("\033]11;rgb:0/0/0\033", "<dark>");
    assert_decodes("\033]11;rgb:0/0/0\033q", "<dark>q");
    assert_decodes("\033]11;rgb:0/0/0\033\033[0n", "<dark><reply>");
    assert_decodes("\033]11;rgb:0/0/0\033" WAIT "\\\033", "<dark><esc>");
    assert_decodes("\033]10;rgb:0/0/0\a\033P>|XTerm(379)\033\\\033_Gi=9;EINVAL\033\\q", "q");
    assert_decodes("\033[?62;22c\033[>84;0;0c\033[?1u\033[8;24;80tq", "q");
    assert_decodes("\033[6;17;8t\033[6;0;0t\033[6;999;1t", "<cell 8x17>");
    assert_decodes("\033[?2026;2$y\033[?2026;0$y\033[?2026;4$y", "<synchronizes>");
    assert_decodes("\033[2;2R\033[2;3R\033[1;3R\033[1;5R\033OR", "<wide><other><other>");
    assert_decodes("\033Px\033_y", "xy");
}

TEST(a_paste_with_no_end_does_not_hold_the_keys)
{
    assert_decodes("\033[200~a\003" WAIT WAIT "\003q", "(a)(\003)\003q");
    assert_decodes("\033[200~a" WAIT WAIT WAIT WAIT WAIT WAIT WAIT WAIT WAIT WAIT WAIT WAIT
                   "\033[0nq",
                   "(a)<reply>q");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_come_in_every_dialect),
        cmocka_unit_test(a_reply_is_never_a_key_though_its_bytes_are),
        cmocka_unit_test(the_left_button_is_reported_in_both_forms),
        cmocka_unit_test(broken_sequences_give_no_keys),
        cmocka_unit_test(a_prefix_is_held_while_a_reply_is_due),
        cmocka_unit_test(alt_with_a_key_is_no_key),
        cmocka_unit_test(a_paste_is_text_whatever_it_holds),
        cmocka_unit_test(a_paste_that_has_lost_its_end_times_out),
        cmocka_unit_test(the_background_is_read_from_its_reply),
        cmocka_unit_test(no_form_of_reply_is_a_key),
        cmocka_unit_test(a_paste_with_no_end_does_not_hold_the_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
