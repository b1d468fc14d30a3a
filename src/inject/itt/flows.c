/* SPDX-License-Identifier: MIT */
#include "inject/itt/flows.h"

#include "inject/itt/arguments.h"
#include "inject/itt/spans.h"

static struct glperfmon_point
point_of(const struct itt_span *place)
{
   return (struct glperfmon_point){place->track, place->start};
}

static void
join(uint32_t label, struct glperfmon_point a, struct glperfmon_point b)
{
   itt_sink->flow(label, a.time <= b.time ? a : b, a.time <= b.time ? b : a);
}

/* In a place, `is_measured` says that the span with its id has begun. */
static void
set_place(const void *scope, const struct itt_id *id, struct glperfmon_point point, bool has_begun)
{
   const struct itt_span place = {
      .scope = scope,
      .kind = ITT_PLACE,
      .id = *id,
      .track = point.track,
      .start = point.time,
      .is_measured = has_begun,
   };

   itt_table_put(&itt_places, &place, ITT_PUT_INSTEAD);
}

static bool
find_place(const void *scope, const struct itt_id *id, struct itt_span *place)
{
   *place = (struct itt_span){.scope = scope, .kind = ITT_PLACE, .id = *id};
   return itt_table_copy(&itt_places, place);
}

/* A relation may be declared before its ids begin. It then waits under one of them, with the point
 * of the other or, if it has no track, the other's id. */
static void
relate_point(const void *scope, uint32_t label, struct glperfmon_point point,
             const struct itt_id *id)
{
   struct itt_span place;

   if (find_place(scope, id, &place) && place.is_measured) {
      join(label, point, point_of(&place));
      return;
   }

   const struct itt_span waiting = {
      .scope = scope,
      .kind = ITT_WAITING_RELATION,
      .id = *id,
      .label = label,
      .track = point.track,
      .start = point.time,
   };
   itt_table_put(&itt_places, &waiting, ITT_PUT_BESIDE);
}

static void
settle_relations(const void *scope, const struct itt_id *id, struct glperfmon_point point)
{
   struct itt_span waiting = {.scope = scope, .kind = ITT_WAITING_RELATION, .id = *id};

   while (itt_table_take(&itt_places, &waiting)) {
      if (waiting.track)
         join(waiting.label, point_of(&waiting), point);
      else
         relate_point(scope, waiting.label, point, &waiting.other_id);
   }
}

void
itt_id_create(struct itt_domain *domain, struct itt_moment moment, const struct itt_id *id)
{
   struct itt_thread *thread = itt_recorded_thread();

   if (!thread || itt_id_is_none(id))
      return;

   /* The id's last use is over, whether or not it was destroyed. */
   struct itt_span group = {.scope = itt_our_domain(domain), .kind = ITT_TASK_GROUP, .id = *id};
   if (itt_table_take(&itt_places, &group))
      itt_arguments_release(group.arguments);
   set_place(group.scope, id, (struct glperfmon_point){thread->tid, itt_time(thread, moment)},
             false);
}

void
itt_id_destroy(struct itt_domain *domain, struct itt_moment moment, const struct itt_id *id)
{
   if (!itt_sink)
      return;

   struct itt_span place = {.scope = itt_our_domain(domain), .kind = ITT_PLACE, .id = *id};
   struct itt_span group = {.scope = place.scope, .kind = ITT_TASK_GROUP, .id = *id};

   itt_close(&itt_places, &group, moment);
   if (itt_table_take(&itt_places, &place) && !place.is_measured)
      settle_relations(place.scope, id, point_of(&place));
}

void
itt_id_begins(const struct itt_thread *thread, const struct itt_span *span,
              const struct itt_id *parent)
{
   const struct itt_domain *domain = span->scope;
   const struct glperfmon_point point = {thread->tid, span->start};
   struct itt_span place;

   if (!itt_sink)
      return;

   if (!itt_id_is_none(parent) && find_place(domain, parent, &place))
      join(itt_label(ITT_FLOW, domain->name, "parent"), point_of(&place), point);
   if (!itt_id_is_none(&span->id)) {
      set_place(domain, &span->id, point, true);
      settle_relations(domain, &span->id, point);
   }
}

void
itt_relate(struct itt_domain *domain, struct itt_moment moment, const struct itt_id *head,
           unsigned relation, const struct itt_id *tail)
{
   static const char *const names[] = {
      "is-related-to",      "is-dependent-on", "is-sibling-of",   "is-parent-of",
      "is-continuation-of", "is-child-of",     "is-continued-by", "is-predecessor-to",
   };
   struct itt_thread *thread = itt_recorded_thread();
   struct itt_span place;

   if (!thread || itt_id_is_none(tail))
      return;

   const struct itt_domain *ours = itt_our_domain(domain);
   uint32_t label =
      itt_label(ITT_FLOW, ours->name, names[relation < ARRAY_SIZE(names) ? relation : 0]);
   if (!head) {
      relate_point(ours, label, (struct glperfmon_point){thread->tid, itt_time(thread, moment)},
                   tail);
   } else if (find_place(ours, head, &place) && place.is_measured) {
      relate_point(ours, label, point_of(&place), tail);
   } else {
      const struct itt_span waiting = {.scope = ours,
                                       .kind = ITT_WAITING_RELATION,
                                       .id = *head,
                                       .label = label,
                                       .other_id = *tail};

      itt_table_put(&itt_places, &waiting, ITT_PUT_BESIDE);
   }
}

/* A caller's handle is a serial number, and the scope of its place. */
void *
itt_caller_create(void)
{
   static atomic_uintptr_t num_callers;
   struct itt_thread *thread = itt_recorded_thread();
   void *caller = (void *)++num_callers;

   if (thread)
      set_place(caller, &ITT_NO_ID,
                (struct glperfmon_point){thread->tid, itt_time(thread, ITT_NOW)}, true);
   return caller;
}

void
itt_caller_destroy(const void *caller)
{
   itt_table_take(&itt_places, &(struct itt_span){.scope = caller, .kind = ITT_PLACE});
}

void
itt_callee_enter(const void *caller)
{
   struct itt_span place;

   if (!itt_sink)
      return;

   itt_nest_begin(ITT_CALLEE, caller, itt_label(ITT_CALLEE, NULL, "callee"));

   struct itt_thread *thread = itt_recorded_thread();
   if (thread && find_place(caller, &ITT_NO_ID, &place))
      join(itt_label(ITT_FLOW, NULL, "stitch"), point_of(&place),
           (struct glperfmon_point){thread->tid, itt_time(thread, ITT_NOW)});
}
