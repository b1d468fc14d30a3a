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

struct listing_job {
   const struct catalog *catalog;
   const char *pattern;
   json_t *json; /* NULL for text */
   const char *last_group;
   unsigned num_matched;
};

static const char *
or_empty(const char *text)
{
   return text ? text : "";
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
   }
   row_text(&row, -29, query->name);
   row_text(&row, -7, or_empty(query->unit));
   terminal_line(" %s %s%s", row.text, query->unavailable ? "unavailable: " : "",
                 query->unavailable ? query->unavailable : or_empty(query->description));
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
      json_pack("{so so so ss so ss so so sb so}", "name", json_text(query->name), "group",
                json_text(entry->group.name), "backend", json_text(entry->source->backend->name),
                "type", value_type_name(query->type), "unit", json_text(or_empty(query->unit)),
                "result", result_type_name(query->result_type), "description",
                json_text(or_empty(query->description)), "max_active", max_active, "available",
                !query->unavailable, "reason", json_text(query->unavailable)));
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
   else
      print_entry(job, entry);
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
   .details = "PATTERN is a counter, a group or a glob, in any letter case.\n\n"
              "  --json  Print an array with an object for each counter\n"
              "  --gles  Show what a GLES context gets\n",
   .run = list,
};
