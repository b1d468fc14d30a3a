<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<!-- The ITT functions that have a meaning. README.md explains the attributes. -->
<OpenGLAPI prefix="itt">

<!-- Collection and threads -->
<category name="control">
  <function name="api_version" call="&quot;ITT-API-Version 3.0 (glperfmon)&quot;">
    <return type="const char *"/>
  </function>
  <function name="pause" call="itt_set_paused(ITT_COLLECTION_ON_HOST, true)"/>
  <function name="detach" alias="pause"/>
  <function name="resume" call="itt_set_paused(ITT_COLLECTION_ON_HOST, false)"/>
  <function name="pause_scoped" call="itt_set_paused(scope, true)">
    <param name="scope" type="int"/>
  </function>
  <function name="resume_scoped" call="itt_set_paused(scope, false)">
    <param name="scope" type="int"/>
  </function>
  <function name="thread_set_name" call="itt_name_thread(name, 0)">
    <param name="name" type="const char *"/>
  </function>
  <function name="thr_name_set" call="(itt_name_thread(name, length), 0)">
    <param name="name" type="const char *"/> <param name="length" type="int"/>
    <return type="int"/>
  </function>
  <function name="thread_ignore" call="itt_set_thread_mode(ITT_THREAD_QUIET, ITT_MODE_SET)"/>
  <function name="thr_ignore" alias="thread_ignore"/>
  <function name="thr_mode_set" call="itt_set_thread_mode(property, mode)">
    <param name="property" type="int"/> <param name="mode" type="int"/>
    <return type="int"/>
  </function>
  <function name="obj_mode_set" call="itt_set_object_mode(property, mode)">
    <param name="property" type="int"/> <param name="mode" type="int"/>
    <return type="int"/>
  </function>
  <function name="state_get" call="itt_exchange_state(NULL)">
    <return type="int"/>
  </function>
  <function name="state_set" call="itt_exchange_state(&amp;state)">
    <param name="state" type="int"/>
    <return type="int"/>
  </function>
</category>

<!-- Handles and time -->
<category name="names">
  <function name="domain_create" call="itt_domain_create(name)">
    <param name="name" type="const char *"/>
    <return type="struct itt_domain *"/>
  </function>
  <function name="frame_create" alias="domain_create"/>
  <function name="string_handle_create" call="itt_string_create(text)">
    <param name="text" type="const char *"/>
    <return type="struct itt_string *"/>
  </function>
  <function name="get_timestamp" call="itt_timestamp()">
    <return type="uint64_t"/>
  </function>
  <function name="clock_domain_create" call="itt_clock_create(callback, data)">
    <param name="callback" type="itt_clock_callback *"/> <param name="data" type="void *"/>
    <return type="struct itt_clock *"/>
  </function>
  <function name="clock_domain_reset" call="itt_clocks_reset()"/>
</category>

