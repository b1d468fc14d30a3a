/* SPDX-License-Identifier: MIT */
#include "inject/opencl/queues.h"

#include <stdlib.h>

#include "backends/opencl/collector.h"
#include "inject/opencl/layer.h"
#include "inject/opencl/timeline.h"
#include "util/macros.h"

#define NUM_BUCKETS 61

struct queue *_Atomic all_queues;
static struct queue *_Atomic buckets[NUM_BUCKETS];

static struct queue *_Atomic *
bucket_of(cl_command_queue handle)
{
   return &buckets[(uintptr_t)handle % NUM_BUCKETS];
}

struct queue *
queues_find(cl_command_queue handle)
{
   struct queue *queue = *bucket_of(handle);

   while (queue && queue->handle != handle)
      queue = queue->next_in_bucket;
   return queue;
}

/* Under the lock. Takes `*spare`, if the handle is new. */
static struct queue *
find_or_insert(cl_command_queue handle, struct queue **spare)
{
   struct queue *queue = queues_find(handle);

   if (queue || !*spare)
      return queue;

   queue = *spare;
   *spare = NULL;
   queue->handle = handle;
   queue->next = all_queues;
   queue->next_in_bucket = *bucket_of(handle);
   all_queues = queue;
   *bucket_of(handle) = queue;
   return queue;
}

/* The loader calls a driver's entry without checking that its version has one. */
static struct queue_facts
read_facts(cl_command_queue handle)
{
   struct queue_facts facts = {0};
   char version[256] = "", name[256] = "";
   cl_ulong device_time, host_time;

   below.clGetCommandQueueInfo(handle, CL_QUEUE_DEVICE, sizeof(cl_device_id), &facts.device, NULL);
   below.clGetDeviceInfo(facts.device, CL_DEVICE_VERSION, sizeof(version) - 1, version, NULL);
   below.clGetDeviceInfo(facts.device, CL_DEVICE_NAME, sizeof(name) - 1, name, NULL);

   facts.has_callbacks = strcmp(version, "OpenCL 1.1") >= 0;
   facts.has_timer =
      strcmp(version, "OpenCL 2.1") >= 0 &&
      below.clGetDeviceAndHostTimer(facts.device, &device_time, &host_time) == CL_SUCCESS;
   facts.track = timeline_add_queue(name);
   return facts;
}

static bool
driver_profiles(cl_command_queue handle)
{
   cl_command_queue_properties bits = 0;

   below.clGetCommandQueueInfo(handle, CL_QUEUE_PROPERTIES, sizeof(bits), &bits, NULL);
   return bits & CL_QUEUE_PROFILING_ENABLE;
}

struct queue *
queues_adopt(cl_command_queue handle)
{
   struct queue *queue = queues_find(handle), *spare;

   if (likely(queue) || !(spare = calloc(1, sizeof(*spare))))
      return queue;

   spare->facts = read_facts(handle);
   spare->is_profiled = driver_profiles(handle);
   layer_lock();
   queue = find_or_insert(handle, &spare);
   layer_unlock();
   free(spare);
   return queue;
}

/* Notes a new queue, if there is one, and takes `spare`. That is allocated first, because profiling
 * can only be forced with the memory to hide it. `asked` is NULL unless it was forced. */
static cl_command_queue
note_creation(cl_command_queue handle, struct queue *spare, const struct property_list *asked)
{
   if (handle) {
      struct queue_facts facts = read_facts(handle);
      bool is_profiled = driver_profiles(handle);

      facts.is_forced = asked;
      if (asked)
         facts.asked = *asked;

      layer_lock();
      struct queue *queue = find_or_insert(handle, &spare);
      if (queue) {
         queue->facts = facts;
         queue->is_profiled = is_profiled;
         queue->hides_profiling = facts.is_forced;
         queue->num_references = 1;
         queue->next_timer_reading = queue->placements.count = 0;
         queue->clock = (struct device_clock){0};
      }
      layer_unlock();
   }
   free(spare);
   return handle;
}

/* Profiling cannot be turned on later, and a monitor may begin at any time, so we normally force
 * it. But Rusticl waits for the GPU after each profiled command, so there somebody must want it. */
static bool
wants_profiling(cl_device_id device)
{
   const char *setting = getenv(OPENCL_PROFILING_VARIABLE);
   cl_platform_id platform = NULL;
   char name[sizeof("rusticl")] = "";

   if (layer_is_measuring() || (setting && strcmp(setting, "1") == 0))
      return true;

   below.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
   if (platform)
      below.clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof(name), name, NULL);
   return memcmp(name, "rusticl", sizeof(name)) != 0;
}

/* The host enqueues nothing on a queue that is on the device, so that is left alone. */
static bool
needs_forcing(cl_command_queue_properties bits)
{
   return !(bits & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE));
}

/* Where a forced creation fails, the program's own is tried, so the error is that of a plain run.
 */
cl_command_queue
queues_create(cl_context context, cl_device_id device, cl_command_queue_properties bits,
              cl_int *error)
{
   struct queue *spare = calloc(1, sizeof(*spare));
   cl_command_queue handle;

   if (spare && needs_forcing(bits) && wants_profiling(device) &&
       (handle =
           below.clCreateCommandQueue(context, device, bits | CL_QUEUE_PROFILING_ENABLE, error)))
      return note_creation(handle, spare, &(struct property_list){0});
   return note_creation(below.clCreateCommandQueue(context, device, bits, error), spare, NULL);
}

