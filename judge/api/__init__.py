"""A whole run, from a workspace to its reports: what `judge run` and `judge.run()` share."""
