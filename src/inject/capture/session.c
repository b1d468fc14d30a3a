/* SPDX-License-Identifier: MIT */
#include "inject/capture/session.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/log.h"

static struct session *session;
static struct request request;
static uint32_t num_chunks;
static char session_path[64];

uint32_t session_process;
int32_t session_pid;
atomic_bool session_is_orphaned;

static void
take_process_number(void)
{
   char link[16] = "";
   int saved_errno = errno;

   session_process = ++session->num_processes;
   session_pid = readlink("/proc/self", link, sizeof(link) - 1) > 0
                    ? (int32_t)strtol(link, NULL, 10)
                    : getpid();
   errno = saved_errno;
}

static struct session *
map(const char *path, size_t size)
{
   int fd = open(path, O_RDWR | O_CLOEXEC);
   void *memory = MAP_FAILED;

   if (fd < 0)
      return NULL;

   /* The seal means that nobody can cut the file short under our mapping. */
   int seals = fcntl(fd, F_GET_SEALS);
   if (seals >= 0 && seals & F_SEAL_SHRINK) {
      memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
      if (memory == MAP_FAILED)
         log_once("not recording a process: cannot map shared memory: %m");
      else
         madvise(memory, size, MADV_DONTDUMP);
   }
   close(fd);
   return memory == MAP_FAILED ? NULL : memory;
}

static void
attach(void)
{
   const char *setting = secure_getenv(SESSION_VARIABLE);
   struct stat status;
   char *colon;

   if (!setting)
      return;

   unsigned long long inode = strtoull(setting, &colon, 10);
   if (*colon != ':')
      return;

   snprintf(session_path, sizeof(session_path), "%s", colon + 1);
   if (stat(session_path, &status) != 0) {
      if (errno == EACCES)
         log_once("not recording a process: it runs as another user, or in another user namespace");
      return;
   }
   if (status.st_ino != inode || status.st_size < (off_t)session_size(0) ||
       status.st_size > (off_t)session_size(MAX_CHUNKS))
      return;

   session = map(session_path, status.st_size);
   num_chunks = session ? (status.st_size - session_size(0)) / sizeof(struct chunk) : 0;
   if (!num_chunks)
      return;

   request = session->request;
   request.patterns[MAX_PATTERNS_SIZE - 2] = request.patterns[MAX_PATTERNS_SIZE - 1] = '\0';
   take_process_number();
   pthread_atfork(NULL, NULL, take_process_number);
}

struct session *
session_get(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, attach);
   return session;
}

/* From a PID namespace of our own, the command is only in /proc. */
bool
session_check_reader(void)
{
   int saved_errno = errno;

   if (kill(session->command, 0) != 0 && errno == ESRCH && access(session_path, F_OK) != 0 &&
       errno == ENOENT)
      session_is_orphaned = true;
   errno = saved_errno;
   return !session_has_stopped(session);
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
