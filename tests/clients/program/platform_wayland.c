/* SPDX-License-Identifier: MIT */
#include <wayland-egl.h>

#include "platform.h"
#include "setup.h"

const EGLint platform_surface_type = EGL_WINDOW_BIT;

static struct wl_compositor *compositor;

static void
add_global(void *data, struct wl_registry *registry, uint32_t name, const char *interface,
           uint32_t version)
{
   if (strcmp(interface, wl_compositor_interface.name) == 0)
      compositor = wl_registry_bind(registry, name, &wl_compositor_interface, 1);
}

static void
remove_global(void *data, struct wl_registry *registry, uint32_t name)
{
}

EGLDisplay
platform_get_display(void)
{
   static const struct wl_registry_listener listener = {add_global, remove_global};
   struct wl_display *display = wl_display_connect(NULL);

   REQUIRE(display);
   wl_registry_add_listener(wl_display_get_registry(display), &listener, NULL);
   REQUIRE(wl_display_roundtrip(display) >= 0 && compositor);
   return FIND(eglGetPlatformDisplay)(EGL_PLATFORM_WAYLAND_KHR, display, NULL);
}

EGLSurface
platform_create_surface(EGLDisplay display, EGLConfig config)
{
   struct wl_egl_window *window =
      wl_egl_window_create(wl_compositor_create_surface(compositor), WINDOW_SIZE, WINDOW_SIZE);

   return FIND(eglCreatePlatformWindowSurface)(display, config, window, NULL);
}
