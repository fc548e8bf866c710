"""Render a run as CSV, HTML, JUnit XML, Markdown, GitHub annotations, feedback or marks."""
