/* SPDX-License-Identifier: MIT */

/* A line of text that is put together piece by piece. What does not fit is cut off. */
#ifndef COMMAND_OUTPUT_SENTENCE_H
#define COMMAND_OUTPUT_SENTENCE_H

#include "util/macros.h"

struct sentence {
   char text[512];
};

void say(struct sentence *sentence, const char *format, ...) PRINTFLIKE(2, 3);

#endif
