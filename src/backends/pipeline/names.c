/* SPDX-License-Identifier: MIT */
#include "backends/pipeline/names.h"

#include "util/hash.h"
#include "util/macros.h"

struct name_pair {
   GLuint key;
   GLuint value;
   UT_hash_handle hh;
};

static struct name_pair *
find(struct name_pair *table, GLuint key)
{
   struct name_pair *pair;

   HASH_FIND(hh, table, &key, sizeof(key), pair);
   return pair;
}

static bool
add(struct name_pair **table, GLuint key, GLuint value)
{
   struct name_pair *pair = malloc(sizeof(*pair));

   if (!pair)
      return false;

   *pair = (struct name_pair){key, value};
   HASH_ADD(hh, *table, key, sizeof(key), pair);
   if (hash_added(pair))
      return true;
   free(pair);
   return false;
}

static void
forget(struct name_pair **table, GLuint key)
{
   struct name_pair *pair = find(*table, key);

   if (pair)
      HASH_DEL(*table, pair);
   free(pair);
}

void
names_finish(struct names *names)
{
   hash_destroy(names->to_driver, free);
   hash_destroy(names->to_program, free);
   hash_destroy(names->in_lists, free);
}

static GLuint
ask_driver(struct names *names, const GLenum *target)
{
   GLuint name = 0;

   if (target)
      names->gl->CreateQueries(*target, 1, &name);
   else
      names->gl->GenQueries(1, &name);

   if (name && names->driver_reuses)
      names->next = MIN2(names->next, name);
   return name;
}

/* A display list that has not run yet may use a name that the driver still thinks free. */
static GLuint
ask_driver_for_unlisted(struct names *names)
{
   GLuint name;

   while ((name = ask_driver(names, NULL)) && names_is_in_list(names, name))
      continue;
   return name;
}

GLuint
names_take(struct names *names)
{
   GLuint name = ask_driver_for_unlisted(names);

   if (name && !names->next) {
      names->next = name;
      names->gl->DeleteQueries(1, &name);
      name = ask_driver_for_unlisted(names);
      names->driver_reuses = name == names->next;
   }
   return name && add(&names->to_program, name, 0) ? name : 0;
}

void
names_give_back(struct names *names, GLuint driver_name)
{
   names->gl->DeleteQueries(1, &driver_name);
   forget(&names->to_program, driver_name);
}

/* Returns `name`, or 0 having freed the driver's. */
static GLuint
pair_up(struct names *names, GLuint name, GLuint driver_name)
{
   if (name == driver_name ||
       (add(&names->to_driver, name, driver_name) && add(&names->to_program, driver_name, name)))
      return name;

   forget(&names->to_driver, name);
   names->gl->DeleteQueries(1, &driver_name);
   return 0;
}

GLuint
names_generate(struct names *names, const GLenum *target)
{
   GLuint driver_name = ask_driver(names, target);

   if (!driver_name || !names->next)
      return driver_name;

   /* In a plain run, the lowest free name would be one that the driver has given to somebody
    * else, or the one that it gives now. */
   while (names->driver_reuses &&
          (find(names->to_driver, names->next) ||
           (names->next != driver_name && !find(names->to_program, names->next))))
      names->next++;
   return pair_up(names, names->next++, driver_name);
}

void
names_delete(struct names *names, GLuint name)
{
   GLuint driver_name = names_to_driver(names, name);

   if (!driver_name)
      return;

   names_give_back(names, driver_name);
   forget(&names->to_driver, name);
   if (names->driver_reuses)
      names->next = MIN2(names->next, name);
}

GLuint
names_to_driver(const struct names *names, GLuint name)
{
   const struct name_pair *pair = find(names->to_driver, name);

   if (pair)
      return pair->value;
   return find(names->to_program, name) ? 0 : name;
}

GLuint
names_to_program(const struct names *names, GLuint driver_name)
{
   const struct name_pair *pair = find(names->to_program, driver_name);

   return pair ? pair->value : driver_name;
}

GLuint
names_claim(struct names *names, GLuint name)
{
   GLuint driver_name = names_to_driver(names, name);

   names->just_paired = false;
   if (driver_name || !name || !names->gl->info->compatibility)
      return driver_name;

   driver_name = ask_driver_for_unlisted(names);
   names->just_paired = driver_name && pair_up(names, name, driver_name);
   return names->just_paired ? driver_name : 0;
}

void
names_confirm(struct names *names, GLuint name)
{
   const struct glperfmon_gl_info *info = names->gl->info;
   bool is_highest =
      names->next && !names->driver_reuses && name >= names->next && name < UINT32_MAX;

   if (!info->compatibility || info->in_begin_end || !(is_highest || names->just_paired))
      return;

   if (!info->open_list && !names->gl->IsQuery(names_to_driver(names, name))) {
      if (names->just_paired)
         names_delete(names, name);
   } else if (is_highest) {
      names->next = name + 1;
   }
}

void
names_note_in_list(struct names *names, GLuint driver_name)
{
   if (!names_is_in_list(names, driver_name))
      add(&names->in_lists, driver_name, 0);
}

bool
names_is_in_list(const struct names *names, GLuint driver_name)
{
   return find(names->in_lists, driver_name) != NULL;
}
