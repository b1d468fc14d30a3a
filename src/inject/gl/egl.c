/* SPDX-License-Identifier: MIT */
#include "inject/gl/egl.h"

#include <glvnd/libeglabi.h>

struct vendor egl_vendors[MAX_VENDORS];

#define DEFINE_IMPORTS(slot) DEFINE_VENDOR_IMPORTS(egl, slot)
FOR_EACH_VENDOR_SLOT(DEFINE_IMPORTS)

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
      struct vendor_imports wrapped = vendor_wrap(egl_vendors, ours, real, theirs);

      table->getProcAddress = wrapped.get_proc;
      table->initiatePatch = wrapped.initiate_patch;
   }
   return accepted;
}
