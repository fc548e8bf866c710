"""Import TopCoder statements, saved as HTML, Markdown, plain text or a comment in code."""
