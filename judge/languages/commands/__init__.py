"""Languages that are only commands: those of `languages.yaml`, Rust and Go."""