<!-- Each _ex form takes its time from the caller -->
<category name="tasks">
  <function name="task_begin" call="itt_task_begin(domain, ITT_NOW, &amp;id, &amp;parent, name, NULL)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id"/>
    <param name="parent" type="struct itt_id"/> <param name="name" type="struct itt_string *"/>
  </function>
  <function name="task_begin_ex"
            call="itt_task_begin(domain, ITT_AT(clock, timestamp), &amp;id, &amp;parent, name,
                  NULL)">
    <param name="domain" type="struct itt_domain *"/>
    <param name="clock" type="struct itt_clock *"/> <param name="timestamp" type="uint64_t"/>
    <param name="id" type="struct itt_id"/> <param name="parent" type="struct itt_id"/>
    <param name="name" type="struct itt_string *"/>
  </function>
  <function name="task_begin_fn"
            call="itt_task_begin(domain, ITT_NOW, &amp;id, &amp;parent, NULL, function)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id"/>
    <param name="parent" type="struct itt_id"/> <param name="function" type="void *"/>
  </function>
  <function name="task_begin_fn_ex"
            call="itt_task_begin(domain, ITT_AT(clock, timestamp), &amp;id, &amp;parent, NULL,
                  function)">
    <param name="domain" type="struct itt_domain *"/>
    <param name="clock" type="struct itt_clock *"/> <param name="timestamp" type="uint64_t"/>
    <param name="id" type="struct itt_id"/> <param name="parent" type="struct itt_id"/>
    <param name="function" type="void *"/>
  </function>
  <function name="task_end" call="itt_task_end(domain, ITT_NOW)">
    <param name="domain" type="struct itt_domain *"/>
  </function>
  <function name="task_end_ex" call="itt_task_end(domain, ITT_AT(clock, timestamp))">
    <param name="domain" type="struct itt_domain *"/>
    <param name="clock" type="struct itt_clock *"/> <param name="timestamp" type="uint64_t"/>
  </function>
  <function name="task_begin_overlapped"
            call="itt_begin_by_id(ITT_TASK, domain, ITT_NOW, &amp;id, &amp;parent, name)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id"/>
    <param name="parent" type="struct itt_id"/> <param name="name" type="struct itt_string *"/>
  </function>
  <function name="task_begin_overlapped_ex"
            call="itt_begin_by_id(ITT_TASK, domain, ITT_AT(clock, timestamp), &amp;id,
                  &amp;parent, name)">
    <param name="domain" type="struct itt_domain *"/>
    <param name="clock" type="struct itt_clock *"/> <param name="timestamp" type="uint64_t"/>
    <param name="id" type="struct itt_id"/> <param name="parent" type="struct itt_id"/>
    <param name="name" type="struct itt_string *"/>
  </function>
  <function name="task_end_overlapped" call="itt_end_by_id(ITT_TASK, domain, ITT_NOW, &amp;id)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id"/>
  </function>
  <function name="task_end_overlapped_ex"
            call="itt_end_by_id(ITT_TASK, domain, ITT_AT(clock, timestamp), &amp;id)">
    <param name="domain" type="struct itt_domain *"/>
    <param name="clock" type="struct itt_clock *"/> <param name="timestamp" type="uint64_t"/>
    <param name="id" type="struct itt_id"/>
  </function>
  <function name="task_group" call="itt_task_group(domain, &amp;id, &amp;parent, name)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id"/>
    <param name="parent" type="struct itt_id"/> <param name="name" type="struct itt_string *"/>
  </function>
  <function name="region_begin"
            call="itt_begin_by_id(ITT_REGION, domain, ITT_NOW, &amp;id, &amp;parent, name)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id"/>
    <param name="parent" type="struct itt_id"/> <param name="name" type="struct itt_string *"/>
  </function>
  <function name="region_end" call="itt_end_by_id(ITT_REGION, domain, ITT_NOW, &amp;id)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id"/>
  </function>
</category>

<!-- The handle of a legacy frame is a domain -->
<category name="frames">
  <function name="frame_begin" call="itt_frame_begin(domain, NULL)">
    <param name="domain" type="struct itt_domain *"/>
  </function>
  <function name="frame_end" call="itt_frame_end(domain, NULL)">
    <param name="domain" type="struct itt_domain *"/>
  </function>
  <function name="frame_begin_v3" call="itt_frame_begin(domain, id)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id *"/>
  </function>
  <function name="frame_end_v3" call="itt_frame_end(domain, id)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id *"/>
  </function>
  <function name="frame_submit_v3" call="itt_frame_submit(domain, begin, end)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id *"/>
    <param name="begin" type="uint64_t"/> <param name="end" type="uint64_t"/>
  </function>
</category>

<!-- Markers, events and marks -->
<category name="marks">
  <function name="marker" call="itt_marker(domain, ITT_NOW, &amp;id, name, scope)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id"/>
    <param name="name" type="struct itt_string *"/> <param name="scope" type="enum itt_scope"/>
  </function>
  <function name="marker_ex"
            call="itt_marker(domain, ITT_AT(clock, timestamp), &amp;id, name, scope)">
    <param name="domain" type="struct itt_domain *"/>
    <param name="clock" type="struct itt_clock *"/> <param name="timestamp" type="uint64_t"/>
    <param name="id" type="struct itt_id"/> <param name="name" type="struct itt_string *"/>
    <param name="scope" type="enum itt_scope"/>
  </function>
  <function name="event_create" call="itt_counted_label(ITT_EVENT, name, length)">
    <param name="name" type="const char *"/> <param name="length" type="int"/>
    <return type="int"/>
  </function>
  <function name="event_start" call="itt_mark_on(ITT_EVENT, handle, ITT_SCOPE_THREAD, NULL)">
    <param name="handle" type="int"/>
    <return type="int"/>
  </function>
  <function name="event_end" call="itt_mark_off(ITT_EVENT, handle, ITT_SCOPE_THREAD)">
    <param name="handle" type="int"/>
    <return type="int"/>
  </function>
  <function name="mark_create" call="itt_label(ITT_MARK, NULL, name)">
    <param name="name" type="const char *"/>
    <return type="int"/>
  </function>
  <function name="mark" call="itt_mark_on(ITT_MARK, handle, ITT_SCOPE_THREAD, text)">
    <param name="handle" type="int"/> <param name="text" type="const char *"/>
    <return type="int"/>
  </function>
  <function name="mark_off" call="itt_mark_off(ITT_MARK, handle, ITT_SCOPE_THREAD)">
    <param name="handle" type="int"/>
    <return type="int"/>
  </function>
  <function name="mark_global" call="itt_mark_on(ITT_MARK, handle, ITT_SCOPE_GLOBAL, text)">
    <param name="handle" type="int"/> <param name="text" type="const char *"/>
    <return type="int"/>
  </function>
  <function name="mark_global_off" call="itt_mark_off(ITT_MARK, handle, ITT_SCOPE_GLOBAL)">
    <param name="handle" type="int"/>
    <return type="int"/>
  </function>
