/* SPDX-License-Identifier: MIT */
#include "command/output/origin.h"

json_t *
json_origin(const struct origin *origin)
{
   return json_pack("{so so so so so}", "command_line", json_text(origin->command_line), "started",
                    json_text(origin->started), "renderer", json_text(origin->renderer), "contexts",
                    json_number((double)origin->num_contexts), "dropped",
                    json_number((double)origin->num_dropped));
}
