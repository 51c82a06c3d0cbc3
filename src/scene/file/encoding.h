/* A file's bytes to UTF-8 and back again, exactly; but half of a surrogate pair becomes U+FFFD. */
#ifndef SCENE_FILE_ENCODING_H
#define SCENE_FILE_ENCODING_H

#include "base/error.h"

typedef enum {
    ENCODING_UTF8_MARKED,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
    ENCODING_PLAIN, /* no byte-order mark: the bytes stay as they are */
} Encoding;

bool encoding_decode(Slice bytes, Text *text, Encoding *encoding, Error *error);
void encoding_encode(Slice text, Encoding encoding, Text *bytes);

#endif
