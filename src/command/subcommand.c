/* SPDX-License-Identifier: MIT */
#include "command/subcommand.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/text.h"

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

const char *
command_recording(const struct command *command, int argc, char **argv)
{
   if (argc - optind > 1)
      fail("%s takes one recording: glperfmon %s %s", command->name, command->name,
           command->arguments);
   return optind < argc ? argv[optind] : DEFAULT_RECORDING;
}

bool
take_window_option(struct window_choice *choice, int option, char *value)
{
   char *end;

   if (option == OPTION_PROCESS)
      choice->process = text_trim(value);
   if (option == OPTION_WINDOW &&
       ((choice->window = strtoll(text_trim(value), &end, 10)) <= 0 || *end))
      fail("--window takes a window's number, from 1, not '%s'", value);
   if (option == OPTION_FROM)
      choice->from = text_trim(value);
   if (option == OPTION_TO)
      choice->to = text_trim(value);
   return option >= OPTION_WINDOW && option <= OPTION_TO;
}
