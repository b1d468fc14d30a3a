/* SPDX-License-Identifier: MIT */
#include "backends/amdgpu/schedule.h"

#include <stdlib.h>

#include "util/clock.h"
#include "util/macros.h"

/* Samples of each register in a second. */
#define DEFAULT_RATE 500
#define MAX_RATE 10000

/* However often monitors begin, the sampler makes no more ioctls than this many registers need,
 * beyond a burst that answers one monitor at once. */
#define BUDGET_IN_REGISTERS 3
#define BURST CHANNEL_COUNT

#define SENSOR_PERIOD (20 * NS_PER_MS)

/* A slow sensor holds up every other channel, so it rests for this many times as long as it took.
 */
#define REST_FACTOR 10

/* Power may be slow, so it lets the channels that are asked for at about the same time go first. */
#define POWER_DELAY (2 * NS_PER_MS)

static unsigned long
chosen_rate(const struct glperfmon_host *host)
{
   const char *text = getenv("GLPERFMON_AMDGPU_RATE");
   char *end;

   if (!text || !text[0])
      return DEFAULT_RATE;

   unsigned long rate = strtoul(text, &end, 10);
   if (!*end && rate >= 1 && rate <= MAX_RATE)
      return rate;

   host->log(host, "ignoring GLPERFMON_AMDGPU_RATE: it is not a number from 1 to 10000");
   return DEFAULT_RATE;
}

void
schedule_init(struct schedule *schedule, const struct glperfmon_host *host)
{
   unsigned long rate = chosen_rate(host);

   *schedule = (struct schedule){
      .register_period = NS_PER_S / rate,
      .read_cost = NS_PER_S / (MAX2(rate, DEFAULT_RATE) * BUDGET_IN_REGISTERS),
   };
}

uint64_t
schedule_first_read(enum channel channel, const struct channel_times *times, uint64_t asked_at)
{
   /* A channel that was asked for during its own read goes behind all who waited for that. */
   return MAX2(asked_at, times->last_answer) + (channel == CHANNEL_POWER ? POWER_DELAY : 0);
}

uint64_t
schedule_throttle(const struct schedule *schedule, uint64_t due)
{
   uint64_t credit = BURST * schedule->read_cost;

   return MAX2(due + credit, schedule->paid_until) - credit;
}

void
schedule_note_read(struct schedule *schedule, enum channel channel, struct channel_times *times,
                   uint64_t start, uint64_t end)
{
   uint64_t rest = channel_is_register(channel) ? schedule->register_period
                                                : MAX2(SENSOR_PERIOD, REST_FACTOR * (end - start));

   *times = (struct channel_times){.last_answer = end, .next_routine_read = end + rest};
   schedule->paid_until = MAX2(schedule->paid_until, start) + schedule->read_cost;
}
