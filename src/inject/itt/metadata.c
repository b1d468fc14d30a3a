/* SPDX-License-Identifier: MIT */
#include "inject/itt/metadata.h"

#include <stdio.h>

#include "inject/itt/arguments.h"
#include "inject/itt/clocks.h"
#include "inject/itt/numbers.h"
#include "protocol/messages.h"

struct metadata {
   unsigned count;
   struct glperfmon_argument items[GLPERFMON_MAX_ARGUMENTS];
};

static void
attach(struct itt_span *span, void *data)
{
   const struct metadata *metadata = data;

   for (unsigned i = 0; i < metadata->count; i++)
      itt_arguments_add(&span->arguments, &metadata->items[i]);
}

static bool
attach_to_owner(struct itt_thread *thread, const struct itt_domain *domain, const struct itt_id *id,
                struct metadata *metadata)
{
   static const enum itt_kind kinds[] = {ITT_TASK, ITT_REGION, ITT_FRAME, ITT_TASK_GROUP};

   for (struct itt_span *span = &thread->stack[thread->depth]; span-- > thread->stack;) {
      if (span->kind == ITT_TASK && span->scope == domain &&
          (itt_id_is_none(id) || itt_ids_equal(id, &span->id))) {
         attach(span, metadata);
         return true;
      }
   }

   for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
      const struct itt_span key = {.scope = domain, .kind = kinds[i], .id = *id};

      if (itt_table_change(kinds[i] == ITT_TASK_GROUP ? &itt_places : &itt_open_spans, &key, attach,
                           metadata))
         return true;
   }
   return false;
}

static void
add(struct itt_thread *thread, struct itt_domain *domain, const struct itt_id *id, const char *key,
    struct metadata *metadata)
{
   const struct itt_domain *ours = itt_our_domain(domain);

   if (!metadata->count || (id && attach_to_owner(thread, ours, id, metadata)))
      return;

   itt_sink->instant(&(struct glperfmon_span){
      .label = itt_label(ITT_METADATA, ours->name, key),
      .start = itt_time(thread, ITT_NOW),
      .num_arguments = metadata->count,
      .arguments = metadata->items,
   });
}

static const char *
text_of_key(const struct itt_string *key)
{
   return itt_text(key) ? itt_text(key) : "metadata";
}

void
itt_add_numbers(struct itt_domain *domain, const struct itt_id *id, struct itt_string *key,
                enum itt_number_type type, size_t count, const void *numbers)
{
   struct itt_thread *thread = numbers ? itt_recorded_thread() : NULL;
   char keys[GLPERFMON_MAX_ARGUMENTS][MAX_ARGUMENT_KEY_LENGTH + 1];
   struct metadata metadata;

   if (!thread)
      return;
   if (count > GLPERFMON_MAX_ARGUMENTS)
      itt_drop();

   for (metadata.count = 0; metadata.count < MIN2(count, GLPERFMON_MAX_ARGUMENTS);
        metadata.count++) {
      unsigned index = metadata.count;

      if (!itt_read_number(type, numbers, index, &metadata.items[index]))
         return;
      if (count > 1)
         snprintf(keys[index], sizeof(keys[index]), "%.*s[%u]",
                  MAX_ARGUMENT_KEY_LENGTH - (int)sizeof("[15]"), text_of_key(key), index);
      metadata.items[index].key = count > 1 ? keys[index] : text_of_key(key);
   }
   add(thread, domain, id, text_of_key(key), &metadata);
}

void
itt_add_text(struct itt_domain *domain, const struct itt_id *id, struct itt_string *key,
             const char *text, size_t length)
{
   struct itt_thread *thread = text ? itt_recorded_thread() : NULL;
   char copy[MAX_ATOM_PART_LENGTH + 1];

   if (!thread)
      return;

   struct metadata metadata = {
      1, {{text_of_key(key), GLPERFMON_ARGUMENT_TEXT, .text = itt_terminate(copy, text, length)}}};
   add(thread, domain, id, text_of_key(key), &metadata);
}
