"""Build sources into runnable programs, and cache the builds."""
