/* SPDX-License-Identifier: MIT */
#include "command/stacks/site_names.h"

#include <stdlib.h>

#include "command/stacks/names.h"
#include "command/support/fail.h"
#include "command/support/utf8.h"
#include "util/clock.h"

/* Beside a running program, we rest this many times as long as the last names took. */
#define REST_PER_WORK 100

struct naming {
   struct writer *writer;
   uint32_t module;
   ARRAY(uint64_t) addresses;
   ARRAY(int64_t) sites;
};

static void
write_build_id(void *data, const char *build_id)
{
   struct naming *naming = data;

   writer_run(naming->writer, "UPDATE modules SET build_id = %Q WHERE id = %u", build_id,
              naming->module);
}

static void
write_line(void *data, size_t index, unsigned depth, const struct source_line *line)
{
   struct naming *naming = data;
   char *function = line->function ? utf8_repair(line->function) : NULL;
   char *file = line->file ? utf8_repair(line->file) : NULL;

   writer_run(naming->writer, "INSERT INTO site_lines VALUES (%lld, %u, %Q, %Q, nullif(%d, 0))",
              (long long)naming->sites.items[index], depth, function, file, file ? line->line : 0);
   free(function);
   free(file);
}

static void
name_module(const struct site_namer *namer, struct writer *writer, uint32_t id,
            enum naming_depth depth)
{
   struct naming naming = {writer, id};
   sqlite3_stmt *sites = writer_prepare(
      writer, sqlite3_mprintf("SELECT address, id FROM sites WHERE id > %lld AND module = %u"
                              " AND address >= 0 ORDER BY 1",
                              (long long)namer->num_named, id));

   while (sites && sqlite3_step(sites) == SQLITE_ROW)
      must_succeed(array_push(&naming.addresses, sqlite3_column_int64(sites, 0)) &&
                   array_push(&naming.sites, sqlite3_column_int64(sites, 1)));
   sqlite3_finalize(sites);

   if (naming.sites.count)
      names_find(namer->modules.items[id - 1], naming.addresses.items, naming.addresses.count,
                 namer->launched, depth, &(struct names_sink){write_build_id, write_line, &naming});
   free(naming.addresses.items);
   free(naming.sites.items);
}

static void
name_new_sites(struct site_namer *namer, struct writer *writer, enum naming_depth depth)
{
   for (uint32_t id = 1; id <= namer->modules.count && !writer->error; id++)
      name_module(namer, writer, id, depth);
   namer->num_named = stack_writer_num_sites(&writer->stacks);
}

void
site_namer_keep_up(struct site_namer *namer, struct writer *writer)
{
   if (namer->num_named == stack_writer_num_sites(&writer->stacks) ||
       clock_now_ns() < namer->rests_until)
      return;

   uint64_t start = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
   name_new_sites(namer, writer, NAME_BY_SYMBOLS);
   namer->rests_until =
      clock_now_ns() + REST_PER_WORK * (clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - start);
}

void
site_namer_name_all(struct site_namer *namer, struct writer *writer)
{
   writer_run(writer, "DELETE FROM site_lines");
   namer->num_named = 0;
   name_new_sites(namer, writer, NAME_IN_FULL);
}
