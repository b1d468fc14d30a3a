/* SPDX-License-Identifier: MIT */

/*
 * Wrappers for listing directories. A fake directory's handle is a real one, on the root, so that
 * the functions that are not wrapped can do no harm with it.
 */

#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS

#include <dirent.h>
#include <errno.h>
#include <string.h>

#include "tree.h"
#include "wrap.h"

struct listing {
   struct listing *next;
   DIR *handle;
   struct entry entry;
   size_t position;
   struct dirent current;
};

static struct listing *_Atomic listings;

static struct listing *
find_listing(const DIR *handle, bool forget)
{
   struct listing *listing, *previous = NULL;

   if (!listings)
      return NULL;

   device_lock();
   for (listing = listings; listing && listing->handle != handle; listing = listing->next)
      previous = listing;
   if (listing && forget && previous)
      previous->next = listing->next;
   else if (listing && forget)
      listings = listing->next;
   device_unlock();
   return listing;
}

EXPORT DIR *
opendir(const char *path)
{
   struct entry entry;

   if (!tree_lookup(path, &entry))
      return NEXT(opendir)(path);
   if (!S_ISDIR(entry.mode)) {
      errno = entry.mode ? ENOTDIR : ENOENT;
      return NULL;
   }

   struct listing *listing = malloc(sizeof(*listing));
   DIR *handle = listing ? NEXT(opendir)("/") : NULL;
   if (!handle) {
      free(listing);
      return NULL;
   }

   device_lock();
   *listing = (struct listing){.next = listings, .handle = handle, .entry = entry};
   listings = listing;
   device_unlock();
   return handle;
}

EXPORT struct dirent *
readdir(DIR *handle)
{
   struct listing *listing = find_listing(handle, false);
   if (!listing)
      return NEXT(readdir)(handle);

   const char *name = listing->entry.text + listing->position;
   const size_t length = strcspn(name, "\n");
   if (length == 0)
      return NULL;

   listing->position += length + 1;
   listing->current = (struct dirent){
      .d_ino = listing->position,
      .d_reclen = sizeof(struct dirent),
      .d_type = DT_UNKNOWN,
   };
   memcpy(listing->current.d_name, name, length);
   return &listing->current;
}

EXPORT void
rewinddir(DIR *handle)
{
   struct listing *listing = find_listing(handle, false);

   if (listing)
      listing->position = 0;
   NEXT(rewinddir)(handle);
}

EXPORT int
closedir(DIR *handle)
{
   free(find_listing(handle, true));
   return NEXT(closedir)(handle);
}

EXPORT_AS(readdir, readdir64);
