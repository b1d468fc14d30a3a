/* SPDX-License-Identifier: MIT */

/* A program's own GL calls. They are linked, since an audit library could slow down the PLT. */
#include "setup.h"
#include "workload.h"

#define MAX_UPLOAD_SIZE (1 << 16)

/* A copy's speed depends on how its two addresses lie in their pages, and the driver's is a matter
 * of chance. So the source takes each cache line of a page in turn. */
static const void *
upload_source(unsigned turn)
{
   static const char zeroes[MAX_UPLOAD_SIZE + 4096];

   return zeroes + turn % 64 * 64;
}

static void
unhooked_call(struct job *job, unsigned count)
{
   while (count--)
      glLineWidth(1);
}

static void
empty_draw(struct job *job, unsigned count)
{
   while (count--)
      glDrawArrays(GL_TRIANGLES, 0, 0);
}

/* The number is the size in bytes. */
static void
buffer_upload(struct job *job, unsigned count)
{
   REQUIRE(job->numbers[0] <= MAX_UPLOAD_SIZE);
   glBufferData(GL_ARRAY_BUFFER, job->numbers[0], NULL, GL_STREAM_DRAW);
   while (count--)
      glBufferSubData(GL_ARRAY_BUFFER, 0, job->numbers[0], upload_source(count));
}

/* The number is the side in pixels. */
static void
texture_upload(struct job *job, unsigned count)
{
   GLsizei side = job->numbers[0];

   REQUIRE(4 * side * side <= MAX_UPLOAD_SIZE);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
   while (count--)
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE,
                      upload_source(count));
}

static void
begin_query(GLenum target, GLuint query, GLuint start_stamp)
{
   if (target == GL_TIMESTAMP)
      glQueryCounter(start_stamp, GL_TIMESTAMP);
   else
      glBeginQuery(target, query);
}

static void
end_query(GLenum target, GLuint query)
{
   if (target == GL_TIMESTAMP)
      glQueryCounter(query, GL_TIMESTAMP);
   else
      glEndQuery(target);
}

static void
read_query(GLuint query)
{
   GLuint64 value;

   glGetQueryObjectui64v(query, GL_QUERY_RESULT_AVAILABLE, &value);
   glGetQueryObjectui64v(query, GL_QUERY_RESULT, &value);
}

/* What a monitor's cycle does, by hand. The numbers are targets; GL_TIMESTAMP means a pair. */
static void
queries(struct job *job, unsigned count)
{
   GLuint names[MAX_NUMBERS], start_stamp;

   glGenQueries(job->num_numbers, names);
   glGenQueries(1, &start_stamp);
   while (count--) {
      for (unsigned i = 0; i < job->num_numbers; i++)
         begin_query(job->numbers[i], names[i], start_stamp);
      for (unsigned i = 0; i < job->num_numbers; i++)
         end_query(job->numbers[i], names[i]);
      for (unsigned i = 0; i < job->num_numbers; i++) {
         read_query(names[i]);
         if (job->numbers[i] == GL_TIMESTAMP)
            read_query(start_stamp);
      }
   }
   glDeleteQueries(job->num_numbers, names);
   glDeleteQueries(1, &start_stamp);
}

const struct workload call_workloads[] = {
   {"unhooked-call", unhooked_call, .monitored = true},
   {"empty-draw", empty_draw, .monitored = true},
   {"buffer-upload", buffer_upload, .monitored = true},
   {"texture-upload", texture_upload, .monitored = true},
   {"queries", queries, .monitored = true},
   {0},
};
