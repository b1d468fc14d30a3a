/* SPDX-License-Identifier: MIT */
#include "inject/itt/counters.h"

#include <stdio.h>

#include "inject/itt/numbers.h"

#define DEFAULT_DOMAIN "itt"
#define MAX_LISTED 512

struct itt_counter_track {
   struct itt_counter counter;
   uint32_t label;
   atomic_bool is_listed, is_destroyed;

   /* One for each type that the program may declare it with, which says how to read its values. */
   struct itt_counter_handle handles[ITT_DOUBLE + 1];
};

/* The first definition of a name decides whether its counter is an integer or a real number. */
struct definition {
   const char *domain, *name;
   enum itt_number_type type;
};

static void
init_track(void *object, const struct atom *atom, const void *data)
{
   struct itt_counter_track *track = object;
   const struct definition *definition = data;

   track->counter.name = atom->name;
   track->counter.is_real =
      definition->type != ITT_U64 && definition->type != ITT_U32 && definition->type != ITT_U16;
   track->label = itt_label(ITT_COUNTER, definition->domain, definition->name);
   for (size_t type = 0; type < ARRAY_SIZE(track->handles); type++)
      track->handles[type] = (struct itt_counter_handle){atom->name, .type = type, .ours = track};
}

static struct itt_counter *_Atomic listed[MAX_LISTED];
static atomic_uint num_listed;

unsigned
itt_num_counters(void)
{
   return num_listed;
}

const struct itt_counter *
itt_listed_counter(unsigned index)
{
   return listed[index];
}

/* Slots are filled in order, so the thread that fills one may raise `num_listed` to include it. */
static void
list(struct itt_counter *counter)
{
   for (unsigned count = 1; count <= MAX_LISTED; count++) {
      if (!atomic_compare_exchange_strong(&listed[count - 1], &(struct itt_counter *){NULL},
                                          counter))
         continue;

      for (unsigned known = num_listed;
           known < count && !atomic_compare_exchange_weak(&num_listed, &known, count);)
         continue;
      return;
   }
   itt_drop();
}

struct itt_counter_handle *
itt_counter_create(const char *domain, const char *name, enum itt_number_type type)
{
   char full_name[MAX_ATOM_PART_LENGTH + 1];

   if (!name)
      return NULL;

   domain = domain && domain[0] ? domain : DEFAULT_DOMAIN;
   type = type > ITT_UNKNOWN && type <= ITT_DOUBLE ? type : ITT_U64;
   snprintf(full_name, sizeof(full_name), "%s.%s", domain, name);

   const struct definition definition = {domain, name, type};
   struct itt_counter_track *track = itt_object_of(atom_intern("itt-counter", NULL, full_name),
                                                   sizeof(*track), init_track, &definition);
   if (!track) {
      itt_drop();
      return NULL;
   }

   if (!track->is_listed && !atomic_exchange(&track->is_listed, true))
      list(&track->counter);
   if (track->is_destroyed && atomic_exchange(&track->is_destroyed, false))
      track->counter.bits = 0;
   return &track->handles[type];
}

struct itt_counter_handle *
itt_counter_named(struct itt_domain *domain, struct itt_string *name)
{
   return itt_counter_create(itt_our_domain(domain)->name, itt_text(name), ITT_U64);
}

struct itt_counter_track *
itt_counter_adopt(struct itt_counter_handle *handle)
{
   if (handle && !handle->ours) {
      const struct itt_counter_handle *made =
         itt_counter_create(handle->domain, handle->name, handle->type);

      handle->ours = made ? made->ours : NULL;
   }
   return handle ? handle->ours : NULL;
}

static uint64_t
bits_of_real(double real)
{
   return (struct glperfmon_argument){.real = real}.u64;
}

static void
sample(const struct itt_counter_track *track, struct itt_moment moment, uint64_t bits)
{
   struct itt_thread *thread = itt_recorded_thread();

   if (thread)
      itt_sink->sample(track->label, itt_time(thread, moment),
                       track->counter.is_real ? itt_real_of_bits(bits) : (double)bits);
}

/* A level must follow every change, even while nothing is measuring. */
void
itt_counter_add(struct itt_counter_handle *handle, int sign, uint64_t amount)
{
   struct itt_counter_track *track = itt_counter_adopt(handle);

   if (!track)
      return;

   uint64_t before = track->counter.bits, after;
   do {
      after = track->counter.is_real
                 ? bits_of_real(itt_real_of_bits(before) + sign * (double)amount)
                 : before + sign * amount;
   } while (!atomic_compare_exchange_weak(&track->counter.bits, &before, after));
   sample(track, ITT_NOW, after);
}

void
itt_counter_set(struct itt_counter_handle *handle, struct itt_moment moment, const void *value)
{
   struct itt_counter_track *track = itt_counter_adopt(handle);
   struct glperfmon_argument number;

   if (!track || !value ||
       !itt_read_number(handle->type ? handle->type : ITT_U64, value, 0, &number))
      return;

   double real = number.type == GLPERFMON_ARGUMENT_REAL  ? number.real
                 : number.type == GLPERFMON_ARGUMENT_I64 ? (double)number.i64
                                                         : (double)number.u64;
   if (track->counter.is_real)
      number.real = real;
   else if (number.type != GLPERFMON_ARGUMENT_U64)
      number.u64 = real > 0 && real < 0x1p64 ? (uint64_t)real : 0;
   track->counter.bits = number.u64;
   sample(track, moment, number.u64);
}

void
itt_counter_destroy(struct itt_counter_handle *handle)
{
   struct itt_counter_track *track = itt_counter_adopt(handle);

   if (track)
      track->is_destroyed = true;
}
