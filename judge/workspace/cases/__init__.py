"""A problem's cases, in `testcases/<id>/`."""
