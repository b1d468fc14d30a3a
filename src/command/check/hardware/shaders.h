/* SPDX-License-Identifier: MIT */

/* The programs that the workloads draw with. */
#ifndef COMMAND_CHECK_HARDWARE_SHADERS_H
#define COMMAND_CHECK_HARDWARE_SHADERS_H

enum program {
   PROGRAM_FLAT,
   PROGRAM_ARITHMETIC,   /* SHADER_STEPS steps on four numbers */
   PROGRAM_SCATTERED,    /* TEXTURE_SAMPLES samples from all over the texture */
   PROGRAM_GEOMETRY,     /* passes each triangle on */
   PROGRAM_TESSELLATION, /* makes one triangle of each patch */
   PROGRAM_COMPUTE,      /* one invocation for each group */
   PROGRAM_COUNT,
};

/* Compiles and links a new one. Returns 0 if the driver cannot. */
unsigned program_build(enum program program);

#endif
