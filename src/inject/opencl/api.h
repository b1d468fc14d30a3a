/* SPDX-License-Identifier: MIT */

/* OpenCL's headers, with every version's calls. */
#ifndef INJECT_OPENCL_API_H
#define INJECT_OPENCL_API_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>
#include <string.h>

/* The XML can only name a type. */
typedef void CL_CALLBACK native_kernel(void *arguments);
typedef void CL_CALLBACK svm_destructor(cl_command_queue queue, cl_uint count, void **pointers,
                                        void *data);

/* Answers a clGet*Info call. */
static inline cl_int
answer_info(const void *answer, size_t answer_size, size_t size, void *value, size_t *size_ret)
{
   if (value && size < answer_size)
      return CL_INVALID_VALUE;
   if (value)
      memcpy(value, answer, answer_size);
   if (size_ret)
      *size_ret = answer_size;
   return CL_SUCCESS;
}

#endif
