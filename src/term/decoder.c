#include "term/decoder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum { ESC = 0x1b, BELL = '\a', BACKSPACE = '\b' };

static const double ESCAPE_TIMEOUT = 0.05; /* s; a key that follows ESC sooner was sent with Alt */
static const double SEQUENCE_TIMEOUT = 1;  /* s */
static const double PASTE_TIMEOUT = 3;     /* s */
/* s; a control key that comes this long after pasted text has been typed, and ends the paste. */
static const double PASTE_PAUSE = 0.25;

static const char STATUS_REPLY[] = "\x1b[0n";
static const char PASTE_START[] = "\x1b[200~";
static const char PASTE_END[] = "\x1b[201~";
static const char SGR_MOUSE[] = "\x1b[<";
static const char OLD_MOUSE[] = "\x1b[M";

/* The bits of a mouse report's code. */
enum {
    MOUSE_BUTTON = 3,
    MOUSE_RIGHT = 2,
    MOUSE_RELEASED = 3,
    MOUSE_MOVED = 32,
    MOUSE_WHEEL = 64, /* then button 0 is up and 1 is down */
    MOUSE_WHEEL_AND_MORE = 0xc0,
};

enum { LARGEST_PARAMETER = 99999, OLD_MOUSE_BYTES = 3 };

/* The coordinates are from 1. False for a report that the program has no use for. */
static bool read_mouse(int code, int x, int y, bool released, Event *event)
{
    const EventKind pressed = code & MOUSE_MOVED ? EVENT_MOUSE_DRAG : EVENT_MOUSE_DOWN;
    *event = (Event){.kind = released ? EVENT_MOUSE_UP : pressed, .column = x - 1, .row = y - 1};
    const int button = code & (MOUSE_WHEEL_AND_MORE | MOUSE_BUTTON);
    if (button == MOUSE_RIGHT && event->kind == EVENT_MOUSE_DOWN) {
        event->kind = EVENT_KEY;
        event->key = PRESS_RIGHT_BUTTON;
        return true;
    }
    if (button != MOUSE_WHEEL && button != MOUSE_WHEEL + 1)
        return button == 0;
    event->kind = EVENT_WHEEL;
    event->key = button == MOUSE_WHEEL ? PRESS_UP : PRESS_DOWN;
    return !released;
}

/* After ESC [ <: "code;x;y", then M or m. Some terminals give negative places outside the window.
 */
static bool read_sgr_mouse(Slice body, Event *event)
{
    int numbers[3] = {0};
    int count = 0;
    int sign = 1;
    for (int at = 0; at < body.length - 1; at++) {
        const char byte = body.bytes[at];
        if (byte == ';' && count + 1 < COUNT_OF(numbers)) {
            count++;
            sign = 1;
        } else if (byte == '-' && count > 0) {
            sign = -1;
        } else if (byte >= '0' && byte <= '9' && abs(numbers[count]) <= LARGEST_PARAMETER) {
            numbers[count] = numbers[count] * 10 + sign * (byte - '0');
        } else {
            return false;
        }
    }
    if (count + 1 < COUNT_OF(numbers))
        return false;
    const char last = body.bytes[body.length - 1];
    return (last == 'M' || last == 'm') &&
           read_mouse(numbers[0], numbers[1], numbers[2], last == 'm', event);
}

/* Each number is sent with 32 added, in a byte that wraps round past 223. */
static int old_number(char byte)
{
    return (unsigned char)(byte - ' ');
}

/* After ESC [ M: a byte each for the code, x and y. */
static bool read_old_mouse(Slice body, Event *event)
{
    const int code = old_number(body.bytes[0]);
    const bool released = (code & MOUSE_BUTTON) == MOUSE_RELEASED;
    return read_mouse(released ? code & ~MOUSE_BUTTON : code, old_number(body.bytes[1]),
                      old_number(body.bytes[2]), released, event);
}

static Slice held(const Decoder *decoder)
{
    return (Slice){(const char *)decoder->bytes, decoder->length};
}

static bool starts_with(const Decoder *decoder, const char *prefix)
{
    const size_t length = strlen(prefix);
    return (size_t)decoder->length >= length && memcmp(decoder->bytes, prefix, length) == 0;
}

static Slice held_after(const Decoder *decoder, const char *prefix)
{
    return slice_between(held(decoder), slice_of(prefix).length, decoder->length);
}

static bool holds_lone_escape(const Decoder *decoder)
{
    return decoder->length == 1 && decoder->bytes[0] == ESC;
}

static void hold(Decoder *decoder, unsigned char byte)
{
    if (decoder->length < COUNT_OF(decoder->bytes))
        decoder->bytes[decoder->length++] = byte;
}

