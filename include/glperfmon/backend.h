/* SPDX-License-Identifier: MIT */

/* What a source of counters implements. As in Gallium, a screen describes counters and a
 * context measures them. docs/backends.md is the tutorial.
 *
 * Each GL context gets its own screen and context, and their hooks are called by one thread at
 * a time. Whatever a backend shares between contexts, it locks itself.
 */
#ifndef GLPERFMON_BACKEND_H
#define GLPERFMON_BACKEND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Rises whenever a structure here gains a member. Members are only ever appended. */
#define GLPERFMON_BACKEND_VERSION 2

#define GLPERFMON_EXPORT __attribute__((visibility("default")))

/* Gallium's pipe_driver_query_type. The comments name the member of union glperfmon_value. */
enum glperfmon_query_type {
   GLPERFMON_TYPE_UINT64,       /* u64 */
   GLPERFMON_TYPE_UINT,         /* u32 */
   GLPERFMON_TYPE_FLOAT,        /* f */
   GLPERFMON_TYPE_PERCENTAGE,   /* f, from 0 to 100 */
   GLPERFMON_TYPE_BYTES,        /* u64 */
   GLPERFMON_TYPE_MICROSECONDS, /* u64 */
   GLPERFMON_TYPE_HZ,           /* u64 */
   GLPERFMON_TYPE_DBM,          /* f */
   GLPERFMON_TYPE_TEMPERATURE,  /* f, in degrees Celsius */
   GLPERFMON_TYPE_VOLTS,        /* f */
   GLPERFMON_TYPE_AMPS,         /* f */
   GLPERFMON_TYPE_WATTS,        /* f */
   GLPERFMON_TYPE_COUNT,
};

/* How the values of two adjoining intervals give the value of both. */
enum glperfmon_result_type {
   GLPERFMON_RESULT_AVERAGE,    /* their mean */
   GLPERFMON_RESULT_CUMULATIVE, /* their sum */
   GLPERFMON_RESULT_LEVEL,      /* the later one: the value is read at End */
};

/* Whose work a group counts. */
enum glperfmon_scope {
   GLPERFMON_SCOPE_CONTEXT, /* one GL context, or the thread that it is current on */
   GLPERFMON_SCOPE_PROCESS, /* the process or more, so every context sees the same */
};

union glperfmon_value {
   uint64_t u64;
   uint32_t u32;
   float f;
};

struct glperfmon_result {
   union glperfmon_value value;
   bool valid; /* false when the read failed: never make up a value */
};

/* Strings in the two info structures must last as long as the screen. */
struct glperfmon_query_group_info {
   const char *name;
   const char *description;
   unsigned max_active_queries; /* for one monitor; 0 means all of them */
   enum glperfmon_scope scope;

   /* For hardware that has one setting for several groups, such as the shader stage to count. Two
    * groups whose modes differ, and are not 0, take turns in a recording. Since version 2. */
   unsigned mode;
};

struct glperfmon_query_info {
   const char *name;
   const char *unit; /* NULL or empty for a plain count */
   const char *description;
   const char *unavailable; /* why it cannot be counted here, or NULL; must not change */
   union glperfmon_value min_value;
   union glperfmon_value max_value; /* a result outside the range counts as a failed read */
   enum glperfmon_query_type type;
   enum glperfmon_result_type result_type;
   unsigned group_id;
   unsigned source; /* the backend's own word for where the value comes from */

   /* A derived counter never reaches the context's hooks. `inputs` is a NULL-terminated list of
    * counters described before it, by this backend or an earlier one, and `formula` gets their
    * values in that order. "TCC#20" is the sum of counter 20 of every group that is named TCC,
    * alone or followed by numbers. A formula returns NaN if the interval has no value. */
   const char *const *inputs;
   double (*formula)(const double *inputs);
   const char *formula_text; /* optional, for people to read; since version 2 */
};

#define GLPERFMON_MAX_INPUTS 16

typedef void (*glperfmon_proc)(void);

/* What the GL context under a screen is, and what it is doing. */
struct glperfmon_gl_info {
   unsigned version; /* 10 * major + minor */
   bool es;
   bool compatibility;      /* it has display lists, and lets the program choose names */
   const void *share_group; /* the same for contexts that share objects */

   bool in_begin_end;
   bool only_compiling;   /* `open_list` is GL_COMPILE, so commands do not run */
   unsigned open_list;    /* the display list being compiled, or 0 */
   uint64_t draws_issued; /* and dispatches, whether they ran or were only compiled */
};

enum glperfmon_argument_type {
   GLPERFMON_ARGUMENT_U64,
   GLPERFMON_ARGUMENT_I64,
   GLPERFMON_ARGUMENT_REAL,
   GLPERFMON_ARGUMENT_TEXT,
};

struct glperfmon_argument {
   const char *key;
   enum glperfmon_argument_type type;
   union {
      uint64_t u64;
      int64_t i64;
      double real;
      const char *text;
   };
};

#define GLPERFMON_MAX_ARGUMENTS 16

/* Times are nanoseconds on CLOCK_MONOTONIC. A track is 0 for the calling thread's, the gettid() of
 * another thread of the process, or what `named_track` gave. */
struct glperfmon_span {
   uint32_t label;
   int32_t track;
   uint64_t start, end;
   int64_t value; /* one number that is worth summing, such as bytes or a delay */
   bool has_value;
   unsigned num_arguments;
   const struct glperfmon_argument *arguments;
};

struct glperfmon_point {
   int32_t track;
   uint64_t time;
};

/* Puts events on the recording's timeline: docs/spans.md has the limits. Any thread may call these,
 * with or without a GL context. They copy what they are given, and never lock, wait or fail: what
 * cannot be recorded is dropped and counted. */
