/* SPDX-License-Identifier: MIT */
#ifndef UTIL_HASH_H
#define UTIL_HASH_H

/* Left to itself, uthash exits when memory runs out. */
#define HASH_NONFATAL_OOM 1
#include <uthash.h>

/* Whether the HASH_ADD of `item` found memory. */
#define hash_added(item) ((item)->hh.tbl != NULL)

/* Empties the table and passes each item to `destroy`. */
#define hash_destroy(head, destroy)                                                                \
   do {                                                                                            \
      __typeof__(head) item_ = (head);                                                             \
      HASH_CLEAR(hh, head);                                                                        \
      while (item_) {                                                                              \
         __typeof__(head) next_ = item_->hh.next;                                                  \
         destroy(item_);                                                                           \
         item_ = next_;                                                                            \
      }                                                                                            \
   } while (0)

#endif
