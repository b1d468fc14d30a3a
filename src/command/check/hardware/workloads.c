/* SPDX-License-Identifier: MIT */
#include "command/check/hardware/workloads.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "command/check/hardware/gl.h"
#include "command/check/hardware/shaders.h"
#include "command/support/fail.h"
#include "util/clock.h"

#define TARGET_SIDE 1024
#define IDLE_MS 250
#define CPU_LOOP_MS 100

/* Longer than the firmware takes to notice a change of load. */
#define SETTLING_MS 250
#define LONG_SHADING_MS 600

/* A batch is short enough that no 32-bit count overflows in it. */
#define BATCH_MS 15
#define MAX_DRAWS_PER_BATCH 1024
#define SHADING_BATCHES 4

/* Of every 20 in CULLED_TRIANGLES, 10 are visible and the others are these. */
enum shape {
   VISIBLE,
   FACING_AWAY,
   OUTSIDE,
   WITHOUT_AREA,
   CROSSING_FAR_PLANE,
   FARTHER
};
static const unsigned char culled_mix[20] = {
   FACING_AWAY, FACING_AWAY, FACING_AWAY,  FACING_AWAY,  OUTSIDE,
   OUTSIDE,     OUTSIDE,     WITHOUT_AREA, WITHOUT_AREA, CROSSING_FAR_PLANE,
};

/* A visible triangle covers the lower left quarter of the viewport, and needs no clipping. */
static const GLfloat shapes[][9] = {
   [VISIBLE] = {-1, -1, 0, 1, -1, 0, -1, 1, 0},
   [FACING_AWAY] = {-1, -1, 0, -1, 1, 0, 1, -1, 0},
   [OUTSIDE] = {2, 2, 0, 3, 2, 0, 2, 3, 0},
   [WITHOUT_AREA] = {-1, -1, 0, 0, 0, 0, 1, 1, 0},
   [CROSSING_FAR_PLANE] = {-1, -1, 0, 1, -1, 0, -1, 1, 2},
   [FARTHER] = {-1, -1, 0.5f, 1, -1, 0.5f, -1, 1, 0.5f},
};

/* Where each run of triangles starts in the vertex buffer. */
enum {
   FIRST_VISIBLE = 0,
   FIRST_MIXED = TRIANGLES_PER_DRAW,
   FIRST_FARTHER = 2 * TRIANGLES_PER_DRAW
};

static struct {
   GLuint programs[PROGRAM_COUNT];
   GLuint framebuffer;
   void *noise; /* enough for the largest texture */

   /* One batch of shading is this many draws over a square with this side. */
   GLsizei side;
   unsigned draws_per_batch;
   double pixels;
} scene;

static void
set_side(GLsizei side)
{
   GL(Viewport)(0, 0, 2 * side, 2 * side);
   GL(Scissor)(0, 0, side, side);
}

