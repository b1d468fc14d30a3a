/* SPDX-License-Identifier: MIT */

/* Writes the tables of docs/spans.md, through a writer that may have failed. */
#ifndef COMMAND_RECORDING_SPAN_WRITER_H
#define COMMAND_RECORDING_SPAN_WRITER_H

#include <sqlite3.h>

#include "protocol/messages.h"

struct writer;

enum event_table {
   EVENT_SPAN,
   EVENT_INSTANT,
   EVENT_SAMPLE,
   EVENT_FLOW,
   EVENT_TABLE_COUNT,
};

struct event_row {
   int64_t label;
   int64_t track, end_track; /* only a flow has two */
   int64_t time, end_time;
   bool has_value;
   union {
      int64_t value;
      double real; /* of a sample */
   };
   char *arguments; /* JSON from sqlite3_malloc(), which the writer takes, or NULL */
};

struct span_writer *span_writer_create(struct writer *writer);
void span_writer_destroy(struct span_writer *spans);

/* These return the id of the row, which they add if it is new, or 0 after an error. With a NULL
 * name, a thread keeps the one that it has. A named track takes its name from a label. */
int64_t span_writer_label(struct span_writer *spans, char *const strings[LABEL_STRING_COUNT]);
int64_t span_writer_thread_track(struct span_writer *spans, uint32_t process, int32_t tid,
                                 const char *name);
int64_t span_writer_named_track(struct span_writer *spans, uint32_t process, int64_t label);

void span_writer_add(struct span_writer *spans, enum event_table table,
                     const struct event_row *row);

/* Rows wait in batches until this. */
void span_writer_flush(struct span_writer *spans);

#endif
