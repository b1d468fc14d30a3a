/* SPDX-License-Identifier: MIT */
#include "command/stacks/running.h"

#include <asm/perf_regs.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "util/clock.h"
#include "util/macros.h"

/* Of CPU time, during one of the turns in which steady samples are taken. */
#define STEADY_PERIOD (2551 * NS_PER_US)
#define FAULTS_PER_SAMPLE 512

#define STACK_SIZE 32768

/* A user may lock about this much for each CPU. It holds 15 samples. */
#define MAX_RING_SIZE ((size_t)512 * 1024)
#define MIN_RING_SIZE ((size_t)128 * 1024)
#define CONTROL_PAGE_SIZE 4096

/* What the kernel writes for the sample_type below. A shorter record has no user stack. */
struct sample_record {
   struct perf_event_header header;
   uint64_t time, id;
   uint64_t abi, bx, fp, sp, pc;
   uint64_t room;
   char stack[STACK_SIZE];
   uint64_t stack_size;
};

static int
open_event(pid_t tid, enum trigger trigger)
{
   struct perf_event_attr attributes = {
      .type = PERF_TYPE_SOFTWARE,
      .size = sizeof(attributes),
      .config = trigger == TRIGGER_FAULTS ? PERF_COUNT_SW_PAGE_FAULTS : PERF_COUNT_SW_CPU_CLOCK,
      .sample_period = trigger == TRIGGER_FAULTS ? FAULTS_PER_SAMPLE : STEADY_PERIOD,
      .sample_type =
         PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER,
      .sample_regs_user =
         1 << PERF_REG_X86_BX | 1 << PERF_REG_X86_BP | 1 << PERF_REG_X86_SP | 1 << PERF_REG_X86_IP,
      .sample_stack_user = STACK_SIZE,
      .disabled = true,
      .exclude_hv = true,
      .use_clockid = true,
      .clockid = CLOCK_MONOTONIC,
   };
   int fd = syscall(SYS_perf_event_open, &attributes, tid, -1, -1, PERF_FLAG_FD_CLOEXEC);

   /* At perf_event_paranoid 2, time inside system calls goes unsampled. */
   if (fd < 0 && errno == EACCES) {
      attributes.exclude_kernel = true;
      fd = syscall(SYS_perf_event_open, &attributes, tid, -1, -1, PERF_FLAG_FD_CLOEXEC);
   }
   return fd;
}

static bool
map_ring(struct running_sampler *sampler)
{
   for (size_t size = MAX_RING_SIZE; size >= MIN_RING_SIZE; size /= 2) {
      void *ring = mmap(NULL, CONTROL_PAGE_SIZE + size, PROT_READ | PROT_WRITE, MAP_SHARED,
                        sampler->events[TRIGGER_STEADY], 0);

      if (ring != MAP_FAILED) {
         sampler->ring = ring;
         sampler->ring_size = size;
         return true;
      }
   }
   errno = ENOMEM;
   return false;
}

static bool
add_event(struct running_sampler *sampler, pid_t tid, enum trigger trigger)
{
   int fd = open_event(tid, trigger);

   if (fd < 0)
      return false;

   sampler->events[sampler->num_events++] = fd;
   ioctl(fd, PERF_EVENT_IOC_ID, &sampler->ids[trigger]);
   return trigger == TRIGGER_STEADY
             ? map_ring(sampler)
             : ioctl(fd, PERF_EVENT_IOC_SET_OUTPUT, sampler->events[TRIGGER_STEADY]) == 0;
}

bool
running_sampler_init(struct running_sampler *sampler, pid_t tid)
{
   for (enum trigger trigger = 0; trigger < TRIGGER_COUNT; trigger++) {
      if (!add_event(sampler, tid, trigger)) {
         int error = errno;

         running_sampler_finish(sampler);
         errno = error;
         return false;
      }
   }
   return true;
}

