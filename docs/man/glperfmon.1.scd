glperfmon(1)

# NAME

glperfmon - performance counters for unmodified OpenGL programs

# SYNOPSIS

*glperfmon list* [*--json*] [*--gles*] [_PATTERN_]++
*glperfmon run* -- _PROGRAM_...++
*glperfmon stat* [_OPTION_...] -- _PROGRAM_...++
*glperfmon record* [_OPTION_...] -- _PROGRAM_...++
*glperfmon top* [_FILE_] | [_OPTION_...] -- _PROGRAM_...++
*glperfmon mark* _NAME_ [_FILE_]++
*glperfmon report* [_FILE_] [*--frame* _N_] [*--json* | *--html* _OUT_]++
*glperfmon export* [_FILE_] [*--format* _FORMAT_] [*-o* _OUT_]++
*glperfmon diff* [_OPTION_...] _BASE_... [--] _NEW_...++
*glperfmon check* [*--timeout* _SECONDS_] [_PLUGIN.so_ | *--hardware* [*--device* _N_]]

# COMMANDS

*list*
	Shows this machine's counters, and why any is unavailable. It needs no
	display. _PATTERN_ is a counter, a group or a glob. Without one, each of
	the driver's numbered groups takes one line. *--gles* shows what a GLES
	context gets.

*run*
	Gives the program and its children GL_AMD_performance_monitor, and records
	nothing.

*stat*
	Runs the program, and prints on standard error each counter's total, and
	its mean, median, 99th percentile and maximum in a frame.

*record*
	Runs the program, and writes its frames, passes, ITT tasks and OpenCL
	commands to a SQLite file. An earlier file becomes _FILE_.old.

*top*
	Shows the latest frames of a recording as it is made. With _PROGRAM_, it
	records as *record* does, and keeps the program's output in _FILE_.log.
	The key m makes a mark, and q quits.

*mark*
	Names this moment in a recording that is being made, for *--from* and *--to*.

*report*
	Says what the program is bound by, which frames stutter, why and at which
	line, and which passes, functions, tasks and kernels cost most. *--frame*
	gives one frame's counters, slow GL calls and stacks. *--draws* lists the
	costliest draws, and *--program* prints a shader program's source. *--html*
	writes a page that works offline.

*export*
	Writes CSV with a row for each frame (csv), stutter (stutters) or mark
	(marks), a trace for Perfetto (trace), or stacks for a flame graph (folded).
	Without *--format*, _OUT_ must end in .csv, .json or .folded.

*diff*
	Says what got worse or better. Several recordings a side, with -- between
	the sides or after *--base* and *--new*, give each change a margin.
	*--fail-above* _COUNTER_[:p10|:median|:p99]=_N_% makes a larger rise a failure,
	and so is a crash that the base does not have. *--all* shows the rows that
	are the same too. *--format* takes text, markdown or json, and *--html*
	writes a page.

*check*
	Holds the built-in backends, or one plug-in, to the interface's contract.
	A step that outlasts *--timeout* is a fault. *--hardware* instead renders
	work whose effect is known, holds the counters against it, and prints a
	report to paste into a bug. *--device* chooses one of EGL's devices.

# OPTIONS OF STAT, RECORD AND TOP

*-e*, *--counters* _LIST_
	Counters, groups and globs, with commas between, in any letter case. The
	default is those that are cheap and disturb nothing. Counters that do not
	fit the hardware together take turns over frames. *pass:*_NAME_ counts
	_NAME_ in each pass too, for *report* to show.

*--delay* _TIME_, *--duration* _TIME_
	When to start, and for how long to record: seconds, or a time such as 500ms.

*--frame-on* _CALL_
	What ends a frame: swap (the default), finish, flush, readpixels, gremedy
	or itt.

*--probes* _WHEN_
	Which frames time passes, programs and draws: rare ones (the default),
	always, or off.

*--stacks* _WHEN_
	When *record* takes stacks: in frames that are late (the default), always,
	or off.

*-o*, *--output* _FILE_
	The recording, glperfmon.db by default. For *stat*, the summary. - is
	standard output.

*--json*
	Has *stat* print one JSON object.

# OPTIONS OF STAT, TOP, REPORT, DIFF AND EXPORT

*--window* _N_, *--process* _PID_|_NAME_
	Give the figures of this window or process. The default is the window with
	the most frames, and totals over all processes.

# OPTIONS OF REPORT, DIFF AND EXPORT

*--from* _WHEN_, *--to* _WHEN_
	Read only this part. _WHEN_ is a time since the start (12.5s), a frame
	(f120) or a mark. _FILE_ is glperfmon.db by default.

# ENVIRONMENT

*GLPERFMON_BACKENDS*
	Plug-in backends, or folders of them, with colons between.

*GLPERFMON_AMDGPU_RATE*
	How many times a second each amdgpu status register is sampled.

*GLPERFMON_OPENCL_PROFILING*
	With 1, *run* has Rusticl's queues profile, which monitors need for OpenCL
	times. That slows Rusticl down.

The program is started with glperfmon's libraries added to *LD_AUDIT* and
*OPENCL_LAYERS*, and named in *INTEL_LIBITTNOTIFY64* unless that is set.
*GLIBC_TUNABLES* gains room for static thread-local storage.

# EXIT STATUS

*run*, *stat* and *record* end with the program's status, or die of the signal
that it died of. They give 127 if it is not found, 126 if it cannot be run, and
2 if it succeeds but their result cannot be written.
*diff* and *check*
give 1 when they find a fault. Wrong usage or bad input gives 2.

# EXAMPLES

```
glperfmon stat -e 'api,gpu-time' -- glmark2 -b terrain
glperfmon record -o new.db -- ./game --benchmark
glperfmon report new.db --html new.html
glperfmon diff old.db new.db --fail-above draw-calls=1%
```

# SEE ALSO

*glperfmon-gen*(1), *perf-stat*(1), and the manual in share/doc/glperfmon.
