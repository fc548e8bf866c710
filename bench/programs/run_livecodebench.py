"""Judge many stdin programs with LiveCodeBench's harness, and print how many passed.

The argument is a JSON file of `sources` and `cases`. The harness must be on the module path.
"""

import json
import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    work = json.loads(Path(sys.argv[1]).read_text())
    tests = {
        "inputs": [case["input"] for case in work["cases"]],
        "outputs": [case["expected"] for case in work["cases"]],
    }
    _, results, _ = import_module("lcb_runner.evaluation").codegen_metrics(
        [{"input_output": json.dumps(tests)}], [work["sources"]], k_list=[1], num_process_evaluate=2
    )
    print(results[0].count([True] * len(work["cases"])), "passed")
