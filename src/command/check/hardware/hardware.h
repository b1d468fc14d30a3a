/* SPDX-License-Identifier: MIT */

/* `glperfmon check --hardware`: holds the counters against workloads whose effect is known. */
#ifndef COMMAND_CHECK_HARDWARE_HARDWARE_H
#define COMMAND_CHECK_HARDWARE_HARDWARE_H

/* For watch_run(), in a process that has the layer injected. `device` points to an int for
 * headless_make_context(). */
void check_hardware(const void *device);

#endif