</category>

<!-- Arguments of spans -->
<category name="metadata">
  <function name="metadata_add" call="itt_add_numbers(domain, &amp;id, key, type, count, numbers)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id"/>
    <param name="key" type="struct itt_string *"/> <param name="type" type="enum itt_number_type"/>
    <param name="count" type="size_t"/> <param name="numbers" type="void *"/>
  </function>
  <function name="metadata_str_add" call="itt_add_text(domain, &amp;id, key, text, length)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id"/>
    <param name="key" type="struct itt_string *"/> <param name="text" type="const char *"/>
    <param name="length" type="size_t"/>
  </function>
  <function name="metadata_add_with_scope"
            call="itt_add_numbers(domain, ITT_ID_OF_SCOPE(scope), key, type, count, numbers)">
    <param name="domain" type="struct itt_domain *"/> <param name="scope" type="enum itt_scope"/>
    <param name="key" type="struct itt_string *"/> <param name="type" type="enum itt_number_type"/>
    <param name="count" type="size_t"/> <param name="numbers" type="void *"/>
  </function>
  <function name="metadata_str_add_with_scope"
            call="itt_add_text(domain, ITT_ID_OF_SCOPE(scope), key, text, length)">
    <param name="domain" type="struct itt_domain *"/> <param name="scope" type="enum itt_scope"/>
    <param name="key" type="struct itt_string *"/> <param name="text" type="const char *"/>
    <param name="length" type="size_t"/>
  </function>
</category>

<!-- Ids, relations and stack stitching -->
<category name="flows">
  <function name="id_create" call="itt_id_create(domain, ITT_NOW, &amp;id)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id"/>
  </function>
  <function name="id_create_ex" call="itt_id_create(domain, ITT_AT(clock, timestamp), &amp;id)">
    <param name="domain" type="struct itt_domain *"/>
    <param name="clock" type="struct itt_clock *"/> <param name="timestamp" type="uint64_t"/>
    <param name="id" type="struct itt_id"/>
  </function>
  <function name="id_destroy" call="itt_id_destroy(domain, ITT_NOW, &amp;id)">
    <param name="domain" type="struct itt_domain *"/> <param name="id" type="struct itt_id"/>
  </function>
  <function name="id_destroy_ex" call="itt_id_destroy(domain, ITT_AT(clock, timestamp), &amp;id)">
    <param name="domain" type="struct itt_domain *"/>
    <param name="clock" type="struct itt_clock *"/> <param name="timestamp" type="uint64_t"/>
    <param name="id" type="struct itt_id"/>
  </function>
  <function name="relation_add" call="itt_relate(domain, ITT_NOW, &amp;head, relation, &amp;tail)">
    <param name="domain" type="struct itt_domain *"/> <param name="head" type="struct itt_id"/>
    <param name="relation" type="unsigned"/> <param name="tail" type="struct itt_id"/>
  </function>
  <function name="relation_add_ex"
            call="itt_relate(domain, ITT_AT(clock, timestamp), &amp;head, relation, &amp;tail)">
    <param name="domain" type="struct itt_domain *"/>
    <param name="clock" type="struct itt_clock *"/> <param name="timestamp" type="uint64_t"/>
    <param name="head" type="struct itt_id"/> <param name="relation" type="unsigned"/>
    <param name="tail" type="struct itt_id"/>
  </function>
  <function name="relation_add_to_current"
            call="itt_relate(domain, ITT_NOW, NULL, relation, &amp;tail)">
    <param name="domain" type="struct itt_domain *"/> <param name="relation" type="unsigned"/>
    <param name="tail" type="struct itt_id"/>
  </function>
  <function name="relation_add_to_current_ex"
            call="itt_relate(domain, ITT_AT(clock, timestamp), NULL, relation, &amp;tail)">
    <param name="domain" type="struct itt_domain *"/>
    <param name="clock" type="struct itt_clock *"/> <param name="timestamp" type="uint64_t"/>
    <param name="relation" type="unsigned"/> <param name="tail" type="struct itt_id"/>
  </function>
  <function name="stack_caller_create" call="itt_caller_create()">
    <return type="void *"/>
  </function>
  <function name="stack_caller_destroy" call="itt_caller_destroy(caller)">
    <param name="caller" type="void *"/>
  </function>
  <function name="stack_callee_enter" call="itt_callee_enter(caller)">
    <param name="caller" type="void *"/>
  </function>
  <function name="stack_callee_leave" call="itt_nest_end(ITT_CALLEE, caller, NULL)">
    <param name="caller" type="void *"/>
  </function>
