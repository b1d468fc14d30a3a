/* SPDX-License-Identifier: MIT */

/* Where a subcommand's result goes: a standard stream, or the file that the user names.
 *
 * "-" is standard output. A name for a stream that we inherited, such as /dev/stdout, adds to that
 * stream. A recording is never overwritten, and any other file only once the result is whole.
 */
#ifndef COMMAND_OUTPUT_FILE_H
#define COMMAND_OUTPUT_FILE_H

#include <stdbool.h>
#include <stdio.h>

/* Fails unless `path` can take the result, and changes nothing yet. NULL stands for no file. */
void prepare_output(const char *path);

/* Sends standard output to the prepared file. False if there is none, or, having said why, if it
 * can no longer be written. */
bool begin_output(void);

/* False, having said why, if any of the result was lost. */
bool end_output(void);

/* For a subcommand that starts no program: the same steps, which fail instead. */
void redirect_output(const char *path);
void finish_output(void);

#endif
