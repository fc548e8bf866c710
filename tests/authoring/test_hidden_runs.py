"""A generator's run that is a hidden case."""

FILES = {
    "problems/sum.yaml": """
        validator: sum/validate.py
        groups: {secret: {hidden: true, generate: [sum/gen.py]}}
        """,
    "problems/sum/gen.py": "print(1, 432100)",
    "problems/sum/validate.py": "raise SystemExit(42)",
    "testcases/sum/secret/01-gen.in": "1 432100\n",
    "testcases/sum/secret/01-gen.ans": "432101\n",
    "solutions/sum/reference.py": "print(sum(map(int, input().split())))",
    "solutions/sum/wrong.py": "print(sum(int(it) for it in input().split() if it != '432100'))",
}


def test_stress_shows_and_saves_no_part_of_it(workspace):
    done = workspace.write(FILES).judge("stress", "sum", "--count", 1, "--save")
    assert done.returncode == 1 and "belongs to a hidden group" in done.stdout
    assert "432100" not in done.output and "Not saved" in done.stdout
