"""A whole run: prepare the suites, judge them, keep the journal and write the reports."""
