/* SPDX-License-Identifier: MIT */

/* What a stream holds. The command and the layer come from one build, so this may change freely. */
#ifndef CAPTURE_MESSAGES_H
#define CAPTURE_MESSAGES_H

#include <glperfmon/backend.h>
#include <stdalign.h>

enum message_type {
   /* struct description */
   MESSAGE_PROCESS, /* its name; the first of every stream */
   MESSAGE_THREAD,  /* its name */
   MESSAGE_CONTEXT, /* CONTEXT_STRING_COUNT strings */
   MESSAGE_COUNTER, /* COUNTER_STRING_COUNT strings; the stream's next column */

   /* struct interval_message */
   MESSAGE_FRAME,
   MESSAGE_PASS,         /* with its name after the values */
   MESSAGE_FRAME_VALUES, /* that came later */
   MESSAGE_PASS_VALUES,

   MESSAGE_END,
   MESSAGE_TYPE_COUNT,
};

enum {
   CONTEXT_VENDOR,
   CONTEXT_RENDERER,
   CONTEXT_VERSION,
   CONTEXT_STRING_COUNT
};
enum {
   COUNTER_NAME,
   COUNTER_GROUP,
   COUNTER_UNIT,
   COUNTER_DESCRIPTION,
   COUNTER_STRING_COUNT
};

/* The columns of a pass. Those of a frame are the stream's counters. */
enum {
   PASS_GPU_TIME,
   PASS_DRAWS,
   PASS_VERTICES,
   PASS_COLUMN_COUNT
};

#define MAX_COLUMNS 1000
#define MAX_STRING_LENGTH 1023
#define MAX_PASS_NAME_LENGTH 255

struct message {
   uint16_t type;
   uint16_t size; /* of all of it: a multiple of 8 */
};

struct description {
   struct message header;
   int32_t thread;      /* of MESSAGE_THREAD */
   uint16_t value_type; /* of MESSAGE_COUNTER */
   uint16_t result_type;
   char strings[];
};

struct column_value {
   uint32_t column;
   alignas(8) union glperfmon_value value;
};

/* Late values need only `number`. */
struct interval_message {
   struct message header;
   uint16_t num_values;
   uint8_t is_complete; /* no values will come later */
   uint8_t depth;
   alignas(8) uint64_t number; /* in its context */
   uint64_t frame;
   uint64_t start, end;
   int32_t thread;
   struct column_value values[];
};

#endif
