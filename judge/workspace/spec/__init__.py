"""A problem's spec, `problems/<id>.yaml`."""
