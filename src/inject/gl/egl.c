/* SPDX-License-Identifier: MIT */
#include "inject/gl/egl.h"

#include <glvnd/libeglabi.h>

struct vendor egl_vendors[MAX_VENDORS];

#define DEFINE_IMPORTS(slot) DEFINE_VENDOR_IMPORTS(egl, slot)
FOR_EACH_VENDOR_SLOT(DEFINE_IMPORTS)

static EGLSurface
as_surface(uintptr_t handle)
{
   return (EGLSurface)handle;
}

/* The swap that follows sets the thread's EGL error anew. */
static struct drawable_facts
examine(const struct drawable *surface, bool is_current)
{
   const struct vendor *vendor = surface->vendor;
   PFNEGLQUERYSURFACEPROC query = (PFNEGLQUERYSURFACEPROC)vendor->get_proc("eglQuerySurface");
   struct drawable_facts facts = {0};

   if (is_current && query) {
      query(surface->display, as_surface(surface->handle), EGL_WIDTH, &facts.width);
      query(surface->display, as_surface(surface->handle), EGL_HEIGHT, &facts.height);
   }
   return facts;
}

static bool
make_current(struct vendor *vendor, struct binding binding, void *context)
{
   PFNEGLMAKECURRENTPROC real = (PFNEGLMAKECURRENTPROC)vendor->window_system[HOOK_eglMakeCurrent];

   return real(binding.display, as_surface(binding.draw), as_surface(binding.read), context);
}

static const struct window_system egl = {{examine}, make_current, .keeps_contents = true};

int
glperfmon_wrap_egl(vendor_main *real, uint32_t version, const void *exports, void *vendor,
                   void *imports)
{
   static const struct vendor_imports ours[] = {FOR_EACH_VENDOR_SLOT(LIST_VENDOR_IMPORTS)};
   __EGLapiImports *table = imports;
   bool wrap;
   int accepted = vendor_run_main(real, version, exports, vendor, imports, &wrap);

   if (wrap && EGL_VENDOR_ABI_GET_MAJOR_VERSION(version) == EGL_VENDOR_ABI_MAJOR_VERSION) {
      struct vendor_imports theirs = {table->getProcAddress, table->initiatePatch};
      struct vendor_imports wrapped = vendor_wrap(egl_vendors, ours, real, theirs, &egl);

      table->getProcAddress = wrapped.get_proc;
      table->initiatePatch = wrapped.initiate_patch;
   }
   return accepted;
}
