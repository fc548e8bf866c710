"""The judge measured beside the floor and its peers. docs/performance.md gives the method."""
