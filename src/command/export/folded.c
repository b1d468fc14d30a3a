/* SPDX-License-Identifier: MIT */

/* The steady CPU samples as flame graph tools take them: "process;outer;inner MICROSECONDS". */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/analysis/code.h"
#include "command/analysis/samples.h"
#include "command/export/export.h"
#include "command/support/fail.h"
#include "util/clock.h"
#include "util/hash.h"
#include "util/log.h"
#include "util/text.h"

struct folded_stack {
   char *text;
   double time;
   UT_hash_handle hh;
};

struct folding {
   struct code code;
   double *times; /* by the id of the stack */
   struct folded_stack *lines;
};

static void
add_sample(void *data, const struct sampled_stack *sample)
{
   struct folding *folding = data;

   if (sample->activity == ACTIVITY_RUNNING && sample->stack > 0 &&
       sample->stack <= folding->code.stacks.count)
      folding->times[sample->stack] += sample->weight;
}

/* The format has no quoting, and a semicolon or a line break would start another frame. */
static void
put_name(FILE *out, const char *name)
{
   char *copy = must_allocate(strdup(name));

   text_make_printable(copy);
   for (const char *at = copy; *at; at++)
      putc(*at == ';' ? ':' : *at, out);
   free(copy);
}

static char *
fold(const struct chain *chain, const char *process)
{
   char *text;
   size_t size;
   FILE *out = must_allocate(open_memstream(&text, &size));

   put_name(out, process);
   for (unsigned i = chain->length; i--;) {
      const struct function *function = chain->at[i]->function;

      if (function->name) {
         putc(';', out);
         put_name(out, function->name);
      } else if (i + 1 == chain->length || chain->at[i + 1]->function != function) {
         fputs(";[", out);
         put_name(out, function->module ? basename(function->module) : "generated code");
         putc(']', out);
      }
   }
   must_succeed(fclose(out) == 0);
   return text;
}

/* Stacks that differ only in their lines become one. */
static void
add_lines(struct folding *folding, const char *process)
{
   struct chain chain;
   struct folded_stack *line;

   for (uint32_t id = 1; id <= folding->code.stacks.count; id++) {
      if (folding->times[id] == 0)
         continue;

      code_expand(&folding->code, id, &chain);
      char *text = fold(&chain, process);
      HASH_FIND_STR(folding->lines, text, line);
      if (line) {
         free(text);
      } else {
         line = must_allocate(calloc(1, sizeof(*line)));
         line->text = text;
         HASH_ADD_STR(folding->lines, text, line);
         must_succeed(hash_added(line));
      }
      line->time += folding->times[id];
      folding->times[id] = 0;
   }
}

static void
print_line(struct folded_stack *line)
{
   printf("%s %.0f\n", line->text, line->time / NS_PER_US);
   free(line->text);
   free(line);
}

void
export_folded(const struct reader *reader, struct window_choice choice)
{
   const struct range *range = &reader->range;
   struct folding folding = {0};
   sqlite3_stmt *processes = reader_query(
      reader, "SELECT id, name FROM processes WHERE id IN (SELECT process FROM stack_samples)");

   code_init(&folding.code, reader);
   folding.times = must_allocate(calloc(folding.code.stacks.count + 1, sizeof(*folding.times)));
   while (reader_next(reader, processes)) {
      samples_visit_steady(reader,
                           (struct stretch){sqlite3_column_int64(processes, 0), 0,
                                            (double)range->from,
                                            range->is_set ? (double)range->to : INFINITY},
                           add_sample, &folding);
      add_lines(&folding, reader_text(processes, 1));
   }
   if (!folding.lines)
      log_line("%s has no samples of running code", reader->path);
   hash_destroy(folding.lines, print_line);
   free(folding.times);
   code_finish(&folding.code);
}
