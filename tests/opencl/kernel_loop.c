/* SPDX-License-Identifier: MIT */

/* Usage: kernel-loop finish|poll
 *
 * Runs the smallest kernel, for the tests and the benchmark, with the protocol of the benchmark's
 * loop.c. It waits for each thousand kernels: in clFinish, or by watching memory that they write.
 */
#include <err.h>
#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "inject/opencl/api.h"
#include "util/clock.h"

#define KERNELS_PER_WAIT 1000

static void
check(cl_int error)
{
   if (error != CL_SUCCESS)
      errx(EXIT_FAILURE, "OpenCL error %d", error);
}

int
main(int argc, char **argv)
{
   const char *source = "kernel void tick(global uint *count) { ++*count; }";
   const size_t one = 1;
   cl_platform_id platform;
   cl_device_id device;
   cl_int error;
   char line[64];

   check(clGetPlatformIDs(1, &platform, NULL));
   check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
   cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
   cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &error);
   cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
   check(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
   cl_kernel kernel = clCreateKernel(program, "tick", &error);

   volatile cl_uint *finished =
      clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_READ_WRITE, sizeof(cl_uint), 0);
   check(clSetKernelArgSVMPointer(kernel, 0, (void *)finished));
   cl_uint enqueued = *finished = 0;

   setlinebuf(stdout);
   printf("ready %d\n", getpid());
   while (fgets(line, sizeof(line), stdin)) {
      uint64_t start = clock_now_ns(), cpu_start = clock_read_ns(CLOCK_PROCESS_CPUTIME_ID);

      for (unsigned long left = strtoul(line, NULL, 10); left--;) {
         check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL));
         enqueued++;
         if (left % KERNELS_PER_WAIT)
            continue;

         check(argc > 1 && strcmp(argv[1], "poll") == 0 ? clFlush(queue) : clFinish(queue));
         while (*finished != enqueued)
            sched_yield();
      }

      uint64_t cpu_ns = clock_read_ns(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;
      printf("%" PRIu64 " 0 0 0 %" PRIu64 "\n", clock_now_ns() - start, cpu_ns);
   }
   return EXIT_SUCCESS;
}
