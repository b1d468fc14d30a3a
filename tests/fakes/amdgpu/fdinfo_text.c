/* SPDX-License-Identifier: MIT */

#include "fdinfo_text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>

#include "call.h"
#include "rules.h"

static void
print_template(FILE *out, const struct client *client, const char *text)
{
   static const char id_field[] = "{client}", address_field[] = "{pdev}";

   while (*text) {
      if (strncmp(text, id_field, strlen(id_field)) == 0) {
         fprintf(out, "%u", client->id);
         text += strlen(id_field);
      } else if (strncmp(text, address_field, strlen(address_field)) == 0) {
         fputs(client->gpu->pci_address, out);
         text += strlen(address_field);
      } else {
         fputc(*text++, out);
      }
   }
}

static uint64_t
resident_kib(struct call *call, enum heap heap)
{
   return call_visit(call, (struct target){TARGET_RESIDENT, heap}, call->client->heap_usage[heap]) /
          1024;
}

static void
print_amdgpu_usage(FILE *out, struct call *call)
{
   const struct client *client = call->client;
   const uint64_t vram = resident_kib(call, HEAP_VRAM), gtt = resident_kib(call, HEAP_GTT);
   const uint64_t visible = client->heap_usage[HEAP_VISIBLE_VRAM] / 1024;

   /* The spaces before two of the tabs are the kernel's, and parsers have to cope with them. */
   fprintf(out, "pasid:\t%u\n", 32768 + client->id);
   fprintf(out, "drm-memory-vram:\t%" PRIu64 " KiB\n", vram);
   fprintf(out, "drm-memory-gtt: \t%" PRIu64 " KiB\n", gtt);
   fprintf(out, "drm-memory-cpu: \t0 KiB\n");
   fprintf(out, "amd-memory-visible-vram:\t%" PRIu64 " KiB\n", visible);
   fprintf(out, "amd-evicted-vram:\t0 KiB\n");
   fprintf(out, "amd-evicted-visible-vram:\t0 KiB\n");
   fprintf(out, "amd-requested-vram:\t%" PRIu64 " KiB\n", vram);
   fprintf(out, "amd-requested-visible-vram:\t%" PRIu64 " KiB\n", visible);
   fprintf(out, "amd-requested-gtt:\t%" PRIu64 " KiB\n", gtt);

   for (enum engine engine = 0; engine < ENGINE_COUNT; engine++) {
      const uint64_t busy_ns =
         call_visit(call, (struct target){TARGET_ENGINE, engine}, client->engine_ns[engine]);

      if (busy_ns)
         fprintf(out, "drm-engine-%s:\t%" PRIu64 " ns\n", engine_name(engine), busy_ns);
   }
}

int
fdinfo_print(FILE *out, int fd)
{
   struct stat status;

   /* The file follows the descriptor's number, whatever has since happened to it. */
   if (fstat(fd, &status) < 0) {
      errno = ENOENT;
      return -1;
   }
   fprintf(out, "pos:\t0\nflags:\t0%o\nmnt_id:\t25\nino:\t%ju\n",
           fcntl(fd, F_GETFL) | (fcntl(fd, F_GETFD) & FD_CLOEXEC ? O_CLOEXEC : 0),
           (uintmax_t)status.st_ino);

   struct client *client = client_from_fd(fd);
   if (!client)
      return 0;

   struct call call = call_begin(client->gpu, client);
   const struct rule *rule = call_rule(&call, target_whole(TARGET_FDINFO));

   call_visit(&call, target_whole(TARGET_FDINFO), 0);
   if (rule && rule->text) {
      print_template(out, client, rule->text);
   } else {
      fprintf(out, "drm-driver:\t%s\n", client->is_amdgpu ? "amdgpu" : client->gpu->driver);
      print_template(out, client, "drm-client-id:\t{client}\ndrm-pdev:\t{pdev}\n");
      if (client->is_amdgpu)
         print_amdgpu_usage(out, &call);
   }
   return call_end(&call);
}
