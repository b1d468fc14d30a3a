/* SPDX-License-Identifier: MIT */

#include "device.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "call.h"
#include "next.h"
#include "script.h"

#define DEFAULT_DRM_MINOR 59
#define EXIT_BAD_ENVIRONMENT 99 /* Meson counts this as a hard error, never an expected failure */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct gpu gpus[MAX_GPUS];
static unsigned gpu_count;
static struct client *_Atomic clients;

void
device_lock(void)
{
   pthread_mutex_lock(&lock);
}

void
device_unlock(void)
{
   pthread_mutex_unlock(&lock);
}

/* Takes "chip" or "chip:next_chip". */
static bool
add_gpu(char *description)
{
   if (gpu_count == MAX_GPUS)
      return false;

   struct gpu *gpu = &gpus[gpu_count];

   gpu->index = gpu_count++;
   gpu->chip = chip_find(strsep(&description, ":"));
   gpu->next_chip = description ? chip_find(description) : NULL;
   gpu->drm_minor = DEFAULT_DRM_MINOR;
   snprintf(gpu->driver, sizeof(gpu->driver), "amdgpu");

   /* From the second GPU on, the bus has a hexadecimal letter, which trips decimal parsers. */
   snprintf(gpu->pci_address, sizeof(gpu->pci_address), "0000:%02x:00.0", 3 + 7 * gpu->index);
   return gpu->chip && (gpu->next_chip || !description);
}

static void
read_environment(void)
{
   const char *chips = getenv("FAKE_AMDGPU");
   const char *script = getenv("FAKE_AMDGPU_SCRIPT");
   char list[256];

   /* Not strdup: before AddressSanitizer has started, it returns memory that free() rejects. */
   snprintf(list, sizeof(list), "%s", chips ? chips : "navi21");
   for (char *rest = list; rest && *rest;) {
      if (!add_gpu(strsep(&rest, ","))) {
         fprintf(stderr, "fake-amdgpu: FAKE_AMDGPU=%s: expected up to %d known chips\n", chips,
                 MAX_GPUS);
         _exit(EXIT_BAD_ENVIRONMENT);
      }
   }

   if (script && !script_run(script))
      _exit(EXIT_BAD_ENVIRONMENT);

   pthread_atfork(device_lock, device_unlock, device_unlock);
}

__attribute__((constructor)) void
device_init(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, read_environment);
}

struct gpu *
gpu_get(unsigned index)
{
   return index < gpu_count ? &gpus[index] : NULL;
}

unsigned
node_minor(const struct gpu *gpu, enum node node)
{
   return gpu->index + (node == NODE_RENDER ? 128 : 0);
}

struct node_name
node_name(const struct gpu *gpu, enum node node)
{
   struct node_name name;

   snprintf(name.text, sizeof(name.text), "%s%u", node == NODE_RENDER ? "renderD" : "card",
            node_minor(gpu, node));
   return name;
}

int
node_open(struct gpu *gpu, enum node node, int flags)
{
   struct call call = call_begin(gpu, NULL);

   call_visit(&call, target_whole(TARGET_OPEN), 0);
   call_visit(&call, (struct target){TARGET_OPEN, node}, 0);
   if (call_end(&call) < 0)
      return -1;

   char name[64];
   struct stat status;

   snprintf(name, sizeof(name), NODE_FILE_PREFIX "/dev/dri/%s", node_name(gpu, node).text);
   const int fd = memfd_create(name, flags & O_CLOEXEC ? MFD_CLOEXEC : 0);
   if (fd < 0)
      return -1;

   struct client *client = calloc(1, sizeof(*client));
   if (!client || NEXT(fstat)(fd, &status) < 0) {
      free(client);
      close(fd);
      errno = ENOMEM;
      return -1;
   }

   device_lock();
   client->next = clients;
   client->file_system = status.st_dev;
   client->inode = status.st_ino;
   client->gpu = gpu;
   client->node = node;
   client->id = client->next ? client->next->id + 1 : 1;
   client->is_amdgpu = strcmp(gpu->driver, "amdgpu") == 0;
   clients = client;
   device_unlock();
   return fd;
}

struct client *
client_newest(void)
{
   return clients;
}

struct client *
client_from_inode(dev_t file_system, ino_t inode)
{
   /* All memory files share a file system, so ordinary files leave at the first comparison. */
   for (struct client *client = clients; client && client->file_system == file_system;
        client = client->next) {
      if (client->inode == inode)
         return client;
   }
   return NULL;
}

struct client *
client_from_fd(int fd)
{
   struct stat status;

   if (!clients || NEXT(fstat)(fd, &status) < 0)
      return NULL;
   return client_from_inode(status.st_dev, status.st_ino);
}
