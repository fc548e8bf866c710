"""Start confined processes and report facts about them. Nothing here knows of verdicts."""
