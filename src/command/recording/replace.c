/* SPDX-License-Identifier: MIT */
#include "command/recording/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/recording/writer.h"
#include "command/support/fail.h"

static const char *const side_files[] = {"-wal", "-shm", "-journal"};

struct path {
   char text[PATH_MAX + 32];
};

static struct path
with_ending(const char *path, const char *first, const char *second)
{
   struct path joined;

   snprintf(joined.text, sizeof(joined.text), "%s%s%s", path, first, second);
   return joined;
}

/* Absolute, so that SQLite cannot take it for a URI or for ":memory:". */
static char *
resolve(const char *path)
{
   struct path folder = with_ending(path, "", ""), name = folder;
   char *resolved = realpath(path, NULL);

   if (resolved)
      return resolved;

   char *real_folder = errno == ENOENT && path[0] && path[strlen(path) - 1] != '/'
                          ? realpath(dirname(folder.text), NULL)
                          : NULL;
   if (!real_folder)
      fail("cannot record to '%s': %m", path);
   must_succeed(asprintf(&resolved, "%s/%s", real_folder, basename(name.text)) >= 0);
   free(real_folder);
   return resolved;
}

static void
require_replaceable(const char *path)
{
   struct stat status;

   if (stat(path, &status) != 0)
      return;
   if (!S_ISREG(status.st_mode))
      fail("cannot record to %s: it is not a regular file", path);

   int fd = open(path, O_RDONLY | O_CLOEXEC);
   if (fd < 0)
      return;
   if (flock(fd, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK)
      fail("cannot record to %s: another glperfmon is recording there", path);
   close(fd);
}

void
replacement_prepare(struct replacement *replacement, const char *path)
{
   struct writer writer;
   mode_t mask = umask(0);

   umask(mask);
   replacement->path = resolve(path);
   require_replaceable(replacement->path);
   if (access(replacement->path, F_OK) == 0)
      require_replaceable(with_ending(replacement->path, ".old", "").text);

   must_succeed(asprintf(&replacement->draft, "%s.XXXXXX", replacement->path) >= 0);
   replacement->lock = mkostemp(replacement->draft, O_CLOEXEC);
   if (replacement->lock < 0)
      fail("cannot record to %s: %m", replacement->path);
   fchmod(replacement->lock, 0666 & ~mask);
   flock(replacement->lock, LOCK_EX | LOCK_NB);

   writer_open(&writer, replacement->draft);
   writer_close(&writer);
   if (writer.error) {
      replacement_finish(replacement);
      fail("cannot record to %s: %s", path, writer.error);
   }
}

static void
fold_journal(const char *path)
{
   sqlite3 *db;

   if (access(with_ending(path, "-wal", "").text, F_OK) != 0 &&
       access(with_ending(path, "-journal", "").text, F_OK) != 0)
      return;

   if (sqlite3_open_v2(path, &db, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK)
      sqlite3_exec(db, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL);
   sqlite3_close(db);
}

static void
delete_side_files(const char *path)
{
   for (size_t i = 0; i < ARRAY_SIZE(side_files); i++)
      unlink(with_ending(path, side_files[i], "").text);
}

bool
replacement_apply(struct replacement *replacement)
{
   const char *path = replacement->path;
   struct path old = with_ending(path, ".old", "");

   if (access(path, F_OK) == 0) {
      fold_journal(path);
      if (rename(path, old.text) != 0)
         return false;

      /* A journal that could not be folded in goes with its file. */
      delete_side_files(old.text);
      for (size_t i = 0; i < ARRAY_SIZE(side_files); i++)
         rename(with_ending(path, side_files[i], "").text,
                with_ending(old.text, side_files[i], "").text);
   }

   delete_side_files(path);
   if (rename(replacement->draft, path) != 0)
      return false;

   free(replacement->draft);
   replacement->draft = NULL;
   return true;
}

void
replacement_finish(struct replacement *replacement)
{
   if (replacement->draft) {
      unlink(replacement->draft);
      delete_side_files(replacement->draft);
   }
   close(replacement->lock);
   free(replacement->draft);
   free(replacement->path);
}
