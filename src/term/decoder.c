#include "term/decoder.h"

#include <math.h>
#include <string.h>

#include "base/array.h"

enum { ESC = 0x1b, BACKSPACE = '\b' };

/* The bits of a mouse report's first number. */
enum { MOUSE_BUTTON = 3, MOUSE_RELEASED = 3, MOUSE_MOVED = 32, MOUSE_WHEEL_AND_MORE = 0xc0 };

/* The old form of report is ESC [ M and three bytes, each offset by a space. */
enum { OLD_MOUSE_LENGTH = 6, OLD_MOUSE_OFFSET = ' ', LARGEST_PARAMETER = 99999 };

static const double ESCAPE_PATIENCE = 0.05; /* s */
static const double SEQUENCE_PATIENCE = 1;  /* s */

static void emit_key(Decoded *decoded, Rune key)
{
    decoded->events[decoded->count++] = (Event){.kind = EVENT_KEY, .key = key};
}

/* Only the left button counts. The coordinates are from 1. */
static void emit_mouse(Decoded *decoded, int code, int x, int y, bool released)
{
    if ((code & MOUSE_WHEEL_AND_MORE) || (code & MOUSE_BUTTON))
        return;
    const EventKind pressed = code & MOUSE_MOVED ? EVENT_MOUSE_DRAG : EVENT_MOUSE_DOWN;
    decoded->events[decoded->count++] =
        (Event){.kind = released ? EVENT_MOUSE_UP : pressed, .column = x - 1, .row = y - 1};
}

static void finish_old_mouse(const unsigned char *report, Decoded *decoded)
{
    const int code = report[0] - OLD_MOUSE_OFFSET;
    const bool released = (code & MOUSE_BUTTON) == MOUSE_RELEASED;
    emit_mouse(decoded, released ? code & ~MOUSE_BUTTON : code, report[1] - OLD_MOUSE_OFFSET,
               report[2] - OLD_MOUSE_OFFSET, released);
}

/* ESC [ < code ; x ; y, then M or m. Some terminals give negative places outside the window. */
static void finish_sgr_mouse(const Decoder *decoder, unsigned char last, Decoded *decoded)
{
    int numbers[3] = {0};
    int count = 0;
    int sign = 1;
    for (int at = 3; at < decoder->length - 1; at++) {
        const int byte = decoder->bytes[at];
        if (byte == ';' && count + 1 < COUNT_OF(numbers)) {
            count++;
            sign = 1;
        } else if (byte == '-' && count > 0) {
            sign = -1;
        } else if (byte >= '0' && byte <= '9' && sign * numbers[count] <= LARGEST_PARAMETER) {
            numbers[count] = numbers[count] * 10 + sign * (byte - '0');
        } else {
            return;
        }
    }
    if (count + 1 == COUNT_OF(numbers) && (last == 'M' || last == 'm'))
        emit_mouse(decoded, numbers[0], numbers[1], numbers[2], last == 'm');
}

static void finish_sequence(const Decoder *decoder, unsigned char last, Decoded *decoded)
{
    if (decoder->bytes[2] == '<')
        finish_sgr_mouse(decoder, last, decoded);
    else if (last == 'n')
        decoded->reply = decoder->length == 4 && memcmp(decoder->bytes, "\x1b[0n", 4) == 0;
    else if (last == 'M' && decoder->bytes[1] == 'O')
        emit_key(decoded, PRESS_ENTER); /* on the keypad */
    else if (last >= 'A' && last <= 'D' && decoder->bytes[2] != '[')
        emit_key(decoded, (Rune)(PRESS_UP + last - 'A'));
    else
        emit_key(decoded, PRESS_OTHER);
}

static void hold(Decoder *decoder, unsigned char byte)
{
    if (decoder->length < COUNT_OF(decoder->bytes))
        decoder->bytes[decoder->length++] = byte;
}

static void begin(Decoder *decoder, unsigned char byte, Decoded *decoded)
{
    decoder->length = 0;
    if (byte == ESC || byte >= 0xc0)
        hold(decoder, byte);
    else if (byte == '\n')
        emit_key(decoded, PRESS_ENTER);
    else if (byte < 0x80)
        emit_key(decoded, byte == BACKSPACE ? PRESS_BACKSPACE : byte);
}

static void continue_character(Decoder *decoder, unsigned char byte, Decoded *decoded)
{
    if ((byte & 0xc0) != 0x80 || decoder->length == UTF8_LONGEST) {
        begin(decoder, byte, decoded);
        return;
    }
    hold(decoder, byte);
    Slice rest = {(const char *)decoder->bytes, decoder->length};
    const Rune rune = utf8_take(&rest);
    if (rest.length == 0) {
        emit_key(decoded, rune);
        decoder->length = 0;
    }
}

static void continue_sequence(Decoder *decoder, unsigned char byte, Decoded *decoded)
{
    const bool is_csi = decoder->bytes[1] == '[';
    const bool first = decoder->length == 2;
    hold(decoder, byte);
    if (is_csi && decoder->bytes[2] == 'M') {
        if (decoder->length < OLD_MOUSE_LENGTH)
            return;
        finish_old_mouse(decoder->bytes + 3, decoded);
    } else if (byte < '@' ||
               (first && byte == '[')) { /* the Linux console sends ESC [ [ A for F1 */
        return;
    } else {
        finish_sequence(decoder, byte, decoded);
    }
    decoder->length = 0;
}

Decoded decoder_feed(Decoder *decoder, unsigned char byte)
{
    Decoded decoded = {0};
    if (decoder->length > 0 && decoder->bytes[0] != ESC) {
        continue_character(decoder, byte, &decoded);
    } else if (decoder->length == 1 && (byte == '[' || byte == 'O')) {
        hold(decoder, byte);
    } else if (decoder->length > 1 && byte >= ' ') {
        continue_sequence(decoder, byte, &decoded);
    } else {
        decoded = decoder_give_up(decoder);
        begin(decoder, byte, &decoded);
    }
    return decoded;
}

double decoder_patience(const Decoder *decoder, bool reply_is_due)
{
    /* A reply that is due either completes this sequence or ends it with an ESC of its own. */
    if (decoder->length == 0 || reply_is_due)
        return INFINITY;
    return decoder->length == 1 ? ESCAPE_PATIENCE : SEQUENCE_PATIENCE;
}

Decoded decoder_give_up(Decoder *decoder)
{
    Decoded decoded = {0};
    if (decoder->length == 1 && decoder->bytes[0] == ESC)
        emit_key(&decoded, PRESS_ESCAPE);
    decoder->length = 0;
    return decoded;
}
