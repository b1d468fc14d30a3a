/* SPDX-License-Identifier: MIT */
#ifndef UTIL_TEXT_H
#define UTIL_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* Whether `word` is one of the space-separated words of `list`. */
bool text_has_word(const char *list, const char *word);

/* Turns control characters into '?', so that a terminal shows the text and obeys none of it. */
void text_make_printable(char *text);

/* Copies up to `max_length` bytes and a terminator, and returns where that ends. NULL is empty. */
char *text_append(char *out, const char *text, size_t max_length);

/* Cuts the white space off both ends, in place. */
char *text_trim(char *text);

#endif
