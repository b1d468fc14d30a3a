/* SPDX-License-Identifier: MIT */

/* Puts a new recording in the place of an old one, in two steps, so that a run which never starts
 * leaves the old one untouched. */
#ifndef COMMAND_RECORDING_REPLACE_H
#define COMMAND_RECORDING_REPLACE_H

#include <stdbool.h>

struct replacement {
   char *path;  /* absolute */
   char *draft; /* an empty recording beside it */
   int lock;    /* on the draft, until we exit */
};

/* Makes the draft, or fails with the reason why `path` cannot be recorded to. */
void replacement_prepare(struct replacement *replacement, const char *path);

/* Moves an existing file to PATH.old, and the draft to PATH. Sets errno on failure. */
bool replacement_apply(struct replacement *replacement);

/* Deletes the draft if it is still one. Close the recording first. */
void replacement_finish(struct replacement *replacement);

#endif
