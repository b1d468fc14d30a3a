/* SPDX-License-Identifier: MIT */
#include "command/launch/recorder.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/launch/notices.h"
#include "command/output/quantity.h"
#include "command/stacks/stacks.h"
#include "command/support/json.h"
#include "util/clock.h"
#include "util/log.h"

#define DRAIN_PERIOD_NS (100 * NS_PER_MS)
#define STATUS_PERIOD_NS (500 * NS_PER_MS)
#define MAX_SECONDS 1e9

const char *const frame_boundary_names[] = {
   [FRAME_ON_SWAP] = "swap",   [FRAME_ON_FINISH] = "finish",
   [FRAME_ON_FLUSH] = "flush", [FRAME_ON_READ_PIXELS] = "readpixels",
   [FRAME_ON_ITT] = "itt",     [FRAME_ON_TERMINATOR] = "gremedy",
};

static const char *const stack_mode_names[] = {
   [STACKS_OFF] = "off",
   [STACKS_LATE] = "late",
   [STACKS_ALWAYS] = "always",
};

void
recorder_init(struct recorder *recorder)
{
   *recorder = (struct recorder){.request.stop_time = (uint64_t)MAX_SECONDS * NS_PER_S};
}

static uint64_t
parse_seconds(const char *option, const char *text)
{
   char *end;
   double seconds = strtod(text, &end);
   bool has_number = end != text;

   end += strspn(end, " ");
   if (strncasecmp(end, "ms", 2) == 0) {
      seconds /= 1000;
      end += 2;
   } else if (*end == 's' || *end == 'S') {
      end++;
   }
   if (!has_number || end[strspn(end, " ")] || !(seconds >= 0 && seconds <= MAX_SECONDS))
      fail("%s takes a time such as 2.5 or 500ms, not '%s'", option, text);
   return (uint64_t)(seconds * NS_PER_S);
}

static enum frame_boundary
parse_boundary(const char *text)
{
   const char *name = strncasecmp(text, "gl", 2) == 0 ? text + 2 : text;

   for (size_t i = 0; i < ARRAY_SIZE(frame_boundary_names); i++) {
      if (strcasecmp(name, frame_boundary_names[i]) == 0)
         return i;
   }
   if (strcasecmp(name, "FrameTerminatorGREMEDY") == 0)
      return FRAME_ON_TERMINATOR;
   fail("--frame-on takes swap, finish, flush, readpixels, gremedy or itt, not '%s'", text);
}

static enum stack_mode
parse_stack_mode(const char *text)
{
   for (size_t i = 0; i < ARRAY_SIZE(stack_mode_names); i++) {
      if (strcasecmp(text, stack_mode_names[i]) == 0)
         return i;
   }
   fail("--stacks takes late, always or off, not '%s'", text);
}

static enum probe_mode
parse_probe_mode(const char *text)
{
   static const char *const names[] = {
      [PROBES_RARE] = "rare", [PROBES_ALWAYS] = "always", [PROBES_OFF] = "off"};

   for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
      if (strcasecmp(text, names[i]) == 0)
         return i;
   }
   fail("--probes takes rare, always or off, not '%s'", text);
}

void
recorder_take_option(struct recorder *recorder, int option, const char *value)
{
   struct request *request = &recorder->request;

   if (option == 'e')
      patterns_add(request->patterns, value);
   else if (option == OPTION_FRAME_ON)
      request->frame_on = parse_boundary(value);
   else if (option == OPTION_STACKS)
      request->stacks = parse_stack_mode(value);
   else if (option == OPTION_PROBES)
      request->probes = parse_probe_mode(value);
   else if (option == OPTION_DELAY)
      request->start_time = parse_seconds("--delay", value);
   else if (!(request->stop_time = parse_seconds("--duration", value)))
      fail("--duration must be above 0");
}

void
recorder_prepare(struct recorder *recorder, const struct command *command, int argc, char **argv)
{
   if (optind == argc)
      fail("%s needs a program: glperfmon %s %s", command->name, command->name, command->arguments);

   recorder->program = argv + optind;
   recorder->request.has_own_counters = recorder->request.patterns[0] != '\0';
   if (recorder->request.has_own_counters)
      patterns_check(recorder->request.patterns);
   else
      patterns_add(recorder->request.patterns, DEFAULT_COUNTERS);
   launch_prepare(&recorder->launch, MAX_CHUNKS);
}

static void
pass_signals_on(void *launch)
{
   launch_wait(launch, &(struct timespec){0});
}

static void
note_recorded(void *launch, pid_t pid)
{
   launch_note_recorded(launch, pid);
}

