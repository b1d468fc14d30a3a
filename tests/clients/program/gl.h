/* SPDX-License-Identifier: MIT */

/* GL through the program's loader, and the little that every test program does with it. */
#ifndef CLIENTS_GL_H
#define CLIENTS_GL_H

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <stdbool.h>

#include "functions.h"

#define DECLARE_FUNCTION(prefix, function) __typeof__(prefix##function) *(function);

extern struct gl_functions {
   CORE_FUNCTIONS(DECLARE_FUNCTION)
   EXTENSION_FUNCTIONS(DECLARE_FUNCTION)
} gl;

#define MAX_SELECTED 64

/* Counters of one group. */
struct selection {
   GLuint group;
   GLint count;
   GLuint counters[MAX_SELECTED];
};

/* Fills `gl`, and says whether the context lists the extension. */
bool gl_load(void);

/* After this, vertices 0 to 2 are a triangle. */
void gl_prepare_triangle(void);

/* Adds the counter of this name, or all those of the group of this name. False if there is none. */
bool gl_find_counters(const char *name, struct selection *selection);

GLuint gl_create_monitor(struct selection *selection);

#endif
