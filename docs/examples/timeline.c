/* SPDX-License-Identifier: MIT */

/* GL frames, ITT tasks and OpenCL kernels on one timeline. The program knows nothing of glperfmon.
 *
 *    cc timeline.c -o timeline -littnotify -lOpenCL -lEGL -lOpenGL
 *    glperfmon record -- ./timeline
 *    glperfmon export glperfmon.db --format trace -o timeline.json
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <err.h>
#include <ittnotify.h>
#include <stdint.h>
#include <stdlib.h>

#define SIZE 256
#define NUM_FRAMES 30

static const char *source =
   "kernel void ripple(global uchar4 *pixels, float time) {"
   "   float2 at = (float2)(get_global_id(0), get_global_id(1));"
   "   uchar shade = 127 + 127 * sin(length(at) / 8 - time);"
   "   pixels[get_global_id(1) * get_global_size(0) + get_global_id(0)] = (uchar4)(shade);"
   "}";

struct simulation {
   cl_command_queue queue;
   cl_kernel kernel;
   cl_mem pixels;
};

static EGLSurface
start_gl(EGLDisplay display)
{
   static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                   EGL_OPENGL_BIT, EGL_NONE};
   static const EGLint size[] = {EGL_WIDTH, SIZE, EGL_HEIGHT, SIZE, EGL_NONE};
   EGLConfig config;
   EGLint count;

   if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
       !eglChooseConfig(display, wanted, &config, 1, &count) || !count)
      errx(EXIT_FAILURE, "there is no OpenGL");

   EGLSurface surface = eglCreatePbufferSurface(display, config, size);
   if (!eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, NULL)))
      errx(EXIT_FAILURE, "cannot make an OpenGL context");
   return surface;
}

static struct simulation
start_opencl(void)
{
   cl_platform_id platform;
   cl_device_id device;

   if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS ||
       clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS)
      errx(EXIT_FAILURE, "there is no OpenCL device");

   cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
   cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
   if (clBuildProgram(program, 0, NULL, NULL, NULL, NULL) != CL_SUCCESS)
      errx(EXIT_FAILURE, "cannot build the kernel");

   return (struct simulation){
      .queue = clCreateCommandQueue(context, device, 0, NULL),
      .kernel = clCreateKernel(program, "ripple", NULL),
      .pixels =
         clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof(uint32_t[SIZE][SIZE]), NULL, NULL),
   };
}

static void
simulate(const struct simulation *simulation, float time, uint32_t pixels[SIZE][SIZE])
{
   clSetKernelArg(simulation->kernel, 0, sizeof(cl_mem), &simulation->pixels);
   clSetKernelArg(simulation->kernel, 1, sizeof(time), &time);
   clEnqueueNDRangeKernel(simulation->queue, simulation->kernel, 2, NULL, (size_t[]){SIZE, SIZE},
                          NULL, 0, NULL, NULL);
   clEnqueueReadBuffer(simulation->queue, simulation->pixels, CL_TRUE, 0,
                       sizeof(uint32_t[SIZE][SIZE]), pixels, 0, NULL, NULL);
}

int
main(void)
{
   static uint32_t pixels[SIZE][SIZE];
   __itt_domain *domain = __itt_domain_create("timeline");
   struct simulation simulation = start_opencl();
   EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
   EGLSurface surface = start_gl(display);

   for (int frame = 0; frame < NUM_FRAMES; frame++) {
      __itt_task_begin(domain, __itt_null, __itt_null, __itt_string_handle_create("simulate"));
      simulate(&simulation, (float)frame, pixels);
      __itt_task_end(domain);

      __itt_task_begin(domain, __itt_null, __itt_null, __itt_string_handle_create("draw"));
      glDrawPixels(SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
      __itt_task_end(domain);
      eglSwapBuffers(display, surface);
   }
   glFinish();
   return EXIT_SUCCESS;
}
