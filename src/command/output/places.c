/* SPDX-License-Identifier: MIT */
#include "command/output/places.h"

#include <inttypes.h>
#include <string.h>

#include "command/output/quantity.h"
#include "command/output/terminal.h"
#include "command/support/fail.h"

#define MAX_TARGET_LENGTH 60

static const char *
module_name(const struct function *function)
{
   return function->module ? basename(function->module) : "generated code";
}

/* A template's arguments can fill several lines. */
static void
say_name(struct sentence *sentence, const char *name)
{
   struct sentence brief = {""};
   size_t length = 0;
   int nesting = 0;

   for (const char *at = name; *at && length < sizeof(brief.text) - 1; at++) {
      nesting -= *at == '>' && nesting;
      if (!nesting)
         brief.text[length++] = *at;
      nesting += *at == '<';
   }
   say(sentence, "%s", shortened(nesting || strlen(name) <= 40 ? name : brief.text).text);
}

struct sentence
describe_function(const struct function *function)
{
   struct sentence sentence = {""};

   say_name(&sentence, function->name ? function->name : module_name(function));
   return sentence;
}

struct sentence
describe_location(const struct location *location)
{
   const struct function *function = location->function;
   struct sentence sentence = describe_function(function);

   if (location->file)
      say(&sentence, " (%s:%d)", shortened(basename(location->file)).text, location->line);
   else if (function->name)
      say(&sentence, " (%s)", shortened(module_name(function)).text);
   else if (function->module)
      say(&sentence, "+0x%" PRIx64, location->address);
   return sentence;
}

/* The end of a path says more than its start. */
static void
say_target(struct sentence *sentence, const char *target)
{
   size_t length = strlen(target);
   const char *tail =
      length > MAX_TARGET_LENGTH ? strchr(target + length - MAX_TARGET_LENGTH, '/') : NULL;

   if (strcmp(target, "pipe") == 0 || strcmp(target, "socket") == 0)
      say(sentence, "a ");
   say(sentence, "%s%s", tail ? "..." : "", shortened(tail ? tail : target).text);
}

struct sentence
describe_activity(enum activity activity, const char *target)
{
   static const struct {
      const char *alone, *before_target;
   } words[ACTIVITY_COUNT] = {
      [ACTIVITY_RUNNING] = {"running"},
      [ACTIVITY_FAULTING] = {"touching new memory"},
      [ACTIVITY_READING] = {"reading", "reading "},
      [ACTIVITY_WRITING] = {"writing", "writing "},
      [ACTIVITY_OPENING] = {"opening a file", "opening "},
      [ACTIVITY_LOCK] = {"waiting for a lock or a thread", "waiting for a lock on "},
      [ACTIVITY_TIMER] = {"sleeping on a timer"},
      [ACTIVITY_EVENTS] = {"waiting for events"},
      [ACTIVITY_CHILD] = {"waiting for a child process"},
      [ACTIVITY_DEVICE] = {"waiting for a device", "waiting for "},
      [ACTIVITY_PAGING] = {"waiting for a page of memory"},
      [ACTIVITY_STOPPED] = {"stopped by a signal or a debugger"},
      [ACTIVITY_SYSTEM_CALL] = {"waiting in a system call"},
   };
   struct sentence sentence = {""};
   bool has_target = target && target[0] && words[activity].before_target;

   say(&sentence, "%s", has_target ? words[activity].before_target : words[activity].alone);
   if (has_target)
      say_target(&sentence, target);
   return sentence;
}

struct sentence
describe_object(const struct gl_object *object)
{
   struct sentence sentence = {""};

   say(&sentence, "%s", shortened(object->kind).text);
   if (object->name)
      say(&sentence, " %" PRId64, object->name);
   if (object->label[0])
      say(&sentence, " \"%s\"", shortened(object->label).text);
   else if (object->hash[0])
      say(&sentence, " (%s)", shortened(object->hash).text);
   if (object->width)
      say(&sentence, " %" PRId64 "x%" PRId64, object->width, MAX2(object->height, 1));
   if (object->depth > 1)
      say(&sentence, "x%" PRId64, object->depth);
   if (object->format[0])
      say(&sentence, " %s", shortened(object->format).text);
   if (object->size)
      say(&sentence, " of %s", quantity((double)object->size, "bytes").text);
   return sentence;
}

