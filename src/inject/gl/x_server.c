/* SPDX-License-Identifier: MIT */
#include "inject/gl/x_server.h"

#include <X11/Xlibint.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <xcb/xcb.h>

#include "util/seccomp.h"

/* We link nothing but libc. */
static void *
find(const char *file, const char *name)
{
   void *library = dlopen(file, RTLD_LAZY | RTLD_NODELETE);
   void *function = library ? dlsym(library, name) : NULL;

   if (library)
      dlclose(library);
   return function;
}

#define XCB(function) ((__typeof__(&(function)))find("libxcb.so.1", #function))

enum x_answer
x_server_measure(void *display, uint32_t drawable, unsigned *width, unsigned *height)
{
   static xcb_connection_t *(*_Atomic connection_of)(void *);

   /* The program may not have this library yet, and loading it opens files. */
   if (!connection_of && !seccomp_is_confined())
      connection_of = find("libX11-xcb.so.1", "XGetXCBConnection");
   if (!connection_of)
      return X_CANNOT_SAY;

   xcb_generic_error_t *error = NULL;
   __auto_type ask = XCB(xcb_get_geometry);
   __auto_type await = XCB(xcb_get_geometry_reply);

   if (!ask || !await)
      return X_CANNOT_SAY;

   xcb_connection_t *connection = connection_of(display);
   xcb_get_geometry_reply_t *reply = await(connection, ask(connection, drawable), &error);
   enum x_answer answer = reply ? X_HAS_IT : error ? X_LACKS_IT : X_CANNOT_SAY;

   if (reply) {
      *width = reply->width;
      *height = reply->height;
   }
   free(reply);
   free(error);
   return answer;
}

bool
x_server_is_there(void *display)
{
   return x_server_measure(display, None, &(unsigned){0}, &(unsigned){0}) != X_CANNOT_SAY;
}
