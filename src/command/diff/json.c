/* SPDX-License-Identifier: MIT */
#include "command/diff/words.h"
#include "command/output/origin.h"

static json_t *
json_run(const struct run *run)
{
   json_t *object = json_pack("{so sI}", "file", json_text(run->reader.path), "frames",
                              (json_int_t)run->findings.frames.num_frames);

   json_object_update_new(object, json_origin(&run->findings.origin));
   return object;
}

static json_t *
json_side(const struct comparison *comparison, int side)
{
   const struct run *first = comparison_first_run(comparison, side);
   json_t *object = json_run(first), *runs = json_array();

   for (uint32_t i = 0; i < comparison->num_runs[side]; i++)
      json_array_append_new(runs, json_run(first + i));
   json_object_set_new(object, "runs", runs);
   return object;
}

static json_t *
json_change(const struct change *change)
{
   static const char *const totals[BASIS_COUNT] = {[BASIS_AFTER_STARTUP] = "after-startup",
                                                   [BASIS_SHUTDOWN] = "shutdown",
                                                   [BASIS_WHOLE_RUN] = "run"};
   double percent = change_percent(change), margin = change_margin_percent(change);
   struct sentence name = {""};

   say(&name, "%s:%s", change->name, change->statistic ? change->statistic : "");

   json_t *object = json_pack(
      "{so so sb so so so so}", "name", json_text(change->statistic ? name.text : change->name),
      "unit", json_text(change->unit), "startup_only", change->basis == BASIS_STARTUP, "base",
      json_number(change_value(change, BASE)), "new", json_number(change_value(change, NEW)),
      "change_percent", json_number(percent), "interval_percent",
      isnan(margin)
         ? json_null()
         : json_pack("[oo]", json_number(percent - margin), json_number(percent + margin)));
   if (totals[change->basis])
      json_object_set_new(object, "total_of", json_string(totals[change->basis]));
   return object;
}

static json_t *
json_section(const struct section *section)
{
   json_t *list = json_array();

   for (const struct item *item = section->items; item; item = item->hh.next) {
      json_t *object = json_pack("{so}", "name", json_text(item->name));

      if (item->domain)
         json_object_set_new(object, "domain", json_text(item->domain));
      for (unsigned i = 0; i < section->num_figures; i++)
         json_object_set_new(object, section->figure_keys[i], json_change(&item->figures[i]));
      json_array_append_new(list, object);
   }
   return list;
}

static json_t *
json_finding(const struct finding *finding)
{
   json_t *object = json_change(finding->change);

   json_object_set_new(object, "verdict", json_string(direction_name(finding->direction)));
   json_object_set_new(object, "summary", json_text(describe_finding(finding, "").text));
   for (unsigned i = 0; i < finding->num_sources; i++)
      json_object_set_new(object, finding->sources[i].section->noun,
                          json_text(finding->sources[i].item->name));
   return object;
}

static json_t *
json_gate(const struct gate_result *result)
{
   json_t *object = json_change(result->change);

   json_object_set_new(object, "limit_percent", json_number(result->limit));
   json_object_set_new(object, "failed", json_boolean(result->has_failed));
   return object;
}

json_t *
diff_json(const struct diff *diff)
{
   const struct comparison *comparison = &diff->comparison;
   json_t *findings = json_array(), *notices = json_array(), *counters = json_array(),
          *gates = json_array();

   array_foreach (finding, &diff->outcome.findings)
      json_array_append_new(findings, json_finding(finding));
   array_foreach (notice, &diff->notices)
      json_array_append_new(notices, json_string(*notice));
   array_foreach (change, &comparison->counters)
      json_array_append_new(counters, json_change(change));
   array_foreach (result, &diff->gates.results)
      json_array_append_new(gates, json_gate(result));

   json_t *object =
      json_pack("{ss so sb so so so so so sb}", "verdict", direction_name(diff->outcome.direction),
                "findings", findings, "crashed", diff->outcome.crashed != NULL, "base",
                json_side(comparison, BASE), "new", json_side(comparison, NEW), "notices", notices,
                "counters", counters, "gates", gates, "failed", diff_has_failed(diff));
   for (int i = 0; i < SECTION_COUNT; i++)
      json_object_set_new(object, comparison->sections[i].key,
                          json_section(&comparison->sections[i]));
   return object;
}
