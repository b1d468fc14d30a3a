/* SPDX-License-Identifier: MIT */
#include "command/diff/words.h"

#include <string.h>

#include "command/output/origin.h"

/* A change that may be noise is shown from this size, and a time from this share of a frame. */
#define MIN_UNCLEAR_PERCENT 10
#define MIN_SHARE_OF_FRAME 0.02

#define MAX_FINDINGS_PER_DIRECTION 8

static void
say_name(struct sentence *sentence, const char *name, const char *quote)
{
   struct short_text text = shortened(name[0] || !quote[0] ? name : " ");

   for (char *byte = text.text; quote[0] && (byte = strchr(byte, quote[0]));)
      *byte = '\'';
   say(sentence, "%s%s%s", quote, text.text, quote);
}

struct sentence
describe_row(const struct item *item, const struct change *change, const char *quote)
{
   static const char *const bases[BASIS_COUNT] = {
      [BASIS_PER_FRAME] = "",
      [BASIS_STARTUP] = " (in start-up)",
      [BASIS_AFTER_STARTUP] = " (total after start-up)",
      [BASIS_SHUTDOWN] = " (in shut-down)",
      [BASIS_WHOLE_RUN] = " (total)",
   };
   struct sentence row = {""}, name = {""};

   say(&name, "%s%s%s", shortened(item ? item->name : change->name).text,
       change->statistic ? ":" : "", change->statistic ? change->statistic : "");
   say_name(&row, name.text, quote);
   say(&row, "%s%s%s", item ? ": " : "", item ? change->name : "", bases[change->basis]);
   return row;
}

static struct quantity
percentage(const char *sign, double percent)
{
   struct quantity result;
   double size = fabs(percent);

   snprintf(result.text, sizeof(result.text), size > 0 && size < 0.01 ? "%s%.1g%%" : "%s%.2f%%",
            sign, size);
   return result;
}

struct quantity
describe_value(const struct change *change, int side)
{
   double value = change_value(change, side);

   if (isnan(value))
      return (struct quantity){"-"};
   return change_is_hitch_share(change) ? percentage("", 100 * value)
                                        : quantity(value, change->unit);
}

struct quantity
describe_change(const struct change *change)
{
   double percent = change_percent(change);
   struct quantity points;

   if (isnan(percent))
      return (struct quantity){"-"};
   if (percent == 0)
      return (struct quantity){"same"};
   if (change_is_hitch_share(change)) {
      snprintf(points.text, sizeof(points.text), "%+.2f pts", 100 * change_rise(change));
      return points;
   }
   return isinf(percent) ? (struct quantity){"from 0"}
                         : percentage(percent > 0 ? "+" : "-", percent);
}

struct quantity
describe_margin(const struct change *change)
{
   double margin = change_margin_percent(change);

   return !(margin > 0) || change_is_hitch_share(change) ? (struct quantity){""}
                                                         : percentage("±", margin);
}

static void
say_change(struct sentence *sentence, const struct change *change, const char *quote)
{
   struct quantity margin = describe_margin(change);
   struct sentence row = describe_row(NULL, change, quote);

   /* A unit is the program's text too. */
   say(sentence, "%s: ", row.text);
   say_name(sentence, describe_value(change, BASE).text, quote);
   say(sentence, " to ");
   say_name(sentence, describe_value(change, NEW).text, quote);
   say(sentence, ", %s%s%s", describe_change(change).text, margin.text[0] ? " " : "", margin.text);
}

struct sentence
describe_finding(const struct finding *finding, const char *quote)
{
   struct sentence sentence = {""};

   say_change(&sentence, finding->change, quote);
   for (unsigned i = 0; i < finding->num_sources; i++) {
      const struct source_of_change *source = &finding->sources[i];

      say(&sentence, "%s %s ", i ? "," : "; in the", source->section->noun);
      say_name(&sentence, source->item->name, quote[0] ? quote : "\"");
      if (source->replaced) {
         say(&sentence, " in place of ");
         say_name(&sentence, source->replaced->name, quote[0] ? quote : "\"");
      }
      say(&sentence, " (%s%s)", source->rise > 0 ? "+" : "",
          quantity(source->rise, finding->change->unit).text);
   }
   if (finding->direction == DIRECTION_UNCLEAR)
      say(&sentence, isnan(finding->change->difference.error)
                        ? "; one run a side cannot tell that from noise"
                        : "; the runs vary as much among themselves");
   return sentence;
}

