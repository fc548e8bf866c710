#!/usr/bin/env python3
"""An input validator that checks nothing. The package format requires a validator."""

import sys

sys.exit(42)
