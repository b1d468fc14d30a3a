/* SPDX-License-Identifier: MIT */

/* What some GL drivers do that measuring must allow for. */
#ifndef UTIL_QUIRKS_H
#define UTIL_QUIRKS_H

enum quirk {
   /* It renders on this process's CPU time, so waiting for it costs little. */
   QUIRK_SOFTWARE = 1 << 0,

   /* A draw has been rendered by the time that it returns. */
   QUIRK_RENDERS_IN_CALLS = 1 << 1,

   /* It runs all that lies between two flushes tile by tile, timestamps included. A timestamp
    * is true only as the last command before a flush. */
   QUIRK_TIMESTAMP_NEEDS_FLUSH = 1 << 2,

   /* It subtracts each timestamp from its number of active queries. */
   QUIRK_MISCOUNTS_TIMESTAMPS = 1 << 3,

   /* Asking whether a query's result is ready waits for it. */
   QUIRK_POLL_BLOCKS = 1 << 4,

   /* A query inside a render pass has every tile stored and loaded again. */
   QUIRK_QUERY_SPLITS_PASS = 1 << 5,

   /* Counting vertices adds a compute job to every draw. */
   QUIRK_COSTLY_VERTEX_COUNT = 1 << 6,

   /* It counts generated primitives only during transform feedback. */
   QUIRK_MISCOUNTS_PRIMITIVES = 1 << 7,

   /* Other threads of this process render, so their CPU time shows how busy it is. */
   QUIRK_RENDERS_ON_THREADS = 1 << 8,
};

/* Those of the driver with this GL_RENDERER, which may be NULL. */
unsigned quirks_of_renderer(const char *renderer);

#endif
