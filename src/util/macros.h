/* SPDX-License-Identifier: MIT */
#ifndef UTIL_MACROS_H
#define UTIL_MACROS_H

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

#define MIN2(a, b) ((a) < (b) ? (a) : (b))
#define MAX2(a, b) ((a) > (b) ? (a) : (b))

/* -1, 0 or 1, for qsort() and bsearch(). */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)

#define COLD __attribute__((cold, noinline))
#define FLATTEN __attribute__((flatten))
#define NOINLINE __attribute__((noinline))
#define UNUSED __attribute__((unused))
#define PRINTFLIKE(string, first) __attribute__((format(printf, string, first)))

/* One load instead of a call, at the price of a few bytes of the loader's static reserve. */
#define FAST_THREAD_LOCAL __attribute__((tls_model("initial-exec"))) _Thread_local

#endif
