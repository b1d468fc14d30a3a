/* SPDX-License-Identifier: MIT */
#include "command/check/hardware/hardware.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "command/check/hardware/gl.h"
#include "command/check/hardware/meter.h"
#include "command/check/hardware/truths.h"
#include "command/check/watch.h"
#include "command/output/quantity.h"
#include "command/output/terminal.h"
#include "command/support/fail.h"
#include "util/clock.h"

/* Another program can spoil a measurement, so one that fails is repeated, until it has failed in
 * much the same way three times running. */
#define MAX_LIKE_FAILURES 3
#define MAX_ATTEMPTS 12
#define LAST_ATTEMPT_S 15

enum verdict {
   FAILED,
   PASSED,
   ONLY_READ,
   NOT_RUN,
   VERDICT_COUNT
};

/* One truth about one counter, or about a sum. */
struct claim {
   const struct truth *truth;
   ARRAY(struct metered *) counters;
   enum verdict verdict;
   double value;
   unsigned num_attempts, num_like_failures;
};

struct claims {
   ARRAY(struct claim) list;
};

static bool
is_about(const struct truth *truth, const struct metered *counter)
{
   char path[sizeof(counter->group_name) + sizeof(counter->name)];

   snprintf(path, sizeof(path), "%s/%s", counter->group_name, counter->name);
   return fnmatch(truth->counters, counter->name, FNM_EXTMATCH) == 0 ||
          fnmatch(truth->counters, path, FNM_EXTMATCH | FNM_PATHNAME) == 0;
}

static struct claim *
claim_for(struct claims *claims, const struct truth *truth)
{
   array_foreach (claim, &claims->list) {
      if (claim->truth == truth && truth->is_of_sum)
         return claim;
   }
   must_succeed(array_push(&claims->list, (struct claim){truth, .verdict = FAILED}));
   return &claims->list.items[claims->list.count - 1];
}

static void
add_claims(struct claims *claims, struct metered *counter)
{
   bool is_covered = false;

   for (const struct truth *truth = truths; truth->counters; truth++) {
      if (is_about(truth, counter) && !(truth->is_fallback && is_covered)) {
         struct claim *claim = claim_for(claims, truth);

         must_succeed(array_push(&claim->counters, counter));
         is_covered = true;
      }
   }
}

static struct reading
total(const struct claim *claim, enum workload workload)
{
   struct reading sum = {0};

   array_foreach (counter, &claim->counters) {
      sum.value += (*counter)->readings[workload].value;
      sum.work = (*counter)->readings[workload].work;
   }
   return sum;
}

static void
judge(struct claim *claim)
{
   const struct truth *truth = claim->truth;
   struct reading reading = total(claim, truth->workload), baseline = total(claim, truth->baseline);
   const double values[] = {
      [AS_IT_IS] = reading.value,
      [PER_PIXEL] = reading.value / reading.work.pixels,
      [SHARE_OF_TIME] = 100 * reading.value / reading.work.ns,
      [TIMES_BASELINE] = reading.value / baseline.value,
      [OVER_BASELINE] = reading.value - baseline.value,
   };

   double value = values[truth->comparison];
   bool is_like_last = !(fabs(value - claim->value) > 0.05 * fabs(value));

   claim->value = value;
   claim->num_attempts++;
   claim->num_like_failures = is_like_last ? claim->num_like_failures + 1 : 1;
   if (reading.work.is_impossible || baseline.work.is_impossible)
      claim->verdict = NOT_RUN;
   else if (claim->value >= truth->low && claim->value <= truth->high)
      claim->verdict = truth->is_fallback ? ONLY_READ : PASSED;
   else
      claim->verdict = isnan(claim->value) && truth->may_lack_value ? ONLY_READ : FAILED;
}

/* An exact count does not depend on other programs, so it has one chance. */
static bool
is_open(const struct claim *claim)
{
   bool is_exact = claim->truth->low == claim->truth->high;

   return claim->verdict == FAILED && claim->num_like_failures < (is_exact ? 1 : MAX_LIKE_FAILURES);
}

/* Measures what the open claims need, and judges them. */
static void
run_attempt(struct meter *meter, struct claims *claims)
{
   array_foreach (claim, &claims->list) {
      array_foreach (counter, &claim->counters) {
         (*counter)->is_wanted[claim->truth->workload] |= is_open(claim);
         (*counter)->is_wanted[claim->truth->baseline] |= is_open(claim);
      }
   }
   for (enum workload workload = NO_WORKLOAD + 1; workload < WORKLOAD_COUNT; workload++)
      meter_measure(meter, workload);
   array_foreach (claim, &claims->list) {
      if (is_open(claim))
         judge(claim);
   }
}

