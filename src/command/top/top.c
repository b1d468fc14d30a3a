/* SPDX-License-Identifier: MIT */
#include <string.h>

#include "command/top/follow.h"
#include "command/top/top_config.h"

/* With the "-" in front, getopt gives this for a word that is no option, and stops only at "--". */
#define PLAIN_WORD 1

static int
run_top(int argc, char **argv)
{
   static const struct option options[] = {WINDOW_OPTIONS, RECORDER_OPTIONS, STACKS_OPTION, {0}};
   static struct recorder recorder;
   struct window_choice choice = {0};
   const char *file = NULL, *output = NULL;
   bool has_recorder_option = false;

   recorder_init(&recorder);
   recorder.request.stacks = STACKS_LATE;
   for (int option;
        (option = command_next_option(&top_command, argc, argv, "-:he:o:", options)) != -1;) {
      if (option == PLAIN_WORD && file)
         fail("top takes one recording, or a program after --");
      if (option == PLAIN_WORD) {
         file = optarg;
      } else if (!take_window_option(&choice, option, optarg)) {
         has_recorder_option = true;
         if (option == 'o')
            output = optarg;
         else
            recorder_take_option(&recorder, option, optarg);
      }
   }
   if (optind < argc && file)
      fail("top takes a recording or a program, not both: -o names a program's recording");
   if (optind == argc && has_recorder_option)
      fail("those options are for recording a program: glperfmon top [OPTION...] -- PROGRAM");
   if (output && strcmp(output, "-") == 0)
      fail("top records to a file, and not to standard output");
   if (!output)
      output = DEFAULT_RECORDING;

#if HAVE_TOP
   return optind < argc ? follow_program(&recorder, argc, argv, output, choice)
                        : follow_recording(file ? file : output, choice);
#else
   fail("this glperfmon was built without top, which needs ncurses and -Dtop=enabled");
#endif
}

const struct command top_command = {
   .name = "top",
   .arguments = "[FILE] | [OPTION...] -- PROGRAM [ARGUMENT...]",
   .summary = "Watch a recording as it is made, or record a program and watch it",
   .details = "The key m makes a mark, and q quits, which also ends PROGRAM.\n\n" WINDOW_HELP
              "\nFor PROGRAM, whose output goes to FILE.log:\n" RECORDER_HELP STACKS_HELP
              "  -o, --output FILE    The recording, " DEFAULT_RECORDING " by default\n",
   .run = run_top,
};
