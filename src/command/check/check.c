/* SPDX-License-Identifier: MIT */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backends/plugin.h"
#include "backends/registry.h"
#include "command/check/contract.h"
#include "command/check/hardware/hardware.h"
#include "command/check/watch.h"
#include "command/launch/launch.h"
#include "command/subcommand.h"
#include "command/support/headless.h"

#define DEFAULT_LIMIT_S 10
#define MAX_LIMIT_S 86400

/* The built-in backends that are listed before `backend`, and then it. Its formulas may use their
 * counters, and its names must differ from theirs. */
static const struct glperfmon_backend **
list_up_to(const struct glperfmon_backend *backend)
{
   const struct glperfmon_backend *end =
      registry_puts_last(backend) ? NULL : registry_driver_backend();
   size_t count = 0;

   while (builtin_backends[count] != backend && builtin_backends[count] != end)
      count++;

   const struct glperfmon_backend **list = must_allocate(calloc(count + 2, sizeof(void *)));
   for (size_t i = 0; i < count; i++)
      list[i] = builtin_backends[i];
   list[count] = backend;
   return list;
}

/* An embedder may offer nothing but the log. */
static void
check_bare_host(const struct glperfmon_backend *backend)
{
   struct catalog catalog;

   watch_step("listing its counters for a host without services");
   must_succeed(catalog_init(&catalog, (const struct glperfmon_backend *[]){backend, NULL}, NULL));
   catalog_update(&catalog);
   catalog_lose(&catalog);
   catalog_finish(&catalog);
}

static void
check_backend(const void *data)
{
   const struct glperfmon_backend *backend = data;
   struct glperfmon_host host;
   struct catalog catalog;

   watch_step("making a GL context");
   const char *why_no_gl = headless_start(false, &host);
   if (why_no_gl)
      watch_note("checking without a GL context: %s", why_no_gl);

   struct resources before = resources_take_stock();
   const struct glperfmon_backend **backends = list_up_to(backend);
   watch_step("creating its screen and context");
   must_succeed(catalog_init(&catalog, backends, &host));
   free(backends);

   struct source *source = &catalog.listings.items[catalog.listings.count - 1].source;
   struct subject subject = {&catalog, source, &before, backend == registry_driver_backend()};
   array_foreach (listing, &catalog.listings)
      subject.uses_driver |= listing->source.backend == registry_driver_backend();

   bool started = source_open(source, &catalog.host);
   if (started) {
      check_descriptions(&subject);
      check_queries(&subject);
   } else {
      watch_fault("it fails to start: screen_create or context_create returns NULL");
      catalog_lose(&catalog);
   }

   watch_step("destroying its context and screen");
   catalog_finish(&catalog);
   if (!subject.uses_driver)
      check_leaks(&before);
   resources_finish(&before);
   if (started)
      check_bare_host(backend);
}

static void
check_plugin(const void *path)
{
   struct plugin_refusal refusal;

   watch_step("being loaded");
   plugin_entry *entry = plugin_open(path, &refusal);
   if (!entry)
      watch_reject(refusal.cause);

   watch_step("running glperfmon_backend_entry");
   const struct glperfmon_backend *backend = plugin_negotiate(entry, builtin_backends, &refusal);
   if (backend)
      check_backend(backend);
   else
      watch_fault("%s", refusal.cause);
}

static double
parse_limit(const char *text)
{
   char *end;
   double seconds = strtod(text, &end);

   if (*end || !(seconds > 0 && seconds <= MAX_LIMIT_S))
      fail("--timeout takes seconds, above 0 and up to %d, not '%s'", MAX_LIMIT_S, text);
   return seconds;
}

static int
parse_device(const char *text)
{
   char *end;
   long index = strtol(text, &end, 10);

   if (end == text || *end || index < 0 || index > INT_MAX)
      fail("--device takes the number of one of EGL's devices, from 0, not '%s'", text);
   return (int)index;
}

/* Runs this command again as a program like any other, so that the injection is tested too. */
static int
run_with_layer(int argc, char **argv)
{
   char *self = realpath("/proc/self/exe", NULL);
   char **words = must_allocate(calloc(argc + 3, sizeof(*words)));
   struct launch launch;

   if (!self)
      fail("cannot find my own file through /proc/self/exe: %m");
   memcpy(words, (char *[]){self, "check", "--with-layer"}, 3 * sizeof(*words));
   memcpy(words + 3, argv + 1, (argc - 1) * sizeof(*words));

   launch_prepare(&launch, 0);
   if (launch_start(&launch, words)) {
      while (!launch_wait(&launch, NULL))
         continue;
   }
   free(words);
   free(self);
   return launch_finish(&launch, true);
}

static int
check(int argc, char **argv)
{
   static const struct option options[] = {
      {"timeout", required_argument, NULL, 't'},
      {"hardware", no_argument, NULL, 'w'},
      {"device", required_argument, NULL, 'd'},
      {"with-layer", no_argument, NULL, 'l'}, /* only for run_with_layer() */
      HELP_OPTION,
      {0},
   };
   bool of_hardware = false, has_layer = false;
   double limit_s = DEFAULT_LIMIT_S;
   int device = DEFAULT_DEVICE;
   unsigned num_faults = 0;

   for (int option;
        (option = command_next_option(&check_command, argc, argv, ":h", options)) != -1;) {
      if (option == 't')
         limit_s = parse_limit(optarg);
      if (option == 'd')
         device = parse_device(optarg);
      of_hardware |= option == 'w';
      has_layer |= option == 'l';
   }
   if (argc - optind > 1)
      fail("check takes one plug-in, not %d", argc - optind);
   if (of_hardware && optind < argc)
      fail("--hardware checks the built-in counters, and takes no plug-in");
   if (!of_hardware && device != DEFAULT_DEVICE)
      fail("--device needs --hardware");
   if (of_hardware && !has_layer)
      return run_with_layer(argc, argv);

   if (of_hardware) {
      num_faults = watch_run("the GPU", limit_s, check_hardware, &device);
   } else if (optind < argc) {
      num_faults = watch_run(argv[optind], limit_s, check_plugin, argv[optind]);
   } else {
      for (const struct glperfmon_backend *const *backend = builtin_backends; *backend; backend++)
         num_faults += watch_run((*backend)->name, limit_s, check_backend, *backend);
   }

   printf("%u fault%s\n", num_faults, num_faults == 1 ? "" : "s");
   finish_output();
   return num_faults ? STATUS_FAULT_FOUND : 0;
}

const struct command check_command = {
   .name = "check",
   .arguments = "[--timeout SECONDS] [PLUGIN.so | --hardware [--device N]]",
   .summary = "Hold the backends or a plug-in to their contract, or the GPU to known work",
   .details = "Prints what Begin and End cost, and a line for each fault. Ends with 1 if there is "
              "one.\n\n"
              "  --hardware         Render work whose effect is known, hold every counter against\n"
              "                     it, and print a report to paste into a bug\n"
              "  --device N         Use EGL's device N, from 0, and not the default GPU\n"
              "  --timeout SECONDS  How long a hook may run, a result take to arrive, or a thread\n"
              "                     take to end (default 10)\n",
   .run = check,
};