void
diff_print_findings(const struct diff *diff, const char *quote, finding_printer *print)
{
   uint32_t num_left = diff->outcome.findings.count, count = 0;

   array_foreach (finding, &diff->outcome.findings) {
      const char *direction = direction_name(finding->direction);
      struct sentence rest = {""};

      if (++count <= MAX_FINDINGS_PER_DIRECTION || diff->shows_all)
         print(direction, describe_finding(finding, quote).text);
      if (--num_left && finding[1].direction == finding->direction)
         continue;
      if (count > MAX_FINDINGS_PER_DIRECTION && !diff->shows_all) {
         say(&rest, "%u more; --all lists them", count - MAX_FINDINGS_PER_DIRECTION);
         print(direction, rest.text);
      }
      count = 0;
   }
}

struct sentence
describe_crash(const struct run *run, const char *quote)
{
   struct sentence sentence = {""};

   say_name(&sentence, run->reader.path, quote);
   say(&sentence, " %s, and the base did not crash", describe_ending(&run->findings.origin).text);
   return sentence;
}

struct sentence
describe_gate(const struct gate_result *result, const char *quote)
{
   const struct change *change = result->change;
   struct sentence sentence = {""};

   if (change_value(change, BASE) == 0 && change_value(change, NEW) == 0 &&
       !change_is_hitch_share(change))
      say(&sentence, "%s: never counted in either run", describe_row(NULL, change, quote).text);
   else
      say_change(&sentence, change, quote);
   say(&sentence, "; the limit is +%.10g%s", result->limit,
       change_is_hitch_share(change) ? " pts" : "%");
   if (change->is_excused && change_rise(change) > 0)
      say(&sentence, ", but the whole run's total is the same");
   return sentence;
}

struct sentence
describe_side(const struct comparison *comparison, int side, const char *quote)
{
   const struct run *run = comparison_first_run(comparison, side);
   const struct origin *origin = &run->findings.origin;
   struct short_text ending = describe_ending(origin);
   struct sentence sentence = {""};

   say_name(&sentence, run->reader.path, quote);
   if (comparison->num_runs[side] > 1)
      say(&sentence, " and %u more", comparison->num_runs[side] - 1);
   say(&sentence, ": %s frames%s", count_of(run->findings.frames.num_frames).text,
       origin->renderer[0] ? " on " : "");
   if (origin->renderer[0])
      say_name(&sentence, origin->renderer, quote);
   say(&sentence, "%s%s", ending.text[0] ? "; " : "", ending.text);
   return sentence;
}

static bool
is_worth_showing(const struct diff *diff, const struct change *change)
{
   const struct change *frame = &diff->comparison.counters.items[ROW_FRAME_TIME];
   enum direction direction = change_direction(change, USUAL_CHANCE);

   if (diff->shows_all || (change >= frame && change < frame + NUM_FRAME_ROWS))
      return !isnan(change_value(change, BASE)) || !isnan(change_value(change, NEW));
   if (strcmp(change->unit, "ns") == 0 &&
       fabs(change_rise(change)) < MIN_SHARE_OF_FRAME * change_value(frame, BASE))
      return false;
   if (direction == DIRECTION_UNCLEAR)
      return isnan(change->difference.error) &&
             !(fabs(change_percent(change)) < MIN_UNCLEAR_PERCENT);
   return direction != DIRECTION_SAME;
}

unsigned
diff_visit_rows(const struct diff *diff, row_visitor *visit)
{
   const struct comparison *comparison = &diff->comparison;
   unsigned num_rows = 0, num_shown = 0, num_before = 0;

   array_foreach (change, &comparison->counters) {
      num_rows++;
      if (is_worth_showing(diff, change))
         visit(NULL, NULL, change, num_shown++ == num_before);
   }
   for (const struct section *section = comparison->sections;
        section < comparison->sections + SECTION_COUNT; section++) {
      num_before = num_shown;
      for (const struct item *item = section->items; item; item = item->hh.next) {
         for (const struct change *figure = item->figures;
              figure < item->figures + section->num_figures; figure++) {
            if (!(change_value(figure, BASE) > 0 || change_value(figure, NEW) > 0))
               continue;
            num_rows++;
            if (is_worth_showing(diff, figure))
               visit(section, item, figure, num_shown++ == num_before);
         }
      }
   }
   return diff->shows_all ? 0 : num_rows - num_shown;
}
