"""Tools that test a problem and its solutions beyond the written cases."""
