"""Benchmarks of the judge against a bare fork loop and other judges. See docs/performance.md."""
