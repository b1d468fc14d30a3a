# SPDX-License-Identifier: MIT
from itt.conftest import compile_client, db

__all__ = ["compile_client", "db"]
