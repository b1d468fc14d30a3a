/* SPDX-License-Identifier: MIT */
#include "inject/capture/session.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "inject/capture/entrance.h"
#include "util/log.h"
#include "util/seccomp.h"

static struct session *session;
static struct request request;
static uint32_t num_chunks;
static struct entrance entrance;
static _Atomic int32_t own_pid; /* -1 until a forked child has asked */

uint32_t session_process;

static void
note_fork(void)
{
   session_process = ++session->num_processes;
   own_pid = -1;
}

static void
map(int fd)
{
   struct stat status;

   /* The seal means that nobody can cut the file short under our mapping. */
   int seals = fcntl(fd, F_GET_SEALS);
   if (seals < 0 || !(seals & F_SEAL_SHRINK) || fstat(fd, &status) != 0 ||
       status.st_size < (off_t)session_size(0) || status.st_size > (off_t)session_size(MAX_CHUNKS))
      return;

   void *memory = mmap(NULL, status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
   if (memory == MAP_FAILED) {
      log_once("not recording a process: cannot map shared memory: %m");
      return;
   }
   if (!seccomp_is_confined())
      madvise(memory, status.st_size, MADV_DONTDUMP);
   session = memory;
   num_chunks = (status.st_size - session_size(0)) / sizeof(struct chunk);
}

static void
attach(void)
{
   int saved_errno = errno;
   int32_t pid = 0;
   int fd = entrance_find(&entrance) ? entrance_enter(&entrance, &pid) : -1;

   if (fd >= 0) {
      seccomp_prepare();
      map(fd);
      close(fd);
   }
   errno = saved_errno;
   if (!num_chunks)
      return;

   request = session->request;
   request.patterns[MAX_PATTERNS_SIZE - 2] = request.patterns[MAX_PATTERNS_SIZE - 1] = '\0';
   session_process = ++session->num_processes;
   own_pid = pid;
   pthread_atfork(NULL, NULL, note_fork);
}

struct session *
session_get(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, attach);
   return session;
}

/* Most forked children record nothing, so each asks only when it must. */
int32_t
session_pid(void)
{
   if (own_pid < 0) {
      int saved_errno = errno;
      int32_t pid = 0;
      int fd = seccomp_is_confined() ? -1 : entrance_enter(&entrance, &pid);

      if (fd >= 0)
         close(fd);
      own_pid = pid;
      errno = saved_errno;
   }
   return own_pid;
}

const struct request *
session_request(void)
{
   return &request;
}

uint32_t
session_num_chunks(void)
{
   return num_chunks;
}
