/* SPDX-License-Identifier: MIT */
#include "command/recording/ingest_calls.h"

#include <stdio.h>
#include <stdlib.h>

#include "command/recording/texture_formats.h"
#include "command/support/utf8.h"
#include "protocol/probes.h"
#include "protocol/slow_call.h"

static const char *
end_of(const struct message *header)
{
   return (const char *)header + header->size;
}

bool
ingest_module(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   const struct module_message *message = (const struct module_message *)header;

   if (!ingest_skip_text(message->path, end_of(header)))
      return false;

   stack_writer_add_module(&ingest->writer->stacks, message->fingerprint, stream->pid,
                           message->path);
   return true;
}

static int64_t
write_stack(struct stack_writer *stacks, const struct slow_call_message *message, pid_t pid)
{
   int64_t stack = 0;

   for (const struct code_address *call = message->stack + message->depth;
        call-- > message->stack;) {
      int64_t module =
         call->fingerprint ? stack_writer_add_module(stacks, call->fingerprint, pid, "") : 0;

      stack = stack_writer_add_call(stacks, stack, module, call->address, false);
   }
   return stack;
}

static void
write_call(struct ingest *ingest, const struct ingest_stream *stream,
           const struct slow_call_message *message, char *const strings[SLOW_CALL_STRING_COUNT])
{
   static const char *const kinds[CALL_KIND_COUNT] = {
      [CALL_SHADER] = "shader",     [CALL_UPLOAD] = "upload", [CALL_READBACK] = "readback",
      [CALL_GPU_WAIT] = "gpu-wait", [CALL_DRAW] = "draw",
   };
   static const char *const objects[OBJECT_KIND_COUNT] = {
      [OBJECT_TEXTURE] = "texture",
      [OBJECT_BUFFER] = "buffer",
      [OBJECT_SHADER] = "shader",
      [OBJECT_PROGRAM] = "program",
   };
   const struct object_facts *object = &message->object;
   const char *format = texture_format_name(object->format);
   char number[16], hash[24];

   snprintf(number, sizeof(number), "0x%04X", object->format);
   snprintf(hash, sizeof(hash), PROGRAM_HASH_FORMAT, (unsigned long long)object->hash);
   writer_run(
      ingest->writer,
      "INSERT OR IGNORE INTO slow_calls VALUES (%lld, %u, %u, %d, %lld, %Q, %Q,"
      " nullif(%lld, 0), nullif(%lld, 0), %Q, nullif(%u, 0), nullif(%Q, ''), %Q,"
      " nullif(%d, 0), nullif(%d, 0), nullif(%d, 0), nullif(%lld, 0), nullif(%Q, ''))",
      (long long)(message->start - ingest->origin), message->context, stream->process,
      message->thread, (long long)(message->end - message->start), strings[SLOW_CALL_FUNCTION],
      kinds[message->kind], (long long)write_stack(&ingest->writer->stacks, message, stream->pid),
      (long long)message->vertices, objects[object->kind], object->name, strings[SLOW_CALL_LABEL],
      format || !object->format ? format : number, object->width, object->height, object->depth,
      (long long)object->size, object->hash ? hash : strings[SLOW_CALL_SOURCE]);
}

bool
ingest_slow_call(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   const struct slow_call_message *message = (const struct slow_call_message *)header;
   char *strings[SLOW_CALL_STRING_COUNT];
   unsigned count = 0;

   if (header->size < sizeof(*message) ||
       header->size < sizeof(*message) + message->depth * sizeof(*message->stack) ||
       message->kind >= CALL_KIND_COUNT || message->object.kind >= OBJECT_KIND_COUNT ||
       !ingest_times_are_sound(ingest, message->start, message->end))
      return false;

   for (const char *text = (const char *)&message->stack[message->depth], *next;
        count < SLOW_CALL_STRING_COUNT && (next = ingest_skip_text(text, end_of(header)));
        text = next)
      strings[count++] = utf8_repair(text);

   bool is_whole = count == SLOW_CALL_STRING_COUNT;
   if (is_whole)
      write_call(ingest, stream, message, strings);
   while (count)
      free(strings[--count]);
   return is_whole;
}

bool
ingest_object_label(struct ingest *ingest, struct ingest_stream *stream,
                    const struct message *header)
{
   const struct object_label_message *message = (const struct object_label_message *)header;

   if (!ingest_skip_text(message->label, end_of(header)))
      return false;

   char *label = utf8_repair(message->label);
   writer_run(ingest->writer,
              "UPDATE slow_calls SET label = nullif(%Q, '') WHERE time = %lld AND context = %u",
              label, (long long)(message->start - ingest->origin), message->context);
   free(label);
   return true;
}
