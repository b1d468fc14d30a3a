/* SPDX-License-Identifier: MIT */
#include "command/support/headless.h"

#include <dlfcn.h>

#include "inject/gl/egl.h"
#include "inject/gl/host.h"

#define MAX_DEVICES 64

/* EGL is loaded on demand, so that `run` does not pay for it. */
static vendor_get_proc *get_proc;

#define EGL(function) ((__typeof__(&(function)))get_proc(#function))

static EGLDisplay
initialize_display(EGLenum platform, void *native)
{
   EGLDisplay display = EGL(eglGetPlatformDisplay)(platform, native, NULL);

   return display && EGL(eglInitialize)(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

static int
list_devices(EGLDeviceEXT devices[MAX_DEVICES])
{
   EGLint count = 0;

   return EGL(eglQueryDevicesEXT) && EGL(eglQueryDevicesEXT)(MAX_DEVICES, devices, &count) ? count
                                                                                           : 0;
}

int
headless_count_devices(void)
{
   return list_devices((EGLDeviceEXT[MAX_DEVICES]){0});
}

static EGLDisplay
open_display(int device)
{
   EGLDisplay display = EGL_NO_DISPLAY;
   EGLDeviceEXT devices[MAX_DEVICES];
   int index = MAX2(device, 0);

   if (device == DEFAULT_DEVICE)
      display = initialize_display(EGL_PLATFORM_SURFACELESS_MESA, NULL);
   if (!display && index < list_devices(devices))
      display = initialize_display(EGL_PLATFORM_DEVICE_EXT, devices[index]);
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

glperfmon_proc
headless_get_proc(const char *name)
{
   return (glperfmon_proc)get_proc(name);
}

const char *
headless_make_context(bool gles, int device)
{
   void *egl = dlopen("libEGL.so.1", RTLD_LAZY);

   get_proc = egl ? (vendor_get_proc *)dlsym(egl, "eglGetProcAddress") : NULL;
   if (!get_proc || !EGL(eglGetPlatformDisplay))
      return "libEGL.so.1 is missing or older than EGL 1.5";
   if (device != DEFAULT_DEVICE && device >= headless_count_devices())
      return "EGL has no device with that number";

   EGLDisplay display = open_display(device);
   if (!display)
      return "EGL has no driver that works without a display";
   if (!make_context(display, gles))
      return gles ? "the driver makes no GLES context" : "the driver makes no desktop GL context";
   return NULL;
}

const char *
headless_start(bool gles, struct glperfmon_host *host)
{
   static struct vendor vendor;
   static struct layer_context context;
   const char *failure = headless_make_context(gles, DEFAULT_DEVICE);

   *host = (struct glperfmon_host){.size = sizeof(*host)};
   if (failure)
      return failure;

   vendor_init(&vendor, get_proc);
   for (size_t i = 0; i < GL_HOOK_COUNT; i++)
      vendor.gl[i] = (glperfmon_proc)get_proc(gl_hooks[i].name);
   if (!layer_context_init(&context, &vendor, NULL, false) || !layer_context_probe(&context))
      return "the driver gives no GL version";

   *host = layer_host(&context);
   return NULL;
}
