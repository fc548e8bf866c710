"""Small data sets in the formats of HumanEval and MBPP."""

import json
import textwrap


def jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def humaneval_task(number, tests, body="return 2 * x", params="x", before="", around=""):
    """A task about the function `f`. `tests` is the body of `check`."""
    return {
        "task_id": f"HumanEval/{number}",
        "prompt": f'{before}\ndef f({params}):\n    """Made up."""\n',
        "entry_point": "f",
        "canonical_solution": block(body),
        "test": f"{around}\ndef check(candidate):\n{block(tests)}",
    }


def mbpp_task(number, code, *assertions, **fields):
    return {"task_id": number, "text": "Made up.", "code": code, "test_list": assertions, **fields}


def block(code):
    return textwrap.indent(textwrap.dedent(code).strip(), "    ") + "\n"


def files_of(root):
    paths = (
        path for top in ("problems", "testcases", "solutions") for path in root.glob(f"{top}/**/*")
    )
    return {str(path.relative_to(root)): path.read_bytes() for path in paths if path.is_file()}
