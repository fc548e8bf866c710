"""The journal, `run.jsonl`, and the reuse of its results."""
