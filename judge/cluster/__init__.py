"""Run batches on a Dask cluster. This needs the extra `distributed`."""
