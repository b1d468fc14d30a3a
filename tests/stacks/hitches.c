/* SPDX-License-Identifier: MIT */

/* hitches FRAMES [HITCH...] runs frames of 2 ms of work and 8 ms of sleep. It has about that many
 * around each hitch, and prints the number of the frame that the hitch is in. */
#include "hitches.h"

#include <alloca.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include "setup.h"

#define SIDE 2048
#define MIB ((size_t)1 << 20)

/* Enough that no machine copies it in under a millisecond, below which a call is not slow. */
static char pixels[64 << 20];
static GLuint texture, target, heavy;

SEPARATE static void
plan_paths(void)
{
   WORK(HITCH_MS); /* hitch: work */
}

/* It is over before its frame's deadline. */
SEPARATE static void
glance(void)
{
   WORK(9); /* hitch: brief */
}

__attribute__((always_inline)) static inline void
mix_sounds(void)
{
   WORK(HITCH_MS); /* hitch: inlined */
}

SEPARATE static void
play_sounds(void)
{
   mix_sounds(); /* caller: inlined */
}

SEPARATE static void
watch_clock(void)
{
   struct timespec now;

   FOR_CPU_TIME (HITCH_MS)
      for (int turn = 0; turn < 10000; turn++)
         clock_gettime(CLOCK_MONOTONIC, &now); /* hitch: vdso */
}

SEPARATE static void
doze(void)
{
   REQUIRE(usleep(HITCH_MS * 1000) == 0); /* hitch: timer */
}

/* Its variables hold old return addresses, and it is deeper than a first copy of the stack. */
SEPARATE static void
doze_deeply(void)
{
   char *room = alloca(100000 + (size_t)thread_ms() % 64);

   __asm__ volatile("" : : "r"(room) : "memory");
   REQUIRE(usleep(HITCH_MS * 1000) == 0); /* hitch: alloca */
}

SEPARATE static void
call_doze_deeply(void)
{
   doze_deeply(); /* caller: alloca */
   STAY();
}

/* Works and sleeps with its callers' frames overwritten by addresses of code, of the stack and of
 * nothing. */
SEPARATE __attribute__((no_sanitize("address", "undefined"))) static void
smash_stack(void)
{
   static uintptr_t saved[48];
   volatile uintptr_t *words = __builtin_frame_address(0);
   const uintptr_t bases[] = {(uintptr_t)doze, (uintptr_t)usleep, (uintptr_t)words - 512, 0, -1024};

   for (size_t i = 0; i < sizeof(saved) / sizeof(*saved); i++)
      saved[i] = words[i];
   for (int round = 0; round < 12; round++) {
      for (size_t i = 0; i < sizeof(saved) / sizeof(*saved); i++)
         words[i] = bases[random() % 5] + random() % 256 * 8;
      WORK(3);
      usleep(4000);
   }
   for (size_t i = 0; i < sizeof(saved) / sizeof(*saved); i++)
      words[i] = saved[i];
}

SEPARATE static void
await_input(void)
{
   int watcher = epoll_create1(0);

   REQUIRE(epoll_wait(watcher, &(struct epoll_event){0}, 1, HITCH_MS) == 0); /* hitch: events */
   close(watcher);
}

static void *
write_late(void *fd)
{
   usleep(HITCH_MS * 1000);
   REQUIRE(write(*(int *)fd, "", 1) == 1);
   return NULL;
}

SEPARATE static void
load_save(void)
{
   pthread_t writer;
   char byte;

   REQUIRE(mkfifo("auto.sav", 0600) == 0);
   int fd = open("auto.sav", O_RDWR);
   pthread_create(&writer, NULL, write_late, &fd);
   REQUIRE(read(fd, &byte, 1) == 1); /* hitch: reading */
   pthread_join(writer, NULL);
   close(fd);
   unlink("auto.sav");
}

static void *
sleep_a_while(void *unused)
{
   usleep(HITCH_MS * 1000);
   return NULL;
}

SEPARATE static void
join_loader(void)
{
   pthread_t loader;

   pthread_create(&loader, NULL, sleep_a_while, NULL);
   REQUIRE(pthread_join(loader, NULL) == 0); /* hitch: lock */
}

SEPARATE static void
grow_pool(void)
{
   size_t size = 16 * MIB;

   FOR_CPU_TIME (HITCH_MS) {
      char *pool = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

      madvise(pool, size, MADV_NOHUGEPAGE);
      __asm__ volatile("" : : "r"(memset(pool, 1, size)) : "memory"); /* hitch: faults */
      munmap(pool, size);
   }
}

