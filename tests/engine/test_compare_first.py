"""`compare_first` spares the checker the answers that the comparator accepts."""


def test_the_checker_decides_only_what_the_comparator_rejects(workspace):
    workspace.write(
        {
            "problems/p.yaml": "compare: {checker: sevens.py, compare_first: true}\n",
            "problems/sevens.py": "raise SystemExit(42 if input() == '7' else 43)\n",
            "testcases/p/g.yaml": """
                - {input: "1", expected: "1"}
                - {input: "7", expected: "1"}
                - {input: "2", expected: "1"}
                - {input: "1", expected: "1", compare: {compare_first: false}}
            """,
            "solutions/p/echo.py": "print(input())\n",
        }
    )
    workspace.judge("run")
    assert [row["verdict"] for row in workspace.rows()] == ["AC", "AC", "WA", "WA"]