static void
print_claim(const struct claim *claim)
{
   static const char *const verdicts[] = {"FAIL", "ok", "read", "skip"};
   static const char *const relations[] = {
      [AS_IT_IS] = "",
      [PER_PIXEL] = ", for each pixel",
      [SHARE_OF_TIME] = ", of the time that passed",
      [TIMES_BASELINE] = ", as a multiple of ",
      [OVER_BASELINE] = ", above ",
   };
   const struct truth *truth = claim->truth;
   const char *unit = truth->comparison == SHARE_OF_TIME    ? "%"
                      : truth->comparison == TIMES_BASELINE ? ""
                                                            : claim->counters.items[0]->unit;
   char expected[2 * sizeof(struct quantity) + 16] = "", attempt[32] = "";
   struct table_row row = {0};

   if (truth->low == truth->high)
      snprintf(expected, sizeof(expected), "%s", quantity(truth->low, unit).text);
   else if (!truth->is_fallback)
      snprintf(expected, sizeof(expected), "%s to %s", quantity(truth->low, unit).text,
               quantity(truth->high, unit).text);

   if (claim->verdict == PASSED && claim->num_attempts > 1)
      snprintf(attempt, sizeof(attempt), " (attempt %u)", claim->num_attempts);

   row_text(&row, -28, truth->is_of_sum ? truth->counters : claim->counters.items[0]->name);
   row_quantity(&row, 13, claim->value, unit);
   row_text(&row, 0, "");
   row_text(&row, -23, expected);
   terminal_line("%-4s%s %s%s%s%s", verdicts[claim->verdict], row.text,
                 workload_name(truth->workload), relations[truth->comparison],
                 truth->baseline ? workload_name(truth->baseline) : "", attempt);
}

static void
print_claims(const struct meter *meter, const struct claims *claims)
{
   unsigned counts[VERDICT_COUNT] = {0};

   terminal_line("%-4s %-28s %13s  %-23s %s", "", "counter", "measured", "expected", "under");
   for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
      array_foreach (claim, &claims->list) {
         if (claim->verdict == verdict) {
            print_claim(claim);
            counts[verdict]++;
         }
      }
   }
   putchar('\n');
   terminal_line("%u checks passed, %u counters were only read, and %u checks were skipped. %s "
                 "counters of the driver and plug-ins were left alone.",
                 counts[PASSED], counts[ONLY_READ], counts[NOT_RUN],
                 count_of(meter->num_foreign).text);
   watch_add_faults(counts[FAILED]);
}

static void
print_machine(void)
{
   const char *renderer = (const char *)GL(GetString)(GL_RENDERER);
   struct utsname system;

   /* What follows the kernel's version is often the name of whoever built it. radeonsi has it in
    * its own name too. */
   uname(&system);
   int version_length = (int)strspn(system.release, "0123456789.");
   const char *release = strstr(renderer, system.release);

   terminal_line("glperfmon %s on %s %.*s, %s", GLPERFMON_VERSION, system.sysname, version_length,
                 system.release, system.machine);
   if (release)
      terminal_line("%.*s%s", (int)(release - renderer) + version_length, renderer,
                    release + strlen(system.release));
   else
      terminal_line("%s", renderer);
   terminal_line("%s", GL(GetString)(GL_VERSION));
   if (headless_count_devices() > 1)
      terminal_line("EGL has %d devices; --device chooses one.", headless_count_devices());
   putchar('\n');
   fflush(stdout);
}

/* gfx10 would cull in shaders, before the counters of culling see the triangles. */
static void
turn_shader_culling_off(void)
{
   char *flags;

   must_succeed(asprintf(&flags, "nonggc,%s", getenv("AMD_DEBUG") ?: "") >= 0 &&
                setenv("AMD_DEBUG", flags, true) == 0);
   free(flags);
}

void
check_hardware(const void *device)
{
   uint64_t last_attempt = clock_now_ns() + LAST_ATTEMPT_S * NS_PER_S;
   struct claims claims = {0};
   struct meter meter;

   watch_step("making a GL context");
   turn_shader_culling_off();
   const char *why_no_gl = headless_make_context(false, *(const int *)device);
   if (why_no_gl && headless_make_context(true, *(const int *)device))
      watch_reject(why_no_gl);
   print_machine();

   watch_step("listing the counters");
   meter_init(&meter);
   if (!meter.counters.count) {
      watch_fault("glperfmon did not get into the driver: the context has none of its counters");
      return;
   }

   watch_step("setting the workloads up");
   if (!workloads_init())
      watch_reject("the driver cannot draw with shaders into a texture");

   array_foreach (counter, &meter.counters)
      add_claims(&claims, counter);
   for (int i = 0; i == 0 || (i < MAX_ATTEMPTS && clock_now_ns() < last_attempt); i++)
      run_attempt(&meter, &claims);
   print_claims(&meter, &claims);

   array_foreach (claim, &claims.list)
      free(claim->counters.items);
   free(claims.list.items);
   free(meter.counters.items);
}
