"""`report.html`: a self-contained page, with its template, scripts and styles."""
