/* SPDX-License-Identifier: MIT */
#include "command/recording/replace.h"

#include <endian.h>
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

#include "command/recording/format.h"
#include "command/recording/writer.h"
#include "command/support/fail.h"

static const char *const side_files[] = {"-wal", "-shm", "-journal"};

struct path {
   char text[2 * PATH_MAX];
};

static struct path
with_ending(const char *path, const char *first, const char *second)
{
   struct path joined;

   snprintf(joined.text, sizeof(joined.text), "%s%s%s", path, first, second);
   return joined;
}

static bool
is_recording(const char *path)
{
   struct {
      char magic[68];
      uint32_t application_id;
   } header;
   struct stat status;
   int fd =
      stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;

   if (fd < 0)
      return false;

   bool is_whole = read(fd, &header, sizeof(header)) == sizeof(header);
   close(fd);
   return is_whole && be32toh(header.application_id) == APPLICATION_ID;
}

bool
is_part_of_recording(const char *path)
{
   struct path stem = with_ending(path, "", "");
   char *ending = strrchr(stem.text, '-');

   for (size_t i = 0; ending && i < ARRAY_SIZE(side_files); i++) {
      if (strcmp(ending, side_files[i]) == 0)
         *ending = '\0';
   }
   return is_recording(path) || is_recording(stem.text);
}

char *
resolve_new_file(const char *path)
{
   struct path folder = with_ending(path, "", ""), name = folder;
   char link[PATH_MAX] = "";
   char *resolved = realpath(path, NULL);

   if (resolved || errno != ENOENT || !path[0] || path[strlen(path) - 1] == '/')
      return resolved;

   char *real_folder = realpath(dirname(folder.text), NULL);
   if (!real_folder)
      return NULL;

   /* A link to a file that is yet to be made stays a link. */
   if (readlink(path, link, sizeof(link) - 1) > 0)
      resolved = resolve_new_file(link[0] == '/' ? link : with_ending(real_folder, "/", link).text);
   else
      must_succeed(asprintf(&resolved, "%s/%s", real_folder, basename(name.text)) >= 0);
   free(real_folder);
   return resolved;
}

static void
require_regular(const char *path)
{
   struct stat status;

   if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
      fail("cannot record to %s: it is not a regular file", path);
}

/* Returns a descriptor that holds the lock, or -1 if there is no file that we can open. */
static int
lock_file(const char *path)
{
   struct stat named, locked;

   require_regular(path);

   int fd = open(path, O_RDONLY | O_CLOEXEC);
   if (fd < 0)
      return -1;

   /* Another glperfmon may also have replaced the file since we opened it. */
   if ((flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || fstat(fd, &locked) != 0 ||
       stat(path, &named) != 0 || !is_same_file(&named, &locked))
      fail("cannot record to %s: another glperfmon is recording there", path);
   return fd;
}

/* Work outside frames and spans is worth keeping unless the program failed: it ended with an error,
 * or of a signal other than SIGINT or SIGTERM. A label alone is no sign of use, as some builds of
 * LLVM call ITT. */
#define FIND_ANYTHING_TO_KEEP                                                                      \
   "SELECT 1 FROM frames UNION ALL SELECT 1 FROM passes UNION ALL SELECT 1 FROM spans"             \
   " UNION ALL SELECT 1 FROM (SELECT 1 FROM contexts UNION ALL SELECT 1 FROM labels) WHERE NOT "   \
   "EXISTS"                                                                                        \
   " (SELECT 1 FROM recording WHERE key = 'status' AND value NOT IN (0, 130, 143))"

static bool
has_nothing_to_keep(const char *path)
{
   sqlite3_stmt *query = NULL;
   struct stat status;
   sqlite3 *db;

   if (!is_recording(path))
      return stat(path, &status) != 0 || status.st_size == 0;

   bool is_empty = sqlite3_open_v2(path, &db, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
                   sqlite3_prepare_v2(db, FIND_ANYTHING_TO_KEEP, -1, &query, NULL) == SQLITE_OK &&
                   sqlite3_step(query) == SQLITE_DONE;
   sqlite3_finalize(query);
   sqlite3_close(db);
   return is_empty;
}

/* The replacement whose draft must go if the command fails. */
static const struct replacement *pending;

static void
delete_side_files(const char *path)
{
   for (size_t i = 0; i < ARRAY_SIZE(side_files); i++)
      unlink(with_ending(path, side_files[i], "").text);
}

static void
delete_draft(void)
{
   if (pending && pending->draft) {
      delete_side_files(pending->draft);
      unlink(pending->draft);
   }
   pending = NULL;
}

/* Of two commands that try together, one succeeds. Some file systems have only one of the calls. */
static bool
move_unless_taken(const char *from, const char *to)
{
   return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
          (errno == EINVAL && link(from, to) == 0 && unlink(from) == 0);
}

void
replacement_prepare(struct replacement *replacement, const char *path)
{
   struct writer writer;
   mode_t mask = umask(0);
   char *draft;

   umask(mask);

   /* SQLite cannot take an absolute name for a URI or for ":memory:". */
   *replacement = (struct replacement){.path = resolve_new_file(path), .claim = -1};
   if (!replacement->path)
      fail("cannot record to '%s': %m", path);
   must_succeed(asprintf(&draft, "%s.XXXXXX", replacement->path) >= 0);

   require_regular(replacement->path);
   replacement->lock = mkostemp(draft, O_CLOEXEC);
   if (replacement->lock < 0)
      fail("cannot record to %s: %m", path);
   replacement->draft = draft;
   pending = replacement;
   atexit(delete_draft);
   fchmod(replacement->lock, 0666 & ~mask);
   flock(replacement->lock, LOCK_EX | LOCK_NB);

   writer_open(&writer, draft);
   writer_close(&writer);
   if (writer.error)
      fail("cannot record to %s: %s", path, writer.error);

   if (move_unless_taken(draft, replacement->path)) {
      draft[strlen(replacement->path)] = '\0';
      delete_side_files(draft);
   } else {
      replacement->claim = lock_file(replacement->path);
      close(lock_file(with_ending(replacement->path, ".old", "").text));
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

bool
replacement_apply(struct replacement *replacement)
{
   const char *path = replacement->path;
   struct path old = with_ending(path, ".old", "");
   bool is_in_place = strcmp(replacement->draft, path) == 0;

   fold_journal(path);
   if (!is_in_place && !has_nothing_to_keep(path)) {
      /* With a second link, `path` is never free for another glperfmon to claim. */
      unlink(old.text);
      if (link(path, old.text) != 0 && rename(path, old.text) != 0)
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
   close(replacement->claim);
   replacement->claim = -1;
   return true;
}

void
replacement_finish(struct replacement *replacement)
{
   delete_draft();
   close(replacement->claim);
   close(replacement->lock);
   free(replacement->draft);
   free(replacement->path);
}
