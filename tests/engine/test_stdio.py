"""Stdin/stdout problems in Python, through the real command."""

import codecs

import pytest

from tests.workspaces import Workspace

# Each prints the sum of the numbers on its input.
RIGHT = {
    "text.py": "import sys; print(sum(map(int, sys.stdin.read().split())))",
    "buffer.py": """
        import sys
        sys.stdout.buffer.write(b"%d" % sum(map(int, sys.stdin.buffer.read().split())))
        """,
    "lines.py": """
        total = 0
        try:
            while True:
                total += sum(map(int, input().split()))
        except EOFError:
            print(total)
        """,
    "descriptors.py": "open(1, 'w').write(str(sum(map(int, open(0).read().split()))))",
    "unflushed.py": "out = open(1, 'w'); out.write(str(sum(map(int, open(0).read().split()))))",
    "finaliser.py": """
        import sys
        class Writer:
            def __del__(self):
                sys.stdout.write(str(self.total))
        writer = Writer()
        writer.total = sum(map(int, sys.stdin.read().split()))
        """,
    "devices.py": """
        with open("/dev/stdin") as given, open("/dev/stdout", "w") as out:
            print(sum(map(int, given.read().split())), file=out)
        """,
    "raw.py": """
        import os
        os.write(1, b"%d" % sum(map(int, os.read(0, os.fstat(0).st_size).split())))
        """,
    "fileinput_.py": """
        import fileinput
        print(sum(int(word) for line in fileinput.input() for word in line.split()))
        """,
    "thread.py": """
        import sys, threading, time
        def main():
            time.sleep(0.01)
            print(sum(map(int, sys.stdin.read().split())))
        sys.setrecursionlimit(1 << 20)
        threading.stack_size(1 << 28)
        threading.Thread(target=main).start()
        """,
    "at_exit.py": """
        import atexit, io, sys
        sys.stdout = kept = io.StringIO()
        atexit.register(lambda: sys.__stdout__.write(kept.getvalue()))
        print(sum(map(int, sys.stdin.read().split())))
        """,
    "guarded.py": """
        import sys
        if __name__ == "__main__":
            print("thinking", file=sys.stderr)
            print(sum(map(int, sys.stdin.read().split())))
            exit()
        print("never")
        """,
}
ANSWERS = {
    "plain": b"6\n",
    "crlf": b"6\r\n\r\n",
    "no_newline": b"6",
    "bom": codecs.BOM_UTF8 + b"6\r\n",
    "utf16le": codecs.BOM_UTF16_LE + "6\r\n".encode("utf-16-le"),
    "utf16be": codecs.BOM_UTF16_BE + "6\n".encode("utf-16-be"),
}
LINES = {
    "crlf": b"ab\r\ncd\r\n",
    "long_first_line": b"." * (2**16 - 3) + b"ab\r\ncd",
    "utf16": "ab\r\ncd\r\n".encode("utf-16"),
}
FILES = {
    "problems/total.yaml": "title: Total",
    "testcases/total/inline.yaml": '- {input: "1 2\\n3", expected: 6}\n- {input: "", expected: 0}',
    "testcases/total/nested/deep/crlf.in": b"1 2\r\n3\r\n",
    "testcases/total/nested/deep/crlf.out": b"6\n",
    "testcases/total/nested/large.in": b"1\n" * 50_000,
    "testcases/total/nested/large.ans": b"50000\n",
    **{f"solutions/total/{name}": text for name, text in RIGHT.items()},
    "solutions/total/run_time_error/status.py": "print(6); raise SystemExit(3)",
    "problems/saved.yaml": "title: Answers as editors save them",
    **{f"testcases/saved/all/{name}.in": data for name, data in ANSWERS.items()},
    **{f"testcases/saved/all/{name}.ans": data for name, data in ANSWERS.items()},
    "solutions/saved/six.py": "print(int(input()))",
    "problems/lines.yaml": "title: Line ends as editors save them",
    **{f"testcases/lines/all/{name}.in": data for name, data in LINES.items()},
    **{f"testcases/lines/all/{name}.ans": "ab|cd" for name in LINES},
    "solutions/lines/joined.py": "print(input().lstrip('.') + '|' + input())",
    "problems/hooked.yaml": "title: A hook sees text",
    "problems/hooked.py": """
        def check(args, expected, actual):
            return [args, expected, actual] == ["é", "ü", "ß\\n"] or repr([args, expected, actual])
        """,
    "testcases/hooked/all/wide.in": "é".encode("utf-16"),
    "testcases/hooked/all/wide.ans": "ü".encode("utf-8-sig"),
    "solutions/hooked/sharp.py": "print('ß')",
    "problems/table.yaml": "groups: {secret: {hidden: true}}",
    "testcases/table/open.yaml": '- {input: "", expected: "1 2\\n3 4.0 5\\n"}',
    "testcases/table/secret.yaml": '- {input: "", expected: "classified"}',
    "solutions/table/wrong_answer/slip.py": "print('1 2\\n3 4 6')",
}


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("stdio")).write(FILES)
    workspace.judge("run", "--jobs", 1)
    return workspace


def messages(workspace, solution):
    return [row["message"] for row in workspace.rows() if row["solution"] == solution]


@pytest.mark.parametrize("name", RIGHT)
def test_every_way_to_read_and_write_works(judged, name):
    assert judged.verdicts()[name] == ["AC"] * 4, messages(judged, name)


def test_the_right_output_does_not_excuse_a_failing_status(judged):
    plain = "exited with status 3"
    hinted = f"{plain}; its output is right, so `exit_code: 3` would accept it"
    assert messages(judged, "run_time_error/status.py") == [hinted, plain, plain, hinted]


def test_a_pair_is_read_however_it_was_saved(judged):
    assert judged.verdicts()["six.py"] == ["AC"] * len(ANSWERS)


def test_a_program_never_sees_an_editors_carriage_returns(judged):
    assert judged.verdicts()["joined.py"] == ["AC"] * len(LINES), messages(judged, "joined.py")


def test_a_check_hook_is_given_decoded_text(judged):
    assert judged.verdicts()["sharp.py"] == ["AC"], messages(judged, "sharp.py")


def test_a_mismatch_names_the_line_and_the_token_unless_it_is_hidden(judged):
    assert messages(judged, "wrong_answer/slip.py") == [
        "line 2, token 3: expected '5', got '6'",
        "wrong answer on a hidden case",
    ]
