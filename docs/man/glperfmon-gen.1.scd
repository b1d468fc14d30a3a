glperfmon-gen(1)

# NAME

glperfmon-gen - generate C and reference pages from glperfmon's counter XML

# SYNOPSIS

*glperfmon-gen counters* [_OTHER.xml_...] _FILE.xml_ *-o* _FOLDER_++
*glperfmon-gen formulas* [_OTHER.xml_...] _FILE.xml_ *-o* _FOLDER_++
*glperfmon-gen reference* _FILE.xml_... *-o* _FOLDER_

# DESCRIPTION

*counters* writes _NAME_\_counters.h and _NAME_\_counters.c for the backend in
the last file: its tables, its formulas and the prototypes of its readers.
Formulas may use the built-in counters and those of the other files.

*formulas* writes _NAME_\_backend.c, a whole plug-in, for a last file whose
counters are all derived. They may use the GL driver's own counters, and have a
variant for each GPU.

*reference* writes counters.md, a page of all the files' counters.

The other modes that *--help* lists serve glperfmon's own build.

# EXIT STATUS

0, or 2 for bad input, with its file, line and cause. Nothing is written then.

# SEE ALSO

*glperfmon*(1), and backends.md and metrics.md in glperfmon's documentation.
