/* SPDX-License-Identifier: MIT */

#include "script.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "counts.h"
#include "fake_amdgpu.h"
#include "rules.h"
#include "util.h"

#define LAST_ERRNO 133

enum action {
   ACTION_RULE,
   ACTION_CHIP,
   ACTION_DRIVER,
   ACTION_DRM_MINOR,
   ACTION_RESET,
   ACTION_RESET_COUNTS
};

struct word {
   char text[64];
};

struct statement {
   struct scope scope;
   enum action action;
   struct rule rule;
   struct word argument;
   uint64_t number;
};

static void
skip_blanks(const char **cursor)
{
   *cursor += strspn(*cursor, " \t");
}

static bool
take(const char **cursor, const char *token)
{
   skip_blanks(cursor);
   if (strncmp(*cursor, token, strlen(token)) != 0)
      return false;
   *cursor += strlen(token);
   return true;
}

static bool
take_number(const char **cursor, uint64_t *number)
{
   skip_blanks(cursor);
   return number_parse(cursor, number);
}

static struct word
take_word(const char **cursor)
{
   struct word word = {0};

   skip_blanks(cursor);
   for (size_t i = 0; i + 1 < sizeof(word.text); i++, ++*cursor) {
      if (!isalnum((unsigned char)**cursor) && **cursor != '_' && **cursor != '.')
         break;
      word.text[i] = **cursor;
   }
   return word;
}

static bool
take_errno(const char **cursor, uint64_t *number)
{
   const struct word word = take_word(cursor);

   for (int error = 1; error <= LAST_ERRNO; error++) {
      const char *name = strerrorname_np(error);

      if (name && strcmp(name, word.text) == 0) {
         *number = (uint64_t)error;
         return true;
      }
   }
   return false;
}

/* The parse functions return NULL, or what is wrong. */

static const char *
parse_step(const char **cursor, struct target target, struct step *step)
{
   if (take(cursor, "default")) {
      step->kind = STEP_DEFAULT;
   } else if (**cursor == 'E') {
      step->kind = STEP_ERROR;
      if (!take_errno(cursor, &step->number))
         return "unknown errno";
   } else {
      step->kind = take(cursor, "+") ? STEP_INCREMENT : STEP_VALUE;
      if (!take_number(cursor, &step->number))
         return "expected a number, an errno or 'default'";
      if (!target_has_value(target))
         return "this target takes no number";
      if (step->kind == STEP_VALUE && take(cursor, "/s"))
         step->kind = STEP_RATE;
   }

   if (take(cursor, "@") && !take_number(cursor, &step->sleep_ms))
      return "expected milliseconds after '@'";
   if (take(cursor, "*") && (!take_number(cursor, &step->repeats) || step->repeats == 0))
      return "expected a positive count after '*'";
   return NULL;
}

static const char *
parse_steps(const char **cursor, struct rule *rule)
{
   do {
      if (rule->step_count > 0 && take(cursor, "...")) {
         rule->holds_last_step = true;
         break;
      }
      if (rule->step_count == MAX_STEPS)
         return "too many steps";

      const char *problem = parse_step(cursor, rule->target, &rule->steps[rule->step_count++]);
      if (problem)
         return problem;
   } while (take(cursor, ","));
   return NULL;
}

/* Starts after the opening quote. */
static const char *
parse_text(const char **cursor, struct rule *rule)
{
   char *out = rule->text = calloc(strlen(*cursor) + 1, 1);

   if (!out)
      return "out of memory";

   for (; **cursor != '"'; ++*cursor) {
      char character = **cursor;

      if (character == '\\') {
         character = *++*cursor;
         if (character == 'n')
            character = '\n';
         else if (character == 't')
            character = '\t';
      }
      if (character == '\0')
         return "no closing quote";
      *out++ = character;
   }
   ++*cursor;
   rule->step_count = 1;
   return NULL;
}

