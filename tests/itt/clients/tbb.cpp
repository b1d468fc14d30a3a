/* SPDX-License-Identifier: MIT */

/* 100 parallel loops. */
#include <tbb/parallel_for.h>
#include <unistd.h>

int
main()
{
   for (int i = 0; i < 100; i++)
      tbb::parallel_for(0, 4, [](int) { usleep(50); });
}
