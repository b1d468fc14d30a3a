/* SPDX-License-Identifier: MIT */
#include "inject/capture/live.h"

void
live_init(struct live *live, uint32_t window, uint32_t context)
{
   struct stream *stream = &live->stream;
   struct live_record *shared =
      stream_open(stream) ? stream_reserve(stream, sizeof(*shared)) : NULL;

   live->record = shared ? shared : &live->unshared;
   *live->record = (struct live_record){.window = window, .context = context};
   if (shared)
      stream_commit(stream, MESSAGE_LIVE, shared + 1);
}

void
live_finish(struct live *live)
{
   live->record = &live->unshared;
   stream_close(&live->stream);
}