</category>

<!-- The program's own counters -->
<category name="counters">
  <function name="counter_create" call="itt_counter_create(domain, name, ITT_U64)">
    <param name="name" type="const char *"/> <param name="domain" type="const char *"/>
    <return type="struct itt_counter_handle *"/>
  </function>
  <function name="counter_create_typed" call="itt_counter_create(domain, name, type)">
    <param name="name" type="const char *"/> <param name="domain" type="const char *"/>
    <param name="type" type="enum itt_number_type"/>
    <return type="struct itt_counter_handle *"/>
  </function>
  <function name="counter_create_v3"
            call="itt_counter_create(itt_our_domain(domain)-&gt;name, name, type)">
    <param name="domain" type="struct itt_domain *"/> <param name="name" type="const char *"/>
    <param name="type" type="enum itt_number_type"/>
    <return type="struct itt_counter_handle *"/>
  </function>
  <function name="counter_destroy" call="itt_counter_destroy(counter)">
    <param name="counter" type="struct itt_counter_handle *"/>
  </function>
  <function name="counter_inc" call="itt_counter_add(counter, 1, 1)">
    <param name="counter" type="struct itt_counter_handle *"/>
  </function>
  <function name="counter_inc_delta" call="itt_counter_add(counter, 1, amount)">
    <param name="counter" type="struct itt_counter_handle *"/>
    <param name="amount" type="uint64_t"/>
  </function>
  <function name="counter_inc_v3" call="itt_counter_add(itt_counter_named(domain, name), 1, 1)">
    <param name="domain" type="struct itt_domain *"/>
    <param name="name" type="struct itt_string *"/>
  </function>
  <function name="counter_inc_delta_v3"
            call="itt_counter_add(itt_counter_named(domain, name), 1, amount)">
    <param name="domain" type="struct itt_domain *"/>
    <param name="name" type="struct itt_string *"/> <param name="amount" type="uint64_t"/>
  </function>
  <function name="counter_dec" call="itt_counter_add(counter, -1, 1)">
    <param name="counter" type="struct itt_counter_handle *"/>
  </function>
  <function name="counter_dec_delta" call="itt_counter_add(counter, -1, amount)">
    <param name="counter" type="struct itt_counter_handle *"/>
    <param name="amount" type="uint64_t"/>
  </function>
  <function name="counter_dec_v3" call="itt_counter_add(itt_counter_named(domain, name), -1, 1)">
    <param name="domain" type="struct itt_domain *"/>
    <param name="name" type="struct itt_string *"/>
  </function>
  <function name="counter_dec_delta_v3"
            call="itt_counter_add(itt_counter_named(domain, name), -1, amount)">
    <param name="domain" type="struct itt_domain *"/>
    <param name="name" type="struct itt_string *"/> <param name="amount" type="uint64_t"/>
  </function>
  <function name="counter_set_value" call="itt_counter_set(counter, ITT_NOW, value)">
    <param name="counter" type="struct itt_counter_handle *"/> <param name="value" type="void *"/>
  </function>
  <function name="counter_set_value_v3" alias="counter_set_value"/>
  <function name="counter_set_value_ex"
            call="itt_counter_set(counter, ITT_AT(clock, timestamp), value)">
    <param name="counter" type="struct itt_counter_handle *"/>
    <param name="clock" type="struct itt_clock *"/> <param name="timestamp" type="uint64_t"/>
    <param name="value" type="void *"/>
  </function>
</category>

