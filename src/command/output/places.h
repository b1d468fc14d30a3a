/* SPDX-License-Identifier: MIT */

/* Places in the program's code, and GL objects, in words and as JSON. */
#ifndef COMMAND_OUTPUT_PLACES_H
#define COMMAND_OUTPUT_PLACES_H

#include "command/analysis/place.h"
#include "command/output/sentence.h"
#include "command/support/json.h"

/* "load_level (level.c:212)", "inflate (libz.so.1)" or "libz.so.1+0x9a40". */
struct sentence describe_location(const struct location *location);

/* The function's name or, for code without names, its module's. */
struct sentence describe_function(const struct function *function);

/* "reading saves/auto.sav". `target` may be NULL or "". */
struct sentence describe_activity(enum activity activity, const char *target);

/* "texture 3 "terrain" 2048x2048 RGBA8" */
struct sentence describe_object(const struct gl_object *object);

/* What the place's line was busy with, or "" if it was its own work. */
struct sentence describe_place(const struct place *place);

json_t *json_location(const struct location *location);
json_t *json_stack(const struct location *const *stack, unsigned depth, unsigned num_certain);

/* Null if it has no kind. */
json_t *json_gl_object(const struct gl_object *object);

/* Adds a stutter's keys: `stack`, `place`, `call`, `object`, `activity` and `target`. */
void json_add_place(json_t *json, const struct place *place);

#endif
