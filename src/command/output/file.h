/* SPDX-License-Identifier: MIT */

/* Where a subcommand's result goes: standard output, or the file that the user names. */
#ifndef COMMAND_OUTPUT_FILE_H
#define COMMAND_OUTPUT_FILE_H

/* Sends standard output to `path`, unless that is NULL. Fails if it is the file `input`. An older
 * file stays as it is until finish_output() succeeds. */
void redirect_output(const char *path, const char *input);

/* Fails if anything written to standard output was lost. */
void finish_output(void);

#endif
