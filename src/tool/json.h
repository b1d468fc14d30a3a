/* SPDX-License-Identifier: MIT */
#ifndef TOOL_JSON_H
#define TOOL_JSON_H

#include <jansson.h>
#include <stdio.h>

/* A JSON string of text from elsewhere, which may be NULL (null) or not UTF-8 (where each byte
 * outside ASCII becomes '?'). */
json_t *json_text(const char *text);

/* Prints the value, indented, and releases it. */
void json_print(FILE *stream, json_t *value);

#endif
