"""Languages that are built and run by commands: Rust, Go, and those in `languages.yaml`."""