<!-- Sync objects -->
<category name="sync">
  <function name="sync_create" call="itt_sync_name(object, type, 0, name, 0)">
    <param name="object" type="void *"/> <param name="type" type="const char *"/>
    <param name="name" type="const char *"/> <param name="attributes" type="int"/>
  </function>
  <function name="sync_set_name" alias="sync_create"/>
  <function name="notify_sync_name"
            call="(itt_sync_name(object, type, type_length, name, length), 0)">
    <param name="object" type="void *"/> <param name="type" type="const char *"/>
    <param name="type_length" type="int"/> <param name="name" type="const char *"/>
    <param name="length" type="int"/> <param name="attributes" type="int"/>
    <return type="int"/>
  </function>
  <function name="sync_rename" call="itt_sync_rename(object, name)">
    <param name="object" type="void *"/> <param name="name" type="const char *"/>
  </function>
  <function name="sync_destroy" call="itt_sync_destroy(object)">
    <param name="object" type="void *"/>
  </function>
  <function name="sync_prepare" call="itt_sync_prepare(object)">
    <param name="object" type="void *"/>
  </function>
  <function name="fsync_prepare" alias="sync_prepare"/>
  <function name="notify_sync_prepare" alias="sync_prepare"/>
  <function name="sync_cancel" call="itt_sync_cancel(object)">
    <param name="object" type="void *"/>
  </function>
  <function name="fsync_cancel" alias="sync_cancel"/>
  <function name="notify_sync_cancel" alias="sync_cancel"/>
  <function name="sync_acquired" call="itt_sync_acquired(object)">
    <param name="object" type="void *"/>
  </function>
  <function name="fsync_acquired" alias="sync_acquired"/>
  <function name="notify_sync_acquired" alias="sync_acquired"/>
  <function name="sync_releasing" call="itt_count(ITT_QUERY_ITT_SYNC_RELEASES, 1)">
    <param name="object" type="void *"/>
  </function>
  <function name="fsync_releasing" alias="sync_releasing"/>
  <function name="notify_sync_releasing" alias="sync_releasing"/>
</category>

<!-- In 2010 a new address came by value, and since then through a pointer -->
<category name="heap">
  <function name="heap_function_create" call="itt_heap_function(domain, name)">
    <param name="name" type="const char *"/> <param name="domain" type="const char *"/>
    <return type="void *"/>
  </function>
  <function name="heap_allocate_begin" call="itt_heap_begin(function)">
    <param name="function" type="void *"/> <param name="size" type="size_t"/>
    <param name="initialized" type="int"/>
  </function>
  <function name="heap_reallocate_begin" call="itt_heap_begin(function)">
    <param name="function" type="void *"/> <param name="old" type="void *"/>
    <param name="size" type="size_t"/> <param name="initialized" type="int"/>
  </function>
  <function name="heap_allocate_end"
            call="itt_heap_allocated(function, address ? *address : NULL, size)">
    <param name="function" type="void *"/> <param name="address" type="void **"/>
    <param name="size" type="size_t"/> <param name="initialized" type="int"/>
  </function>
  <function name="heap_allocate_end_2010" exported-as="heap_allocate_end"
            call="itt_heap_allocated(function, address, size)">
    <param name="function" type="void *"/> <param name="address" type="void *"/>
    <param name="size" type="size_t"/> <param name="initialized" type="int"/>
  </function>
  <function name="heap_reallocate_end"
            call="itt_heap_allocated(function, address ? *address : NULL, size)">
    <param name="function" type="void *"/> <param name="old" type="void *"/>
    <param name="address" type="void **"/> <param name="size" type="size_t"/>
    <param name="initialized" type="int"/>
  </function>
  <function name="heap_reallocate_end_2010" exported-as="heap_reallocate_end"
            call="itt_heap_allocated(function, address, size)">
    <param name="function" type="void *"/> <param name="old" type="void *"/>
    <param name="address" type="void *"/> <param name="size" type="size_t"/>
    <param name="initialized" type="int"/>
  </function>
  <function name="heap_free_begin" call="itt_heap_begin(function)">
    <param name="function" type="void *"/> <param name="address" type="void *"/>
  </function>
  <function name="heap_free_end" call="itt_heap_freed(function)">
    <param name="function" type="void *"/> <param name="address" type="void *"/>
  </function>
  <function name="heap_internal_access_begin"
            call="itt_nest_begin(ITT_HEAP, NULL, itt_label(ITT_HEAP, NULL, &quot;internal
                  access&quot;))"/>
  <function name="heap_internal_access_end" call="itt_nest_end(ITT_HEAP, NULL, NULL)"/>
  <function name="memory_read" call="itt_count_memory_access()">
    <param name="address" type="void *"/> <param name="size" type="size_t"/>
  </function>
  <function name="memory_write" alias="memory_read"/>
  <function name="memory_update" alias="memory_read"/>
