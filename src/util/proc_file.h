/* SPDX-License-Identifier: MIT */
#ifndef UTIL_PROC_FILE_H
#define UTIL_PROC_FILE_H

#include <stdbool.h>
#include <sys/types.h>

/* A file under /proc/self that is kept open because it is read often. It copes with a fork, and
 * with a program that closes our descriptor and reuses the number. All zeroes is a closed one. */
struct proc_file {
   pid_t opened_by;
   int fd;
   dev_t device;
   ino_t inode;
};

/* Reads the file from its start into `text`, terminated. `path` is the same at each call. A program
 * that is confined by seccomp keeps the files that are open, and gets no new one. */
bool proc_file_read(struct proc_file *file, const char *path, char *text, size_t size);

/* The two halves of that, for the code that finds out whether the program is confined. */
bool proc_file_reread(const struct proc_file *file, char *text, size_t size);
bool proc_file_open_and_read(struct proc_file *file, const char *path, char *text, size_t size);

/* False after a fork, when the file describes the parent. */
bool proc_file_is_of_this_process(const struct proc_file *file);

void proc_file_finish(struct proc_file *file);

#endif
