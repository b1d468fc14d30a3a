/* SPDX-License-Identifier: MIT */
#include "capture/session.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static struct session *session;

static void
attach(void)
{
   const char *setting = secure_getenv(SESSION_VARIABLE);
   struct stat status;
   char *colon;

   if (!setting)
      return;

   unsigned long long inode = strtoull(setting, &colon, 10);
   if (*colon != ':' || stat(colon + 1, &status) != 0 || status.st_ino != inode ||
       status.st_size < (off_t)sizeof(*session))
      return;

   int fd = open(colon + 1, O_RDWR | O_CLOEXEC);
   if (fd < 0)
      return;

   /* The seal means that nobody can cut the file short under our mapping. */
   int seals = fcntl(fd, F_GET_SEALS);
   if (seals >= 0 && seals & F_SEAL_SHRINK) {
      void *memory = mmap(NULL, sizeof(*session), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

      session = memory == MAP_FAILED ? NULL : memory;
   }
   close(fd);
}

void
session_note_context(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, attach);
   if (session)
      session->num_contexts++;
}
