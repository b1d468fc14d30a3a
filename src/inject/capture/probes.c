/* SPDX-License-Identifier: MIT */
#include "inject/capture/probes.h"

#include "inject/capture/session.h"
#include "util/clock.h"

/* Probes begin soon, so that a short run or scene has some, and grow further apart. */
#define FIRST_FRAME 3
#define MIN_GAP 3
#define FRAMES_PER_GAP_GROWTH 4
#define MAX_GAP 100

/* They may add this share of the frames' time. The first few are made whatever they cost. */
#define BUDGET_DIVISOR 100
#define NUM_FREE_PROBES 3
#define FIRST_CREDIT_NS (20 * NS_PER_MS)

#define PROBES_PER_ROUND 3
#define MIN_SHARE_DIVISOR 10

/* A frame is slow if it is this much longer than usual, as well as half as long again. */
#define MIN_SLOW_EXCESS_NS (NS_PER_MS / 2)

/* An even gap would only ever see one side of work that recurs every few frames. */
static uint64_t
gap_after(const struct probes *probes, uint64_t frame)
{
   uint64_t gap = MIN2(MIN_GAP + (frame - probes->scene_start) / FRAMES_PER_GAP_GROWTH, MAX_GAP);

   return gap + (frame * UINT64_C(0x9e3779b97f4a7c15) >> 32) % (gap / 2 + 1);
}

static bool
is_due(const struct probes *probes, uint64_t frame)
{
   if (session_request()->probes != PROBES_RARE)
      return session_request()->probes == PROBES_ALWAYS;
   return frame >= MAX2(probes->next_frame, FIRST_FRAME) &&
          (probes->count < NUM_FREE_PROBES || probes->credit + (int64_t)FIRST_CREDIT_NS >= 0);
}

void
probes_begin_frame(struct probes *probes, uint64_t frame, bool is_possible)
{
   probes->kind = PROBE_NONE;
   probes->added_time = probes->gpu_time = 0;
   if (likely(!is_possible || !is_due(probes, frame)))
      return;

   bool is_by_draw = ++probes->count % PROBES_PER_ROUND == 0 && probes->has_long_segments;
   probes->kind = is_by_draw ? PROBE_BY_DRAW : PROBE_BY_PROGRAM;
   probes->has_long_segments = false;
   probes->last_frame = frame;
   probes->allowance = 0;
   probes->next_frame = frame + gap_after(probes, frame);
}

/* Cuts make the draws after them slower and leave results to read, and a GPU does their extra work
 * while some later swap waits. */
static void
allow_for_unseen_time(struct probes *probes, uint64_t frame, uint64_t duration)
{
   uint64_t expected = probes->usual_duration + probes->added_time;

   if (frame > probes->last_frame + FRAMES_IN_FLIGHT)
      probes->allowance = 0;
   if (!probes->allowance || !probes->usual_duration ||
       duration <= expected + (probes->kind ? 0 : probes->usual_duration / 2))
      return;

   uint64_t time = MIN2(duration - expected, probes->allowance);
   probes->allowance -= time;
   probes->added_time += time;
   probes->credit -= probes->kind ? 0 : (int64_t)time;
}

/* At a new pace, the frames probably have other passes and programs. */
static void
notice_new_scene(struct probes *probes, uint64_t frame)
{
   if (!probes->scene_duration) {
      probes->scene_duration = probes->usual_duration;
   } else if (paces_differ((double)probes->scene_duration, (double)probes->usual_duration,
                           NEW_SCENE_RATIO)) {
      probes->scene_duration = probes->usual_duration;
      probes->scene_start = frame;
      probes->next_frame = MIN2(probes->next_frame, MAX2(frame + 1, probes->last_frame + MIN_GAP));
   }
}

void
probes_end_frame(struct probes *probes, uint64_t frame, uint64_t duration)
{
   uint64_t usual = probes->usual_duration;

   /* Another window's probe is too small a part of a long frame to make it one. */
   if (!probes->kind && probes->added_time < duration / MIN_SHARE_DIVISOR)
      probes->added_time = 0;
   if (!frame)
      return;

   allow_for_unseen_time(probes, frame, duration);
   if (usual && duration >= probes->added_time + usual + MAX2(usual / 2, MIN_SLOW_EXCESS_NS))
      probes->last_slow_frame = frame;

   /* Most of a probe's waiting is for work that the frame would have waited for anyway. */
   if (probes->kind) {
      probes->credit -= (int64_t)MIN2(probes->added_time, duration - MIN2(duration, usual));
      probes->last_gpu_time = probes->gpu_time;
   }
   probes->credit += (int64_t)(duration / BUDGET_DIVISOR);

   if (!probes->added_time || session_request()->probes == PROBES_ALWAYS) {
      recent_add(&probes->durations, duration);
      probes->usual_duration = recent_median(&probes->durations);
      if (probes->durations.count >= ARRAY_SIZE(probes->durations.values))
         notice_new_scene(probes, frame);
   }
}
