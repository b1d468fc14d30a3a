/* SPDX-License-Identifier: MIT */
#include "layer/glx.h"

#include <glvnd/libglxabi.h>

struct vendor glx_vendors[MAX_VENDORS];

#define DEFINE_IMPORTS(slot) DEFINE_VENDOR_IMPORTS(glx, slot)
FOR_EACH_VENDOR_SLOT(DEFINE_IMPORTS)

int
glperfmon_wrap_glx(vendor_main *real, uint32_t version, const void *exports, void *vendor,
                   void *imports)
{
   static const struct vendor_imports ours[] = {FOR_EACH_VENDOR_SLOT(LIST_VENDOR_IMPORTS)};
   __GLXapiImports *table = imports;
   bool wrap;
   int accepted = vendor_run_main(real, version, exports, vendor, imports, &wrap);

   if (wrap && GLX_VENDOR_ABI_GET_MAJOR_VERSION(version) == GLX_VENDOR_ABI_MAJOR_VERSION) {
      struct vendor_imports theirs = {(vendor_get_proc *)table->getProcAddress,
                                      table->initiatePatch};
      struct vendor_imports wrapped = vendor_wrap(glx_vendors, ours, real, theirs);

      table->getProcAddress = (void *(*)(const GLubyte *))wrapped.get_proc;
      table->initiatePatch = wrapped.initiate_patch;
   }
   return accepted;
}
