/* SPDX-License-Identifier: MIT */

/* The files of ours that a program loads, and the variable through which it finds ITT's. */
#ifndef UTIL_LIBRARIES_H
#define UTIL_LIBRARIES_H

#define AUDIT_LIBRARY "libglperfmon-audit.so"
#define LAYER_LIBRARY "libglperfmon-layer.so"
#define ITT_LIBRARY "libglperfmon-itt.so"
#define ITT_VARIABLE "INTEL_LIBITTNOTIFY64"

#endif