/* It faults as often as an image decoder does, but most of its time is its own. */
SEPARATE static void
decode_image(void)
{
   size_t size = 32 * MIB;
   char *image = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
   struct timespec start, now;

   madvise(image, size, MADV_NOHUGEPAGE);
   for (size_t at = 0; at < size; at += 4096) {
      image[at] = 1;
      clock_gettime(CLOCK_MONOTONIC, &start);
      do
         clock_gettime(CLOCK_MONOTONIC, &now);
      while (now.tv_sec == start.tv_sec && now.tv_nsec - start.tv_nsec < 12000);
   }
   munmap(image, size);
}

static GLuint
compile(GLenum type, const char *source)
{
   GLuint shader = glCreateShader(type);

   glShaderSource(shader, 1, &source, NULL);
   glCompileShader(shader);
   return shader;
}

static GLuint
make_program(int steps, const char *label)
{
   static int salt;
   char source[16384];
   char *end = stpcpy(source, "void main() { vec4 v = gl_FragCoord;");
   GLuint program = glCreateProgram();

   for (int step = 0; step < steps; step++)
      end += sprintf(end, "v = sin(v * %d.5 + v.yzwx);", ++salt);
   stpcpy(end, "gl_FragColor = v; }");
   glAttachShader(program, compile(GL_VERTEX_SHADER, "void main() { gl_Position = gl_Vertex; }"));
   glAttachShader(program, compile(GL_FRAGMENT_SHADER, source));
   glLinkProgram(program);
   glObjectLabel(GL_PROGRAM, program, -1, label);
   return program;
}

SEPARATE static void
draw_water(void)
{
   glUseProgram(make_program(12, "water"));
   glDrawArrays(GL_POINTS, 0, 1); /* hitch: shader */
   STAY();
}

/* The driver builds the program anew for each way of blending. */
SEPARATE static void
draw_glow(void)
{
   static const GLenum factors[] = {GL_SRC_COLOR,
                                    GL_DST_COLOR,
                                    GL_SRC_ALPHA,
                                    GL_ONE_MINUS_SRC_COLOR,
                                    GL_ONE_MINUS_DST_COLOR,
                                    GL_ONE_MINUS_SRC_ALPHA,
                                    GL_CONSTANT_COLOR,
                                    GL_CONSTANT_ALPHA,
                                    GL_ONE_MINUS_CONSTANT_COLOR,
                                    GL_ONE_MINUS_CONSTANT_ALPHA};
   static unsigned turn;

   glUseProgram(heavy);
   glBlendFunc(factors[turn % 10], factors[turn / 10 % 10]);
   turn++;
   glDrawArrays(GL_POINTS, 0, 1); /* hitch: recompile */
   glBlendFunc(GL_ONE, GL_ONE);
}

SEPARATE static void
draw_crowd(void)
{
   glUseProgram(heavy);
   glEnable(GL_RASTERIZER_DISCARD);
   FOR_CPU_TIME (HITCH_MS)
      glDrawArrays(GL_POINTS, 0, 3000000); /* hitch: crowd */
   glDisable(GL_RASTERIZER_DISCARD);
}

SEPARATE static void
stream_terrain(void)
{
   glBindTexture(GL_TEXTURE_2D, texture);
   FOR_CPU_TIME (HITCH_MS)
      /* hitch below: texture */
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RGB, GL_BYTE, pixels);
}

/* It labels the buffer only once that is filled. */
SEPARATE static void
stream_mesh(void)
{
   GLuint buffer;

   FOR_CPU_TIME (HITCH_MS) {
      glCreateBuffers(1, &buffer);
      glNamedBufferData(buffer, sizeof(pixels), pixels, GL_STATIC_DRAW); /* hitch: buffer */
      glObjectLabel(GL_BUFFER, buffer, -1, "mesh");
      glDeleteBuffers(1, &buffer);
   }
}

SEPARATE static void
take_screenshot(void)
{
   glBindTexture(GL_TEXTURE_2D, texture);
   FOR_CPU_TIME (HITCH_MS)
      glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_BYTE, pixels); /* hitch: readback */
}