bool
recorder_start(struct recorder *recorder)
{
   uint64_t now = clock_now_ns();

   recorder->request.start_time += now;
   recorder->request.stop_time += recorder->request.start_time;
   recorder->launch.session->request = recorder->request;
   recorder->launch.follow_until = recorder->request.stop_time;
   recorder->drain = (struct drain){
      .session = recorder->launch.session,
      .num_chunks = recorder->launch.num_chunks,
      .between_commits = pass_signals_on,
      .on_stream = note_recorded,
      .data = &recorder->launch,
      .ingest = {&recorder->writer, now},
   };
   if (!launch_start(&recorder->launch, recorder->program))
      return false;

   /* Neither a file that is too large nor a closed terminal is a reason for us to die. */
   signal(SIGXFSZ, SIG_IGN);
   signal(SIGPIPE, SIG_IGN);
   return true;
}

static void
write_properties(struct recorder *recorder)
{
   json_t *words = json_words(recorder->program);
   char *command = must_allocate(json_dumps(words, 0));

   writer_run(&recorder->writer,
              "INSERT INTO recording VALUES ('glperfmon', %Q), ('command', %Q), ('frame_on', %Q),"
              " ('started', strftime('%%Y-%%m-%%dT%%H:%%M:%%SZ')), ('dropped', 0),"
              " ('monotonic_origin', %lld), ('stacks', %Q)",
              GLPERFMON_VERSION, command, frame_boundary_names[recorder->request.frame_on],
              (long long)recorder->drain.ingest.origin, stack_mode_names[recorder->request.stacks]);
   free(command);
   json_decref(words);
}

/* Returns whether there was a backlog. */
static bool
drain_once(struct recorder *recorder)
{
   struct session *session = recorder->launch.session;

   if (recorder->writer.error)
      return false;

   uint64_t num_dropped = session->num_dropped + recorder->drain.ingest.num_damaged;
   if (num_dropped != recorder->num_dropped)
      writer_run(&recorder->writer, "UPDATE recording SET value = %llu WHERE key = 'dropped'",
                 (unsigned long long)num_dropped);
   recorder->num_dropped = num_dropped;

   bool had_backlog = drain_round(&recorder->drain);
   if (recorder->writer.error) {
      session->stopped = true;
      recorder->launch.follow_until = 0;
      log_line("the recording stops here, and the program runs on: %s", recorder->writer.error);
   }
   return had_backlog;
}

struct status_line {
   uint64_t time;
   uint64_t num_frames;
   bool is_shown;
};

/* The cursor stays at the line's start, so the program's own output simply replaces it. */
static void
show_status(const struct recorder *recorder, struct status_line *line)
{
   uint64_t now = clock_now_ns(), num_frames = recorder->drain.ingest.num_frames;

   if (now - line->time < STATUS_PERIOD_NS || recorder->writer.error ||
       tcgetpgrp(STDERR_FILENO) != getpgrp())
      return;

   double fps = (double)(num_frames - line->num_frames) * NS_PER_S / (double)(now - line->time);
   dprintf(STDERR_FILENO, "glperfmon: %s frames, %.0f fps%s\033[K\r",
           quantity((double)num_frames, "").text, fps,
           recorder->num_dropped ? ", some dropped" : "");
   *line = (struct status_line){now, num_frames, true};
}

void
recorder_run(struct recorder *recorder, const char *path)
{
   struct timespec pause = {0};
   struct status_line line = {clock_now_ns()};

   writer_open(&recorder->writer, path);
   write_properties(recorder);
   if (recorder->writer.error) {
      recorder->launch.session->stopped = true;
      recorder->launch.follow_until = 0;
      log_line("nothing is recorded, and the program runs on: %s", recorder->writer.error);
   }

   struct stacks *stacks = stacks_create(&recorder->drain, &recorder->request);
   do {
      /* A program reaches its collectors early, and the sooner we notice, the less they cost it. */
      uint64_t age = clock_now_ns() - recorder->drain.ingest.origin;

      pause.tv_nsec = drain_once(recorder) ? 0 : MIN2(age / 2, DRAIN_PERIOD_NS);
      stacks_collect(stacks);
      show_status(recorder, &line);
   } while (!launch_wait(&recorder->launch, &pause));

   if (line.is_shown)
      dprintf(STDERR_FILENO, "\033[K");

   stacks_stop(stacks);

   /* The second round takes any chunk that the first scan raced with, and counts what it found. */
   drain_once(recorder);
   drain_once(recorder);
   recorder->launch.session->stopped = true;
   drain_finish(&recorder->drain);
   write_ending(recorder);
   stacks_destroy(stacks);
   report_shortfalls(recorder);
}
