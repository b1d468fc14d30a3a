/* SPDX-License-Identifier: MIT */
#ifndef COMMAND_SUPPORT_JSON_H
#define COMMAND_SUPPORT_JSON_H

#include <jansson.h>
#include <stdio.h>

/* A JSON string of text from elsewhere, which need not be UTF-8. NULL gives null. */
json_t *json_text(const char *text);

/* An array of a NULL-terminated list of such strings. */
json_t *json_words(char *const *words);

/* An integer if it is one, and null if it is not finite. */
json_t *json_number(double value);

/* Text as a quoted JSON string, for the caller to free. */
char *json_quote(const char *text);

/* Prints the value, indented, and releases it. */
void json_print(FILE *stream, json_t *value);

#endif
