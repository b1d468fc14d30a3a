/* SPDX-License-Identifier: MIT */

/* The structures that ITT's static part shares with a collector. Each instrumented library has its
 * own copy of that part, of any age, and may be unloaded with no notice: keep no pointer into one.
 *
 * A handle made before the collector was loaded belongs to such a copy. Every kind has a member for
 * the collector's use, here called `ours`, which starts as NULL.
 */
#ifndef INJECT_ITT_ABI_H
#define INJECT_ITT_ABI_H

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

#define ITT_TIMESTAMP_NONE UINT64_MAX

struct itt_id {
   uint64_t words[3]; /* all zeroes for none */
};

struct itt_domain {
   volatile int is_enabled; /* callers test it, and the program may change it */
   const char *name;
   void *wide_name;
   int unused;
   struct itt_domain *_Atomic ours; /* the one that we made for this name */
   struct itt_domain *next;
};

struct itt_string {
   const char *text;
   void *wide_text;
   int unused;
   struct atom *_Atomic ours; /* the label of the last task that it named */
   struct itt_string *next;
};

enum itt_number_type {
   ITT_UNKNOWN,
   ITT_U64,
   ITT_S64,
   ITT_U32,
   ITT_S32,
   ITT_U16,
   ITT_S16,
   ITT_FLOAT,
   ITT_DOUBLE,
};

struct itt_counter_handle {
   const char *name;
   void *wide_name;
   const char *domain;
   void *wide_domain;
   enum itt_number_type type;
   struct itt_counter_track *_Atomic ours; /* ITT's `index`, since the next two start unset */
   int unused;
   void *unused_pointer;
   struct itt_counter_handle *next;
};

struct itt_clock_info {
   uint64_t frequency;
   uint64_t base; /* its time now */
};

typedef void itt_clock_callback(struct itt_clock_info *info, void *data);

enum itt_scope {
   ITT_SCOPE_UNKNOWN,
   ITT_SCOPE_GLOBAL,
   ITT_SCOPE_PROCESS,
   ITT_SCOPE_THREAD,
   ITT_SCOPE_TASK,
};

/* Of the legacy calls that set a mode. */
enum {
   ITT_MODE_ERROR,
   ITT_MODE_CLEAR,
   ITT_MODE_SET,
   ITT_MODE_USE,
};
enum {
   ITT_THREAD_QUIET = 1,
   ITT_OBJECT_IGNORE = 2,
   ITT_NUM_OBJECT_PROPERTIES = 3, /* from 1 */
};

#define ITT_COLLECTION_ON_HOST 1

struct itt_slot {
   const char *name; /* NULL ends the table */
   void (**proc)(void);
   void *initializer, *fallback;
   int groups;
};

/* The version does not tell how long it is: only the functions in its table do. */
struct itt_static_part {
   unsigned char magic[8];
   unsigned long major, minor, build;
   long flags[3];
   pthread_mutex_t mutex;
   void *library, *error_handler, *path;
   const struct itt_slot *slots;
   void *next, *threads;
   struct itt_domain *domains;
   struct itt_string *strings;
   int state;
   struct itt_counter_handle *counters; /* with __itt_counter_create_typed */
};

#endif
