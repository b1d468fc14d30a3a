/* SPDX-License-Identifier: MIT */

/* How a mark gets into a recording that is being made. A second writer could lock the recorder out
 * and so end the recording, so marks go to the recorder, on a socket named after the file. */
#ifndef COMMAND_RECORDING_MARKS_H
#define COMMAND_RECORDING_MARKS_H

#include "command/recording/reader.h"

#define MAX_MARK_LENGTH 100

struct mark_message {
   int64_t time;
   char name[MAX_MARK_LENGTH + 1];
};

/* The recorder's end: a socket, or -1 if the recording can take no marks. */
int marks_listen(const char *path);

/* False if no mark is waiting. */
bool marks_receive(int socket, struct mark_message *mark);

/* Whether a recorder is at work on this file. */
bool marks_are_taken(const char *path);

/* The present moment, on the recording's clock. */
int64_t marks_now(const struct reader *reader);

/* False, with errno set, if the recorder did not get it. */
bool marks_send(const char *path, int64_t time, const char *name);

/* A mark with no name is not kept: it tells the recorder that somebody is watching. */
static inline void
marks_announce_watcher(const char *path)
{
   marks_send(path, 0, "");
}

#endif