/* False if the list is best left alone. */
static bool
force_profiling(const cl_queue_properties *list, struct property_list *asked,
                cl_queue_properties forced[MAX_QUEUE_PROPERTIES])
{
   cl_queue_properties *bits = NULL;
   size_t end = 0;

   for (; list && list[end]; end += 2) {
      /* There must be room for this pair, ours and the terminator. */
      if (end + 5 > MAX_QUEUE_PROPERTIES)
         return false;
      asked->words[end] = forced[end] = list[end];
      asked->words[end + 1] = forced[end + 1] = list[end + 1];
      if (list[end] == CL_QUEUE_PROPERTIES)
         bits = &forced[end + 1];
   }
   asked->length = list ? end + 1 : 0;

   if (!bits) {
      forced[end] = CL_QUEUE_PROPERTIES;
      bits = &forced[end + 1];
   }
   bool is_needed = needs_forcing(*bits);
   *bits |= CL_QUEUE_PROFILING_ENABLE;
   return is_needed;
}

cl_command_queue
queues_create_with_properties(cl_context context, cl_device_id device,
                              const cl_queue_properties *list, cl_int *error)
{
   struct queue *spare = calloc(1, sizeof(*spare));
   cl_queue_properties forced[MAX_QUEUE_PROPERTIES] = {0};
   struct property_list asked = {0};
   cl_command_queue handle;

   if (spare && force_profiling(list, &asked, forced) && wants_profiling(device) &&
       (handle = below.clCreateCommandQueueWithProperties(context, device, forced, error)))
      return note_creation(handle, spare, &asked);
   return note_creation(below.clCreateCommandQueueWithProperties(context, device, list, error),
                        spare, NULL);
}

cl_int
queues_retain(cl_command_queue handle)
{
   cl_int error = below.clRetainCommandQueue(handle);
   struct queue *queue = queues_find(handle);

   if (queue && error == CL_SUCCESS) {
      layer_lock();
      queue->num_references++;
      layer_unlock();
   }
   return error;
}

cl_int
queues_release(cl_command_queue handle)
{
   struct queue *queue = queues_find(handle);
   bool is_held_back = false;

   layer_lock();
   if (queue && queue->num_references) {
      is_held_back = !--queue->num_references && queue->num_flushes;
      queue->num_releases_owed += is_held_back;
   }
   layer_unlock();
   return is_held_back ? CL_SUCCESS : below.clReleaseCommandQueue(handle);
}

/* The program could see a reference of ours in CL_QUEUE_REFERENCE_COUNT, so we keep the queue alive
 * by delaying its last release instead. A queue that is already released was flushed then. */
static void
flush(struct queue *queue)
{
   unsigned num_releases = 0;

   layer_lock();
   if (queue->pending && queue->num_references) {
      queue->num_flushes++;
      layer_unlock();
      below.clFlush(queue->handle);
      layer_lock();
      if (!--queue->num_flushes) {
         num_releases = queue->num_releases_owed;
         queue->num_releases_owed = 0;
      }
   }
   layer_unlock();

   while (num_releases--)
      below.clReleaseCommandQueue(queue->handle);
}

void
queues_flush(void)
{
   for (struct queue *queue = all_queues; queue; queue = queue->next)
      flush(queue);
}

static void
hide_profiling(const struct queue *queue, void *answer)
{
   cl_command_queue_properties bits;

   if (!answer || !queue->hides_profiling)
      return;

   memcpy(&bits, answer, sizeof(bits));
   bits &= ~CL_QUEUE_PROFILING_ENABLE;
   memcpy(answer, &bits, sizeof(bits));
}

cl_int
queues_get_info(cl_command_queue handle, cl_command_queue_info name, size_t size, void *value,
                size_t *size_ret)
{
   const struct queue *queue = queues_find(handle);

   /* Only a driver of OpenCL 3.0 knows this query. */
   if (queue && queue->facts.is_forced && name == CL_QUEUE_PROPERTIES_ARRAY &&
       below.clGetCommandQueueInfo(handle, name, 0, NULL, &(size_t){0}) == CL_SUCCESS) {
      const struct property_list *asked = &queue->facts.asked;

      return answer_info(asked->words, asked->length * sizeof(*asked->words), size, value,
                         size_ret);
   }

   cl_int error = below.clGetCommandQueueInfo(handle, name, size, value, size_ret);
   if (queue && error == CL_SUCCESS && name == CL_QUEUE_PROPERTIES)
      hide_profiling(queue, value);
   return error;
}

cl_int
queues_set_property(cl_command_queue handle, cl_command_queue_properties bits, cl_bool enable,
                    cl_command_queue_properties *old_bits)
{
   struct queue *queue = queues_find(handle);
   cl_command_queue_properties kept = queue && !enable ? CL_QUEUE_PROFILING_ENABLE : 0;
   cl_int error = below.clSetCommandQueueProperty(handle, bits & ~kept, enable, old_bits);

   if (queue && error == CL_SUCCESS) {
      hide_profiling(queue, old_bits);
      queue->is_profiled = driver_profiles(handle);
      if (bits & CL_QUEUE_PROFILING_ENABLE)
         queue->hides_profiling = !enable;
   }
   return error;
}
