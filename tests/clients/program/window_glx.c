/* SPDX-License-Identifier: MIT */
#include <GL/glx.h>

#include "setup.h"

static Display *display;
static Window window;
static GLXContext context;

void
window_open(void)
{
   int attributes[] = {GLX_RGBA, GLX_DOUBLEBUFFER, None};

   display = XOpenDisplay(NULL);
   REQUIRE(display);
   XVisualInfo *visual = FIND(glXChooseVisual)(display, DefaultScreen(display), attributes);
   REQUIRE(visual);

   Window root = DefaultRootWindow(display);
   XSetWindowAttributes settings = {
      .colormap = XCreateColormap(display, root, visual->visual, AllocNone),
   };
   window = XCreateWindow(display, root, 0, 0, WINDOW_SIZE, WINDOW_SIZE, 0, visual->depth,
                          InputOutput, visual->visual, CWColormap | CWBorderPixel, &settings);
   context = FIND(glXCreateContext)(display, visual, NULL, True);
   XFree(visual);
   REQUIRE(context && FIND(glXMakeCurrent)(display, window, context));
}

void
window_swap(void)
{
   FIND(glXSwapBuffers)(display, window);
}

void
window_close(void)
{
   REQUIRE(FIND(glXMakeCurrent)(display, None, NULL));
   FIND(glXDestroyContext)(display, context);
   XCloseDisplay(display);
}
