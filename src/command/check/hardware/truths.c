/* SPDX-License-Identifier: MIT */
#include "command/check/hardware/truths.h"

#include <math.h>

#define EXACTLY(value) value, value
#define ANY -INFINITY, INFINITY

/* Other work on the machine may only add time, so limits are wider above than below. They are wide
 * enough for any sound GPU, and too narrow for a wrong unit or a wrong event. */
const struct truth truths[] = {
   {"wall-time", IDLE, 100, 110, SHARE_OF_TIME},
   {"off-cpu-time", IDLE, 90, 110, SHARE_OF_TIME},
   {"voluntary-switches", IDLE, 1, 1000},
   {"thread-load", IDLE, 0, 10},
   {"@(thread|process)-time", CPU_LOOP, 100e6, 200e6},
   {"minor-faults", CPU_LOOP, NEW_BYTES / 65536.0, NEW_BYTES / 2048.0},
   {"cpu-@(cycles|instructions)", CPU_LOOP, 1e6, 5e9},

   {"draw-calls", TRIANGLES, EXACTLY(NUM_DRAWS)},
   {"compute-calls", COMPUTE, EXACTLY(1)},
   {"@(clears|program-links)", CALLS, EXACTLY(NUM_CALLS)},
   {"@(program|texture|framebuffer)-binds", CALLS, EXACTLY(NUM_CALLS)},
   {"shader-compiles", CALLS, EXACTLY(2 * NUM_CALLS)},
   {"@(buffer-upload|texture-upload|readback)-bytes", CALLS, EXACTLY(NUM_CALLS *BYTES_PER_CALL)},
   {"@(shader|upload|readback|gpu-wait)-time", CALLS, 10, 10e9},

   {"ia-vertices", TRIANGLES, EXACTLY(3 * NUM_TRIANGLES)},
   {"@(ia-primitives|primitives-generated)", TRIANGLES, EXACTLY(NUM_TRIANGLES)},
   {"clipper-*", TRIANGLES, EXACTLY(NUM_TRIANGLES)},
   {"vs-invocations", TRIANGLES, 3 * NUM_TRIANGLES, 6 * NUM_TRIANGLES},
   {"samples-passed", TRIANGLES, EXACTLY(SAMPLES_PER_TRIANGLE *NUM_TRIANGLES)},
   {"samples-passed", HIDDEN_LAYERS, EXACTLY(1.0 / NUM_LAYERS), PER_PIXEL},
   {"ps-invocations", SHADING, 1, 1.5, PER_PIXEL},
   {"gs-@(invocations|primitives)", GEOMETRY_SHADER, EXACTLY(NUM_TRIANGLES)},
   {"hs-invocations", TESSELLATION, EXACTLY(NUM_TRIANGLES)},
   {"ds-invocations", TESSELLATION, 3 * NUM_TRIANGLES, 6 * NUM_TRIANGLES},
   {"cs-invocations", COMPUTE, EXACTLY(COMPUTE_INVOCATIONS)},
   {"vertices-per-draw", TRIANGLES, EXACTLY(3 * TRIANGLES_PER_DRAW)},
   {"primitives-per-draw", TRIANGLES, EXACTLY(TRIANGLES_PER_DRAW)},

   {"gpu-time", DOUBLE_SHADING, 80, 120, SHARE_OF_TIME},
   {"gpu-time", DOUBLE_SHADING, 1.6, 2.5, TIMES_BASELINE, SHADING},
   {"drm/engine-*-time", DOUBLE_SHADING, 30, 400, SHARE_OF_TIME, .is_of_sum = true},
   {"drm/engine-*-time", DOUBLE_SHADING, 1.6, 2.5, TIMES_BASELINE, SHADING, .is_of_sum = true},
   {"drm/engine-*-cycles", DOUBLE_SHADING, 1.6, 2.5, TIMES_BASELINE, SHADING, .is_of_sum = true},

   /* An upload may leave a copy of the texture behind. */
   {"@(vram|gtt)-usage", NEW_TEXTURE, NEW_BYTES, 4.0 * NEW_BYTES, OVER_BASELINE, IDLE,
    .is_of_sum = true},
   {"drm/memory-*", NEW_TEXTURE, NEW_BYTES, 4.0 * NEW_BYTES, OVER_BASELINE, IDLE,
    .is_of_sum = true},
   {"resident-memory", IDLE, 64 << 20, 16e9},
   {"vram-lost", LONG_SHADING, EXACTLY(0)},

   {"gpu-load", LONG_SHADING, 20, 100, OVER_BASELINE, IDLE},
   {"gpu-@(gui|shaders)-busy", LONG_SHADING, 20, 100, OVER_BASELINE, IDLE},
   {"gpu-@(cb|sx|sc|cp)-busy", LONG_SHADING, 1, 100},
   {"gpu-temperature", LONG_SHADING, 5, 120},
   {"shader-clock", LONG_SHADING, 1e8, 4e9},
   {"memory-clock", LONG_SHADING, 5e7, 5e9},
   {"@(gpu|northbridge)-voltage", LONG_SHADING, 0.3, 1.7},

   /* It is listed without being tried, and on some cards reading it holds the others up. */
   {"gpu-power", TEXTURE_4_KIB, 1, 1000, .may_lack_value = true},

   {"gpu-busy-cycles", DOUBLE_SHADING, 1.6, 2.5, TIMES_BASELINE, SHADING},
   {"waves", SHADING, 1 / 64.0, 1.5 / 32, PER_PIXEL},
   {"valu-per-wave", SHADING, 2 * SHADER_STEPS, 12 * SHADER_STEPS},
   {"@(salu|smem|lds|vmem)-per-wave", SHADING, 0, SHADER_STEPS},
   {"vmem-per-wave", TEXTURE_4_KIB, TEXTURE_SAMPLES - 1, TEXTURE_SAMPLES + 1},
   {"valu-busy", SHADING, 20, 100},
   {"instruction-cache-hit-rate", SHADING, 80, 100},
   {"l0-hit-rate", TEXTURE_4_KIB, 30, 100, OVER_BASELINE, TEXTURE_64_MIB},
   {"l1-hit-rate", TEXTURE_64_KIB, 30, 100, OVER_BASELINE, TEXTURE_64_MIB},
   {"l2-hit-rate", TEXTURE_256_KIB, 20, 100, OVER_BASELINE, TEXTURE_64_MIB},
   {"l2-read-bytes", TEXTURE_64_MIB, 8 * TEXTURE_SAMPLES, 256 * TEXTURE_SAMPLES, PER_PIXEL},
   {"l2-write-bytes", TEXTURE_64_MIB, 0.5, 32, PER_PIXEL},
   {"face-cull-rate", CULLED_TRIANGLES, 17, 23},
   {"view-cull-rate", CULLED_TRIANGLES, 12, 18},
   {"zero-area-cull-rate", CULLED_TRIANGLES, 7, 13},
   {"clip-rate", CULLED_TRIANGLES, 3, 7},
   {"hiz-*-cull-rate", HIDDEN_LAYERS, 50, 100, OVER_BASELINE, SHADING},

   /* Nothing is known of the rest, but that they can be read. A rate may have nothing to count. */
   {"amdgpu-metrics/*", HIDDEN_LAYERS, ANY, .may_lack_value = true, .is_fallback = true},
   {"*", LONG_SHADING, ANY, .is_fallback = true},
   {0},
};
