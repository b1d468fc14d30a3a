/* SPDX-License-Identifier: MIT */

/* odd-callers MODE [PLUGIN...] makes a slow GL call from a stack that cannot be followed to its
 * end. It never returns through that stack, so it is a correct program. */
#include <dlfcn.h>
#include <setjmp.h>
#include <stdint.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "hitches.h"

#include <GL/gl.h>

#include "setup.h"

#define SIDE 2048
#define FIBER_SIZE ((size_t)1 << 20)

static char pixels[SIDE * SIDE * 3];
static jmp_buf main_loop;
static void *plugin;
static const char *next_plugin;
static uintptr_t false_address;

SEPARATE static void
upload_and_leave(void)
{
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGB, GL_BYTE, pixels);
   longjmp(main_loop, 1);
}

/* ioquake3 does this when its game module reports an error. */
SEPARATE static void
unload_caller(void)
{
   dlclose(plugin);
   REQUIRE(!next_plugin || dlopen(next_plugin, RTLD_NOW));
   upload_and_leave();
   STAY();
}

/* The bottom of a coroutine's stack holds whatever its library has put there. */
SEPARATE static void
start_fiber(void)
{
   volatile uintptr_t *frame = __builtin_frame_address(0);

   frame[0] = 1; /* the caller's frame pointer */
   frame[1] = false_address;
   upload_and_leave();
   STAY();
}

SEPARATE static void
use_frame_pointer(void)
{
   __asm__ volatile(".rept 32\nnop\n.endr" : : "r"(__builtin_frame_address(0)));
}

static void
run_fiber(void)
{
   static ucontext_t fiber;
   char *stack =
      mmap(NULL, 2 * FIBER_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

   REQUIRE(mprotect(stack + FIBER_SIZE, FIBER_SIZE, PROT_NONE) == 0 && getcontext(&fiber) == 0);
   fiber.uc_stack = (stack_t){.ss_sp = stack, .ss_size = FIBER_SIZE};
   makecontext(&fiber, start_fiber, 0);
   setcontext(&fiber);
}

static void
call_from_plugin(char **paths)
{
   REQUIRE((plugin = dlopen(paths[0], RTLD_NOW)));
   next_plugin = paths[1];
   ((void (*)(void (*)(void)))dlsym(plugin, "plugin_call"))(unload_caller);
}

int
main(int argc, char **argv)
{
   false_address = strcmp(argv[1], "into-code") == 0 ? (uintptr_t)use_frame_pointer + 24 : 4096;
   window_open();
   window_swap();
   if (!setjmp(main_loop)) {
      if (strcmp(argv[1], "plugin") == 0)
         call_from_plugin(argv + 2);
      else
         run_fiber();
   }
   window_swap();
   window_close();
}
