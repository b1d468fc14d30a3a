# SPDX-License-Identifier: MIT
shared_module('sink', 'sink.c', name_prefix: '', dependencies: layer_internals)
