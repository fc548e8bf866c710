"""Reports on a run, all made from its journal: analysis, file formats and console output."""
