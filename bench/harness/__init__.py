"""What every benchmark uses: workloads, timed commands and goals."""
