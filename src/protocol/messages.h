/* SPDX-License-Identifier: MIT */

/* What a stream holds. The command and the layer come from one build, so this may change freely. */
#ifndef PROTOCOL_MESSAGES_H
#define PROTOCOL_MESSAGES_H

#include <glperfmon/backend.h>
#include <stdalign.h>

enum message_type {
   /* struct description */
   MESSAGE_PROCESS,   /* its name; the first of every stream */
   MESSAGE_THREAD,    /* its name */
   MESSAGE_CONTEXT,   /* CONTEXT_STRING_COUNT strings */
   MESSAGE_COUNTER,   /* COUNTER_STRING_COUNT strings; the stream's next column */
   MESSAGE_OWN_TRACK, /* the name of the thread that writes the stream */
   MESSAGE_LABEL,     /* LABEL_STRING_COUNT strings */

   /* struct interval_message */
   MESSAGE_FRAME,
   MESSAGE_PASS,         /* with its name after the values */
   MESSAGE_FRAME_VALUES, /* that came later */
   MESSAGE_PASS_VALUES,

   /* struct event_message */
   MESSAGE_SPAN,
   MESSAGE_INSTANT,
   MESSAGE_SAMPLE,
   MESSAGE_FLOW,

   MESSAGE_PLAIN_SPAN,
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
enum {
   LABEL_CATEGORY,
   LABEL_DOMAIN,
   LABEL_NAME,
   LABEL_STRING_COUNT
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
#define MAX_ARGUMENT_KEY_LENGTH 63
#define MAX_ARGUMENT_TEXT_LENGTH 255
#define MAX_ARGUMENT_SIZE (MAX_ARGUMENT_KEY_LENGTH + MAX_ARGUMENT_TEXT_LENGTH + 3)

struct message {
   uint16_t type;
   uint16_t size; /* of all of it: a multiple of 8 */
};

struct description {
   struct message header;
   int32_t id;          /* of a thread or a label */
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

/* A track is 0 for the stream's own, a thread's id, or minus the label that has its name. */
struct event_message {
   struct message header;
   uint32_t label;
   alignas(8) uint64_t start;
   uint64_t end;
   union {
      int64_t value;
      double real; /* of a sample */
   };
   int32_t track;
   int32_t end_track; /* of a flow */
   uint8_t has_value;
   uint8_t num_arguments;
   char arguments[]; /* each a byte for its type, its key, and its text or 8 bytes */
};

/* A span on the stream's own track, with nothing more. Most are, and they come by the million. */
struct plain_span_message {
   struct message header;
   uint32_t label;
   alignas(8) uint64_t start;
   uint64_t end;
};

#endif
