/* SPDX-License-Identifier: MIT */
#include <SDL.h>

#include "setup.h"

static SDL_Window *window;
static SDL_GLContext context;

void
window_open(void)
{
   REQUIRE(SDL_Init(SDL_INIT_VIDEO) == 0);
   window = SDL_CreateWindow("client", 0, 0, WINDOW_SIZE, WINDOW_SIZE, SDL_WINDOW_OPENGL);
   context = SDL_GL_CreateContext(window);
   REQUIRE(context);
}

void
window_swap(void)
{
   SDL_GL_SwapWindow(window);
}

void
window_close(void)
{
   SDL_GL_DeleteContext(context);
   SDL_DestroyWindow(window);
   SDL_Quit();
}

void *
loader_find(const char *name)
{
   return SDL_GL_GetProcAddress(name);
}
