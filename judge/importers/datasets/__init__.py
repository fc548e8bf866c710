"""What the importers of data sets share: reading records, converting tasks, and models' samples."""