static const char *
parse_setting(const char **cursor, struct statement *statement)
{
   if (statement->scope.client)
      return "this is a setting of the GPU";
   if (statement->action == ACTION_DRM_MINOR)
      return take_number(cursor, &statement->number) && statement->number < 1000
                ? NULL
                : "expected a minor version";

   statement->argument = take_word(cursor);
   if (statement->action == ACTION_CHIP)
      return chip_find(statement->argument.text) ? NULL : "unknown chip";

   const size_t length = strlen(statement->argument.text);
   return length > 0 && length < sizeof(statement->scope.gpu->driver) ? NULL
                                                                      : "expected a driver's name";
}

static const char *
parse_statement(const char **cursor, struct statement *statement)
{
   static const char *const keywords[] = {
      [ACTION_CHIP] = "chip",
      [ACTION_DRIVER] = "driver",
      [ACTION_DRM_MINOR] = "drm_minor",
      [ACTION_RESET] = "reset",
      [ACTION_RESET_COUNTS] = "reset_counts",
   };
   const struct word word = take_word(cursor);
   const char *name = scope_parse(word.text, &statement->scope);

   if (!name)
      return "no such GPU or fake descriptor";

   for (enum action action = ACTION_CHIP; action < ARRAY_SIZE(keywords); action++) {
      if (strcmp(keywords[action], name) == 0)
         statement->action = action;
   }
   if (statement->action == ACTION_RESET || statement->action == ACTION_RESET_COUNTS)
      return NULL;
   if (statement->action == ACTION_RULE && !target_parse(name, &statement->rule.target))
      return "unknown target";
   if (!take(cursor, "="))
      return "expected '='";
   if (statement->action != ACTION_RULE)
      return parse_setting(cursor, statement);
   if (statement->rule.target.kind == TARGET_FDINFO && take(cursor, "\""))
      return parse_text(cursor, &statement->rule);
   return parse_steps(cursor, &statement->rule);
}

static void
apply_to_gpu(const struct statement *statement, struct gpu *gpu)
{
   switch (statement->action) {
   case ACTION_RULE:
      rules_set(&gpu->rules, &statement->rule);
      break;
   case ACTION_CHIP:
      gpu->chip = chip_find(statement->argument.text);
      gpu->next_chip = NULL;
      break;
   case ACTION_DRIVER:
      memcpy(gpu->driver, statement->argument.text, sizeof(gpu->driver));
      break;
   case ACTION_DRM_MINOR:
      gpu->drm_minor = (uint32_t)statement->number;
      break;
   case ACTION_RESET:
      rules_clear(&gpu->rules);
      break;
   case ACTION_RESET_COUNTS:
      counts_clear(&gpu->counts);
      break;
   }
}

static void
apply(const struct statement *statement)
{
   const struct scope scope = statement->scope;

   for (unsigned i = 0; gpu_get(i) && !scope.client; i++) {
      if (!scope.gpu || scope.gpu == gpu_get(i))
         apply_to_gpu(statement, gpu_get(i));
   }

   for (struct client *client = client_newest(); client; client = client->next) {
      if ((scope.client && scope.client != client) || (scope.gpu && scope.gpu != client->gpu))
         continue;

      if (statement->action == ACTION_RESET)
         rules_clear(&client->rules);
      else if (statement->action == ACTION_RESET_COUNTS)
         counts_clear(&client->counts);
      else if (scope.client)
         rules_set(&client->rules, &statement->rule);
   }
}

static bool
walk(const char *cursor, bool check_only)
{
   for (;;) {
      cursor += strspn(cursor, " \t\n;");
      if (*cursor == '\0')
         return true;

      const char *start = cursor;
      struct statement statement = {0};
      const char *problem = parse_statement(&cursor, &statement);

      skip_blanks(&cursor);
      if (!problem && !strchr(";\n", *cursor))
         problem = "unexpected text at the end";
      if (!problem && !check_only)
         apply(&statement);
      free(statement.rule.text);

      if (problem) {
         fprintf(stderr, "fake-amdgpu: %.*s: %s\n", (int)strcspn(start, ";\n"), start, problem);
         return false;
      }
   }
}

bool
script_run(const char *script)
{
   if (!walk(script, true))
      return false;

   device_lock();
   const bool done = walk(script, false);
   device_unlock();
   return done;
}

EXPORT int
fake_amdgpu_script(const char *script)
{
   device_init();
   return script && script_run(script) ? 0 : -1;
}
