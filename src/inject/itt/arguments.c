/* SPDX-License-Identifier: MIT */
#include "inject/itt/arguments.h"

#include <string.h>

#include "inject/itt/thread.h"
#include "protocol/messages.h"
#include "util/text.h"

static struct itt_arguments pool[1024];

static struct itt_arguments *
take(void)
{
   /* Each thread starts its search at another index, so that they seldom compete for a block. */
   unsigned first = itt_current->tid;

   for (unsigned i = 0; i < ARRAY_SIZE(pool); i++) {
      struct itt_arguments *arguments = &pool[(first + i) % ARRAY_SIZE(pool)];

      if (!arguments->is_taken && !atomic_exchange(&arguments->is_taken, true)) {
         arguments->count = arguments->text_used = 0;
         return arguments;
      }
   }
   return NULL;
}

/* NULL if it does not fit. */
static const char *
keep_text(struct itt_arguments *arguments, const char *text, size_t max_length)
{
   char *copy = arguments->text + arguments->text_used;

   if (arguments->text_used + strnlen(text, max_length) >= sizeof(arguments->text))
      return NULL;
   arguments->text_used = text_append(copy, text, max_length) - arguments->text;
   return copy;
}

static bool
add(struct itt_arguments *arguments, struct glperfmon_argument argument)
{
   unsigned index = 0;

   while (index < arguments->count &&
          strncmp(arguments->items[index].key, argument.key, MAX_ARGUMENT_KEY_LENGTH) != 0)
      index++;
   if (index == GLPERFMON_MAX_ARGUMENTS)
      return false;

   argument.key = index < arguments->count
                     ? arguments->items[index].key
                     : keep_text(arguments, argument.key, MAX_ARGUMENT_KEY_LENGTH);
   if (!argument.key ||
       (argument.type == GLPERFMON_ARGUMENT_TEXT &&
        !(argument.text = keep_text(arguments, argument.text, MAX_ARGUMENT_TEXT_LENGTH))))
      return false;

   arguments->items[index] = argument;
   arguments->count = MAX2(arguments->count, index + 1);
   return true;
}

void
itt_arguments_add(struct itt_arguments **arguments, const struct glperfmon_argument *argument)
{
   if (!*arguments)
      *arguments = take();
   if (!*arguments || !add(*arguments, *argument))
      itt_drop();
}

void
itt_arguments_release(struct itt_arguments *arguments)
{
   if (arguments)
      arguments->is_taken = false;
}
