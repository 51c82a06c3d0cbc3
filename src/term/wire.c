#include "term/wire.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "term/signals.h"

enum {
    CHUNK_BYTES = 4096,
    LARGE_FRAME = 512, /* bytes; a smaller one travels in one packet, and is read in one go */
};

bool wire_open(Wire *wire, bool counting, Error *error)
{
    *wire = (Wire){.terminal = -1};
    if (!counting)
        return true;
    wire->spool = tmpfile();
    if (wire->spool)
        wire->terminal = dup(STDOUT_FILENO);
    if (wire->terminal >= 0)
        return true;
    error_set(error, 0, "--baud needs a temporary file: %s", strerror(errno));
    wire_close(wire);
    return false;
}

void wire_close(Wire *wire)
{
    if (wire->spool)
        (void)fclose(wire->spool); /* nothing in it is wanted any more */
    if (wire->terminal >= 0)
        close(wire->terminal);
    *wire = (Wire){.terminal = -1};
}

static bool send_bytes(Wire *wire, Slice bytes)
{
    wire->sent += bytes.length;
    wire->used |= bytes.length > 0;
    while (bytes.length > 0) {
        const ssize_t count = write(STDOUT_FILENO, bytes.bytes, (size_t)bytes.length);
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return false;
        if (count > 0)
            bytes = slice_between(bytes, (int)count, bytes.length);
        if (bytes.length > CHUNK_BYTES && signals_take(SIGNAL_FLUSHED))
            break; /* nobody is reading, and the program is to end */
    }
    return true;
}

bool wire_send(Wire *wire, const char *text)
{
    return send_bytes(wire, slice_of(text));
}

bool wire_send_frame(Wire *wire, Slice bytes)
{
    if (!wire->synchronizes || bytes.length < LARGE_FRAME)
        return send_bytes(wire, bytes);
    return wire_send(wire, "\x1b[?2026h") && send_bytes(wire, bytes) &&
           wire_send(wire, "\x1b[?2026l");
}

static bool empty_spool(Wire *wire, int spool)
{
    char chunk[CHUNK_BYTES];
    ssize_t count = 0;
    for (off_t at = 0; (count = pread(spool, chunk, sizeof chunk, at)) > 0; at += count) {
        if (!send_bytes(wire, (Slice){chunk, (int)count}))
            return false;
    }
    return count == 0 && ftruncate(spool, 0) == 0 && lseek(spool, 0, SEEK_SET) == 0;
}

bool wire_send_update(Wire *wire, int (*update)(void))
{
    const bool spooled = wire->spool && dup2(fileno(wire->spool), STDOUT_FILENO) >= 0;
    update();
    wire->used = true;
    return !spooled ||
           (dup2(wire->terminal, STDOUT_FILENO) >= 0 && empty_spool(wire, fileno(wire->spool)));
}
