/* SPDX-License-Identifier: MIT */

/* Questions to the X server. They go through XCB, whose errors, unlike Xlib's, never reach the
 * program's error handler. */
#ifndef INJECT_GL_X_SERVER_H
#define INJECT_GL_X_SERVER_H

#include <stdbool.h>
#include <stdint.h>

enum x_answer {
   X_HAS_IT,
   X_LACKS_IT,
   X_CANNOT_SAY,
};

/* Sets the size of a window or pixmap, if X has it. `display` is Xlib's. */
enum x_answer x_server_measure(void *display, uint32_t drawable, unsigned *width, unsigned *height);

bool x_server_is_there(void *display);

#endif
