glperfmon-gen(1)

# NAME

glperfmon-gen - generate C and reference pages from glperfmon's counter XML

# SYNOPSIS

*glperfmon-gen counters* [_OTHER.xml_...] _FILE.xml_ *-o* _FOLDER_++
*glperfmon-gen reference* _FILE.xml_... *-o* _FOLDER_

# DESCRIPTION

*counters* writes _NAME_\_counters.h and _NAME_\_counters.c for the backend in
the last file: its tables, its formulas and the prototypes of its readers.
Formulas may use the built-in counters and those of the other files.

*reference* writes counters.md, a page of all the files' counters.

The other modes that *--help* lists serve glperfmon's own build.

# EXIT STATUS

0, or 2 for bad input, with its file, line and cause. Nothing is written then.

# SEE ALSO

*glperfmon*(1), and backends.md in glperfmon's documentation.
