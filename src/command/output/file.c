/* SPDX-License-Identifier: MIT */
#include "command/output/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/recording/replace.h"
#include "command/support/fail.h"
#include "util/log.h"

static struct {
   const char *path; /* as the user gave it */
   int stream;       /* for anything but a regular file, or else -1 */
   char *target;     /* the regular file, with links resolved */
   char *draft;      /* takes the target's place once it is whole */
   bool has_failed;
} output;

static void
discard_draft(void)
{
   if (output.draft)
      unlink(output.draft);
   free(output.draft);
   output.draft = NULL;
}

/* Opening such a name afresh would lose the position that the shell gave the stream. */
static int
find_inherited_stream(const char *path)
{
   static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
   struct stat named, inherited;

   if (strcmp(path, "-") == 0)
      return STDOUT_FILENO;
   if (stat(path, &named) != 0)
      return -1;

   for (size_t i = 0; i < ARRAY_SIZE(folders); i++) {
      if (strncmp(path, folders[i], strlen(folders[i])) == 0)
         return (int)strtol(path + strlen(folders[i]), NULL, 10);
   }
   for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO && !S_ISCHR(named.st_mode); fd++) {
      if (fstat(fd, &inherited) == 0 && is_same_file(&named, &inherited))
         return fd;
   }
   return -1;
}

static int
copy_for_writing(int fd)
{
   if ((fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY)
      return fcntl(fd, F_DUPFD_CLOEXEC, 0);

   errno = EBADF;
   return -1;
}

/* Opens a draft, or the target itself if its folder takes no new file. */
static int
open_regular_file(void)
{
   struct stat older;
   bool exists = stat(output.target, &older) == 0;
   mode_t mask = umask(0);
   char *name;

   umask(mask);
   if (exists && access(output.target, W_OK) != 0)
      return -1;

   must_succeed(asprintf(&name, "%s.XXXXXX", output.target) >= 0);
   int fd = mkostemp(name, O_CLOEXEC);
   if (fd < 0) {
      free(name);
      return exists && (errno == EACCES || errno == EROFS)
                ? open(output.target, O_WRONLY | O_CLOEXEC)
                : -1;
   }
   output.draft = name;
   fchmod(fd, exists ? older.st_mode & 0777 : 0666 & ~mask);
   return fd;
}

static bool
would_overwrite_recording(void)
{
   bool would = strcmp(output.path, "-") != 0 && is_part_of_recording(output.path);

   if (would)
      log_line("will not overwrite the recording %s: name another output", output.path);
   return would;
}

void
prepare_output(const char *path)
{
   struct stat status;
   int fd;

   output.path = path;
   output.stream = -1;
   if (!path)
      return;
   if (would_overwrite_recording())
      exit(STATUS_BAD_INPUT);

   if ((fd = find_inherited_stream(path)) >= 0) {
      fd = output.stream = copy_for_writing(fd);
   } else if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
      fd = output.stream = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
   } else if ((output.target = resolve_new_file(path)) && (fd = open_regular_file()) >= 0) {
      /* A draft that waited for a program to end would be left behind if we were killed. */
      close(fd);
      discard_draft();
      atexit(discard_draft);
   }
   if (fd < 0)
      fail("cannot write %s: %m", path);
}

bool
begin_output(void)
{
   if (!output.path)
      return false;

   output.has_failed = would_overwrite_recording();
   if (output.has_failed)
      return false;

   int fd = output.target ? open_regular_file() : output.stream;
   bool is_in_place = output.target && !output.draft;
   output.has_failed =
      fd < 0 || (is_in_place && ftruncate(fd, 0) != 0) || dup2(fd, STDOUT_FILENO) < 0;
   if (output.has_failed)
      log_line("cannot write %s: %m", output.path);
   if (fd >= 0)
      close(fd);
   return !output.has_failed;
}

bool
end_output(void)
{
   if (output.has_failed)
      return false;

   if (fflush(stdout) != 0 || ferror(stdout) ||
       (output.draft && rename(output.draft, output.target) != 0)) {
      log_line("cannot write %s: %m", output.target ? output.path : "the output");
      discard_draft();
      return false;
   }
   free(output.draft);
   output.draft = NULL;
   return true;
}

void
redirect_output(const char *path)
{
   prepare_output(path);
   if (path && !begin_output())
      exit(STATUS_BAD_INPUT);
}

void
finish_output(void)
{
   if (!end_output())
      exit(STATUS_BAD_INPUT);
}
