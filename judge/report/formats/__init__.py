"""Render a run as CSV, HTML, JUnit XML, Markdown, GitHub annotations or student feedback."""
