/* SPDX-License-Identifier: MIT */

/* The library that OPENCL_LAYERS names. */
#include "inject/entry.h"
#include "inject/opencl/layer.h"

LAYER_EXPORT cl_int
clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
               size_t *param_value_size_ret)
{
   static const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
   static const char name[] = "glperfmon";

   if (param_name == CL_LAYER_API_VERSION)
      return answer_info(&version, sizeof(version), param_value_size, param_value,
                         param_value_size_ret);
   if (param_name == CL_LAYER_NAME)
      return answer_info(name, sizeof(name), param_value_size, param_value, param_value_size_ret);
   return CL_INVALID_VALUE;
}

LAYER_EXPORT cl_int
clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch, cl_uint *num_entries_ret,
            const cl_icd_dispatch **layer_dispatch_ret)
{
   return glperfmon_opencl_init_layer(num_entries, target_dispatch, num_entries_ret,
                                      layer_dispatch_ret);
}

/* Khronos's loader of 2026 calls only this form, which older headers do not declare. It also calls
 * clDeinitLayer if there is one, but we keep the loader until exit and have nothing to undo. */
LAYER_EXPORT cl_int clInitLayerWithProperties(cl_uint num_entries,
                                              const cl_icd_dispatch *target_dispatch,
                                              cl_uint *num_entries_ret,
                                              const cl_icd_dispatch **layer_dispatch_ret,
                                              const cl_properties *properties);

cl_int
clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                          cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret,
                          const cl_properties *properties)
{
   return glperfmon_opencl_init_layer(num_entries, target_dispatch, num_entries_ret,
                                      layer_dispatch_ret);
}