void
running_sampler_finish(struct running_sampler *sampler)
{
   if (sampler->ring)
      munmap(sampler->ring, CONTROL_PAGE_SIZE + sampler->ring_size);
   while (sampler->num_events)
      close(sampler->events[--sampler->num_events]);
   sampler->ring = NULL;
}

void
running_sampler_set_steady(struct running_sampler *sampler, bool is_on)
{
   if (sampler->ring)
      ioctl(sampler->events[TRIGGER_STEADY], is_on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE,
            0);
}

void
running_sampler_set_close_period(struct running_sampler *sampler, uint64_t period)
{
   if (!sampler->ring || period == sampler->close_period)
      return;

   if (period)
      ioctl(sampler->events[TRIGGER_CLOSE], PERF_EVENT_IOC_PERIOD, &period);
   if (!period || !sampler->close_period) {
      unsigned long request = period ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE;

      ioctl(sampler->events[TRIGGER_CLOSE], request, 0);
      ioctl(sampler->events[TRIGGER_FAULTS], request, 0);
   }
   sampler->close_period = period;
   if (period)
      sampler->last_close_period = period;
}

static void
copy_from_ring(const struct running_sampler *sampler, uint64_t position, void *out, size_t size)
{
   const char *data = (const char *)sampler->ring + CONTROL_PAGE_SIZE;
   size_t offset = position % sampler->ring_size, first = MIN2(size, sampler->ring_size - offset);

   memcpy(mempcpy(out, data + offset, first), data, size - first);
}

/* Copies only as much of the stack as the kernel filled. */
static bool
read_sample(const struct running_sampler *sampler, uint64_t position, struct sample_record *record,
            struct running_sample *sample)
{
   copy_from_ring(sampler, position + offsetof(struct sample_record, stack_size),
                  &record->stack_size, sizeof(record->stack_size));
   uint64_t stack_size = MIN2(record->stack_size, STACK_SIZE);
   copy_from_ring(sampler, position, record, offsetof(struct sample_record, stack) + stack_size);

   const uint64_t periods[] = {STEADY_PERIOD * STEADY_DUTY_DIVISOR, sampler->last_close_period,
                               FAULTS_PER_SAMPLE};
   enum trigger trigger = TRIGGER_STEADY;
   while (trigger < TRIGGER_FAULTS && sampler->ids[trigger] != record->id)
      trigger++;

   *sample = (struct running_sample){
      trigger, periods[trigger], {record->time, .stack = record->stack, .stack_size = stack_size}};
   sample->is_in_kernel =
      (record->header.misc & PERF_RECORD_MISC_CPUMODE_MASK) != PERF_RECORD_MISC_USER;
   registers_set(&sample->snapshot.registers, REGISTER_BX, record->bx);
   registers_set(&sample->snapshot.registers, REGISTER_FP, record->fp);
   registers_set(&sample->snapshot.registers, REGISTER_SP, record->sp);
   registers_set(&sample->snapshot.registers, REGISTER_PC, record->pc);
   return record->abi == PERF_SAMPLE_REGS_ABI_64;
}

void
running_sampler_read(struct running_sampler *sampler,
                     void (*take)(void *data, const struct running_sample *), void *data)
{
   struct sample_record record;
   struct running_sample sample;

   if (!sampler->ring)
      return;

   uint64_t head = __atomic_load_n(&sampler->ring->data_head, __ATOMIC_ACQUIRE);
   for (uint64_t tail = sampler->ring->data_tail; tail < head;) {
      copy_from_ring(sampler, tail, &record.header, sizeof(record.header));
      bool is_sample = record.header.type == PERF_RECORD_SAMPLE &&
                       record.header.size == sizeof(record) &&
                       read_sample(sampler, tail, &record, &sample);

      tail += record.header.size;
      __atomic_store_n(&sampler->ring->data_tail, tail, __ATOMIC_RELEASE);
      if (is_sample)
         take(data, &sample);
   }
}
