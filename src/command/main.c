/* SPDX-License-Identifier: MIT */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "command/subcommand.h"

static const struct command *const commands[] = {
   &list_command, &run_command,    &stat_command, &record_command, &top_command,
   &mark_command, &report_command, &diff_command, &export_command, &check_command,
};

static void
print_help(void)
{
   printf("Usage: glperfmon COMMAND [ARGUMENT...]\n\n"
          "Performance counters for unmodified OpenGL programs.\n\n");
   for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
      printf("  %-10s %s\n", commands[i]->name, commands[i]->summary);
   printf("\n  --help     Show this, or after a command that command's options\n"
          "  --version  Show the version\n");
}

/* A file of ours in the place of a closed stream would receive our messages. Writing to these
 * still fails, and the program still finds them closed. */
static void
hold_standard_descriptors(void)
{
   int fd;

   while ((fd = open("/dev/null", O_RDONLY | O_CLOEXEC)) >= 0 && fd <= STDERR_FILENO)
      continue;
   if (fd >= 0)
      close(fd);
}

int
main(int argc, char **argv)
{
   hold_standard_descriptors();
   if (argc < 2)
      fail("no command given; see `glperfmon --help`");

   for (size_t i = 0; i < ARRAY_SIZE(commands); i++) {
      if (strcmp(argv[1], commands[i]->name) == 0)
         return commands[i]->run(argc - 1, argv + 1);
   }

   if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)
      print_help();
   else if (strcmp(argv[1], "--version") == 0)
      printf("glperfmon %s\n", GLPERFMON_VERSION);
   else
      fail("there is no command '%s'; see `glperfmon --help`", argv[1]);
   finish_output();
   return 0;
}
