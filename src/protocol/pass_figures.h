/* SPDX-License-Identifier: MIT */

/* What is measured of a pass, a program or a draw. Capture, the recording's columns, the report and
 * the exports all follow this one list. */
#ifndef PROTOCOL_PASS_FIGURES_H
#define PROTOCOL_PASS_FIGURES_H

enum pass_figure {
   PASS_FIGURE_GPU_TIME,
   PASS_FIGURE_CPU_TIME,
   PASS_FIGURE_DRAWS,
   PASS_FIGURE_VERTICES,
   PASS_FIGURE_FRAGMENTS,
   PASS_FIGURE_COUNT
};

static const struct pass_figure_info {
   const char *name;
   const char *key; /* in JSON, and of its column */
   const char *unit;
   const char *counter; /* that measures it, or NULL */
} pass_figures[PASS_FIGURE_COUNT] = {
   [PASS_FIGURE_GPU_TIME] = {"gpu-time", "gpu_time", "ns", "gpu-time"},
   [PASS_FIGURE_CPU_TIME] = {"cpu-time", "cpu_time", "ns"},
   [PASS_FIGURE_DRAWS] = {"draws", "draws", "", "draw-calls"},
   [PASS_FIGURE_VERTICES] = {"vertices", "vertices", "", "ia-vertices"},
   [PASS_FIGURE_FRAGMENTS] = {"fragments", "fragments", "", "ps-invocations"},
};

#endif
