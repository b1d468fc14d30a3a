/* SPDX-License-Identifier: MIT */

/* Calls the functions of today's interface through the real static part. */
#include <ittnotify.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#define PAUSE_US 2000
#define NAME __itt_string_handle_create
#define ID(number) __itt_id_make(NULL, number)

/* These three are made before the collector is loaded. */
static __itt_domain *domain;
static __itt_string_handle *outer;
static __itt_counter early;

static void
named_function(void)
{
}

void
exported_function(void)
{
}

static void
nest_and_overlap(void)
{
   __itt_id frame = ID(4);
   uint32_t size[] = {640, 480};

   __itt_id_create(domain, ID(1));
   __itt_task_group(domain, ID(1), __itt_null, NAME("group"));
   __itt_task_begin(domain, ID(2), ID(1), outer);
   __itt_task_begin_fn(domain, __itt_null, __itt_null, (void *)exported_function);
   __itt_metadata_add(domain, ID(2), NAME("size"), __itt_metadata_u32, 2, size);
   __itt_metadata_add(domain, __itt_null, NAME("delta"), __itt_metadata_s16, 1, &(int16_t){-5});
   __itt_metadata_str_add(domain, __itt_null, NAME("file"), "a.png...", 5);
   __itt_relation_add_to_current(domain, __itt_relation_is_continued_by, ID(3));
   usleep(PAUSE_US);
   __itt_task_end(domain);
   __itt_metadata_add_with_scope(domain, __itt_scope_task, NAME("ratio"), __itt_metadata_float, 1,
                                 &(float){0.5F});
   __itt_metadata_str_add_with_scope(domain, __itt_scope_global, NAME("level"), "cave", -1);
   __itt_task_end(domain);

   __itt_relation_add(domain, ID(5), __itt_relation_is_dependent_on, ID(3));
   __itt_task_begin_overlapped(domain, ID(3), __itt_null, NAME("download"));
   __itt_region_begin(domain, ID(5), __itt_null, NAME("region"));
   __itt_frame_begin_v3(domain, &frame);
   __itt_metadata_add(domain, ID(3), NAME("bytes"), __itt_metadata_u64, 1, &(uint64_t){UINT64_MAX});
   usleep(PAUSE_US);
   __itt_task_end_overlapped(domain, ID(3));
   __itt_region_end(domain, ID(5));
   __itt_frame_end_v3(domain, &frame);
   __itt_id_destroy(domain, ID(1));
   __itt_marker(domain, __itt_null, NAME("marker"), __itt_scope_global);
}

static void
describe_clock(__itt_clock_info *info, void *frequency)
{
   *info = (__itt_clock_info){*(unsigned long long *)frequency, 5000};
}

/* Its times are exact, and after those of nest_and_overlap(). */
static void
use_another_clock(void)
{
   static unsigned long long frequency = 1000000;
   __itt_domain *gpu = __itt_domain_create("gpu");
   __itt_clock_domain *clock = __itt_clock_domain_create(describe_clock, &frequency);

   __itt_id_create_ex(gpu, clock, 5001, ID(7));
   __itt_id_create_ex(gpu, clock, 5002, ID(8));
   __itt_task_group(gpu, ID(9), __itt_null, NAME("never ended"));
   __itt_task_begin_ex(gpu, clock, 5000, ID(6), __itt_null, NAME("pass"));
   __itt_task_begin_fn_ex(gpu, clock, 5010, __itt_null, __itt_null, (void *)named_function);
   __itt_relation_add_to_current_ex(gpu, clock, 5015, __itt_relation_is_child_of, ID(6));
   __itt_task_end_ex(gpu, clock, 5030);
   __itt_task_begin_overlapped_ex(gpu, clock, 5040, ID(7), __itt_null, NAME("copy"));
   __itt_task_end_ex(gpu, clock, 5100);
   __itt_task_end_overlapped_ex(gpu, clock, 5150, ID(7));
   __itt_relation_add_ex(gpu, clock, 5160, ID(7), __itt_relation_is_sibling_of, ID(8));
   __itt_id_destroy_ex(gpu, clock, 5170, ID(8));
   __itt_marker_ex(gpu, clock, 5200, __itt_null, NAME("vblank"), __itt_scope_track);
   __itt_counter_set_value_ex(__itt_counter_create("depth", "gpu"), clock, 5300, &(uint64_t){9});

   frequency = 1000;
   __itt_clock_domain_reset();
   __itt_task_begin_ex(gpu, clock, 6000, __itt_null, __itt_null, NAME("slow"));
   __itt_task_end_ex(gpu, clock, 6003);
}

static void
count(void)
{
   __itt_counter_inc_v3(domain, NAME("items"));
   __itt_counter_inc_delta_v3(domain, NAME("items"), 10);
   __itt_counter_dec_v3(domain, NAME("items"));
   __itt_counter_dec_delta_v3(domain, NAME("items"), 4);

   __itt_counter_set_value(early, &(int32_t){-7});
   __itt_counter_dec(early);
   __itt_counter_dec_delta(early, 2);
   __itt_counter_set_value_v3(__itt_counter_create_v3(domain, "load", __itt_metadata_double),
                              &(double){0.25});
}

int
main(void)
{
   domain = __itt_domain_create("game");
   outer = NAME("outer");
   early = __itt_counter_create_typed("balance", NULL, __itt_metadata_s32);

   nest_and_overlap();
   use_another_clock();
   count();

   __itt_timestamp now = __itt_get_timestamp();
   __itt_frame_submit_v3(__itt_domain_create("submitted"), NULL, now, now + 12345);

   __itt_suppress_push(__itt_suppress_all_errors);
   __itt_suppress_pop();
   __itt_formatted_metadata_add(domain, NAME("%d %f"), 1, 2.0);
   return 0;
}
