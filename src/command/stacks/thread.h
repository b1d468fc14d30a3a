/* SPDX-License-Identifier: MIT */

/* Takes the stacks of one of the program's threads: seldom at all times, and often while one of its
 * frames is late. */
#ifndef COMMAND_STACKS_THREAD_H
#define COMMAND_STACKS_THREAD_H

#include "command/recording/activity.h"
#include "command/stacks/running.h"
#include "command/stacks/sleeping.h"
#include "command/stacks/unwind.h"

struct stack_sample {
   uint64_t time;
   uint64_t weight;   /* the nanoseconds, or for ACTIVITY_FAULTING the faults, that it stands for */
   bool is_steady;    /* it was taken whether or not the frame was late */
   bool is_in_kernel; /* it ran there, for a system call or a fault */
   enum activity activity;
   char *target; /* the taker frees it */
   const struct call_chain *chain;
};

struct watched_thread;

typedef void take_stack_sample(void *data, const struct watched_thread *thread,
                               const struct stack_sample *sample);

struct watched_thread {
   uint32_t process;
   pid_t tid; /* as the thread knows it */
   take_stack_sample *take;
   void *data;

   int read_error; /* an errno, once the thread has ended or cannot be read */
   int perf_error;
   struct address_space space;
   struct running_sampler running;
   struct sleeping_sampler sleeping;

   uint64_t last_look;
   bool is_watched_closely;
   bool is_watched_early; /* closely, although no frame is late */
   int64_t early_credit;

   /* The stack pointer at each of the latest looks at a healthy frame, or 0 where it ran. */
   uint64_t usual_places[16];
   unsigned num_usual_places;

   /* The last sleep that was sampled, which need not be unwound again if it goes on. */
   struct {
      struct schedule schedule;
      struct call_chain chain;
      char *stack;
      size_t stack_size;
   } sleep;
};

/* The first four fields must be set, and the rest be zeroes. */
void watched_thread_init(struct watched_thread *thread, struct modules *modules, pid_t pid);
void watched_thread_finish(struct watched_thread *thread);

/* Takes what samples there are. `lateness` is how far the thread's frame is past its deadline, or
 * negative. Returns the time within which it wants the next look, or UINT64_MAX. */
uint64_t watched_thread_look(struct watched_thread *thread, uint64_t now, int64_t lateness);

/* Takes a steady sample, which stands for `weight`, if the thread sleeps. */
void watched_thread_sample_sleep(struct watched_thread *thread, uint64_t now, uint64_t weight);

/* Likewise for a frame that is long, but not yet late. Only a sleep that lasts from one glance to
 * the next stands for all of `period`. */
void watched_thread_glance(struct watched_thread *thread, uint64_t now, uint64_t period);

#endif
