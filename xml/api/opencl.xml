<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<!--
  The calls that the OpenCL layer hooks. The compiler checks each against the system's headers.

  instead      The C function that takes the call. Any other <function> enqueues a command on its
               parameter `queue`, which is followed through its parameter `event`, if it has one.
  command      Its CL_COMMAND_* type
  needs-event  A NULL `event` is an error, so ours must not take its place
  blocking, bytes, kernel, dimensions, global-size, local-size
               C expressions for struct enqueue, evaluated after a call that succeeded
-->
<OpenCLAPI>
  <function name="CreateCommandQueue" instead="queues_create"/>
  <function name="CreateCommandQueueWithProperties" instead="queues_create_with_properties"/>
  <function name="RetainCommandQueue" instead="queues_retain"/>
  <function name="ReleaseCommandQueue" instead="queues_release"/>
  <function name="GetCommandQueueInfo" instead="queues_get_info"/>
  <function name="SetCommandQueueProperty" instead="queues_set_property"/>
  <function name="GetEventInfo" instead="events_get_info"/>
  <function name="GetEventProfilingInfo" instead="events_get_profiling_info"/>
  <function name="WaitForEvents" instead="events_wait"/>
  <function name="Finish" instead="events_finish"/>
  <function name="CreateUserEvent" instead="events_create_user_event"/>
  <function name="SetUserEventStatus" instead="events_set_user_event_status"/>

  <function name="EnqueueNDRangeKernel" command="NDRANGE_KERNEL" kernel="kernel"
            dimensions="dimensions" global-size="global_size" local-size="local_size">
    <param name="queue" type="cl_command_queue"/>
    <param name="kernel" type="cl_kernel"/>
    <param name="dimensions" type="cl_uint"/>
    <param name="offset" type="const size_t *"/>
    <param name="global_size" type="const size_t *"/>
    <param name="local_size" type="const size_t *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueTask" command="TASK" kernel="kernel">
    <param name="queue" type="cl_command_queue"/>
    <param name="kernel" type="cl_kernel"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueNativeKernel" command="NATIVE_KERNEL">
    <param name="queue" type="cl_command_queue"/>
    <param name="code" type="native_kernel *"/>
    <param name="arguments" type="void *"/>
    <param name="size" type="size_t"/>
    <param name="num_objects" type="cl_uint"/>
    <param name="objects" type="const cl_mem *"/>
    <param name="places" type="const void **"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueReadBuffer" command="READ_BUFFER" blocking="blocking" bytes="size">
    <param name="queue" type="cl_command_queue"/>
    <param name="buffer" type="cl_mem"/>
    <param name="blocking" type="cl_bool"/>
    <param name="offset" type="size_t"/>
    <param name="size" type="size_t"/>
    <param name="data" type="void *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueWriteBuffer" command="WRITE_BUFFER" blocking="blocking" bytes="size">
    <param name="queue" type="cl_command_queue"/>
    <param name="buffer" type="cl_mem"/>
    <param name="blocking" type="cl_bool"/>
    <param name="offset" type="size_t"/>
    <param name="size" type="size_t"/>
    <param name="data" type="const void *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueCopyBuffer" command="COPY_BUFFER" bytes="size">
    <param name="queue" type="cl_command_queue"/>
    <param name="from" type="cl_mem"/>
    <param name="to" type="cl_mem"/>
    <param name="from_offset" type="size_t"/>
    <param name="to_offset" type="size_t"/>
    <param name="size" type="size_t"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueFillBuffer" command="FILL_BUFFER" bytes="size">
    <param name="queue" type="cl_command_queue"/>
    <param name="buffer" type="cl_mem"/>
    <param name="pattern" type="const void *"/>
    <param name="pattern_size" type="size_t"/>
    <param name="offset" type="size_t"/>
    <param name="size" type="size_t"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueReadBufferRect" command="READ_BUFFER_RECT"
            blocking="blocking" bytes="region_bytes(region)">
    <param name="queue" type="cl_command_queue"/>
    <param name="buffer" type="cl_mem"/>
    <param name="blocking" type="cl_bool"/>
    <param name="origin" type="const size_t *"/>
    <param name="other_origin" type="const size_t *"/>
    <param name="region" type="const size_t *"/>
    <param name="row_pitch" type="size_t"/>
    <param name="slice_pitch" type="size_t"/>
    <param name="other_row_pitch" type="size_t"/>
    <param name="other_slice_pitch" type="size_t"/>
    <param name="data" type="void *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueWriteBufferRect" command="WRITE_BUFFER_RECT"
            blocking="blocking" bytes="region_bytes(region)">
    <param name="queue" type="cl_command_queue"/>
    <param name="buffer" type="cl_mem"/>
    <param name="blocking" type="cl_bool"/>
    <param name="origin" type="const size_t *"/>
    <param name="other_origin" type="const size_t *"/>
    <param name="region" type="const size_t *"/>
    <param name="row_pitch" type="size_t"/>
    <param name="slice_pitch" type="size_t"/>
    <param name="other_row_pitch" type="size_t"/>
    <param name="other_slice_pitch" type="size_t"/>
    <param name="data" type="const void *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueCopyBufferRect" command="COPY_BUFFER_RECT" bytes="region_bytes(region)">
    <param name="queue" type="cl_command_queue"/>
    <param name="from" type="cl_mem"/>
    <param name="to" type="cl_mem"/>
    <param name="origin" type="const size_t *"/>
    <param name="other_origin" type="const size_t *"/>
    <param name="region" type="const size_t *"/>
    <param name="row_pitch" type="size_t"/>
    <param name="slice_pitch" type="size_t"/>
    <param name="other_row_pitch" type="size_t"/>
    <param name="other_slice_pitch" type="size_t"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueReadImage" command="READ_IMAGE"
            blocking="blocking" bytes="image_bytes(image, region)">
    <param name="queue" type="cl_command_queue"/>
    <param name="image" type="cl_mem"/>
    <param name="blocking" type="cl_bool"/>
    <param name="origin" type="const size_t *"/>
    <param name="region" type="const size_t *"/>
    <param name="row_pitch" type="size_t"/>
    <param name="slice_pitch" type="size_t"/>
    <param name="data" type="void *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueWriteImage" command="WRITE_IMAGE"
            blocking="blocking" bytes="image_bytes(image, region)">
    <param name="queue" type="cl_command_queue"/>
    <param name="image" type="cl_mem"/>
    <param name="blocking" type="cl_bool"/>
    <param name="origin" type="const size_t *"/>
    <param name="region" type="const size_t *"/>
    <param name="row_pitch" type="size_t"/>
    <param name="slice_pitch" type="size_t"/>
    <param name="data" type="const void *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueCopyImage" command="COPY_IMAGE" bytes="image_bytes(image, region)">
    <param name="queue" type="cl_command_queue"/>
    <param name="image" type="cl_mem"/>
    <param name="to" type="cl_mem"/>
    <param name="origin" type="const size_t *"/>
    <param name="to_origin" type="const size_t *"/>
    <param name="region" type="const size_t *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueFillImage" command="FILL_IMAGE" bytes="image_bytes(image, region)">
    <param name="queue" type="cl_command_queue"/>
    <param name="image" type="cl_mem"/>
    <param name="color" type="const void *"/>
    <param name="origin" type="const size_t *"/>
    <param name="region" type="const size_t *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueCopyImageToBuffer" command="COPY_IMAGE_TO_BUFFER"
            bytes="image_bytes(image, region)">
    <param name="queue" type="cl_command_queue"/>
    <param name="image" type="cl_mem"/>
    <param name="buffer" type="cl_mem"/>
    <param name="origin" type="const size_t *"/>
    <param name="region" type="const size_t *"/>
    <param name="offset" type="size_t"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueCopyBufferToImage" command="COPY_BUFFER_TO_IMAGE"
            bytes="image_bytes(image, region)">
    <param name="queue" type="cl_command_queue"/>
    <param name="buffer" type="cl_mem"/>
    <param name="image" type="cl_mem"/>
    <param name="offset" type="size_t"/>
    <param name="origin" type="const size_t *"/>
    <param name="region" type="const size_t *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueMapBuffer" command="MAP_BUFFER" blocking="blocking" bytes="size">
    <param name="queue" type="cl_command_queue"/>
    <param name="buffer" type="cl_mem"/>
    <param name="blocking" type="cl_bool"/>
    <param name="flags" type="cl_map_flags"/>
    <param name="offset" type="size_t"/>
    <param name="size" type="size_t"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <param name="errcode_ret" type="cl_int *"/>
    <return type="void *"/>
  </function>

  <function name="EnqueueMapImage" command="MAP_IMAGE"
            blocking="blocking" bytes="image_bytes(image, region)">
    <param name="queue" type="cl_command_queue"/>
    <param name="image" type="cl_mem"/>
    <param name="blocking" type="cl_bool"/>
    <param name="flags" type="cl_map_flags"/>
    <param name="origin" type="const size_t *"/>
    <param name="region" type="const size_t *"/>
    <param name="row_pitch" type="size_t *"/>
    <param name="slice_pitch" type="size_t *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <param name="errcode_ret" type="cl_int *"/>
    <return type="void *"/>
  </function>

  <function name="EnqueueUnmapMemObject" command="UNMAP_MEM_OBJECT">
    <param name="queue" type="cl_command_queue"/>
    <param name="object" type="cl_mem"/>
    <param name="data" type="void *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueMigrateMemObjects" command="MIGRATE_MEM_OBJECTS">
    <param name="queue" type="cl_command_queue"/>
    <param name="num_objects" type="cl_uint"/>
    <param name="objects" type="const cl_mem *"/>
    <param name="flags" type="cl_mem_migration_flags"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueSVMFree" command="SVM_FREE">
    <param name="queue" type="cl_command_queue"/>
    <param name="num_pointers" type="cl_uint"/>
    <param name="pointers" type="void **"/>
    <param name="destructor" type="svm_destructor *"/>
    <param name="data" type="void *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueSVMMemcpy" command="SVM_MEMCPY" blocking="blocking" bytes="size">
    <param name="queue" type="cl_command_queue"/>
    <param name="blocking" type="cl_bool"/>
    <param name="to" type="void *"/>
    <param name="from" type="const void *"/>
    <param name="size" type="size_t"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueSVMMemFill" command="SVM_MEMFILL" bytes="size">
    <param name="queue" type="cl_command_queue"/>
    <param name="data" type="void *"/>
    <param name="pattern" type="const void *"/>
    <param name="pattern_size" type="size_t"/>
    <param name="size" type="size_t"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueSVMMap" command="SVM_MAP" blocking="blocking" bytes="size">
    <param name="queue" type="cl_command_queue"/>
    <param name="blocking" type="cl_bool"/>
    <param name="flags" type="cl_map_flags"/>
    <param name="data" type="void *"/>
    <param name="size" type="size_t"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueSVMUnmap" command="SVM_UNMAP">
    <param name="queue" type="cl_command_queue"/>
    <param name="data" type="void *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueSVMMigrateMem" command="SVM_MIGRATE_MEM">
    <param name="queue" type="cl_command_queue"/>
    <param name="num_pointers" type="cl_uint"/>
    <param name="pointers" type="const void **"/>
    <param name="sizes" type="const size_t *"/>
    <param name="flags" type="cl_mem_migration_flags"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueAcquireGLObjects" command="ACQUIRE_GL_OBJECTS">
    <param name="queue" type="cl_command_queue"/>
    <param name="num_objects" type="cl_uint"/>
    <param name="objects" type="const cl_mem *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueReleaseGLObjects" command="RELEASE_GL_OBJECTS">
    <param name="queue" type="cl_command_queue"/>
    <param name="num_objects" type="cl_uint"/>
    <param name="objects" type="const cl_mem *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueAcquireEGLObjectsKHR" command="ACQUIRE_EGL_OBJECTS_KHR">
    <param name="queue" type="cl_command_queue"/>
    <param name="num_objects" type="cl_uint"/>
    <param name="objects" type="const cl_mem *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueReleaseEGLObjectsKHR" command="RELEASE_EGL_OBJECTS_KHR">
    <param name="queue" type="cl_command_queue"/>
    <param name="num_objects" type="cl_uint"/>
    <param name="objects" type="const cl_mem *"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueMarkerWithWaitList" command="MARKER">
    <param name="queue" type="cl_command_queue"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueBarrierWithWaitList" command="BARRIER">
    <param name="queue" type="cl_command_queue"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueMarker" command="MARKER" needs-event="true">
    <param name="queue" type="cl_command_queue"/>
    <param name="event" type="cl_event *"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueBarrier" command="BARRIER">
    <param name="queue" type="cl_command_queue"/>
    <return type="cl_int"/>
  </function>

  <function name="EnqueueWaitForEvents" command="BARRIER">
    <param name="queue" type="cl_command_queue"/>
    <param name="num_waits" type="cl_uint"/>
    <param name="waits" type="const cl_event *"/>
    <return type="cl_int"/>
  </function>
</OpenCLAPI>
