/* SPDX-License-Identifier: MIT */

/* What the window system calls a thing that can be swapped. With --frame-on, it is a context. */
#ifndef INJECT_CAPTURE_DRAWABLE_H
#define INJECT_CAPTURE_DRAWABLE_H

#include <stdbool.h>
#include <stdint.h>

struct drawable {
   const struct drawable_ops *ops; /* NULL for a context */
   void *vendor;
   void *display;
   uintptr_t handle; /* 0 for none */
};

struct drawable_facts {
   int width, height;
   bool may_vanish; /* it can be destroyed by a call that we do not see */
};

/* Both may ask the display server, so they are called only at a drawable's first swap. */
struct drawable_ops {
   struct drawable_facts (*examine)(const struct drawable *drawable, bool is_current);

   /* For one that may vanish. It is asked through the display of `asker`. */
   bool (*exists)(const struct drawable *asker, uintptr_t handle);
};

static inline bool
drawable_equals(const struct drawable *a, const struct drawable *b)
{
   return a->handle == b->handle && a->vendor == b->vendor;
}

#endif