/* The two ends of what the line called: the function that was busy, and the one that it called. */
static void
say_callees(struct sentence *sentence, const struct place *place)
{
   const struct function *inner = place->stack[0]->function;
   const struct function *outer = place->stack[place->own - 1]->function;

   /* A stripped library names the functions that it exports, and few of those that they call. */
   for (unsigned i = 1; !inner->name && i < place->own; i++) {
      if (place->stack[i]->function->module != inner->module)
         break;
      inner = place->stack[i]->function;
   }
   say(sentence, "%s", describe_function(inner).text);
   if (outer->name ? outer->name != inner->name : outer->module != inner->module)
      say(sentence, " < %s", describe_function(outer).text);
   else if (inner->name && inner->owner == OWNER_SYSTEM)
      say(sentence, " in %s", shortened(module_name(inner)).text);
}

static void
say_call(struct sentence *sentence, const struct place *place)
{
   bool is_draw = place->is_shader_work && place->object.kind &&
                  strcmp(place->object.kind, "program") == 0 && !strstr(place->call, "Program");

   if (place->object.kind)
      say(sentence, "%s: ", describe_object(&place->object).text);
   say(sentence, "%s",
       is_draw                                         ? "compiled at its first draw"
       : place->is_recompile && !place->is_shader_work ? "compiled again for a change of state"
                                                       : shortened(place->call).text);
}

struct sentence
describe_place(const struct place *place)
{
   struct sentence sentence = {""};

   if (place->is_recompile && !place->object.name)
      say(&sentence, "the driver compiled for a change of state");
   else if (place->call)
      say_call(&sentence, place);
   else if (place->is_in_gl)
      say(&sentence, "%s in the GL driver",
          place->activity > ACTIVITY_FAULTING ? "waiting" : "work");
   else if (place->activity != ACTIVITY_RUNNING)
      sentence = describe_activity(place->activity, place->target);
   else if (place->own)
      say_callees(&sentence, place);
   return sentence;
}

json_t *
json_location(const struct location *location)
{
   const struct function *function = location->function;

   return must_allocate(json_pack(
      "{so so so so so}", "function", json_text(function->name), "file", json_text(location->file),
      "line", location->line ? json_integer(location->line) : json_null(), "module",
      json_text(function->module), "address",
      function->module ? json_integer((json_int_t)location->address) : json_null()));
}

json_t *
json_stack(const struct location *const *stack, unsigned depth, unsigned num_certain)
{
   json_t *list = must_allocate(json_array());

   for (unsigned i = 0; i < depth; i++) {
      json_t *location = json_location(stack[i]);

      if (i >= num_certain)
         json_object_set_new(location, "guessed", json_true());
      json_array_append_new(list, location);
   }
   return list;
}

static json_t *
json_known_number(int64_t value)
{
   return value ? json_integer(value) : json_null();
}

static json_t *
json_known_text(const char *text)
{
   return json_text(text[0] ? text : NULL);
}

json_t *
json_gl_object(const struct gl_object *object)
{
   if (!object->kind || !object->kind[0])
      return json_null();

   return must_allocate(
      json_pack("{so so so so so so so so so so}", "kind", json_text(object->kind), "name",
                json_known_number(object->name), "label", json_known_text(object->label), "width",
                json_known_number(object->width), "height", json_known_number(object->height),
                "depth", json_known_number(object->depth), "format",
                json_known_text(object->format), "size", json_known_number(object->size), "source",
                json_known_text(object->source), "hash", json_known_text(object->hash)));
}

void
json_add_place(json_t *json, const struct place *place)
{
   json_object_update_new(
      json,
      json_pack("{so so so so so so}", "stack",
                json_stack(place->stack, place->depth, place->num_certain), "place",
                place->depth ? json_location(place->stack[place->own]) : json_null(), "call",
                json_text(place->call), "object", json_gl_object(&place->object), "activity",
                json_text(place->depth && !place->call ? activity_name(place->activity) : NULL),
                "target", json_text(place->target)));
}
