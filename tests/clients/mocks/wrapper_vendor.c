/* SPDX-License-Identifier: MIT */

/* A vendor that wraps Mesa's and changes only GL_VENDOR: for GLX if USE_GLX is defined, else for
 * EGL. With MOCK_LOOKS_UP_EARLY set it finds Mesa's main function while it is being loaded. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#ifdef USE_GLX
#include <glvnd/libglxabi.h>
#define MESA_LIBRARY "libGLX_mesa.so.0"
#define MAIN __glx_Main
#define MAIN_NAME __GLX_MAIN_PROTO_NAME
#define MAIN_RESULT Bool
#define ABI(type) __GLX##type
#else
#include <glvnd/libeglabi.h>
#define MESA_LIBRARY "libEGL_mesa.so.0"
#define MAIN __egl_Main
#define MAIN_NAME __EGL_MAIN_PROTO_NAME
#define MAIN_RESULT EGLBoolean
#define ABI(type) __EGL##type
#endif

#define EXPORT __attribute__((visibility("default")))

/* Shows whoever opens this file that it is the copy that libglvnd uses. */
EXPORT unsigned mock_main_calls;

static __typeof__(MAIN) *mesa_main;
static void *(*mesa_get_proc_address)(const char *name);
static const char *(*mesa_get_string)(GLenum name);

static void
look_up_mesa(void)
{
   mesa_main = dlsym(dlopen(MESA_LIBRARY, RTLD_LAZY), MAIN_NAME);
}

__attribute__((constructor)) static void
maybe_look_up_early(void)
{
   if (getenv("MOCK_LOOKS_UP_EARLY"))
      look_up_mesa();
}

static const char *
get_string(GLenum name)
{
   return name == GL_VENDOR ? "wrapper" : mesa_get_string(name);
}

static void *
get_proc_address(const char *name)
{
   if (strcmp(name, "glGetString") != 0)
      return mesa_get_proc_address(name);

   mesa_get_string = mesa_get_proc_address(name);
   return get_string;
}

EXPORT MAIN_RESULT
MAIN(uint32_t version, const ABI(apiExports) * exports, ABI(vendorInfo) * vendor,
     ABI(apiImports) * imports)
{
   mock_main_calls++;
   if (!mesa_main)
      look_up_mesa();
   if (!mesa_main || !mesa_main(version, exports, vendor, imports))
      return 0;

   mesa_get_proc_address = (void *)imports->getProcAddress;
   imports->getProcAddress = (void *)get_proc_address;
   return 1;
}
