/* SPDX-License-Identifier: MIT */

#include "commands.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "buffers.h"
#include "events.h"
#include "rules.h"
#include "util.h"

enum opcode {
   OP_DRAW_INDEX_2 = 0x27,
   OP_DRAW_INDEX_AUTO = 0x2d,
   OP_INDIRECT_BUFFER = 0x3f,
   OP_COPY_DATA = 0x40,
   OP_SET_UCONFIG_REG = 0x79,
};

#define PADDING 0xffff1000
#define UCONFIG_BASE 0x30000
#define COPY_FROM_COUNTER 4

struct processor {
   struct call *call;
   int fd;
   struct counter_state counters;
};

static void run_buffer(struct processor *processor, uint64_t address, uint32_t num_words);

static uint64_t
address_in(const uint32_t *words)
{
   return words[0] | (uint64_t)words[1] << 32;
}

static void
copy_counter(struct processor *processor, const uint32_t *body)
{
   const uint64_t value = events_read_counter(processor->call, &processor->counters, body[1] * 4);
   const off_t offset = buffer_locate(processor->call->client, address_in(&body[3]), sizeof(value));

   if (offset < 0 || pwrite(processor->fd, &value, sizeof(value), offset) < 0)
      call_fail(processor->call, EFAULT);
}

static void
run_packet(struct processor *processor, unsigned opcode, const uint32_t *body, uint32_t length)
{
   if (opcode == OP_DRAW_INDEX_2 || opcode == OP_DRAW_INDEX_AUTO) {
      processor->counters.draws++;
   } else if (opcode == OP_INDIRECT_BUFFER && length == 3) {
      run_buffer(processor, address_in(body), body[2] & 0xfffff);
   } else if (opcode == OP_COPY_DATA && length == 5 && (body[0] & 0xf) == COPY_FROM_COUNTER) {
      copy_counter(processor, body);
   } else if (opcode == OP_SET_UCONFIG_REG) {
      for (uint32_t i = 1; i < length; i++)
         events_write_register(processor->call, &processor->counters,
                               UCONFIG_BASE + 4 * ((body[0] & 0xffff) + i - 1), body[i]);
   }
}

static void
run_buffer(struct processor *processor, uint64_t address, uint32_t num_words)
{
   const size_t size = num_words * sizeof(uint32_t);
   const off_t offset = buffer_locate(processor->call->client, address, size);
   uint32_t *words = calloc(num_words + 1, sizeof(*words));

   if (!words)
      abort();
   if (offset < 0 || pread(processor->fd, words, size, offset) != (ssize_t)size)
      call_fail(processor->call, EFAULT);

   for (uint32_t next = 0; !processor->call->error && next < num_words;) {
      const uint32_t header = words[next++];
      const uint32_t length = (header >> 16 & 0x3fff) + 1;

      /* Only packets of type 3 have a body; the others that radeonsi writes are padding. */
      if (header >> 30 != 3 || header == PADDING)
         continue;
      if (length > num_words - next)
         call_fail(processor->call, EINVAL);
      else
         run_packet(processor, header >> 8 & 0xff, &words[next], length);
      next += length;
   }
   free(words);
}

/* Benchmarks run on the fake too, and should not pay for the decoding. */
static bool
has_scripted_events(const struct gpu *gpu)
{
   for (const struct rule *rule = gpu->rules; rule; rule = rule->next) {
      if (target_is_event(rule->target))
         return true;
   }
   return false;
}

void
commands_run(struct call *call, int fd, const struct drm_amdgpu_cs_chunk_ib *commands,
             uint64_t largest_buffer)
{
   if (commands->ip_type != AMDGPU_HW_IP_GFX || !has_scripted_events(call->gpu))
      return;

   struct processor *processor = calloc(1, sizeof(*processor));
   if (!processor)
      abort();

   processor->call = call;
   processor->fd = fd;
   processor->counters.index = UINT32_MAX;
   processor->counters.largest_mib = largest_buffer / MIB;
   run_buffer(processor, commands->va_start, commands->ib_bytes / sizeof(uint32_t));
   free(processor);
}
