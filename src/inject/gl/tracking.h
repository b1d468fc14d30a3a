/* SPDX-License-Identifier: MIT */

/* Follows the window system's contexts through creation, threads and destruction. */
#ifndef INJECT_GL_TRACKING_H
#define INJECT_GL_TRACKING_H

#include <stdatomic.h>

#include "inject/gl/vendor.h"
#include "util/hash.h"

struct context_key {
   struct vendor *vendor;
   void *display;
   void *handle; /* NULL for no context */
};

struct tracked {
   struct layer_context context;
   struct context_key key;
   void *display;          /* that it was made on */
   atomic_uint references; /* the table's, and that of each thread it is current on */
   struct binding binding; /* while it is current */
   bool is_claimed;        /* a thread has it current, or is about to */
   bool has_lost_drawable; /* one of its binding has been destroyed */
   struct tracked *next_doomed;
   UT_hash_handle hh;
};

void tracking_created(struct context_key key, void *display, void *share, bool no_error);

/* A context that is current somewhere lives until it no longer is. */
void tracking_destroyed(struct context_key key);
void tracking_terminated(struct vendor *vendor, void *display);

/* The same for an X display, which takes even this thread's current context with it. */
void tracking_display_closing(struct vendor *vendor, void *display);

/* These two go around the vendor's make-current. */
void tracking_will_switch(struct context_key key);
void tracking_switched(struct context_key key, struct binding binding, bool succeeded);

void tracking_drawable_destroyed(struct vendor *vendor, void *display, uintptr_t handle);

/* The thread gives up its context, if that is this vendor's. */
void tracking_release(struct vendor *vendor);

#endif
