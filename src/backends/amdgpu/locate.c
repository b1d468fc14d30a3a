/* SPDX-License-Identifier: MIT */
#include "backends/amdgpu/locate.h"

#include <GL/gl.h>
#include <GL/glext.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <xf86drm.h>

#include "util/macros.h"
#include "util/seccomp.h"

#define AMD_PCI_VENDOR 0x1002
#define MAX_DEVICES 64

/* What radeonsi, and RADV under zink, give as the device's UUID. */
struct pci_address {
   uint32_t domain, bus, device, function;
};
_Static_assert(sizeof(struct pci_address) == GL_UUID_SIZE_EXT, "it is read as a UUID");

static bool
mentions_amd(const GLubyte *text)
{
   static const char *const marks[] = {"AMD", "Radeon", "RADV"};

   for (size_t i = 0; text && i < ARRAY_SIZE(marks); i++) {
      if (strstr((const char *)text, marks[i]))
         return true;
   }
   return false;
}

static const char *
ask_gl_for_address(const struct glperfmon_host *host, struct pci_address *address)
{
   if (!host->get_gl_proc)
      return "it needs a GL context";

   __typeof__(&glGetString) get_string =
      (__typeof__(get_string))host->get_gl_proc(host, "glGetString");
   if (!get_string ||
       !(mentions_amd(get_string(GL_VENDOR)) || mentions_amd(get_string(GL_RENDERER))))
      return "the context is not on an AMD GPU";

   PFNGLGETUNSIGNEDBYTEI_VEXTPROC get_bytes =
      (PFNGLGETUNSIGNEDBYTEI_VEXTPROC)host->get_gl_proc(host, "glGetUnsignedBytei_vEXT");
   if (!get_bytes || !host->has_gl_extension(host, "GL_EXT_memory_object"))
      return "it needs GL_EXT_memory_object to tell which GPU the context is on";

   get_bytes(GL_DEVICE_UUID_EXT, 0, (GLubyte *)address);
   return NULL;
}

static bool
is_amd_gpu_at(const drmDevice *device, const struct pci_address *address)
{
   if (device->bustype != DRM_BUS_PCI || device->deviceinfo.pci->vendor_id != AMD_PCI_VENDOR)
      return false;

   const drmPciBusInfo *bus = device->businfo.pci;
   return bus->domain == address->domain && bus->bus == address->bus &&
          bus->dev == address->device && bus->func == address->function;
}

static const char *
ask_libdrm_for_node(void *libdrm, const struct pci_address *address, struct node_path *path)
{
   __typeof__(&drmGetDevices2) get_devices = dlsym(libdrm, "drmGetDevices2");
   __typeof__(&drmFreeDevices) free_devices = dlsym(libdrm, "drmFreeDevices");
   const char *failure = "no render node belongs to the context's GPU";
   drmDevice *devices[MAX_DEVICES];

   if (!get_devices || !free_devices)
      return "libdrm.so.2 is too old";

   /* DRM_DEVICE_GET_PCI_REVISION would wake the GPUs that sleep. */
   int count = get_devices(0, devices, MAX_DEVICES);

   for (int i = 0; i < count; i++) {
      if (is_amd_gpu_at(devices[i], address) &&
          devices[i]->available_nodes & 1 << DRM_NODE_RENDER) {
         snprintf(path->text, sizeof(path->text), "%s", devices[i]->nodes[DRM_NODE_RENDER]);
         failure = NULL;
      }
   }
   free_devices(devices, count);
   return failure;
}

const char *
locate_render_node(const struct glperfmon_host *host, struct node_path *path)
{
   struct pci_address address = {0};
   const char *failure = ask_gl_for_address(host, &address);

   if (failure)
      return failure;
   if (seccomp_is_confined())
      return "the program's seccomp filter may forbid opening the device";

   void *libdrm = dlopen("libdrm.so.2", RTLD_LAZY | RTLD_LOCAL);
   if (!libdrm)
      return "libdrm.so.2 cannot be loaded";

   failure = ask_libdrm_for_node(libdrm, &address, path);
   dlclose(libdrm);
   return failure;
}
