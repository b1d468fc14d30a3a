/* SPDX-License-Identifier: MIT */

/* The stacks of a recording, with their names. */
#ifndef COMMAND_ANALYSIS_CODE_H
#define COMMAND_ANALYSIS_CODE_H

#include "command/recording/reader.h"

/* Whose code it is, from the furthest from the user to the nearest. */
enum owner {
   OWNER_GLPERFMON,
   OWNER_DRIVER,
   OWNER_RUNTIME, /* the C and C++ libraries, also where their headers are inlined */
   OWNER_SYSTEM,  /* other installed libraries, and generated code */
   OWNER_USER,
};

/* The code of a module that has no names counts as one function. */
struct function {
   const char *name;   /* or NULL */
   const char *module; /* its path, or NULL for generated code */
   enum owner owner;
   uint32_t index; /* below the code's `num_functions` */
};

/* A point in a function. */
struct location {
   const struct function *function;
   const char *file; /* or NULL */
   int line;
   uint64_t address; /* in the module's file */
};

#define MAX_CHAIN_LENGTH 512

/* A stack with its inlined functions. */
struct chain {
   unsigned length;
   const struct location *at[MAX_CHAIN_LENGTH]; /* innermost first */
   unsigned num_certain;                        /* the callers beyond these are a guess */
};

struct code {
   ARRAY(struct code_module) modules;
   ARRAY(struct code_site) sites;
   ARRAY(struct code_stack) stacks;
   ARRAY(struct location) locations;
   struct known_function *functions;
   struct known_text *texts;
   uint32_t num_functions;
};

void code_init(struct code *code, const struct reader *reader);
void code_finish(struct code *code);

/* An id that is not a stack's gives an empty chain. */
void code_expand(const struct code *code, int64_t stack, struct chain *chain);

/* Takes off what is inside a GL call: the driver, and our own layer. Returns the owner of the
 * innermost of the two, or OWNER_USER if the chain is in no GL call. */
enum owner chain_leave_gl(struct chain *chain);

/* The index of the innermost location that is as near to the user as any: the line to change. */
unsigned chain_find_place(const struct chain *chain);

/* Equal for locations of one function that are on the same line, or without lines at one address.
 */
static inline uint64_t
location_key(const struct location *location)
{
   return location->file ? (uint64_t)location->line : location->address;
}

#endif
