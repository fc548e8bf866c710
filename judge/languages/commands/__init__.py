"""Languages defined only by build and run commands: Rust, Go, and those in `languages.yaml`."""
