# SPDX-License-Identifier: MIT
"""The span sink of backend.h, for a client to call."""

import ctypes as c

from support import build

LIBRARY = build.BUILD / "tests/recording/sink.so"


class Argument(c.Structure):
    class Value(c.Union):
        _fields_ = [("u64", c.c_uint64), ("i64", c.c_int64), ("real", c.c_double),
                    ("text", c.c_char_p)]

    _fields_ = [("key", c.c_char_p), ("type", c.c_int), ("value", Value)]


def argument(key, value):
    kind = {bytes: 3, float: 2}.get(type(value)) or int(value < 0)
    return Argument(key, kind, Argument.Value(**{Argument.Value._fields_[kind][0]: value}))


class Span(c.Structure):
    _fields_ = [("label", c.c_uint32), ("track", c.c_int32), ("start", c.c_uint64),
                ("end", c.c_uint64), ("value", c.c_int64), ("has_value", c.c_bool),
                ("num_arguments", c.c_uint), ("arguments", c.POINTER(Argument))]


def span(label, start, end=0, track=0, value=None, arguments=None):
    items = [argument(*item) for item in (arguments or {}).items()]
    return Span(label, track, start, end, value or 0, value is not None, len(items),
                (Argument * len(items))(*items))


class Point(c.Structure):
    _fields_ = [("track", c.c_int32), ("time", c.c_uint64)]


class Sink(c.Structure):
    _fields_ = [
        ("label", c.CFUNCTYPE(c.c_uint32, c.c_char_p, c.c_char_p, c.c_char_p)),
        ("named_track", c.CFUNCTYPE(c.c_int32, c.c_char_p)),
        ("name_thread", c.CFUNCTYPE(None, c.c_char_p)),
        ("span", c.CFUNCTYPE(None, c.POINTER(Span))),
        ("instant", c.CFUNCTYPE(None, c.POINTER(Span))),
        ("sample", c.CFUNCTYPE(None, c.c_uint32, c.c_uint64, c.c_double)),
        ("flow", c.CFUNCTYPE(None, c.c_uint32, Point, Point)),
    ]


def library():
    return c.CDLL(str(LIBRARY))


def of_collector():
    """None unless the command is recording."""
    function = library().sink_of_collector
    function.restype = c.POINTER(Sink)
    return next((pointer.contents for pointer in [function()] if pointer), None)


def of_host():
    return c.POINTER(Sink).in_dll(library(), "sink_of_host").contents