struct glperfmon_span_sink {
   /* Equal strings give the same result, which lasts as long as the process and its forks. The
    * category says what kind of thing it is ("kernel"), and the domain, which may be NULL, whose.
    */
   uint32_t (*label)(const char *category, const char *domain, const char *name);
   int32_t (*named_track)(const char *name);

   void (*name_thread)(const char *name);

   /* Spans may come in any order, and overlap in any way. An instant has no `end`. */
   void (*span)(const struct glperfmon_span *span);
   void (*instant)(const struct glperfmon_span *instant);

   /* The new value of the process's counter track with this label. */
   void (*sample)(uint32_t label, uint64_t time, double value);

   /* An arrow from the span around one point to the span around another, which is not earlier. */
   void (*flow)(uint32_t label, struct glperfmon_point from, struct glperfmon_point to);
};

/* All that a backend gets from outside. A service that this host lacks is NULL, except for
 * `log`; a backend that needs it describes its counters as unavailable. */
struct glperfmon_host {
   size_t size;
   void *data; /* the host's own */

   /* Tells the user one line, once. May be called from any thread. */
   void (*log)(const struct glperfmon_host *host, const char *message);

   /* The driver's own function. GL may be called from every hook that runs before
    * context_lost. These three come together. */
   glperfmon_proc (*get_gl_proc)(const struct glperfmon_host *host, const char *name);
   bool (*has_gl_extension)(const struct glperfmon_host *host, const char *name);
   const struct glperfmon_gl_info *gl_info; /* kept up to date */

   /* GL errors raised between these two never reach the program. The second says whether there
    * was one. They do not nest, and they wait for a threaded driver. */
   void (*trap_gl_errors)(const struct glperfmon_host *host);
   bool (*untrap_gl_errors)(const struct glperfmon_host *host);

   /* Sends this context's calls of `name` ("glBeginQuery") and its aliases to `hook`, which takes
    * `data` and then the call's arguments, and calls the driver itself. Fails for a call that
    * is not marked `intercept` in xml/api/, or that another backend has. */
   bool (*hook_gl_call)(const struct glperfmon_host *host, const char *name, glperfmon_proc hook,
                        void *data);

   /* The context's running total for an `api` counter, or NULL. Totals of bytes and time only
    * advance while *tally_watchers, which backends raise and lower, is above 0. */
   const uint64_t *(*find_tally)(const struct glperfmon_host *host, const char *name);
   unsigned *tally_watchers;

   /* NULL unless the command is recording. It lasts as long as the process. */
   const struct glperfmon_span_sink *spans;

   /* The collectors that the command gives a program, such as ITT's, feed the built-in backends of
    * this host. Those of an embedded frontend are another copy. */
   bool has_collectors;
};

struct glperfmon_backend {
   unsigned version; /* the GLPERFMON_BACKEND_VERSION that it was built with */
   const char *name;

   /* The screen and the context are normally made when a program first asks for them. Set this
    * to have them made with the GL context, so as to hook its first calls. */
   bool eager;

   /* Its Begin and End go into the GL command stream. The recorder then ends its query before a
    * swap, which submits it, and polls only where that cannot cause a flush. */
   bool queued;

   /* Optional; without it the screen is the host. NULL skips the backend. */
   void *(*screen_create)(const struct glperfmon_host *host);
   void (*screen_destroy)(void *screen);

   /* With a NULL `info`, return how many there are: the number may grow, but indices never
    * change. Otherwise fill `info`, which arrives zeroed, and return 1, or 0 for a bad index. */
   int (*get_driver_query_group_info)(void *screen, unsigned index,
                                      struct glperfmon_query_group_info *info);
   int (*get_driver_query_info)(void *screen, unsigned index, struct glperfmon_query_info *info);

   /* Optional; without it the context is the screen. NULL skips the backend. */
   void *(*context_create)(void *screen);
   void (*context_destroy)(void *context);

   /* Optional. The GL context has come to the calling thread, or is about to leave it. */
   void (*context_bind)(void *context);
   void (*context_unbind)(void *context);

   /* Optional. The GL context is gone, with its objects: only the destroy hooks follow. */
   void (*context_lost)(void *context);

   /* A backend of derived counters alone may leave out all five hooks below. */

   /* One query for all the counters that a monitor wants from this backend, by their indices in
    * rising order. NULL when they cannot be counted together. */
   void *(*create_batch_query)(void *context, unsigned num_queries, const unsigned *queries);

   /* The query is not active, unless the context is lost. */
   void (*destroy_query)(void *context, void *query);

   /* Neither may wait. A query is begun again and again, whether or not its result was read,
    * and overlaps others in any order. A failed begin leaves the earlier result readable. */
   bool (*begin_query)(void *context, void *query);
   void (*end_query)(void *context, void *query);

   /* Fills one result for each counter and returns true, or returns false if they are not ready
    * and `wait` is false. Polling alone must make them ready. Succeeds at most once an End. */
   bool (*get_query_result)(void *context, void *query, bool wait,
                            struct glperfmon_result *results);

   /* Optional. Begins `query` at the moment that `ended`, which has the same counters, has just
    * ended. Frames then leave no gap, and one read serves both. */
   bool (*continue_query)(void *context, void *query, void *ended);
};

/* The one function that a plug-in exports. `host_version` is the newest interface that the host
 * knows. Returns a table that lasts for ever, or NULL to decline. */
GLPERFMON_EXPORT const struct glperfmon_backend *glperfmon_backend_entry(unsigned host_version);

#ifdef __cplusplus
}
#endif

#endif
