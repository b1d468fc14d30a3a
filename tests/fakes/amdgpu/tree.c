/* SPDX-License-Identifier: MIT */

#include "tree.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#define AMD_VENDOR_ID 0x1002
#define NODE_MODE (S_IFCHR | 0666)
#define DIRECTORY_MODE (S_IFDIR | 0555)
#define FILE_MODE (S_IFREG | 0444)
#define LINK_MODE (S_IFLNK | 0777)

/* What follows the prefix, or NULL if the text starts differently. */
static const char *
after(const char *text, const char *prefix)
{
   const size_t length = strlen(prefix);

   return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

__attribute__((format(printf, 3, 4))) static void
append(struct entry *entry, mode_t mode, const char *format, ...)
{
   const size_t used = strlen(entry->text);
   va_list arguments;

   entry->mode = mode;
   va_start(arguments, format);
   vsnprintf(entry->text + used, sizeof(entry->text) - used, format, arguments);
   va_end(arguments);
}

static void
lookup_in_dev(const char *name, struct entry *entry)
{
   if (*name == '\0')
      entry->mode = DIRECTORY_MODE;

   for (unsigned i = 0; gpu_get(i); i++) {
      for (enum node node = 0; node < NODE_COUNT; node++) {
         const struct node_name candidate = node_name(gpu_get(i), node);

         if (*name == '\0')
            append(entry, DIRECTORY_MODE, "%s\n", candidate.text);
         else if (strcmp(name, candidate.text) == 0)
            *entry = (struct entry){.mode = NODE_MODE, .gpu = gpu_get(i), .node = node};
      }
   }
}

static void
lookup_in_pci_device(const struct gpu *gpu, const char *path, struct entry *entry)
{
   const struct chip *chip = gpu->chip;

   if (*path == '\0')
      append(entry, DIRECTORY_MODE,
             "device\ndriver\ndrm\nrevision\nsubsystem\nsubsystem_device\nsubsystem_"
             "vendor\nuevent\nvendor\n");
   else if (strcmp(path, "/drm") == 0)
      append(entry, DIRECTORY_MODE, "%s\n%s\n", node_name(gpu, NODE_CARD).text,
             node_name(gpu, NODE_RENDER).text);
   else if (strcmp(path, "/subsystem") == 0)
      append(entry, LINK_MODE, "../../../bus/pci");
   else if (strcmp(path, "/driver") == 0)
      append(entry, LINK_MODE, "../../../bus/pci/drivers/%s", gpu->driver);
   else if (strcmp(path, "/vendor") == 0 || strcmp(path, "/subsystem_vendor") == 0)
      append(entry, FILE_MODE, "0x%04x\n", AMD_VENDOR_ID);
   else if (strcmp(path, "/device") == 0 || strcmp(path, "/subsystem_device") == 0)
      append(entry, FILE_MODE, "0x%04x\n", chip->pci_id);
   else if (strcmp(path, "/revision") == 0)
      append(entry, FILE_MODE, "0x%02x\n", chip->pci_revision);
   else if (strcmp(path, "/uevent") == 0)
      append(entry, FILE_MODE, "DRIVER=%s\nPCI_CLASS=30000\nPCI_ID=%04X:%04X\nPCI_SLOT_NAME=%s\n",
             gpu->driver, AMD_VENDOR_ID, chip->pci_id, gpu->pci_address);
}

static void
lookup_in_sysfs_node(const struct gpu *gpu, enum node node, const char *path, struct entry *entry)
{
   const char *in_device = after(path, "/device");

   if (*path == '\0') {
      append(entry, DIRECTORY_MODE, "device\nuevent\n");
   } else if (strcmp(path, "/uevent") == 0) {
      append(entry, FILE_MODE, "MAJOR=%d\nMINOR=%u\nDEVNAME=dri/%s\nDEVTYPE=drm_minor\n",
             DRM_CHAR_MAJOR, node_minor(gpu, node), node_name(gpu, node).text);
   } else if (in_device) {
      device_lock();
      lookup_in_pci_device(gpu, in_device, entry);
      device_unlock();
   }
}

static void
lookup_in_sysfs(const char *path, struct entry *entry)
{
   for (unsigned i = 0; gpu_get(i); i++) {
      for (enum node node = 0; node < NODE_COUNT; node++) {
         char minor_text[16];

         snprintf(minor_text, sizeof(minor_text), "%u", node_minor(gpu_get(i), node));
         const char *rest = after(path, minor_text);
         if (rest)
            lookup_in_sysfs_node(gpu_get(i), node, rest, entry);
      }
   }
}

bool
tree_lookup(const char *path, struct entry *entry)
{
   if (!path)
      return false;

   const char *in_sysfs = after(path, "/sys/dev/char/226:");
   const char *in_dev = after(path, "/dev/dri");
   if (!in_sysfs && (!in_dev || (*in_dev != '\0' && *in_dev != '/')))
      return false;

   device_init();
   *entry = (struct entry){0};
   if (in_sysfs)
      lookup_in_sysfs(in_sysfs, entry);
   else
      lookup_in_dev(in_dev + strspn(in_dev, "/"), entry);
   return true;
}

int
entry_open(const struct entry *entry, int flags)
{
   if (S_ISCHR(entry->mode))
      return node_open(entry->gpu, entry->node, flags);

   if (!S_ISREG(entry->mode) || (flags & O_ACCMODE) != O_RDONLY) {
      errno = entry->mode ? EACCES : ENOENT;
      return -1;
   }

   const int fd = memfd_create("sysfs", flags & O_CLOEXEC ? MFD_CLOEXEC : 0);
   if (fd >= 0 && pwrite(fd, entry->text, strlen(entry->text), 0) < 0) {
      close(fd);
      return -1;
   }
   return fd;
}

static void
describe_node(const struct gpu *gpu, enum node node, struct stat *status)
{
   /* Every descriptor of a node shares its inode, so that cannot tell clients apart. */
   *status = (struct stat){
      .st_dev = makedev(0, 5),
      .st_ino = 1000 + node_minor(gpu, node),
      .st_mode = NODE_MODE,
      .st_nlink = 1,
      .st_rdev = makedev(DRM_CHAR_MAJOR, node_minor(gpu, node)),
      .st_blksize = 4096,
   };
}

int
entry_stat(const struct entry *entry, struct stat *status)
{
   if (!entry->mode) {
      errno = ENOENT;
      return -1;
   }

   if (S_ISCHR(entry->mode))
      describe_node(entry->gpu, entry->node, status);
   else
      *status = (struct stat){.st_mode = entry->mode, .st_nlink = 1, .st_size = 4096};
   return 0;
}

void
tree_disguise(struct stat *status)
{
   const struct client *client = client_from_inode(status->st_dev, status->st_ino);

   if (client)
      describe_node(client->gpu, client->node, status);
}
