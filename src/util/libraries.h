/* SPDX-License-Identifier: MIT */

/* The files of ours that a program loads, and what we tell them through its environment. */
#ifndef UTIL_LIBRARIES_H
#define UTIL_LIBRARIES_H

#define AUDIT_LIBRARY "libglperfmon-audit.so"
#define LAYER_LIBRARY "libglperfmon-layer.so"
#define ITT_LIBRARY "libglperfmon-itt.so"
#define OPENCL_LIBRARY "libglperfmon-opencl.so"
#define ITT_VARIABLE "INTEL_LIBITTNOTIFY64"

/* An entry of GLIBC_TUNABLES that glibc ignores. It says how many bytes of static thread-local
 * storage we have added with the other entries: see inject/audit/static_tls.h. */
#define ADDED_TLS_TUNABLE "glperfmon.added_static_tls="

#endif
