/* SPDX-License-Identifier: MIT */

#include "call.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

#include "counts.h"
#include "rules.h"
#include "util.h"

struct call
call_begin(struct gpu *gpu, struct client *client)
{
   const struct call call = {.gpu = gpu, .client = client, .on_main_thread = gettid() == getpid()};

   device_lock();
   return call;
}

int
call_end(struct call *call)
{
   device_unlock();

   if (call->sleep_ms) {
      struct timespec left = {
         .tv_sec = (time_t)(call->sleep_ms / 1000),
         .tv_nsec = (long)(call->sleep_ms % 1000 * 1000000),
      };

      /* The driver's waits for firmware are not cut short by signals either. */
      while (clock_nanosleep(CLOCK_MONOTONIC, 0, &left, &left) == EINTR)
         continue;
   }

   if (!call->error)
      return 0;
   errno = call->error;
   return -1;
}

void
call_fail(struct call *call, int error)
{
   if (!call->error)
      call->error = error;
}

void
call_count(struct call *call, struct target target)
{
   counts_add(&call->gpu->counts, target, call->on_main_thread);
   if (call->client)
      counts_add(&call->client->counts, target, call->on_main_thread);
}

struct rule *
call_rule(const struct call *call, struct target target)
{
   if (call->client) {
      struct rule *own = rules_find(call->client->rules, target);
      const bool describes_work = target.kind == TARGET_FDINFO || target.kind == TARGET_ENGINE ||
                                  target.kind == TARGET_RESIDENT;

      /* A file that was opened only to ask questions shows none of the GL driver's work. */
      if (own || (describes_work && !call->client->contexts_made))
         return own;
   }
   return rules_find(call->gpu->rules, target);
}

static bool
reads_as_idle(const struct call *call, struct target target)
{
   const struct rule *rule = call_rule(call, target_whole(TARGET_IDLE_AFTER));
   const bool shows_work = target.kind == TARGET_REGISTER ||
                           target_equal(target, (struct target){TARGET_SENSOR, SENSOR_GPU_LOAD});

   return rule && shows_work &&
          (monotonic_ns() - call->gpu->last_submission_ns) / 1000000 >= rule->steps[0].number;
}

uint64_t
call_apply(struct call *call, struct target target, uint64_t unscripted)
{
   struct rule *rule = call->error ? NULL : call_rule(call, target);
   uint64_t value = unscripted;

   if (rule) {
      const struct step *step = rule_advance(rule, &value);

      call->sleep_ms += step->sleep_ms;
      if (step->kind == STEP_ERROR)
         call_fail(call, (int)step->number);
      if (reads_as_idle(call, target))
         value = 0;
   }
   return value;
}

uint64_t
call_visit(struct call *call, struct target target, uint64_t unscripted)
{
   call_count(call, target);
   return call_apply(call, target, unscripted);
}
