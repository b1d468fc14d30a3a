/* SPDX-License-Identifier: MIT */
#include "command/subcommand.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int
command_next_option(const struct command *command, int argc, char **argv, const char *letters,
                    const struct option *options)
{
   int option = getopt_long(argc, argv, letters, options, NULL);

   if (option == 'h') {
      printf("Usage: glperfmon %s %s\n\n%s.\n%s", command->name, command->arguments,
             command->summary, command->details);
      finish_output();
      exit(EXIT_SUCCESS);
   }
   if (option == ':')
      fail("%s needs a value", argv[optind - 1]);
   if (option == '?') {
      const char letter[] = {'-', (char)optopt, '\0'};
      bool is_long = strncmp(argv[optind - 1], "--", 2) == 0;

      fail("%s has no option %s; see `glperfmon %s --help`", command->name,
           is_long ? argv[optind - 1] : letter, command->name);
   }
   return option;
}
