/* SPDX-License-Identifier: MIT */
#include "inject/gl/glx.h"

#include <X11/Xlibint.h>
#include <dlfcn.h>
#include <glvnd/libglxabi.h>

#include "inject/gl/tracking.h"
#include "inject/gl/x_server.h"

struct vendor glx_vendors[MAX_VENDORS];

#define DEFINE_IMPORTS(slot) DEFINE_VENDOR_IMPORTS(glx, slot)
FOR_EACH_VENDOR_SLOT(DEFINE_IMPORTS)

/* Mesa's vendor exports GL's functions and makes itself global, so a program that opened libGL
 * privately would find those, and bypass libglvnd. With libGL global first it finds libGL's. */
static void
put_glvnd_ahead_of_vendor(vendor_main *real)
{
   static const char *const libraries[] = {"libGL.so.1", "libOpenGL.so.0"};
   Dl_info file;
   void *vendor =
      dladdr((void *)real, &file) ? dlopen(file.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;

   if (!vendor)
      return;

   for (size_t i = 0; i < ARRAY_SIZE(libraries) && dlsym(vendor, "glClear"); i++) {
      void *library = dlopen(libraries[i], RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);

      if (library)
         dlclose(library);
   }
   dlclose(vendor);
}

/* X knows its own windows. One from glXCreateWindow only GLX knows, and asking GLX about a drawable
 * that is not current can raise an X error. */
static struct drawable_facts
examine(const struct drawable *drawable, bool is_current)
{
   const struct vendor *vendor = drawable->vendor;
   __auto_type query = (__typeof__(&glXQueryDrawable))vendor->get_proc("glXQueryDrawable");
   unsigned width = 0, height = 0;
   bool is_of_x =
      x_server_measure(drawable->display, drawable->handle, &width, &height) == X_HAS_IT;

   if (!is_of_x && is_current && query) {
      query(drawable->display, drawable->handle, GLX_WIDTH, &width);
      query(drawable->display, drawable->handle, GLX_HEIGHT, &height);
   }
   return (struct drawable_facts){(int)width, (int)height, .may_vanish = is_of_x};
}

static bool
exists(const struct drawable *asker, uintptr_t handle)
{
   return x_server_measure(asker->display, handle, &(unsigned){0}, &(unsigned){0}) != X_LACKS_IT;
}

/* Xlib ends the program if it is used once the server has gone. */
static bool
make_current(struct vendor *vendor, struct binding binding, void *context)
{
   __auto_type real =
      (__typeof__(&glXMakeContextCurrent))vendor->window_system[HOOK_glXMakeContextCurrent];

   return real && x_server_is_there(binding.display) &&
          real(binding.display, binding.draw, binding.read, context);
}

static const struct window_system glx = {{examine, exists}, make_current};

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
      struct vendor_imports wrapped = vendor_wrap(glx_vendors, ours, real, theirs, &glx);

      put_glvnd_ahead_of_vendor(real);
      table->getProcAddress = (void *(*)(const GLubyte *))wrapped.get_proc;
      table->initiatePatch = wrapped.initiate_patch;
   }
   return accepted;
}

static int
display_closing(Display *display, XExtCodes *codes)
{
   for (int i = 0; i < MAX_VENDORS; i++)
      tracking_display_closing(&glx_vendors[i], display);
   return 0;
}

/* Xlib tells the latest to ask first, so we hear before the vendor destroys anything. */
static void
watch_display(Display *display)
{
   /* The program has it loaded, though perhaps privately. */
   void *xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);

   if (!xlib)
      return;

#define XLIB(function) ((__typeof__(&(function)))dlsym(xlib, #function))
   XExtCodes *codes = XLIB(XAddExtension)(display);
   if (codes)
      XLIB(XESetCloseDisplay)(display, codes->extension, display_closing);
   dlclose(xlib);
}

static bool
is_watched(Display *display)
{
   const struct _XExten *extension = display->ext_procs;

   while (extension && extension->close_display != display_closing)
      extension = extension->next;
   return extension != NULL;
}

void
glx_created(struct vendor *vendor, Display *display, GLXContext context, GLXContext share,
            bool no_error)
{
   if (context && !is_watched(display))
      watch_display(display);
   tracking_created(GLX_KEY(context), display, share, no_error);
}
