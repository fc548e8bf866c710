"""The journal, `run.jsonl`: the stored record of a run, from which every report is made."""
