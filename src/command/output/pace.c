/* SPDX-License-Identifier: MIT */
#include "command/output/pace.h"

#include <math.h>

json_t *
json_pace(const struct frame_times *times)
{
   json_t *phases = json_array();

   array_foreach (phase, &times->phases) {
      json_array_append_new(
         phases, json_pack("{sI sI so so}", "frame", (json_int_t)phase->first_frame, "frames",
                           (json_int_t)phase->num_frames, "time", json_number(phase->time),
                           "median", json_number(phase->median)));
   }
   return json_pack("{so s{sI so} so}", "hitch_share", json_number(frame_times_hitch_share(times)),
                    "idle", "frames", (json_int_t)times->num_idle, "time",
                    json_number(round(times->idle_time)), "phases", phases);
}
