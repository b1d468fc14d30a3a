/* SPDX-License-Identifier: MIT */

/* A GL program that needs no display and no files, so it runs in any sandbox and as any user.
 * Each argument is a step, and a number draws that many frames. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glext.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static EGLDisplay display;
static EGLSurface surface;

static void
start_gl(void)
{
   const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                            EGL_NONE};
   EGLConfig config;
   EGLint count;

   display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
   if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
       !eglChooseConfig(display, wanted, &config, 1, &count))
      exit(3);
   surface =
      eglCreatePbufferSurface(display, config, (EGLint[]){EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE});
   if (!eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, NULL)))
      exit(3);
}

static void
draw(long num_frames)
{
   if (!display)
      start_gl();
   for (long i = 0; i < num_frames; i++) {
      glClear(GL_COLOR_BUFFER_BIT);
      eglSwapBuffers(display, surface);
   }
}

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET, action)
#define ON(value, action) BPF_JUMP(BPF_JMP | BPF_JEQ, value, 0, 1), RETURN(action)
#define ALLOW(call) ON(SYS_##call, SECCOMP_RET_ALLOW)

static void
install(struct sock_filter *rules, size_t size)
{
   struct sock_fprog program = {size / sizeof(*rules), rules};

   if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
       prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program))
      exit(4);
}

/* Kills for all but what docs/launching.md says that we use, and writing and exiting. */
static void
allow_little(void)
{
   struct sock_filter rules[] = {
      LOAD(nr),
      ALLOW(clock_gettime),
      ALLOW(gettid),
      ALLOW(getpid),
      ALLOW(futex),
      ALLOW(brk),
      ALLOW(mmap),
      ALLOW(munmap),
      ALLOW(mremap),
      ALLOW(mprotect),
      ALLOW(fstat),
      ALLOW(newfstatat),
      ALLOW(pread64),
      ALLOW(close),
      ALLOW(write),
      ALLOW(exit_group),
      /* An allocator gives memory back like this. */
      BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_madvise, 0, 3),
      LOAD(args[2]),
      ON(MADV_DONTNEED, SECCOMP_RET_ALLOW),
      RETURN(SECCOMP_RET_KILL_PROCESS),
   };

   install(rules, sizeof(rules));
}

static void
forbid(unsigned call, unsigned action)
{
   struct sock_filter rules[] = {LOAD(nr), ON(call, action), RETURN(SECCOMP_RET_ALLOW)};

   install(rules, sizeof(rules));
}

static void
list_groups(void)
{
   PFNGLGETPERFMONITORGROUPSAMDPROC get_groups =
      (void *)eglGetProcAddress("glGetPerfMonitorGroupsAMD");
   GLint count = 0;

   get_groups(&count, 0, NULL);
   if (!count)
      _exit(5);
}

static void
work_for_seconds(void)
{
   for (time_t end = time(NULL) + 4; time(NULL) < end;)
      continue;
}

static void *
take_steps(void *data)
{
   pthread_t thread;

   for (char **step = data; *step; step++) {
      if (strcmp(*step, "allow-little") == 0)
         allow_little();
      else if (strcmp(*step, "forbid-getrusage") == 0)
         forbid(SYS_getrusage, SECCOMP_RET_KILL_PROCESS);
      else if (strcmp(*step, "refuse-ptrace") == 0)
         forbid(SYS_ptrace, SECCOMP_RET_ERRNO | 1);
      else if (strcmp(*step, "list") == 0)
         list_groups();
      else if (strcmp(*step, "load") == 0)
         work_for_seconds();
      else if (strcmp(*step, "pause") == 0)
         usleep(600000);
      else if (strcmp(*step, "tell") == 0)
         dprintf(STDOUT_FILENO, "ready\n");
      else if (strcmp(*step, "listen") == 0)
         getchar();
      else if (strcmp(*step, "abort") == 0)
         abort();
      else if (strcmp(*step, "exec") == 0)
         execvp(step[1], step + 1);
      else if (strcmp(*step, "thread") == 0)
         _exit(pthread_create(&thread, NULL, take_steps, step + 1) || pthread_join(thread, NULL));
      else if (strcmp(*step, "fork") != 0)
         draw(strtol(*step, NULL, 10));
      else if (fork())
         _exit(wait(NULL) < 0);
   }
   _exit(0);
}

int
main(int argc, char **argv)
{
   take_steps(argv + 1);
}
