/* SPDX-License-Identifier: MIT */

/* Our queries take names from the same pool as the program's. So once we hold any, we hand the
 * program the names that a plain run would have given it, and translate them for the driver. */
#ifndef PIPELINE_NAMES_H
#define PIPELINE_NAMES_H

#include "backends/pipeline/gl.h"

struct names {
   const struct query_gl *gl;
   struct name_pair *to_driver;  /* the program's names that differ from the driver's */
   struct name_pair *to_program; /* the reverse, and our own names, which give 0 */
   struct name_pair *in_lists;   /* the driver's names that display lists use */
   bool driver_reuses;           /* it gives the lowest free name, and not the highest plus one */
   bool just_paired;             /* the last names_claim() added a translation */
   GLuint next;                  /* no lower name is the program's next; 0 until we hold one */
};

void names_finish(struct names *names);

/* A name for a query of ours, or 0. */
GLuint names_take(struct names *names);
void names_give_back(struct names *names, GLuint driver_name);

/* glGenQueries for the program, or glCreateQueries if there is a `target`. 0 on failure. */
GLuint names_generate(struct names *names, const GLenum *target);
void names_delete(struct names *names, GLuint name);

/* These give 0 for the name of a hidden query, so that the driver treats it as no query. */
GLuint names_to_driver(const struct names *names, GLuint name);
GLuint names_to_program(const struct names *names, GLuint driver_name);

/* names_to_driver() for a call that, in a compatibility context, makes any name a query. Confirm
 * it after the call, which may have failed. */
GLuint names_claim(struct names *names, GLuint name);
void names_confirm(struct names *names, GLuint name);

void names_note_in_list(struct names *names, GLuint driver_name);
bool names_is_in_list(const struct names *names, GLuint driver_name);

#endif
