/* SPDX-License-Identifier: MIT */
#include "command/analysis/distribution.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"

/* A page for each sign and exponent of a float, and a bucket for each top 10 bits of its fraction.
 */
#define NUM_PAGES 512
#define PAGE_BUCKETS 1024

struct bucket {
   uint64_t count;
   double max;
};

/* Rises with the value. */
static uint32_t
bucket_index(double value)
{
   float narrow = (float)value;
   uint32_t bits;

   memcpy(&bits, &narrow, sizeof(bits));
   return (bits >> 31 ? ~bits : bits | 1u << 31) >> 13;
}

void
distribution_add(struct distribution *distribution, double value)
{
   if (isnan(value))
      return;
   if (unlikely(!distribution->pages))
      distribution->pages = must_allocate(calloc(NUM_PAGES, sizeof(struct bucket *)));

   uint32_t index = bucket_index(value);
   struct bucket **page = &distribution->pages[index / PAGE_BUCKETS];
   if (unlikely(!*page))
      *page = must_allocate(calloc(PAGE_BUCKETS, sizeof(**page)));

   struct bucket *bucket = &(*page)[index % PAGE_BUCKETS];
   bucket->max = bucket->count++ ? MAX2(bucket->max, value) : value;
   distribution->max = distribution->count++ ? MAX2(distribution->max, value) : value;
   distribution->sum += value;
}

void
distribution_finish(struct distribution *distribution)
{
   for (int i = 0; distribution->pages && i < NUM_PAGES; i++)
      free(distribution->pages[i]);
   free(distribution->pages);
}

double
distribution_mean(const struct distribution *distribution)
{
   return (double)(distribution->sum / distribution->count);
}

/* Returns the least of the `wanted` largest values, and adds them up in `sum`. */
static double
take_largest(const struct distribution *distribution, uint64_t wanted, double *sum)
{
   double least = distribution->max;

   *sum = 0;
   for (int page = NUM_PAGES - 1; page >= 0; page--) {
      for (int i = PAGE_BUCKETS - 1; distribution->pages[page] && wanted && i >= 0; i--) {
         const struct bucket *bucket = &distribution->pages[page][i];
         uint64_t taken = MIN2(wanted, bucket->count);

         if (taken) {
            least = bucket->max;
            *sum += (double)taken * least;
            wanted -= taken;
         }
      }
   }
   return least;
}

double
distribution_percentile(const struct distribution *distribution, unsigned percent)
{
   double unused;

   return take_largest(
      distribution, distribution->count - percentile_index(distribution->count, percent), &unused);
}

double
distribution_top_mean(const struct distribution *distribution, unsigned percent)
{
   uint64_t count = percentile_index(distribution->count, percent) + 1;
   double sum;

   take_largest(distribution, count, &sum);
   return sum / (double)count;
}
