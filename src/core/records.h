/* SPDX-License-Identifier: MIT */

/* A monitor's result as the extension gives it: a group, a counter and a value, packed, for each
 * selected counter. */
#ifndef CORE_RECORDS_H
#define CORE_RECORDS_H

#include <string.h>

#include "core/plan.h"
#include "util/macros.h"

static inline uint32_t
record_size(const struct record *record)
{
   return sizeof(record->id) + value_size(record->format);
}

/* Keeps each good value, and puts the last good one in place of each failed read. Call it once
 * for a result. Returns the first record that failed, or NULL. */
static inline const struct record *
records_settle(const struct catalog *catalog, struct plan *plan)
{
   const struct record *failed = NULL;

   for (const struct record *record = plan->records + plan->num_records;
        record-- != plan->records;) {
      struct counter *counter = catalog_counter(catalog, record->id);

      if (likely(record->result->valid)) {
         counter->last_good = record->result->value;
         counter->has_last_good = true;
      } else if (!plan->slots[record->result - plan->results].is_undefined) {
         *record->result = (struct glperfmon_result){counter->last_good, counter->has_last_good};
         failed = record;
      }
   }
   return failed;
}

/* Until the result is settled, every record is expected. */
static inline uint32_t
records_size(const struct plan *plan, bool settled)
{
   uint32_t size = 0;

   for (uint32_t i = 0; i < plan->num_records; i++) {
      if (!settled || plan->records[i].result->valid)
         size += record_size(&plan->records[i]);
   }
   return size;
}

/* Writes as many whole records as fit, and returns their size. */
static inline uint32_t
records_pack(const struct plan *plan, void *data, uint32_t room)
{
   const struct record *end = plan->records + plan->num_records;
   char *out = data;

   for (const struct record *record = plan->records; record != end; record++) {
      const struct glperfmon_result *result = record->result;
      uint32_t size = record_size(record);

      if (unlikely(!result->valid))
         continue;
      if (unlikely(size > room))
         break;

      memcpy(out, &record->public_id, sizeof(record->id));
      if (record->format == VALUE_U64)
         memcpy(out + sizeof(record->id), &result->value.u64, sizeof(uint64_t));
      else
         memcpy(out + sizeof(record->id), &result->value.u32, sizeof(uint32_t));
      out += size;
      room -= size;
   }
   return out - (char *)data;
}

#endif
