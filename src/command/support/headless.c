/* SPDX-License-Identifier: MIT */
#include "command/support/headless.h"

#include <dlfcn.h>

#include "inject/gl/egl.h"
#include "inject/gl/host.h"

/* EGL is loaded on demand, so that `run` does not pay for it. */
static vendor_get_proc *get_proc;

#define EGL(function) ((__typeof__(&(function)))get_proc(#function))

static EGLDisplay
initialize_display(EGLenum platform, void *native)
{
   EGLDisplay display = EGL(eglGetPlatformDisplay)(platform, native, NULL);

   return display && EGL(eglInitialize)(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

static EGLDisplay
open_display(void)
{
   EGLDisplay display = initialize_display(EGL_PLATFORM_SURFACELESS_MESA, NULL);
   EGLDeviceEXT device;
   EGLint count = 0;

   if (!display && EGL(eglQueryDevicesEXT) && EGL(eglQueryDevicesEXT)(1, &device, &count) && count)
      display = initialize_display(EGL_PLATFORM_DEVICE_EXT, device);
   return display;
}

static bool
make_context(EGLDisplay display, bool gles)
{
   static const EGLint gles_2[] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};

   if (!EGL(eglBindAPI)(gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API))
      return false;

   EGLContext context =
      EGL(eglCreateContext)(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, gles ? gles_2 : NULL);
   return context && EGL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

const char *
headless_start(bool gles, struct glperfmon_host *host)
{
   static struct vendor vendor;
   static struct layer_context context;
   void *egl = dlopen("libEGL.so.1", RTLD_LAZY);

   *host = (struct glperfmon_host){.size = sizeof(*host)};
   get_proc = egl ? (vendor_get_proc *)dlsym(egl, "eglGetProcAddress") : NULL;
   if (!get_proc || !EGL(eglGetPlatformDisplay))
      return "libEGL.so.1 is missing or older than EGL 1.5";

   EGLDisplay display = open_display();
   if (!display)
      return "EGL has no driver that works without a display";
   if (!make_context(display, gles))
      return gles ? "the driver makes no GLES context" : "the driver makes no desktop GL context";

   vendor_init(&vendor, get_proc);
   for (size_t i = 0; i < GL_HOOK_COUNT; i++)
      vendor.gl[i] = (glperfmon_proc)get_proc(gl_hooks[i].name);
   if (!layer_context_init(&context, &vendor, NULL, false) || !layer_context_probe(&context))
      return "the driver gives no GL version";

   *host = layer_host(&context);
   return NULL;
}
