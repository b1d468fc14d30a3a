/* SPDX-License-Identifier: MIT */
#include "command/output/quantity.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "util/macros.h"

static const struct scale {
   const char *unit;
   double step;
   const char *names[4];
} scales[] = {
   {"ns", 1000, {"ns", "µs", "ms", "s"}},
   {"us", 1000, {"µs", "ms", "s"}},
   {"Hz", 1000, {"Hz", "kHz", "MHz", "GHz"}},
   {"bytes", 1024, {"B", "KiB", "MiB", "GiB"}},
   {"bytes/s", 1024, {"B/s", "KiB/s", "MiB/s", "GiB/s"}},
};

/* Puts commas between the thousands of a number that starts with digits. */
static void
group_digits(const char *number, char *out)
{
   for (size_t left = strspn(number, "0123456789"); left; left--) {
      *out++ = *number++;
      if (left > 1 && left % 3 == 1)
         *out++ = ',';
   }
   memcpy(out, number, strlen(number) + 1);
}

struct quantity
quantity(double value, const char *unit)
{
   struct quantity result;
   char number[24], grouped[32];
   double size = fabs(value);
   unsigned steps = 0;

   for (const struct scale *scale = scales; scale < scales + ARRAY_SIZE(scales); scale++) {
      if (strcmp(unit, scale->unit) != 0)
         continue;
      for (; size >= scale->step && steps + 1 < ARRAY_SIZE(scale->names) && scale->names[steps + 1];
           steps++)
         size /= scale->step;
      unit = scale->names[steps];
      break;
   }

   if (size >= 1e20 || (size > 0 && size < 0.01))
      snprintf(number, sizeof(number), "%.2g", size);
   else
      snprintf(number, sizeof(number), "%.*f",
               size >= 1000 || (!steps && size == floor(size)) ? 0 : 2, size);
   group_digits(number, grouped);
   snprintf(result.text, sizeof(result.text), "%s%s%s%.24s", value < 0 ? "-" : "", grouped,
            unit[0] ? " " : "", unit);
   return result;
}
