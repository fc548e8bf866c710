"""The benchmarks, with one module per subject."""
