"""Read and write the parts of specs and cases that depend on the problem's kind."""