static void emit_key(Decoder *decoder, Rune key, Decoded *decoded)
{
    const bool is_control = key < ' ' && key != PRESS_TAB && key != PRESS_ENTER;
    if (is_control && decoder->heard_at > decoder->pasted_at + PASTE_PAUSE)
        decoder->pasting = false;
    const EventKind kind = decoder->pasting ? EVENT_PASTE : EVENT_KEY;
    decoded->events[decoded->count++] = (Event){.kind = kind, .key = key};
    if (decoder->pasting && !is_control)
        decoder->pasted_at = decoder->heard_at;
}

/* What is in hand has turned out not to be a key, so an ESC before it was the Esc key. */
static void release_escape(Decoder *decoder, Decoded *decoded)
{
    if (decoder->after_escape)
        emit_key(decoder, PRESS_ESCAPE, decoded);
    decoder->after_escape = false;
}

static void abandon(Decoder *decoder, Decoded *decoded)
{
    release_escape(decoder, decoded);
    if (holds_lone_escape(decoder) && !decoder->ends_string)
        emit_key(decoder, PRESS_ESCAPE, decoded);
    decoder->ends_string = false;
    decoder->length = 0;
}

static void begin(Decoder *decoder, unsigned char byte, Decoded *decoded)
{
    abandon(decoder, decoded);
    if (byte == ESC || byte >= 0xc0)
        hold(decoder, byte);
    else if (byte == '\n')
        emit_key(decoder, PRESS_ENTER, decoded);
    else if (byte < 0x80)
        emit_key(decoder, byte == BACKSPACE ? PRESS_BACKSPACE : byte, decoded);
}

static void continue_character(Decoder *decoder, unsigned char byte, Decoded *decoded)
{
    if ((byte & 0xc0) != 0x80 || decoder->length == UTF8_LONGEST) {
        begin(decoder, byte, decoded);
        return;
    }
    hold(decoder, byte);
    Slice rest = held(decoder);
    const Rune rune = utf8_take(&rest);
    if (rest.length == 0) {
        emit_key(decoder, rune, decoded);
        decoder->length = 0;
    }
}

/* After ESC: OSC, DCS and APC. */
static bool opens_string(unsigned char byte)
{
    return byte == ']' || byte == 'P' || byte == '_';
}

static void continue_escape(Decoder *decoder, unsigned char byte, double gap, Decoded *decoded)
{
    if (decoder->ends_string && byte == '\\') {
        abandon(decoder, decoded);
    } else if (byte == '[' || byte == 'O' || opens_string(byte)) {
        decoder->ends_string = false;
        hold(decoder, byte);
    } else if (gap > ESCAPE_TIMEOUT || decoder->ends_string) {
        begin(decoder, byte, decoded);
    } else {
        release_escape(decoder, decoded);
        decoder->after_escape = byte == ESC; /* rxvt sends Alt-up as ESC ESC [ A */
        decoder->length = byte == ESC;       /* any other byte is a key with Alt, and goes */
    }
}

/* No key has a private mark, or ends as the replies about status, windows and modes do. Only F3
 * ends as one about the cursor does, and it has a 1 for the row. */
static bool is_report(const Decoder *decoder, unsigned char last)
{
    if (decoder->bytes[1] != '[')
        return false;
    return strchr("<=>?", decoder->bytes[2]) || strchr("nty", last) ||
           (last == 'R' && !starts_with(decoder, "\x1b[1;")) || starts_with(decoder, OLD_MOUSE) ||
           starts_with(decoder, PASTE_START) || starts_with(decoder, PASTE_END);
}

static void finish_report(Decoder *decoder, Decoded *decoded)
{
    release_escape(decoder, decoded);
    Event *event = &decoded->events[decoded->count];
    if (starts_with(decoder, PASTE_START) || starts_with(decoder, PASTE_END)) {
        decoder->pasting = starts_with(decoder, PASTE_START);
        decoder->pasted_at = decoder->heard_at;
    } else if (starts_with(decoder, STATUS_REPLY)) {
        decoded->reply = true;
        /* The link is flowing, so the rest of a paste would have come by now. */
        decoder->pasting &= decoder->heard_at < decoder->pasted_at + PASTE_TIMEOUT;
    } else if (starts_with(decoder, SGR_MOUSE) && !decoder->pasting) {
        decoded->count += read_sgr_mouse(held_after(decoder, SGR_MOUSE), event);
    } else if (starts_with(decoder, OLD_MOUSE) && !decoder->pasting) {
        decoded->count += read_old_mouse(held_after(decoder, OLD_MOUSE), event);
    } else if (!decoder->pasting) {
        decoded->other = held(decoder);
    }
}

/* The number after the semicolon, as in ESC [ 1 ; 3 A, is one more than a set of modifiers. */
static bool has_alt(const Decoder *decoder)
{
    enum { ALT = 2 };
    const unsigned char *mark = memchr(decoder->bytes, ';', (size_t)decoder->length - 1);
    return decoder->after_escape || (mark && mark[1] >= '2' && ((mark[1] - '1') & ALT));
}

