/* SPDX-License-Identifier: MIT */

/* 100 ReLUs. */
#include <dnnl.h>

#define VALUE_COUNT 4096

/* Returns nonzero on failure. */
static int
describe_relu(dnnl_engine_t engine, float *values, dnnl_memory_t *memory,
              dnnl_primitive_desc_t *description)
{
   const dnnl_dims_t size = {VALUE_COUNT};
   dnnl_memory_desc_t layout;

#if DNNL_VERSION_MAJOR >= 3
   return dnnl_memory_desc_create_with_tag(&layout, 1, size, dnnl_f32, dnnl_a) ||
          dnnl_memory_create(memory, layout, engine, values) ||
          dnnl_eltwise_forward_primitive_desc_create(description, engine, dnnl_forward_inference,
                                                     dnnl_eltwise_relu, layout, layout, 0, 0, NULL);
#else
   dnnl_eltwise_desc_t relu;

   return dnnl_memory_desc_init_by_tag(&layout, 1, size, dnnl_f32, dnnl_a) ||
          dnnl_memory_create(memory, &layout, engine, values) ||
          dnnl_eltwise_forward_desc_init(&relu, dnnl_forward_inference, dnnl_eltwise_relu, &layout,
                                         0, 0) ||
          dnnl_primitive_desc_create(description, &relu, NULL, engine, NULL);
#endif
}

int
main(void)
{
   dnnl_engine_t engine;
   dnnl_stream_t stream;
   dnnl_memory_t memory;
   dnnl_primitive_desc_t description;
   dnnl_primitive_t primitive;
   static float values[VALUE_COUNT];

   if (dnnl_engine_create(&engine, dnnl_cpu, 0) ||
       dnnl_stream_create(&stream, engine, dnnl_stream_default_flags) ||
       describe_relu(engine, values, &memory, &description) ||
       dnnl_primitive_create(&primitive, description))
      return 1;

   const dnnl_exec_arg_t arguments[] = {{DNNL_ARG_SRC, memory}, {DNNL_ARG_DST, memory}};
   for (int i = 0; i < 100; i++) {
      if (dnnl_primitive_execute(primitive, stream, 2, arguments))
         return 1;
   }
   return dnnl_stream_wait(stream);
}
