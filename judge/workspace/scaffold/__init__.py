"""Create the files that `judge init` and `judge new` start a user with."""
