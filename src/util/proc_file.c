/* SPDX-License-Identifier: MIT */
#include "util/proc_file.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/seccomp.h"

/* Kept, since asking would be a third system call for each read. */
static pid_t current_process;

static void
note_process(void)
{
   current_process = getpid();
}

__attribute__((constructor)) static void
follow_forks(void)
{
   note_process();
   pthread_atfork(NULL, NULL, note_process);
}

static bool
is_still_ours(const struct proc_file *file)
{
   struct stat status;

   return file->opened_by && fstat(file->fd, &status) == 0 && status.st_dev == file->device &&
          status.st_ino == file->inode;
}

static bool
reopen(struct proc_file *file, const char *path)
{
   struct stat status;

   proc_file_finish(file);

   int fd = open(path, O_RDONLY | O_CLOEXEC);
   if (fd < 0)
      return false;
   if (fstat(fd, &status) != 0) {
      close(fd);
      return false;
   }

   *file = (struct proc_file){current_process, fd, status.st_dev, status.st_ino};
   return true;
}

bool
proc_file_is_of_this_process(const struct proc_file *file)
{
   return file->opened_by == current_process;
}

bool
proc_file_reread(const struct proc_file *file, char *text, size_t size)
{
   ssize_t length = is_still_ours(file) ? pread(file->fd, text, size - 1, 0) : -1;

   if (length >= 0)
      text[length] = '\0';
   return length >= 0;
}

bool
proc_file_open_and_read(struct proc_file *file, const char *path, char *text, size_t size)
{
   return reopen(file, path) && proc_file_reread(file, text, size);
}

bool
proc_file_read(struct proc_file *file, const char *path, char *text, size_t size)
{
   if (proc_file_is_of_this_process(file) && proc_file_reread(file, text, size))
      return true;
   return !seccomp_is_confined() && proc_file_open_and_read(file, path, text, size);
}

void
proc_file_finish(struct proc_file *file)
{
   if (is_still_ours(file))
      close(file->fd);
   *file = (struct proc_file){0};
}
