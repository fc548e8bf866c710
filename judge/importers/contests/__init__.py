"""Read the records of contest data sets: LiveCodeBench, APPS, TACO and CodeContests."""
