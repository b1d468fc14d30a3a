/* SPDX-License-Identifier: MIT */

/* What a stream holds. The command and the layer come from one build, so this may change freely. */
#ifndef PROTOCOL_MESSAGES_H
#define PROTOCOL_MESSAGES_H

#include <glperfmon/backend.h>
#include <stdalign.h>
#include <stdatomic.h>

#include "protocol/pass_figures.h"

enum message_type {
   /* struct description */
   MESSAGE_PROCESS,   /* its name; the first of every stream */
   MESSAGE_THREAD,    /* its name */
   MESSAGE_CONTEXT,   /* CONTEXT_STRING_COUNT strings */
   MESSAGE_COUNTER,   /* COUNTER_STRING_COUNT strings; the stream's next column */
   MESSAGE_OWN_TRACK, /* the name of the thread that writes the stream */
   MESSAGE_LABEL,     /* LABEL_STRING_COUNT strings */

   MESSAGE_LIVE, /* struct live_record: the last of its stream, which its writer goes on changing */

   /* struct window_message */
   MESSAGE_WINDOW, /* the stream's frames, passes and work are this window's */

   /* struct interval_message */
   MESSAGE_FRAME,
   MESSAGE_FRAME_VALUES, /* that add to a frame, before or after it has ended */
   MESSAGE_OTHER_WORK,   /* that is in no frame's values */
   MESSAGE_PASS,         /* with its name after the values */
   MESSAGE_PASS_VALUES,  /* that came later */

   /* struct event_message */
   MESSAGE_SPAN,
   MESSAGE_INSTANT,
   MESSAGE_SAMPLE,
   MESSAGE_FLOW,

   /* See slow_call.h. */
   MESSAGE_MODULE,
   MESSAGE_SLOW_CALL,
   MESSAGE_OBJECT_LABEL,

   /* See probes.h. */
   MESSAGE_SEGMENT, /* as MESSAGE_PASS, with the names of its pass and its program */
   MESSAGE_SEGMENT_VALUES,
   MESSAGE_PROGRAM_SOURCE,
   MESSAGE_PROGRAM_NAME,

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

/* Whose work a counter's value in a frame is. */
enum column_scope {
   COLUMN_OF_CONTEXT, /* the contexts' that served the frame, which no other frame has */
   COLUMN_OF_THREAD,  /* the swapping thread's, which that thread's other windows see too */
   COLUMN_OF_PROCESS, /* the whole process's, which its other windows see too */
   COLUMN_SCOPE_COUNT,
};

enum work_kind {
   WORK_STARTUP,     /* before the process had a context */
   WORK_BACKGROUND,  /* the time that other threads spent in GL calls beside a frame */
   WORK_SHUTDOWN,    /* after a window's last frame */
   WORK_INTERRUPTED, /* likewise, in a process that ended without exit() */
   WORK_KIND_COUNT,
};

enum pass_kind {
   PASS_NAMED, /* a debug group or a marker */
   PASS_AUTOMATIC,
};

#define MAX_TALLIES 32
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
   int32_t id;         /* of a thread, a context or a label; for a counter, its tally or -1 */
   uint8_t value_type; /* these three are a counter's */
   uint8_t result_type;
   uint8_t scope;
   char strings[];
};

struct window_message {
   struct message header;
   uint32_t id;
   int32_t width, height; /* 0 if unknown */
};

/* The present state of a window or a context. The command reads it while the program runs, and
 * takes the work that no message has reported from it when the program dies. */
struct live_record {
   struct message header;
   uint32_t window;     /* itself, or the one that gets a context's work */
   uint32_t context;    /* 0 in a window's */
   uint8_t is_recorded; /* the open frame began in the time that the user asked for */
   uint8_t is_shown;    /* a window that has been swapped and still exists, before exit() */

   /* A window's open frame. The start is stored last. */
   _Atomic int32_t thread;
   alignas(8) _Atomic uint64_t frame;
   alignas(8) _Atomic uint64_t frame_start;

   /* A context owes the GPU's counts while `work_read` is below the sum of the tallies in
    * `work_mask`. */
   uint64_t work_read;
   uint32_t work_mask;

   alignas(8) uint64_t tallies[MAX_TALLIES];
   uint64_t reported[MAX_TALLIES]; /* what each tally was when it was last passed on */
};

struct column_value {
   /* A frame's is one of the stream's counters. A pass's is an enum pass_figure, or
    * PASS_FIGURE_COUNT plus one of those counters. */
   uint32_t column;
   alignas(8) union glperfmon_value value;
};

/* Values that add to a frame need only `frame`, and a pass's late ones `context` and `number`. */
struct interval_message {
   struct message header;
   uint16_t num_values;
   uint8_t kind; /* an enum work_kind, a pass's enum pass_kind or a frame's enum probe_kind */
   uint8_t depth;
   alignas(8) uint64_t number; /* of a pass or a segment, in its context */
   uint64_t frame;
   uint64_t last_frame; /* in which a pass ends */
   uint64_t first_draw; /* of a segment, among its context's in the frame */
   uint64_t start, end;
   uint64_t probe_time; /* how much of that time is a probe's, and not the program's */
   uint64_t gpu_time;   /* of a pass or a segment, if it is not among the values; or else 0 */
   int32_t thread;
   uint32_t context;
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
