/* SPDX-License-Identifier: MIT */
#include <GLFW/glfw3.h>

#include "setup.h"

static GLFWwindow *window;

void
window_open(void)
{
   REQUIRE(glfwInit());
   window = glfwCreateWindow(WINDOW_SIZE, WINDOW_SIZE, "client", NULL, NULL);
   REQUIRE(window);
   glfwMakeContextCurrent(window);
}

void
window_swap(void)
{
   glfwSwapBuffers(window);
}

void
window_close(void)
{
   glfwTerminate();
}

void *
loader_find(const char *name)
{
   return (void *)glfwGetProcAddress(name);
}