/* As in ESC [ 3 ~. rxvt has numbers of its own for Home and End. */
static Rune numbered_key(const Decoder *decoder)
{
    const unsigned char number = decoder->bytes[2];
    if (decoder->bytes[3] != '~' && decoder->bytes[3] != ';')
        return PRESS_OTHER;
    if (number == '1' || number == '7')
        return PRESS_HOME;
    if (number == '4' || number == '8')
        return PRESS_END;
    return number == '3' ? PRESS_DELETE : PRESS_OTHER;
}

static void finish_key(Decoder *decoder, unsigned char last, Decoded *decoded)
{
    Rune key = PRESS_OTHER;
    if (last == 'M' && decoder->bytes[1] == 'O')
        key = PRESS_ENTER; /* on the keypad */
    else if (last >= 'A' && last <= 'D' && decoder->bytes[2] != '[')
        key = (Rune)(PRESS_UP + last - 'A');
    else if (last == 'H' || last == 'F')
        key = last == 'H' ? PRESS_HOME : PRESS_END;
    else if (last == '~' && decoder->length > 3)
        key = numbered_key(decoder);
    if (!has_alt(decoder))
        emit_key(decoder, key, decoded);
    decoder->after_escape = false;
}

static bool awaits_old_mouse(const Decoder *decoder)
{
    return !decoder->pasting && starts_with(decoder, OLD_MOUSE) &&
           held_after(decoder, OLD_MOUSE).length < OLD_MOUSE_BYTES;
}

/* Whether the byte that has just been added ends the sequence. */
static bool is_complete(const Decoder *decoder, unsigned char last)
{
    if (starts_with(decoder, OLD_MOUSE))
        return !awaits_old_mouse(decoder);
    if (last == '[') /* the Linux console sends ESC [ [ A for F1 */
        return decoder->length > 3;
    if (last == '$') /* rxvt sends ESC [ 7 $ for Shift-Home */
        return decoder->bytes[2] != '?';
    return last >= '@';
}

static void continue_sequence(Decoder *decoder, unsigned char byte, Decoded *decoded)
{
    if (byte < ' ' && !awaits_old_mouse(decoder)) { /* whose places wrap round past column 223 */
        begin(decoder, byte, decoded);
        return;
    }
    hold(decoder, byte);
    if (!is_complete(decoder, byte))
        return;
    if (is_report(decoder, byte))
        finish_report(decoder, decoded);
    else
        finish_key(decoder, byte, decoded);
    decoder->length = 0;
}

/* A reply that is a string ends with BELL or with ESC \, or in rxvt-unicode with ESC alone. It
 * starts as a key with Alt does, but goes on with a digit, a sign or, from kitty, a G. */
static void continue_string(Decoder *decoder, unsigned char byte, Decoded *decoded)
{
    const bool has_body = decoder->length > 2;
    if (byte >= ' ' && (has_body || strchr("0123456789!$+=>G", byte))) {
        hold(decoder, byte);
        return;
    }
    if (has_body && !decoder->pasting)
        decoded->other = held(decoder);
    if (has_body && byte == BELL)
        abandon(decoder, decoded);
    else
        begin(decoder, byte, decoded);
    decoder->ends_string = has_body && byte == ESC;
}

Decoded decoder_feed(Decoder *decoder, unsigned char byte, double now)
{
    Decoded decoded = {0};
    const double gap = now - decoder->heard_at;
    decoder->heard_at = now;
    if (decoder->length == 0)
        begin(decoder, byte, &decoded);
    else if (decoder->bytes[0] != ESC)
        continue_character(decoder, byte, &decoded);
    else if (decoder->length == 1)
        continue_escape(decoder, byte, gap, &decoded);
    else if (opens_string(decoder->bytes[1]))
        continue_string(decoder, byte, &decoded);
    else
        continue_sequence(decoder, byte, &decoded);
    return decoded;
}

double decoder_deadline(const Decoder *decoder, bool reply_is_due)
{
    /* A reply that is due either completes this sequence or ends it with an ESC of its own. */
    if (reply_is_due)
        return INFINITY;
    if (decoder->length == 0)
        return decoder->pasting ? decoder->pasted_at + PASTE_TIMEOUT : INFINITY;
    const bool may_be_key =
        holds_lone_escape(decoder) && !decoder->pasting && !decoder->ends_string;
    return decoder->heard_at + (may_be_key ? ESCAPE_TIMEOUT : SEQUENCE_TIMEOUT);
}

Decoded decoder_give_up(Decoder *decoder, double now)
{
    Decoded decoded = {0};
    abandon(decoder, &decoded);
    if (now >= decoder->pasted_at + PASTE_TIMEOUT)
        decoder->pasting = false;
    return decoded;
}
