"""Read and write a problem's spec, `problems/<id>.yaml`."""