</category>

<!-- Models of parallelism -->
<category name="model">
  <function name="model_disable_push" call="itt_disable_model(true)">
    <param name="what" type="int"/>
  </function>
  <function name="model_disable_pop" call="itt_disable_model(false)"/>
  <function name="model_site_begin"
            call="if (itt_model_is_enabled()) itt_nest_begin(ITT_MODEL_SITE, NULL,
                  itt_label(ITT_MODEL_SITE, NULL, name))">
    <param name="site" type="void **"/> <param name="instance" type="void **"/>
    <param name="name" type="const char *"/>
  </function>
  <function name="model_site_beginA"
            call="if (itt_model_is_enabled()) itt_nest_begin(ITT_MODEL_SITE, NULL,
                  itt_label(ITT_MODEL_SITE, NULL, name))">
    <param name="name" type="const char *"/>
  </function>
  <function name="model_site_beginAL"
            call="if (itt_model_is_enabled()) itt_nest_begin(ITT_MODEL_SITE, NULL,
                  itt_counted_label(ITT_MODEL_SITE, name, length))">
    <param name="name" type="const char *"/> <param name="length" type="size_t"/>
  </function>
  <function name="model_site_end"
            call="if (itt_model_is_enabled()) itt_nest_end(ITT_MODEL_SITE, NULL, NULL)">
    <param name="site" type="void **"/> <param name="instance" type="void **"/>
  </function>
  <function name="model_site_end_2"
            call="if (itt_model_is_enabled()) itt_nest_end(ITT_MODEL_SITE, NULL, NULL)"/>
  <function name="model_task_begin"
            call="if (itt_model_is_enabled()) itt_nest_begin(ITT_MODEL_TASK, NULL,
                  itt_label(ITT_MODEL_TASK, NULL, name))">
    <param name="task" type="void **"/> <param name="instance" type="void **"/>
    <param name="name" type="const char *"/>
  </function>
  <function name="model_task_beginA"
            call="if (itt_model_is_enabled()) itt_nest_begin(ITT_MODEL_TASK, NULL,
                  itt_label(ITT_MODEL_TASK, NULL, name))">
    <param name="name" type="const char *"/>
  </function>
  <function name="model_task_beginAL"
            call="if (itt_model_is_enabled()) itt_nest_begin(ITT_MODEL_TASK, NULL,
                  itt_counted_label(ITT_MODEL_TASK, name, length))">
    <param name="name" type="const char *"/> <param name="length" type="size_t"/>
  </function>
  <function name="model_task_end"
            call="if (itt_model_is_enabled()) itt_nest_end(ITT_MODEL_TASK, NULL, NULL)">
    <param name="task" type="void **"/> <param name="instance" type="void **"/>
  </function>
  <function name="model_task_end_2"
            call="if (itt_model_is_enabled()) itt_nest_end(ITT_MODEL_TASK, NULL, NULL)"/>
  <function name="model_lock_acquire"
            call="if (itt_model_is_enabled()) itt_model_lock_acquire(lock)">
    <param name="lock" type="void *"/>
  </function>
  <function name="model_lock_acquire_2" alias="model_lock_acquire"/>
  <function name="model_lock_release"
            call="if (itt_model_is_enabled()) itt_model_lock_release(lock)">
    <param name="lock" type="void *"/>
  </function>
  <function name="model_lock_release_2" alias="model_lock_release"/>
  <function name="model_record_allocation"
            call="if (itt_model_is_enabled()) itt_count(ITT_QUERY_ITT_MODEL_NOTES, 1)">
    <param name="address" type="void *"/> <param name="size" type="size_t"/>
  </function>
  <function name="model_induction_uses" alias="model_record_allocation"/>
  <function name="model_reduction_uses" alias="model_record_allocation"/>
  <function name="model_observe_uses" alias="model_record_allocation"/>
  <function name="model_record_deallocation"
            call="if (itt_model_is_enabled()) itt_count(ITT_QUERY_ITT_MODEL_NOTES, 1)">
    <param name="address" type="void *"/>
  </function>
  <function name="model_clear_uses" alias="model_record_deallocation"/>
</category>

</OpenGLAPI>
