/* SPDX-License-Identifier: MIT */

/* How a program finds the collector. */
#ifndef BACKENDS_ITT_LIBRARY_H
#define BACKENDS_ITT_LIBRARY_H

#define ITT_LIBRARY "libglperfmon-itt.so"
#define ITT_VARIABLE "INTEL_LIBITTNOTIFY64"

#endif
