/* SPDX-License-Identifier: MIT */
#include "command/analysis/student.h"

#include <math.h>
#include <stdlib.h>

#include "command/analysis/distribution.h"
#include "util/macros.h"

#define NUM_STEPS 2000

/* A run is spoilt if it is this far from its side's median: as a share of that, and in multiples of
 * the distance that is typical of all runs. */
#define MIN_SPOILT_SHARE 0.15
#define MIN_SPOILT_DISTANCES 8
#define MIN_RUNS_TO_TELL 4

struct side {
   const double *values;
   uint32_t count;
   double median;
};

static int
rising_with_nan_last(const void *left, const void *right)
{
   double a = *(const double *)left, b = *(const double *)right;

   return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : COMPARE(a, b);
}

static struct side
sort_side(double *values, uint32_t count)
{
   qsort(values, count, sizeof(*values), rising_with_nan_last);
   while (count && isnan(values[count - 1]))
      count--;
   return (struct side){values, count, count ? values[percentile_index(count, 50)] : NAN};
}

static double
typical_distance(const struct side sides[2])
{
   double distances[2 * MAX_RUNS_PER_SIDE];
   uint32_t count = 0;

   for (const struct side *side = sides; side < sides + 2; side++) {
      for (uint32_t i = 0; i < side->count; i++)
         distances[count++] = fabs(side->values[i] - side->median);
   }
   qsort(distances, count, sizeof(*distances), rising_with_nan_last);
   return count ? distances[percentile_index(count, 60)] : 0;
}

struct difference
student_compare(double *const values[2], const uint32_t counts[2])
{
   const struct side sides[2] = {sort_side(values[0], counts[0]), sort_side(values[1], counts[1])};
   double distance = typical_distance(sides), squares = 0, kept[2] = {0};
   struct difference difference;

   for (int i = 0; i < 2; i++) {
      const struct side *side = &sides[i];
      double reach = fmax(MIN_SPOILT_SHARE * fabs(side->median), MIN_SPOILT_DISTANCES * distance);
      double sum = 0;

      /* Sums are taken from the median, so that equal values give exactly no variance. */
      for (uint32_t run = 0; run < side->count; run++) {
         double offset = side->values[run] - side->median;

         if (side->count < MIN_RUNS_TO_TELL || fabs(offset) <= reach || distance == 0) {
            sum += offset;
            squares += offset * offset;
            kept[i]++;
         }
      }
      difference.centers[i] = side->median + sum / kept[i];
      squares -= sum * sum / kept[i];
   }

   difference.freedom = kept[0] + kept[1] - 2;
   difference.error =
      kept[0] < 2 || kept[1] < 2
         ? NAN
         : sqrt(fmax(squares, 0) / difference.freedom * (1 / kept[0] + 1 / kept[1]));
   return difference;
}

/* With t = sqrt(freedom) * tan(angle), Student's density is a power of the angle's cosine. That is
 * added up from the tail until it holds the chance. */
double
student_margin(struct difference difference, double chance)
{
   if (!(difference.error > 0))
      return difference.error;

   double freedom = difference.freedom, step = M_PI_2 / NUM_STEPS, angle = M_PI_2;
   double scale = M_2_SQRTPI * exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2));

   for (double tail = 0; tail < chance && angle > step; angle -= step)
      tail += scale * pow(cos(angle - step / 2), freedom - 1) * step;
   return difference.error * sqrt(freedom) * tan(angle);
}
