"""A checker reads the files that lie beside it, in each way that its language has."""

import pytest

from tests.workspaces import Workspace

CHECKERS = {
    "main.py": """
        import os, sys
        from lists.words import WORD
        places = ".", os.path.dirname(__file__), os.path.dirname(sys.argv[0])
        words = {open(place + "/lists/word.txt").read() for place in places} | {WORD}
        sys.exit(42 if words == {input()} else 43)
        """,
    "other.py": "exit(42 if open('lists/word.txt').read() == input() else 43)",
    "main.c": r"""
        #include <libgen.h>
        #include <stdio.h>
        #include <string.h>
        int main(int argc, char **argv) {
            char path[4096], here[9], beside[9], given[9];
            snprintf(path, sizeof path, "%s/lists/word.txt", dirname(argv[0]));
            fscanf(fopen("lists/word.txt", "r"), "%8s", here);
            fscanf(fopen(path, "r"), "%8s", beside);
            scanf("%8s", given);
            return strcmp(here, given) || strcmp(beside, given) ? 43 : 42;
        }
        """,
    "Check.java": """
        import java.nio.file.*;
        public class Check {
            public static void main(String[] args) throws Exception {
                String given = new String(System.in.readAllBytes()).trim();
                String here = Files.readString(Path.of("lists/word.txt"));
                byte[] beside = Check.class.getResourceAsStream("lists/word.txt").readAllBytes();
                System.exit(given.equals(here) && given.equals(new String(beside)) ? 42 : 43);
            }
        }
        """,
    "main.js": """
        const read = (file) => require("fs").readFileSync(file, "utf8").trim();
        const given = read(0), places = [".", __dirname];
        process.exit(places.every((it) => read(it + "/lists/word.txt") === given) ? 42 : 43);
        """,
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("checker_files"))
    for number, (name, code) in enumerate(CHECKERS.items()):
        workspace.write(
            {
                f"problems/p{number}.yaml": f"compare: {{checker: check{number}/{name}}}",
                f"problems/check{number}/{name}": code,
                f"problems/check{number}/lists/word.txt": f"word{number}",
                f"problems/check{number}/error.json": "{}",
                f"problems/check{number}/lists/words.py": (
                    "WORD = open(__file__.replace('words.py', 'word.txt')).read()"
                ),
                f"testcases/p{number}/g.yaml": (
                    f"[{{input: word{number}, expected: x}}, {{input: other, expected: x}}]"
                ),
                f"solutions/p{number}/any_verdict/echo.py": "print(input())",
            }
        )
    workspace.judge("run", "--jobs", 1)
    return workspace.rows()


@pytest.mark.parametrize(("number", "name"), list(enumerate(CHECKERS)))
def test_a_checker_reads_a_file_beside_it(rows, number, name):
    own = [row for row in rows if row["problem"] == f"p{number}"]
    if own[0]["verdict"] == "SKIP":
        pytest.skip(own[0]["message"])
    assert [row["verdict"] for row in own] == ["AC", "WA"], own[0]["message"]
