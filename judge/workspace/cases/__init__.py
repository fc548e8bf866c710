"""Read and write a problem's cases, which are in `testcases/<id>/`."""
