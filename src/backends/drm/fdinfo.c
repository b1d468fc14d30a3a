/* SPDX-License-Identifier: MIT */
#include "backends/drm/fdinfo.h"

#include <string.h>

#include "drm_counters.h"
#include "util/macros.h"
#include "util/text.h"

#define IGNORED DRM_NUM_QUERIES

/* The first prefix that fits a key decides, and its index is the key's rank. */
static const struct {
   const char *prefix;
   unsigned kind;
} keys[] = {
   {"drm-engine-capacity-", IGNORED},
   {"drm-total-cycles-", IGNORED},
   {"drm-engine-", DRM_QUERY_ENGINE_ANY_TIME},
   {"drm-cycles-", DRM_QUERY_ENGINE_ANY_CYCLES},
   {"drm-resident-", DRM_QUERY_MEMORY_ANY},
   {"drm-memory-", DRM_QUERY_MEMORY_ANY}, /* amdgpu's older word for resident */
   {"drm-total-", DRM_QUERY_MEMORY_ANY},  /* for drivers that do not track residency */
};

static const struct {
   unsigned kind;
   const char *name;
   uint64_t factor;
} units[] = {
   {DRM_QUERY_ENGINE_ANY_TIME, "ns", 1},   {DRM_QUERY_ENGINE_ANY_CYCLES, "", 1},
   {DRM_QUERY_MEMORY_ANY, "", 1},          {DRM_QUERY_MEMORY_ANY, "KiB", 1 << 10},
   {DRM_QUERY_MEMORY_ANY, "MiB", 1 << 20},
};

/* amdgpu leaves out an engine whose time is zero. Every chip has these. */
static const char *const amdgpu_engines[] = {"gfx", "compute", "dma"};

/* <ctype.h> would follow the program's locale. */
static bool
is_between(char character, char first, char last)
{
   return character >= first && character <= last;
}

/* Puts the kernel's word, in lower case and with dashes, in place of the template's star. */
static bool
make_name(unsigned kind, const char *word, struct stat_name *name)
{
   const char *pattern = drm_queries[kind].name;
   size_t star = strcspn(pattern, "*");

   if (!word[0] || strlen(pattern) + strlen(word) > sizeof(name->text))
      return false;

   char *out = mempcpy(name->text, pattern, star);
   for (; *word; word++) {
      if (is_between(*word, 'a', 'z') || is_between(*word, '0', '9'))
         *out++ = *word;
      else if (is_between(*word, 'A', 'Z'))
         *out++ = *word - 'A' + 'a';
      else if (strchr("-_./", *word))
         *out++ = '-';
      else
         return false;
   }
   stpcpy(out, pattern + star + 1);
   return true;
}

/* Anything above INT64_MAX is a negative number that was printed as unsigned. */
static bool
parse_value(const char *text, unsigned kind, uint64_t *value)
{
   int64_t number = 0;

   if (!is_between(*text, '0', '9'))
      return false;
   for (; is_between(*text, '0', '9'); text++) {
      if (__builtin_mul_overflow(number, 10, &number) ||
          __builtin_add_overflow(number, *text - '0', &number))
         return false;
   }

   text += strspn(text, " \t");
   for (size_t i = 0; i < ARRAY_SIZE(units); i++) {
      if (units[i].kind == kind && strcmp(units[i].name, text) == 0) {
         *value = number * units[i].factor;
         return (uint64_t)number <= INT64_MAX / units[i].factor;
      }
   }
   return false;
}

static void
add_stat(struct fdinfo *info, unsigned kind, unsigned rank, const char *word, const char *value)
{
   struct fdinfo_stat stat = {.kind = kind, .rank = rank};

   if (!make_name(kind, word, &stat.name))
      return;
   stat.valid = parse_value(value, kind, &stat.value);

   for (struct fdinfo_stat *rival = info->stats; rival < info->stats + info->num_stats; rival++) {
      if (strcmp(rival->name.text, stat.name.text) == 0) {
         if (rank < rival->rank)
            *rival = stat;
         return;
      }
   }
   if (info->num_stats < FDINFO_MAX_STATS)
      info->stats[info->num_stats++] = stat;
}

static void
parse_stat(struct fdinfo *info, const char *key, const char *value)
{
   for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
      size_t length = strlen(keys[i].prefix);

      if (strncmp(key, keys[i].prefix, length) == 0) {
         if (keys[i].kind != IGNORED)
            add_stat(info, keys[i].kind, i, key + length, value);
         return;
      }
   }
}

/* The padding lets memcmp() compare two ids. */
#define COPY_PADDED(array, text) strncpy(array, text, sizeof(array) - 1)

static void
parse_line(struct fdinfo *info, char *line)
{
   const char *key = strncmp(line, "drm-", strlen("drm-")) == 0 ? strsep(&line, ":") : NULL;

   if (!key || !line)
      return;

   const char *value = text_trim(line);
   if (strcmp(key, "drm-driver") == 0)
      COPY_PADDED(info->client.driver, value);
   else if (strcmp(key, "drm-pdev") == 0)
      COPY_PADDED(info->client.device, value);
   else if (strcmp(key, "drm-client-id") == 0)
      COPY_PADDED(info->client.number, value);
   else
      parse_stat(info, key, value);
}

bool
fdinfo_parse(char *text, struct fdinfo *info)
{
   info->client = (struct client_id){0};
   info->num_stats = 0;
   while (text)
      parse_line(info, strsep(&text, "\n"));

   if (strcmp(info->client.driver, "amdgpu") == 0) {
      for (size_t i = 0; i < ARRAY_SIZE(amdgpu_engines); i++)
         add_stat(info, DRM_QUERY_ENGINE_ANY_TIME, ARRAY_SIZE(keys), amdgpu_engines[i], "0 ns");
   }
   return info->client.driver[0];
}
