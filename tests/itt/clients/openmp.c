/* SPDX-License-Identifier: MIT */

/* 100 parallel regions, in each of which one thread waits for the other. */
#include <unistd.h>

int
main(void)
{
   for (int i = 0; i < 100; i++) {
#pragma omp parallel num_threads(2)
#pragma omp single
      usleep(100);
   }
   return 0;
}
