/* SPDX-License-Identifier: MIT */
#include "command/output/file.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/support/fail.h"

/* Standard output goes to a draft, which takes the target's place once it is whole. */
static char *draft, *target;

static void
discard_draft(void)
{
   if (draft)
      unlink(draft);
}

static bool
is_same_file(const struct stat *a, const struct stat *b)
{
   return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool
open_draft(const char *path, const struct stat *older)
{
   mode_t mask = umask(0);
   char *name;

   umask(mask);
   target = older ? realpath(path, NULL) : strdup(path);
   if (!target || (older && access(target, W_OK) != 0))
      return false;

   must_succeed(asprintf(&name, "%s.XXXXXX", target) >= 0);
   int fd = mkstemp(name);
   if (fd < 0) {
      free(name);
      return false;
   }
   draft = name;
   atexit(discard_draft);
   fchmod(fd, older ? older->st_mode & 0777 : 0666 & ~mask);
   return fd == STDOUT_FILENO || (dup2(fd, STDOUT_FILENO) >= 0 && close(fd) == 0);
}

void
redirect_output(const char *path, const char *input)
{
   struct stat out, other;

   if (!path)
      return;

   bool exists = stat(path, &out) == 0;
   if (exists && stat(input, &other) == 0 && is_same_file(&out, &other))
      fail("the output %s is the recording itself", path);
   if (exists && fstat(STDOUT_FILENO, &other) == 0 && is_same_file(&out, &other))
      return;

   bool is_open = exists && !S_ISREG(out.st_mode) ? freopen(path, "we", stdout) != NULL
                                                  : open_draft(path, exists ? &out : NULL);
   if (!is_open)
      fail("cannot write %s: %m", path);
}

void
finish_output(void)
{
   if (fflush(stdout) != 0 || ferror(stdout))
      fail("cannot write the output: %m");
   if (draft && rename(draft, target) != 0)
      fail("cannot write %s: %m", target);
   free(draft);
   draft = NULL;
}
