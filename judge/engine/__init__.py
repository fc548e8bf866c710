"""Plan, build, execute and classify, and keep the journal."""
