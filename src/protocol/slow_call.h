/* SPDX-License-Identifier: MIT */

/* The messages that tell of a slow GL call: where it was made, and what it worked on. */
#ifndef PROTOCOL_SLOW_CALL_H
#define PROTOCOL_SLOW_CALL_H

#include "protocol/messages.h"

#define MAX_STACK_DEPTH 128
#define MAX_SLOW_CALL_SOURCE_LENGTH 16383

/* What the call's time counts as. */
enum call_kind {
   CALL_SHADER,
   CALL_UPLOAD,
   CALL_READBACK,
   CALL_GPU_WAIT,
   CALL_DRAW,
   CALL_KIND_COUNT
};

enum object_kind {
   OBJECT_NONE,
   OBJECT_TEXTURE,
   OBJECT_BUFFER,
   OBJECT_SHADER,
   OBJECT_PROGRAM,
   OBJECT_KIND_COUNT
};

/* What is not known is 0. */
struct object_facts {
   uint32_t kind;
   uint32_t name;
   uint32_t format;
   int32_t width, height, depth;
   alignas(8) int64_t size; /* of a buffer, in bytes */
   uint64_t hash;           /* of a program's source */
};

/* MESSAGE_MODULE comes before the first call that passes through the module. */
struct module_message {
   struct message header;
   alignas(8) uint64_t fingerprint;
   char path[];
};

struct code_address {
   alignas(8) uint64_t fingerprint; /* of its module, or 0 in generated code */
   uint64_t address;                /* in the module's file */
};

enum {
   SLOW_CALL_FUNCTION,
   SLOW_CALL_LABEL,
   SLOW_CALL_SOURCE,
   SLOW_CALL_STRING_COUNT
};

/* MESSAGE_SLOW_CALL has SLOW_CALL_STRING_COUNT strings after its stack. */
struct slow_call_message {
   struct message header;
   uint16_t kind;
   uint16_t depth;
   int32_t thread;
   uint32_t context;
   alignas(8) uint64_t start;
   uint64_t end;
   int64_t vertices; /* of a draw, or 0 if they are not known */
   struct object_facts object;
   struct code_address stack[]; /* innermost first */
};

/* MESSAGE_OBJECT_LABEL labels the object of an earlier call, as programs do once it is made. */
struct object_label_message {
   struct message header;
   uint32_t context;
   alignas(8) uint64_t start; /* of the call */
   char label[];
};

#endif
