/* SPDX-License-Identifier: MIT */
#include "command/diff/diff.h"
#include "command/output/origin.h"

static json_t *
json_run(const struct run *run)
{
   json_t *object = json_pack("{so sI}", "file", json_text(run->reader.path), "frames",
                              (json_int_t)run_num_frames(run));

   json_object_update_new(object, json_origin(&run->origin));
   return object;
}

static json_t *
json_change(const struct change *change)
{
   double percent = change_percent(change), margin = change_margin_percent(change);

   return json_pack("{so so sb so so so so}", "name", json_text(change->name), "unit",
                    json_text(change->unit), "startup_only", change->phase == PHASE_STARTUP, "base",
                    json_number(change_mean(change, BASE)), "new",
                    json_number(change_mean(change, NEW)), "change_percent", json_number(percent),
                    "interval_percent",
                    isnan(margin) ? json_null()
                                  : json_pack("[oo]", json_number(percent - margin),
                                              json_number(percent + margin)));
}

static json_t *
json_counters(const struct comparison *comparison)
{
   json_t *list = json_array();

   array_foreach (change, &comparison->counters)
      json_array_append_new(list, json_change(change));
   return list;
}

static json_t *
json_passes(const struct comparison *comparison)
{
   json_t *list = json_array();

   array_foreach (pass, &comparison->passes) {
      json_t *object = json_pack("{so}", "name", json_text(pass->name));

      for (int i = 0; i < PASS_FIGURE_COUNT; i++)
         json_object_set_new(object, pass_figures[i].key, json_change(&pass->figures[i]));
      json_array_append_new(list, object);
   }
   return list;
}

static json_t *
json_spans(const struct comparison *comparison, int kind)
{
   json_t *list = json_array();

   array_foreach (change, &comparison->spans[kind]) {
      json_t *object = json_pack("{so so}", "name", json_text(change->span->name), "domain",
                                 json_text(change->span->domain));

      for (int i = 0; i < span_num_figures(&span_kinds[kind]); i++)
         json_object_set_new(object, span_figures[i].key, json_change(&change->figures[i]));
      json_array_append_new(list, object);
   }
   return list;
}

static json_t *
json_gates(const struct gates *gates)
{
   json_t *list = json_array();

   array_foreach (ruling, &gates->rulings) {
      json_t *object = json_change(ruling->change);

      json_object_set_new(object, "limit_percent", json_number(ruling->limit));
      json_object_set_new(object, "failed", json_boolean(ruling->has_failed));
      json_array_append_new(list, object);
   }
   return list;
}

json_t *
diff_json(const struct diff *diff)
{
   const struct comparison *comparison = &diff->comparison;
   json_t *notices = json_array();

   array_foreach (notice, &diff->notices)
      json_array_append_new(notices, json_string(*notice));

   json_t *object =
      json_pack("{so so so so so so sb}", "base", json_run(&comparison->runs[BASE]), "new",
                json_run(&comparison->runs[NEW]), "notices", notices, "counters",
                json_counters(comparison), "passes", json_passes(comparison), "gates",
                json_gates(&diff->gates), "failed", diff->gates.has_failed);
   for (int kind = 0; kind < NUM_SPAN_KINDS; kind++)
      json_object_set_new(object, span_kinds[kind].key, json_spans(comparison, kind));
   return object;
}
