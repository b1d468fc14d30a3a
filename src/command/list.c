/* SPDX-License-Identifier: MIT */
#include <glperfmon/frontend.h>
#include <string.h>

#include "command/output/terminal.h"
#include "command/subcommand.h"
#include "command/support/headless.h"
#include "command/support/json.h"
#include "core/catalog.h"
#include "core/value.h"
#include "util/log.h"
#include "util/pattern.h"
#include "util/text.h"

#define NAME_WIDTH 29
#define UNIT_WIDTH 7

struct listing_job {
   const struct catalog *catalog;
   const char *pattern;
   json_t *json; /* NULL for text */
   const char *last_group;
   unsigned num_matched;
   bool folds;      /* the driver's numbered groups */
   bool has_folded; /* the last line was such a group */
};

static const char *
or_empty(const char *text)
{
   return text ? text : "";
}

/* Whether the driver calls its counter no more than GROUP_NUMBER. */
static bool
is_numbered(const struct catalog_entry *entry)
{
   const char *name = entry->query.name;
   size_t length = strlen(entry->group.name);

   return entry->source->backend == glperfmon_builtin_backend("driver") &&
          strncmp(name, entry->group.name, length) == 0 && name[length] == '_' &&
          name[length + 1 + strspn(name + length + 1, "0123456789")] == '\0';
}

static void
print_folded_group(struct listing_job *job, const struct group *group)
{
   struct table_row row = {0};

   if (!job->has_folded) {
      putchar('\n');
      terminal_line("The driver's numbered groups. `glperfmon list GROUP` shows one's counters.");
   }
   row_text(&row, -NAME_WIDTH, group->info.name);
   terminal_line(" %s %s to %s, %u at once", row.text, group->counters.items[0].name,
                 group->counters.items[group->counters.count - 1].name, group_max_active(group));
   job->has_folded = true;
}

static void
print_entry(struct listing_job *job, const struct catalog_entry *entry)
{
   const struct glperfmon_query_info *query = &entry->query;
   struct table_row row = {0};

   if (!job->last_group || strcmp(job->last_group, entry->group.name) != 0) {
      if (job->last_group)
         putchar('\n');
      terminal_line("%s%s%s", entry->group.name, or_empty(entry->group.description)[0] ? ": " : "",
                    or_empty(entry->group.description));
      job->last_group = entry->group.name;
      job->has_folded = false;
   }
   row_text(&row, -NAME_WIDTH, query->name);
   row_text(&row, -UNIT_WIDTH, or_empty(query->unit));
   terminal_line(" %s %s%s", row.text, query->unavailable ? "unavailable: " : "",
                 query->unavailable ? query->unavailable : or_empty(query->description));
   if (query->formula_text && !query->unavailable)
      terminal_line("%*s= %s", NAME_WIDTH + UNIT_WIDTH + 4, "", query->formula_text);
}

static void
add_json_entry(struct listing_job *job, const struct catalog_entry *entry)
{
   const struct glperfmon_query_info *query = &entry->query;
   json_t *max_active =
      query->unavailable
         ? json_null()
         : json_integer(group_max_active(&job->catalog->groups.items[entry->id.group]));

   json_array_append_new(
      job->json,
      json_pack("{so so so ss so ss so so sb so so}", "name", json_text(query->name), "group",
                json_text(entry->group.name), "backend", json_text(entry->source->backend->name),
                "type", value_type_name(query->type), "unit", json_text(or_empty(query->unit)),
                "result", result_type_name(query->result_type), "description",
                json_text(or_empty(query->description)), "max_active", max_active, "available",
                !query->unavailable, "reason", json_text(query->unavailable), "formula",
                json_text(query->formula_text)));
}

static void
visit_entry(const struct catalog_entry *entry, void *data)
{
   struct listing_job *job = data;

   if (entry->fault || !pattern_matches(job->pattern, entry->group.name, entry->query.name))
      return;

   job->num_matched++;
   if (job->json)
      add_json_entry(job, entry);
   else if (!job->folds || entry->query.unavailable || !is_numbered(entry))
      print_entry(job, entry);
   else if (entry->id.counter == 0)
      print_folded_group(job, &job->catalog->groups.items[entry->id.group]);
}

static int
list(int argc, char **argv)
{
   static const struct option options[] = {
      {"json", no_argument, NULL, 'j'}, {"gles", no_argument, NULL, 'e'}, HELP_OPTION, {0}};
   bool as_json = false, gles = false;
   struct glperfmon_host host;
   struct catalog catalog;

   for (int option;
        (option = command_next_option(&list_command, argc, argv, ":h", options)) != -1;) {
      as_json |= option == 'j';
      gles |= option == 'e';
   }
   if (argc - optind > 1)
      fail("list takes one pattern, not %d; quote it if it is a glob", argc - optind);

   const char *why_no_gl = headless_start(gles, &host);
   if (why_no_gl)
      log_line("listing without a GL context: %s", why_no_gl);
   if (!catalog_init(&catalog, glperfmon_default_backends(), &host))
      fail("cannot list the counters: %m");

   struct listing_job job = {
      .catalog = &catalog,
      .pattern = optind < argc ? text_trim(argv[optind]) : "*",
      .folds = optind == argc,
      .json = as_json ? must_allocate(json_array()) : NULL,
   };
   catalog_visit(&catalog, visit_entry, &job);
   catalog_lose(&catalog);
   catalog_finish(&catalog);

   if (!job.num_matched) {
      json_decref(job.json);
      fail("no counter or group matches '%s'", job.pattern);
   }
   if (job.json)
      json_print(stdout, job.json);
   finish_output();
   return 0;
}

const struct command list_command = {
   .name = "list",
   .arguments = "[--json] [--gles] [PATTERN]",
   .summary = "Show this machine's counters, and why any is unavailable",
   .details = "PATTERN is a counter, a group or a glob, in any letter case. Without one, each "
              "of\nthe driver's numbered groups takes one line.\n\n"
              "  --json  Print an array with an object for each counter\n"
              "  --gles  Show what a GLES context gets\n",
   .run = list,
};
