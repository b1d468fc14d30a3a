/* SPDX-License-Identifier: MIT */
#include "command/recording/ingest_programs.h"

#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"
#include "command/support/utf8.h"
#include "protocol/probes.h"

/* NULL if it is damaged. */
static const struct program_message *
check(const struct message *header)
{
   const struct program_message *message = (const struct program_message *)header;

   return header->size >= sizeof(*message) &&
                ingest_skip_text(message->text, (const char *)header + header->size)
             ? message
             : NULL;
}

bool
ingest_program_source(struct ingest *ingest, struct ingest_stream *stream,
                      const struct message *header)
{
   const struct program_message *message = check(header);

   if (!message || message->size > MAX_SOURCE_SIZE || message->offset >= message->size)
      return false;
   if (!message->offset)
      stream->source.count = 0;

   /* A piece has been dropped, and counted as such. */
   if (message->offset != stream->source.count)
      return true;

   size_t length = strlen(message->text);
   must_succeed(array_reserve(&stream->source, length + 1));
   memcpy(stream->source.items + stream->source.count, message->text, length + 1);
   stream->source.count += length;
   if (stream->source.count == message->size) {
      char *source = utf8_repair(stream->source.items);

      writer_run(ingest->writer,
                 "INSERT OR IGNORE INTO program_sources VALUES ('" PROGRAM_HASH_FORMAT "', %Q)",
                 (unsigned long long)message->hash, source);
      free(source);
   }
   return true;
}

bool
ingest_program_name(struct ingest *ingest, struct ingest_stream *stream,
                    const struct message *header)
{
   const struct program_message *message = check(header);

   if (!message)
      return false;

   char *name = utf8_repair(message->text);
   writer_run(ingest->writer,
              "INSERT OR IGNORE INTO programs VALUES (%Q, '" PROGRAM_HASH_FORMAT "')", name,
              (unsigned long long)message->hash);
   free(name);
   return true;
}
