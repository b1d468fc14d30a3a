/* SPDX-License-Identifier: MIT */
#include "inject/itt/names.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "util/text.h"

static const char *const categories[] = {
   [ITT_TASK] = "task",
   [ITT_TASK_GROUP] = "task-group",
   [ITT_REGION] = "region",
   [ITT_FRAME] = "frame",
   [ITT_EVENT] = "event",
   [ITT_MARK] = "mark",
   [ITT_MARKER] = "marker",
   [ITT_METADATA] = "metadata",
   [ITT_MODEL_SITE] = "model-site",
   [ITT_MODEL_TASK] = "model-task",
   [ITT_MODEL_LOCK] = "model-lock",
   [ITT_LOCK_WAIT] = "lock-wait",
   [ITT_HEAP] = "heap",
   [ITT_CALLEE] = "callee",
   [ITT_FLOW] = "flow",
   [ITT_COUNTER] = "counter",
};

static struct itt_domain nameless_domain = {.is_enabled = 1, .name = "", .ours = &nameless_domain};
static struct itt_string nameless_string;

static struct atom *
intern_label(enum itt_kind kind, const char *domain, const char *name)
{
   return atom_intern(categories[kind], domain, name && name[0] ? name : "(unnamed)");
}

uint32_t
itt_label(enum itt_kind kind, const char *domain, const char *name)
{
   const struct atom *atom = intern_label(kind, domain, name);

   return atom ? atom->id : 0;
}

const char *
itt_terminate(char copy[MAX_ATOM_PART_LENGTH + 1], const char *text, ptrdiff_t length)
{
   text_append(copy, text, length > 0 ? MIN2(length, MAX_ATOM_PART_LENGTH) : MAX_ATOM_PART_LENGTH);
   return copy;
}

uint32_t
itt_counted_label(enum itt_kind kind, const char *name, ptrdiff_t length)
{
   char copy[MAX_ATOM_PART_LENGTH + 1];

   return itt_label(kind, NULL, itt_terminate(copy, name, length));
}

bool
itt_is_label(enum itt_kind kind, uintptr_t handle)
{
   const struct atom *atom = handle < MAX_ATOMS ? atom_find(handle) : NULL;

   return atom && strcmp(atom->category, categories[kind]) == 0;
}

void *
itt_object_of(struct atom *atom, size_t size,
              void (*init)(void *object, const struct atom *atom, const void *data),
              const void *data)
{
   if (!atom)
      return NULL;

   void *object = atom->data ? NULL : atom_allocate(size);
   if (object) {
      init(object, atom, data);
      atomic_compare_exchange_strong(&atom->data, &(void *){NULL}, object);
   }
   return atom->data;
}

static void
init_domain(void *object, const struct atom *atom, const void *data)
{
   *(struct itt_domain *)object =
      (struct itt_domain){.is_enabled = 1, .name = atom->name, .ours = object};
}

struct itt_domain *
itt_domain_create(const char *name)
{
   struct itt_domain *domain =
      itt_object_of(atom_intern("itt-domain", NULL, name), sizeof(*domain), init_domain, NULL);

   return domain ? domain : &nameless_domain;
}

static void
init_string(void *object, const struct atom *atom, const void *data)
{
   ((struct itt_string *)object)->text = atom->name;
}

struct itt_string *
itt_string_create(const char *text)
{
   struct itt_string *string =
      itt_object_of(atom_intern("itt-string", NULL, text), sizeof(*string), init_string, NULL);

   return string ? string : &nameless_string;
}

const struct itt_domain *
itt_adopt_domain(struct itt_domain *domain)
{
   struct itt_domain *ours = itt_domain_create(domain ? domain->name : NULL);

   if (domain)
      domain->ours = ours;
   return ours;
}

uint32_t
itt_adopt_task_name(const struct itt_domain *ours, struct itt_string *name)
{
   struct atom *atom =
      name == &nameless_string ? NULL : intern_label(ITT_TASK, ours->name, itt_text(name));

   if (!atom)
      return 0;

   atom->data = (void *)ours;
   if (name)
      name->ours = atom;
   return atom->id;
}

/* dladdr() is slow and takes the loader's lock, so it is asked once for each address. */
uint32_t
itt_function_label(const struct itt_domain *ours, const void *function)
{
   char text[MAX_ATOM_PART_LENGTH + 1];
   Dl_info info = {0};

   snprintf(text, sizeof(text), "%p", function);

   struct atom *address = atom_intern("itt-function", NULL, text);
   if (!address)
      return 0;

   if (!address->data) {
      if (dladdr(function, &info) && !info.dli_sname)
         snprintf(text, sizeof(text), "%s+%#tx", basename(info.dli_fname),
                  (const char *)function - (const char *)info.dli_fbase);
      address->data = itt_string_create(info.dli_sname ? info.dli_sname : text);
   }
   return itt_task_label(ours, address->data);
}
