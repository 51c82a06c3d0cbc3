/* Frames as binary PPM, which ffmpeg reads from a pipe: on a dark background, with their words. */
#ifndef RENDER_BACKEND_VIDEO_H
#define RENDER_BACKEND_VIDEO_H

#include "render/canvas.h"

/* Hands one frame to `write`, 8 by 16 pixels to a cell. It holds only a row of cells at a time. The
 * canvas was drawn for pixels. False if out of memory, and then nothing has been written. */
bool video_write(const Canvas *canvas, void (*write)(Slice bytes));

#endif