static void
cover_target(void)
{
   glBindFramebuffer(GL_FRAMEBUFFER, target);
   glViewport(0, 0, SIDE, SIDE);
   glUseProgram(heavy);
   glRectf(-1, -1, 1, 1);
   glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

SEPARATE static void
bake_lights(void)
{
   cover_target();
   glFinish(); /* hitch: gpu-wait */
   STAY();
}

/* llvmpipe finishes the frame's rendering in the swap. */
static void
overdraw(void)
{
   glViewport(0, 0, WINDOW_SIZE, WINDOW_SIZE);
   glUseProgram(heavy);
   for (int layer = 0; layer < SIDE * SIDE / WINDOW_SIZE / WINDOW_SIZE; layer++)
      glRectf(-1, -1, 1, 1);
}

static void
run_plugin(const char *path)
{
   void *plugin = dlopen(path, RTLD_NOW);

   REQUIRE(plugin);
   ((void (*)(void))dlsym(plugin, "plugin_run"))();
   dlclose(plugin);
}

SEPARATE static void
freeze(void)
{
   printf("frozen\n");
   for (;;)
      WORK(1000); /* hitch: freeze */
}

SEPARATE static void
deadlock(void)
{
   static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

   printf("frozen\n");
   for (;;)
      pthread_mutex_lock(&lock); /* hitch: deadlock */
}

static void
hitch(const char *name)
{
   static const struct {
      const char *name;
      void (*run)(void);
   } hitches[] = {
      {"work", plan_paths},      {"brief", glance},
      {"inlined", play_sounds},  {"vdso", watch_clock},
      {"timer", doze},           {"alloca", call_doze_deeply},
      {"events", await_input},   {"reading", load_save},
      {"lock", join_loader},     {"faults", grow_pool},
      {"shader", draw_water},    {"recompile", draw_glow},
      {"crowd", draw_crowd},     {"texture", stream_terrain},
      {"buffer", stream_mesh},   {"readback", take_screenshot},
      {"gpu-wait", bake_lights}, {"c++", run_world},
      {"freeze", freeze},        {"deadlock", deadlock},
      {"swap", overdraw},        {"smash", smash_stack},
      {"decode", decode_image},
   };

   for (size_t i = 0; i < sizeof(hitches) / sizeof(*hitches); i++) {
      if (strcmp(name, hitches[i].name) == 0) {
         hitches[i].run();
         return;
      }
   }
   if (name[0] == '!')
      REQUIRE(system(name + 1) == 0);
   else
      run_plugin(name);
}

SEPARATE static void
update_particles(void)
{
   WORK(2);
}

SEPARATE static void
wait_for_tick(void)
{
   REQUIRE(usleep(8000) == 0);
}

SEPARATE static void
present(void)
{
   window_swap(); /* hitch: swap */
   STAY();
}

static void
prepare(void)
{
   memset(pixels, 1, sizeof(pixels));
   glGenTextures(1, &texture);
   glBindTexture(GL_TEXTURE_2D, texture);
   glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, SIDE, SIDE);
   glObjectLabel(GL_TEXTURE, texture, -1, "terrain");
   glGenFramebuffers(1, &target);
   glBindFramebuffer(GL_FRAMEBUFFER, target);
   glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
   glEnable(GL_BLEND);
   glBlendFunc(GL_ONE, GL_ONE);
   heavy = make_program(12, "glow");
   cover_target();
   glRectf(-1, -1, 1, 1);
   glDrawArrays(GL_POINTS, 0, 1);
   glFinish();
}

static bool
uses_gl(int argc, char **argv)
{
   for (int i = 2; i < argc; i++) {
      if (strstr("shader recompile crowd texture buffer readback gpu-wait swap", argv[i]))
         return true;
   }
   return false;
}

int
main(int argc, char **argv)
{
   long spacing = strtol(argv[1], NULL, 10);
   const char *steady = getenv("HITCHES_EACH_FRAME");

   setlinebuf(stdout);
   if (getenv("HITCHES_UNREADABLE"))
      prctl(PR_SET_DUMPABLE, 0);
   window_open();
   if (uses_gl(argc, argv))
      prepare();

   for (long frame = 0, next = spacing, index = 2; frame < next || index < argc; frame++) {
      if (frame == next) {
         printf("%ld\n", frame);
         hitch(argv[index++]);
         next += spacing + index * index % 7;
      }
      if (steady)
         hitch(steady);
      update_particles();
      wait_for_tick();
      present();
   }
   REQUIRE(glGetError() == GL_NO_ERROR);
   window_close();
}
