/* SPDX-License-Identifier: MIT */

/* An EGL vendor with no driver behind it, on a platform of its own. It counts the calls that it
 * gets, and with MOCK_PATCHES set it patches libglvnd's entry points, as NVIDIA's does. */
#include <glvnd/libeglabi.h>
#include <stdlib.h>
#include <string.h>

#define EXPORT __attribute__((visibility("default")))
#define MOCK_PLATFORM 0x7777

EXPORT unsigned mock_dispatched_draws, mock_patched_draws;
EXPORT unsigned mock_dispatched_line_widths, mock_patched_line_widths;

static char the_display, the_context;

static EGLBoolean
succeed(void)
{
   return EGL_TRUE;
}

static void *
nothing(void)
{
   return NULL;
}

static EGLDisplay
get_platform_display(EGLenum platform, void *native, const EGLAttrib *attributes)
{
   return platform == MOCK_PLATFORM ? &the_display : EGL_NO_DISPLAY;
}

static EGLContext
create_context(EGLDisplay display, EGLConfig config, EGLContext share, const EGLint *attributes)
{
   return &the_context;
}

static EGLint
get_egl_error(void)
{
   return EGL_SUCCESS;
}

static const char *
query_string(EGLDisplay display, EGLint name)
{
   return "";
}

static const char *
get_string(GLenum name)
{
   return name == GL_VERSION ? "OpenGL ES 2.0" : name == GL_VENDOR ? "standalone" : "";
}

static void
dispatched_draw(void)
{
   mock_dispatched_draws++;
}

static void
patched_draw(void)
{
   mock_patched_draws++;
}

static void
dispatched_line_width(void)
{
   mock_dispatched_line_widths++;
}

static void
patched_line_width(void)
{
   mock_patched_line_widths++;
}

static void *
get_proc_address(const char *name)
{
   static const struct {
      const char *name;
      void *function;
   } functions[] = {
      {"eglCreateContext", create_context},
      {"eglGetError", get_egl_error},
      {"eglQueryString", query_string},
      {"glDrawArrays", dispatched_draw},
      {"glGetError", nothing},
      {"glGetIntegerv", nothing},
      {"glGetString", get_string},
      {"glLineWidth", dispatched_line_width},
   };

   for (size_t i = 0; i < sizeof(functions) / sizeof(*functions); i++) {
      if (strcmp(name, functions[i].name) == 0)
         return functions[i].function;
   }
   return strncmp(name, "egl", 3) == 0 ? succeed : NULL;
}

static GLboolean
is_patch_supported(int type, int stub_size)
{
   return type == __GLDISPATCH_STUB_X86_64;
}

static void
patch(DispatchPatchLookupStubOffset look_up, const char *name, void (*target)(void))
{
   struct __attribute__((packed)) {
      uint8_t endbr64[4], move_to_rax[2];
      void (*target)(void);
      uint8_t jump_to_rax[2];
   } code = {{0xf3, 0x0f, 0x1e, 0xfa}, {0x48, 0xb8}, target, {0xff, 0xe0}};
   void *write_address;
   const void *run_address;

   if (look_up(name, &write_address, &run_address))
      memcpy(write_address, &code, sizeof(code));
}

/* libglvnd takes a name with or without its "gl". */
static GLboolean
initiate_patch(int type, int stub_size, DispatchPatchLookupStubOffset look_up)
{
   patch(look_up, "glDrawArrays", patched_draw);
   patch(look_up, "DrawArrays", patched_draw);
   patch(look_up, "LineWidth", patched_line_width);
   return GL_TRUE;
}

EXPORT EGLBoolean
__egl_Main(uint32_t version, const __EGLapiExports *exports, __EGLvendorInfo *vendor,
           __EGLapiImports *imports)
{
   imports->getPlatformDisplay = get_platform_display;
   imports->getSupportsAPI = (void *)succeed;
   imports->getProcAddress = get_proc_address;
   imports->getDispatchAddress = (void *)nothing;
   imports->setDispatchIndex = (void *)nothing;
   if (getenv("MOCK_PATCHES")) {
      imports->isPatchSupported = is_patch_supported;
      imports->initiatePatch = initiate_patch;
   }
   return EGL_TRUE;
}
