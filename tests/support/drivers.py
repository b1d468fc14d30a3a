# SPDX-License-Identifier: MIT
"""The GL drivers that run without a GPU. GLPERFMON_TEST_DRIVER chooses the one to test on."""

import os

NAME = os.environ.get("GLPERFMON_TEST_DRIVER", "llvmpipe")
RENDERER = NAME if NAME in ("softpipe", "zink") else "llvmpipe"

# conda-forge builds Mesa without GLES. `./dev clean-root trixie-backports` has Mesa 26 with it.
HAS_GLES = NAME != "mesa-26"


def variables(build_folder):
    """The environment that selects the chosen driver. `./dev drivers` installs them all."""
    mesa = build_folder / "mesa-26"
    return {
        "llvmpipe": {},
        "glthread": {"mesa_glthread": "true", "MESA_DEBUG": "silent"},
        "softpipe": {"GALLIUM_DRIVER": "softpipe"},
        "zink": {"GALLIUM_DRIVER": "zink", "MESA_LOADER_DRIVER_OVERRIDE": "zink"},
        "mesa-26": {
            "LD_LIBRARY_PATH": mesa / "lib",
            "LIBGL_DRIVERS_PATH": mesa / "lib/dri",
            "__EGL_VENDOR_LIBRARY_FILENAMES": mesa / "share/glvnd/egl_vendor.d/50_mesa.json",
        },
    }[NAME] | {"LIBGL_ALWAYS_SOFTWARE": "1"}
