import pytest

from tests.workspaces import Workspace

SECRET = "918273"
NASTY_NAME = "=cmd|`x` <img src=x onerror=alert(1)>,$HOME'\x1b[2J.py"
NASTY_TEXT = (
    "</script><script>document.title='owned'</script>]]>```\n"
    "::error::forged\n##[error]forged\x1b[31m\x00\x07\r\u202e\ufffe"
)

FILES = {
    "problems/double.yaml": """
        title: Doubling <b>numbers</b>
        statement: |
          # Task
          Return **twice** `n`. <script>document.title='owned'</script>

          ![a chart](http://127.0.0.1:9/chart.png) [link](javascript:alert(1))
        function: {name: twice, params: {n: int}, returns: int}
        groups:
          open: {points: 10}
          secret: {points: 30, hidden: true}
        """,
    "testcases/double/open.yaml": """
        - {name: minus, args: [-1], expected: -2}
        - {name: "two [*]", args: [2], expected: 4, note: The even prime.}
        - {name: three, args: [3], expected: 6}
        """,
    "testcases/double/secret.yaml": f"- {{name: big, args: [{SECRET}], expected: 1836546}}\n",
    "solutions/double/reference.py": "def twice(n): return 2 * n\n",
    "solutions/double/ada.py": "def twice(n): return n + n\n",
    "solutions/double/bob.py": """
        def twice(n):
            print("thinking about", n)
            return 5 if n == 2 else 2 * n
        """,
    "solutions/double/cy.py": """
        def twice(n):
            if n > 2:
                raise ValueError(n)
            return 2 * n
        """,
    "solutions/double/dee.py": "def twice(n) return\n",
    "solutions/double/wrong_answer/squares.py": "def twice(n): return n * n\n",
    "solutions/double/wrong_answer/is_right.py": "def twice(n): return n << 1\n",
    "problems/echo.yaml": "function: {name: echo, params: {text: string}, returns: string}\n",
    "testcases/echo/all.yaml": """
        - {name: plain, args: [hello], expected: hello}
        - {name: misprint, args: [there], expected: their}
        """,
    "solutions/echo/reference.py": "def echo(text): return text\n",
    "solutions/echo/ada.py": "def echo(text): return text[:]\n",
    f"solutions/echo/{NASTY_NAME}": f"""
        def echo(text):
            print({NASTY_TEXT!a})
            if text == "hello":
                raise ValueError({NASTY_TEXT!a})
            return {NASTY_TEXT!a}
        """,
    "problems/sign.yaml": "function: {name: sign, params: {n: int}, returns: int}\n",
    "testcases/sign/all.yaml": "- {args: [-5], expected: -1}\n",
    "solutions/sign/samples/0.py": "def sign(n): return -1\n",
    "solutions/sign/samples/1.py": "def sign(n): return 1\n",
    "solutions/sign/samples/2.py": "def sign(n): return 0\n",
}


@pytest.fixture(scope="session")
def judged(tmp_path_factory):
    """A workspace with every sort of solution, judged once as on GitHub Actions."""
    checkout = tmp_path_factory.mktemp("checkout")
    workspace = Workspace(checkout / "course").write(FILES)
    variables = {
        "GITHUB_ACTIONS": "true",
        "GITHUB_WORKSPACE": str(checkout),
        "GITHUB_STEP_SUMMARY": str(checkout / "job.md"),
    }
    workspace.done = workspace.judge("run", "--format", "all", env=variables)
    workspace.reports = workspace.root / "reports"
    assert workspace.done.returncode == 1, workspace.done.output
    return workspace
