/* SPDX-License-Identifier: MIT */

/* Puts a new recording in the place of an old one, in two steps, so that a run which never starts
 * leaves the old one untouched. */
#ifndef COMMAND_RECORDING_REPLACE_H
#define COMMAND_RECORDING_REPLACE_H

#include <stdbool.h>
#include <sys/stat.h>

struct replacement {
   char *path;  /* absolute */
   char *draft; /* an empty recording: beside it, or there if nothing was */
   int lock;    /* on the draft, until we exit */
   int claim;   /* a lock on the file at `path`, until the draft is there */
};

/* Makes the draft, or fails with the reason why `path` cannot be recorded to. */
void replacement_prepare(struct replacement *replacement, const char *path);

/* Moves the draft to PATH. What was there becomes PATH.old, unless it is a recording of nothing.
 * Sets errno on failure. */
bool replacement_apply(struct replacement *replacement);

/* Deletes the draft if it is still one. Close the recording first. */
void replacement_finish(struct replacement *replacement);

/* Whether this is a recording, or the journal of one. */
bool is_part_of_recording(const char *path);

/* The absolute name of a file that may not exist yet, for the caller to free. NULL sets errno. */
char *resolve_new_file(const char *path);

static inline bool
is_same_file(const struct stat *a, const struct stat *b)
{
   return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif
