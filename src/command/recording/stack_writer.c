/* SPDX-License-Identifier: MIT */
#include "command/recording/stack_writer.h"

#include "command/recording/writer.h"
#include "command/support/fail.h"
#include "command/support/utf8.h"
#include "util/hash.h"

#define NUM_VALUES 3

struct known_row {
   int64_t values[NUM_VALUES];
   int64_t id;
   UT_hash_handle hh;
};

int64_t
stack_writer_add_module(struct stack_writer *stacks, uint64_t fingerprint, pid_t pid,
                        const char *path)
{
   for (uint32_t i = 0; i < stacks->modules.count; i++) {
      if (stacks->modules.items[i].fingerprint == fingerprint)
         return i + 1;
   }

   char *text = utf8_repair(path);
   must_succeed(array_push(&stacks->modules,
                           (struct written_module){fingerprint, pid, must_allocate(strdup(path))}));
   writer_run(stacks->writer, "INSERT INTO modules (id, path) VALUES (%u, %Q)",
              stacks->modules.count, text);
   free(text);
   return stacks->modules.count;
}

/* Returns the id of the row with these values, which `sql` inserts if it is new. */
static int64_t
find_row(struct writer *writer, struct known_row **rows, const int64_t values[NUM_VALUES],
         sqlite3_stmt **insert, const char *sql)
{
   struct known_row *row;

   HASH_FIND(hh, *rows, values, sizeof(row->values), row);
   if (row)
      return row->id;

   row = must_allocate(malloc(sizeof(*row)));
   memcpy(row->values, values, sizeof(row->values));
   row->id = HASH_COUNT(*rows) + 1;
   HASH_ADD(hh, *rows, values, sizeof(row->values), row);
   must_succeed(hash_added(row));

   if (!writer->error &&
       (*insert || (*insert = writer_prepare(writer, sqlite3_mprintf("%s", sql))))) {
      sqlite3_bind_int64(*insert, 1, row->id);
      for (int i = 2; i <= sqlite3_bind_parameter_count(*insert); i++)
         sqlite3_bind_int64(*insert, i, values[i - 2]);
      writer_execute(writer, *insert);
   }
   return row->id;
}

int64_t
stack_writer_add_call(struct stack_writer *stacks, int64_t caller, int64_t module, uint64_t address,
                      bool is_guess)
{
   int64_t site =
      find_row(stacks->writer, &stacks->sites, (int64_t[NUM_VALUES]){module, (int64_t)address},
               &stacks->insert_site, "INSERT INTO sites VALUES (?, nullif(?, 0), ?)");

   return find_row(stacks->writer, &stacks->stacks, (int64_t[NUM_VALUES]){site, caller, is_guess},
                   &stacks->insert_stack, "INSERT INTO stacks VALUES (?, ?, nullif(?, 0), ?)");
}

int64_t
stack_writer_num_sites(const struct stack_writer *stacks)
{
   return HASH_COUNT(stacks->sites);
}

void
stack_writer_finish(struct stack_writer *stacks)
{
   array_foreach (module, &stacks->modules)
      free(module->path);
   free(stacks->modules.items);
   hash_destroy(stacks->sites, free);
   hash_destroy(stacks->stacks, free);
   sqlite3_finalize(stacks->insert_site);
   sqlite3_finalize(stacks->insert_stack);
}