static GLuint
make_texture(GLsizei side, const void *pixels)
{
   GLuint texture;

   GL(GenTextures)(1, &texture);
   GL(BindTexture)(GL_TEXTURE_2D, texture);
   GL(TexImage2D)(GL_TEXTURE_2D, 0, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
   GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
   return texture;
}

static void
cover(GLint triangle, unsigned times)
{
   __typeof__(&glDrawArrays) draw = GL(DrawArrays);

   for (unsigned i = 0; i < times; i++)
      draw(GL_TRIANGLES, 3 * triangle, 3);
   scene.pixels += (double)scene.side * scene.side * times;
}

static void
draw_triangles(GLenum mode, GLint first)
{
   for (int i = 0; i < NUM_DRAWS; i++)
      GL(DrawArrays)(mode, 3 * first, 3 * TRIANGLES_PER_DRAW);
}

static void
run_idle(int ms)
{
   usleep(ms * 1000);
}

/* It is never deleted, or the driver would reuse its memory when the check is repeated. */
static void
run_new_texture(int side)
{
   make_texture(side, scene.noise);
   cover(FIRST_VISIBLE, 1);
}

static void
run_cpu_loop(int ms)
{
   uint64_t end = clock_read_ns(CLOCK_THREAD_CPUTIME_ID) + ms * NS_PER_MS;
   char *memory = mmap(NULL, NEW_BYTES, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

   must_succeed(memory != MAP_FAILED);
   madvise(memory, NEW_BYTES, MADV_NOHUGEPAGE);
   for (size_t i = 0; i < NEW_BYTES; i += getpagesize())
      memory[i] = 1;
   munmap(memory, NEW_BYTES);

   while (clock_read_ns(CLOCK_THREAD_CPUTIME_ID) < end) {
      for (volatile int i = 0; i < 100000; i++)
         continue;
   }
}

static void
run_calls(int count)
{
   GLuint buffer, texture = make_texture(32, NULL);
   char pixels[BYTES_PER_CALL];

   _Static_assert(BYTES_PER_CALL == 32 * 32 * 4, "it is a square of pixels");
   GL(GenBuffers)(1, &buffer);
   GL(BindBuffer)(GL_ARRAY_BUFFER, buffer);
   for (int i = 0; i < count; i++) {
      if (i > 0)
         GL(BindTexture)(GL_TEXTURE_2D, texture);
      GL(BindFramebuffer)(GL_FRAMEBUFFER, scene.framebuffer);
      GL(UseProgram)(program_build(PROGRAM_FLAT));
      GL(Clear)(GL_COLOR_BUFFER_BIT);
      GL(BufferData)(GL_ARRAY_BUFFER, BYTES_PER_CALL, scene.noise, GL_STREAM_DRAW);
      GL(TexSubImage2D)(GL_TEXTURE_2D, 0, 0, 0, 32, 32, GL_RGBA, GL_UNSIGNED_BYTE, scene.noise);
      GL(ReadPixels)(0, 0, 32, 32, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
   }
}

static void
run_triangles(int first)
{
   draw_triangles(GL_TRIANGLES, first);
}

static void
run_patches(int first)
{
   draw_triangles(GL_PATCHES, first);
}

static void
run_compute(int groups)
{
   GL(DispatchCompute)(groups, 1, 1);
}

static void
run_shading(int batches)
{
   for (int i = 0; i < batches; i++) {
      cover(FIRST_VISIBLE, scene.draws_per_batch);
      GL(Finish)();
   }
}

static void
run_shading_for(int ms)
{
   for (uint64_t end = clock_now_ns() + ms * NS_PER_MS; clock_now_ns() < end;)
      run_shading(1);
}

static void
run_hidden_layers(int layers)
{
   /* A scissored clear is a draw, whose samples some drivers count. */
   GL(Disable)(GL_SCISSOR_TEST);
   GL(Clear)(GL_DEPTH_BUFFER_BIT);
   GL(Enable)(GL_SCISSOR_TEST);

   GL(Enable)(GL_DEPTH_TEST);
   cover(FIRST_VISIBLE, 1);
   cover(FIRST_FARTHER, layers - 1);
   GL(Disable)(GL_DEPTH_TEST);
}

/* Scattered samples are slow, so it takes few to be sure of the rates. */
static void
run_sampling(int side)
{
   cover(FIRST_VISIBLE, 4);
}

static const struct {
   const char *name;
   enum program program;
   void (*run)(int argument);
   int argument;
   bool is_small; /* each triangle covers SAMPLES_PER_TRIANGLE */
} workloads[WORKLOAD_COUNT] = {
   [IDLE] = {"an idle GPU", PROGRAM_FLAT, run_idle, IDLE_MS},
   [NEW_TEXTURE] = {"a new texture", PROGRAM_SCATTERED, run_new_texture, 2048, true},
   [CPU_LOOP] = {"a loop on the CPU", PROGRAM_FLAT, run_cpu_loop, CPU_LOOP_MS},
   [CALLS] = {"counted calls", PROGRAM_FLAT, run_calls, NUM_CALLS, true},
   [TRIANGLES] = {"visible triangles", PROGRAM_FLAT, run_triangles, FIRST_VISIBLE, true},
   [CULLED_TRIANGLES] = {"partly culled triangles", PROGRAM_FLAT, run_triangles, FIRST_MIXED, true},
   [GEOMETRY_SHADER] = {"a geometry shader", PROGRAM_GEOMETRY, run_triangles, FIRST_VISIBLE, true},
   [TESSELLATION] = {"tessellation", PROGRAM_TESSELLATION, run_patches, FIRST_VISIBLE, true},
   [COMPUTE] = {"a compute shader", PROGRAM_COMPUTE, run_compute, COMPUTE_INVOCATIONS},
   [SHADING] = {"shading", PROGRAM_ARITHMETIC, run_shading, SHADING_BATCHES},
   [DOUBLE_SHADING] = {"twice the shading", PROGRAM_ARITHMETIC, run_shading, 2 * SHADING_BATCHES},
   [LONG_SHADING] = {"a busy GPU", PROGRAM_ARITHMETIC, run_shading_for, LONG_SHADING_MS},
   [HIDDEN_LAYERS] = {"hidden layers", PROGRAM_FLAT, run_hidden_layers, NUM_LAYERS},
   [TEXTURE_64_MIB] = {"a 64 MiB texture", PROGRAM_SCATTERED, run_sampling, 4096},
   [TEXTURE_256_KIB] = {"a 256 KiB texture", PROGRAM_SCATTERED, run_sampling, 256},
   [TEXTURE_64_KIB] = {"a 64 KiB texture", PROGRAM_SCATTERED, run_sampling, 128},
   [TEXTURE_4_KIB] = {"a 4 KiB texture", PROGRAM_SCATTERED, run_sampling, 32},
};

const char *
workload_name(enum workload workload)
{
   return workloads[workload].name;
}

bool
workload_prepare(enum workload workload)
{
   GLuint *program = &scene.programs[workloads[workload].program];

   if (!*program && !(*program = program_build(workloads[workload].program)))
      return false;

   GL(UseProgram)(*program);
   set_side(workloads[workload].is_small ? 4 : scene.side);
   if (workloads[workload].run == run_sampling)
      make_texture(workloads[workload].argument, scene.noise);

   /* A driver compiles at the first draw, and clocks take a while to follow the load. */
   if (workload == IDLE)
      run_idle(SETTLING_MS);
   else if (workload == LONG_SHADING)
      run_shading_for(SETTLING_MS);
   else if (workload == SHADING || workload >= HIDDEN_LAYERS)
      workload_run(workload);
   GL(Finish)();
   return GL(GetError)() == GL_NO_ERROR;
}

struct work_done
workload_run(enum workload workload)
{
   uint64_t start = clock_now_ns();

   scene.pixels = 0;
   workloads[workload].run(workloads[workload].argument);
   GL(Finish)();
   return (struct work_done){(double)(clock_now_ns() - start), scene.pixels};
}

static void
make_vertices(void)
{
   static GLfloat triangles[FIRST_FARTHER + 1][9];
   GLuint buffer;

   for (int i = 0; i <= FIRST_FARTHER; i++) {
      enum shape shape = i < FIRST_MIXED     ? VISIBLE
                         : i < FIRST_FARTHER ? culled_mix[i % 20]
                                             : FARTHER;

      memcpy(triangles[i], shapes[shape], sizeof(shapes[shape]));
   }
   GL(GenBuffers)(1, &buffer);
   GL(BindBuffer)(GL_ARRAY_BUFFER, buffer);
   GL(BufferData)(GL_ARRAY_BUFFER, sizeof(triangles), triangles, GL_STATIC_DRAW);
   GL(VertexAttribPointer)(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
   GL(EnableVertexAttribArray)(0);
}

static bool
make_target(void)
{
   GLuint depth;

   GL(GenFramebuffers)(1, &scene.framebuffer);
   GL(BindFramebuffer)(GL_FRAMEBUFFER, scene.framebuffer);
   GL(FramebufferTexture2D)
   (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, make_texture(TARGET_SIDE, NULL), 0);
   GL(GenRenderbuffers)(1, &depth);
   GL(BindRenderbuffer)(GL_RENDERBUFFER, depth);
   GL(RenderbufferStorage)(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, TARGET_SIDE, TARGET_SIDE);
   GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
   make_texture(1, scene.noise);

   /* With blending, no GPU can skip a draw that a later one covers. */
   GL(Enable)(GL_BLEND);
   GL(BlendFunc)(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
   GL(Enable)(GL_SCISSOR_TEST);
   GL(Enable)(GL_CULL_FACE);
   return GL(CheckFramebufferStatus)(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

/* The faster of two runs, since the first may include a compile. */
static double
time_batch(void)
{
   double fastest = 1e18;

   set_side(scene.side);
   for (int i = 0; i < 2; i++) {
      uint64_t start = clock_now_ns();

      run_shading(1);
      fastest = MIN2(fastest, (double)(clock_now_ns() - start));
   }
   return fastest;
}

bool
workloads_init(void)
{
   const size_t noise_words = (size_t)4096 * 4096;
   uint32_t *noise = scene.noise = must_allocate(malloc(noise_words * sizeof(*noise)));

   for (uint32_t i = 0, state = 1; i < noise_words; i++)
      noise[i] = state = state * 1664525 + 1013904223;

   scene.side = 16;
   scene.draws_per_batch = 1;
   make_vertices();
   if (!make_target() || !workload_prepare(SHADING))
      return false;

   while (scene.draws_per_batch < MAX_DRAWS_PER_BATCH && time_batch() < BATCH_MS * NS_PER_MS) {
      if (scene.side < TARGET_SIDE)
         scene.side *= 2;
      else
         scene.draws_per_batch *= 2;
   }
   return true;
}
