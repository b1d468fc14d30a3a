/* SPDX-License-Identifier: MIT */
#include "inject/gl/vendor.h"

#include <dlfcn.h>
#include <stdio.h>

#include "util/log.h"

bool
attributes_enable(const int *attributes, int none, int name)
{
   bool enabled = false;

   for (; attributes && attributes[0] != none; attributes += 2) {
      if (attributes[0] == name)
         enabled = attributes[1];
   }
   return enabled;
}

int
vendor_run_main(vendor_main *real, uint32_t version, const void *exports, void *glvnd_vendor,
                void *imports, bool *wrap)
{
   /* A vendor may itself wrap another, and each call must be counted once. */
   static _Thread_local unsigned depth;

   depth++;
   int accepted = real(version, exports, glvnd_vendor, imports);
   depth--;

   *wrap = accepted && depth == 0;
   return accepted;
}

void
vendor_init(struct vendor *vendor, vendor_get_proc *get_proc)
{
   vendor->get_proc = get_proc;
   layer_context_init_spare(&vendor->spare, vendor);
}

struct vendor_imports
vendor_wrap(struct vendor slots[MAX_VENDORS], const struct vendor_imports ours[MAX_VENDORS],
            vendor_main *real, struct vendor_imports theirs, const struct window_system *system)
{
   Dl_info library = {.dli_fname = ""};

   /* Mesa's GLX fills its imports only the first time, and libglvnd then refuses it. */
   if (!theirs.get_proc)
      return theirs;

   dladdr((void *)real, &library);

   /* Join the session now, before the program can confine itself. */
   session_get();

   /* A vendor that is unloaded and loaded again gets its old slot back. */
   for (int i = 0; i < MAX_VENDORS; i++) {
      if (!slots[i].path[0])
         snprintf(slots[i].path, sizeof(slots[i].path), "%s", library.dli_fname);
      if (strncmp(slots[i].path, library.dli_fname, sizeof(slots[i].path) - 1) == 0) {
         vendor_init(&slots[i], theirs.get_proc);
         slots[i].system = system;
         slots[i].initiate_patch = theirs.initiate_patch;
         return (struct vendor_imports){ours[i].get_proc,
                                        theirs.initiate_patch ? ours[i].initiate_patch : NULL};
      }
   }

   log_once("not counting on %s: there is room for %d vendors", library.dli_fname, MAX_VENDORS);
   return theirs;
}

void *
vendor_hook_or_proc(struct vendor *vendor, const struct named_proc *window_system_hooks,
                    size_t count, const char *name)
{
   const struct named_proc *hook = find_extension_hook(name);

   if (hook)
      return (void *)hook->proc;

   glperfmon_proc real = (glperfmon_proc)vendor->get_proc(name);

   if ((hook = proc_table_find(gl_hooks, GL_HOOK_COUNT, name)))
      vendor->gl[hook - gl_hooks] = real = real ? real : gl_hook_stand_in(hook - gl_hooks);
   else if ((hook = proc_table_find(window_system_hooks, count, name)))
      vendor->window_system[hook - window_system_hooks] = real;
   return (void *)(hook && real ? hook->proc : real);
}

/* libglvnd patches under its lock. */
static DispatchPatchLookupStubOffset real_lookup;

static GLboolean
look_up_unhooked(const char *name, void **write_address, const void **run_address)
{
   char symbol[128];

   /* The "gl" is optional here. */
   snprintf(symbol, sizeof(symbol), "%s%s", strncmp(name, "gl", 2) == 0 ? "" : "gl", name);
   if (find_extension_hook(symbol) || proc_table_find(gl_hooks, GL_HOOK_COUNT, symbol))
      return GL_FALSE;
   return real_lookup(name, write_address, run_address);
}

GLboolean
vendor_patch_unhooked(struct vendor *vendor, int type, int stub_size,
                      DispatchPatchLookupStubOffset lookup)
{
   real_lookup = lookup;
   return vendor->initiate_patch(type, stub_size, look_up_unhooked);
}
