/* SPDX-License-Identifier: MIT */

/* A wrapped libglvnd vendor: what GLX and EGL have in common. */
#ifndef INJECT_GL_VENDOR_H
#define INJECT_GL_VENDOR_H

#include <glvnd/GLdispatchABI.h>

#include "inject/entry.h"
#include "inject/gl/context.h"

#define FOR_EACH_VENDOR_SLOT(apply) apply(0) apply(1) apply(2) apply(3)
_Static_assert(MAX_VENDORS == 4, "FOR_EACH_VENDOR_SLOT must name every slot");

typedef void *vendor_get_proc(const char *name);
typedef GLboolean vendor_patcher(int type, int stub_size, DispatchPatchLookupStubOffset lookup);

/* What a context is made current with. */
struct binding {
   void *display;
   uintptr_t draw, read;
};

/* What differs between GLX and EGL. */
struct window_system {
   struct drawable_ops drawables;

   /* The vendor's own call, of which libglvnd hears nothing. */
   bool (*make_current)(struct vendor *vendor, struct binding binding, void *context);

   /* A drawable's contents survive its context's being released and bound again. */
   bool keeps_contents;
};

struct vendor {
   const struct window_system *system;
   char path[256]; /* empty while the slot is free */
   vendor_get_proc *get_proc;
   vendor_patcher *initiate_patch;
   glperfmon_proc gl[GL_HOOK_COUNT];
   glperfmon_proc window_system[MAX2((int)GLX_HOOK_COUNT, (int)EGL_HOOK_COUNT)];

   /* Lets the hooks reach the driver when there is no context of ours, and counts for nobody. */
   struct layer_context spare;
};

static inline struct drawable
vendor_drawable(struct vendor *vendor, void *display, uintptr_t handle)
{
   return (struct drawable){&vendor->system->drawables, vendor, display, handle};
}

/* Whether an attribute list of EGL or GLX, which ends with `none`, turns `name` on. */
bool attributes_enable(const int *attributes, int none, int name);

/* For a vendor that libglvnd does not call through us. */
void vendor_init(struct vendor *vendor, vendor_get_proc *get_proc);

/* What libglvnd gets for a name: our hook, or the vendor's own function. */
void *vendor_hook_or_proc(struct vendor *vendor, const struct named_proc *window_system_hooks,
                          size_t count, const char *name);

/* A vendor may rewrite libglvnd's entry points to jump straight into itself. This lets it, for all
 * but those that we hook. */
GLboolean vendor_patch_unhooked(struct vendor *vendor, int type, int stub_size,
                                DispatchPatchLookupStubOffset lookup);

/* What replaces two of a vendor's imports. They are told nothing of the vendor, so each slot has
 * its own pair: `system` is glx or egl. */
struct vendor_imports {
   vendor_get_proc *get_proc;
   vendor_patcher *initiate_patch;
};

#define DEFINE_VENDOR_IMPORTS(system, slot)                                                        \
   static void *get_proc_##slot(const char *name)                                                  \
   {                                                                                               \
      return vendor_hook_or_proc(&system##_vendors[slot], system##_hooks[slot],                    \
                                 ARRAY_SIZE(system##_hooks[slot]), name);                          \
   }                                                                                               \
   static GLboolean initiate_patch_##slot(int type, int size,                                      \
                                          DispatchPatchLookupStubOffset lookup)                    \
   {                                                                                               \
      return vendor_patch_unhooked(&system##_vendors[slot], type, size, lookup);                   \
   }

#define LIST_VENDOR_IMPORTS(slot) {get_proc_##slot, initiate_patch_##slot},

/* Runs a vendor's main function. Sets `wrap` unless it failed or is nested in another's. */
int vendor_run_main(vendor_main *real, uint32_t version, const void *exports, void *glvnd_vendor,
                    void *imports, bool *wrap);

/* Gives the vendor a slot, and returns the imports that libglvnd should have for it. */
struct vendor_imports vendor_wrap(struct vendor slots[MAX_VENDORS],
                                  const struct vendor_imports ours[MAX_VENDORS], vendor_main *real,
                                  struct vendor_imports theirs, const struct window_system *system);

#endif
