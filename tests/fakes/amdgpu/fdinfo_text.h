/* SPDX-License-Identifier: MIT */

/* What the kernel prints about a descriptor. */

#pragma once

#include <stdio.h>

/* Returns 0, or -1 with errno set. May sleep, if a script says so. */
int fdinfo_print(FILE *out, int fd);
