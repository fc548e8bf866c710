"""A workspace with a problem for each thing that the page lays out in a way of its own."""

LINES = "".join(f"row {number}\n" for number in range(1, 1001))
BOARD = ["B" + "." * 59, "." * 60, "." * 59 + "B"]
LONG_NAME = "maximiliana_featherstonehaugh_cholmondeley.py"
PUSHES = "".join(f"{{call: push, args: [w{number}]}}, " for number in range(300))
WIDE_ROW = "|" + " 1000000 |" * 12

FILES = {
    "problems/rows.yaml": "title: Rows\n",
    "testcases/rows/all/long.in": "1000\n",
    "testcases/rows/all/long.ans": LINES,
    "solutions/rows/reference.py": "for n in range(int(input())): print('row', n + 1)\n",
    "solutions/rows/unseen.py": """
        for n in range(1, int(input()) + 1):
            print("row", f"{n}\\u200b" if n == 993 else n)
        """,
    "solutions/rows/cy.py.txt": "print('row 1')\n",
    "problems/nap.yaml": """
        title: Nap
        function: {name: nap, params: {seconds: int}, returns: int}
        limits: {time: 100ms}
        """,
    "testcases/nap/all.yaml": """
        - {name: none, args: [0], expected: 0}
        - {name: long, args: [5], expected: 5}
        """,
    "solutions/nap/sleeper.py": """
        import time
        def nap(seconds): return time.sleep(seconds) or seconds
        """,
    "problems/board.yaml": f"""
        title: Board
        statement: |
          Turn the board upside down.

          |{" size |" * 12}
          |{"---|" * 12}
          {WIDE_ROW}
        function: {{name: flip, params: {{board: "string[]"}}, returns: "string[]"}}
        groups:
          open: {{points: 40}}
          secret: {{points: 60, hidden: true}}
        """,
    "testcases/board/open.yaml": f"""
        - {{name: wide, args: [{BOARD}], expected: {BOARD[::-1]}}}
        - {{name: "it's [1]", args: [[ab, cd]], expected: [cd, ab]}}
        - {{name: one, args: [[x]], expected: [x]}}
        """,
    "testcases/board/secret.yaml": """
        - {name: one, args: [[y]], expected: [y]}
        - {name: two, args: [[quince, medlar]], expected: [medlar, quince]}
        """,
    "solutions/board/reference.py": "def flip(board): return board[::-1]\n",
    f"solutions/board/{LONG_NAME}": "def flip(board): return board\n",
    "problems/tree.yaml": """
        title: Tree
        function: {name: grow, params: {head: ListNode}, returns: TreeNode}
        """,
    "testcases/tree/all.yaml": """
        - {name: four, args: [[1, 2, 3, 4]], expected: [2, 1, 3, null, null, null, 4]}
        """,
    "solutions/tree/leans.py": """
        def grow(head): return TreeNode(2, TreeNode(1), TreeNode(3, TreeNode(4)))
        """,
    "problems/stack.yaml": """
        title: Stack
        interface:
          class: Stack
          functions:
            push: {params: {word: string}, returns: void}
            pop: {returns: string}
        """,
    "testcases/stack/all.yaml": """
        - name: two
          calls:
            - {call: push, args: ["a, ]"]}
            - {call: push, args: [b]}
            - {call: pop, expected: b}
            - {call: pop, expected: "a, ]"}
        """,
    "testcases/stack/deep.yaml": f"""
        - {{name: many, calls: [{PUSHES} {{call: pop, expected: w299}}]}}
        """,
    "solutions/stack/queue.py": """
        class Stack(list):
            def push(self, word): self.insert(0, word)
            def pop(self): return super().pop()
        """,
    "problems/guess.yaml": "title: Guess\ninteractor: guess/interactor.py\n",
    "problems/guess/interactor.py": """
        import sys
        for turn in range(8):
            input()
            print("." * 70 if turn else "higher", flush=True)
        sys.exit(43)
        """,
    "testcases/guess/all.yaml": "- {name: nine, input: '9'}\n",
    "solutions/guess/counts.py": "for n in range(1, 9):\n    print(n, flush=True)\n    input()\n",
}

CLASS = {
    "roster.csv": """
        name,id,solution
        Zoë Müller,5501,zm
        Sean D\u2019Arcy,5502,sd
        Nell Absent,5503,na
        Paul Paper,5504,pp
        """,
    "problems/half.yaml": """
        function: {name: half, params: {n: int}, returns: int}
        groups: {secret: {hidden: true}}
        entry: [main.py]
        """,
    "testcases/half/open.yaml": "- {name: two, args: [2], expected: 1}",
    "testcases/half/secret.yaml": "- {name: four, args: [4], expected: 2}",
    "solutions/half/reference.py": "def half(n): return n // 2  # model answer\n",
    "solutions/half/zm/main.py": "from steps import step\ndef half(n): return step(n)\n",
    "solutions/half/zm/steps.py": "def step(n):\r\n    n += 0\r\n    return n // 0\r\n",
    "solutions/half/sd.py": "def halve(n): return n >> 1\n",
    "solutions/half/pp.pdf": "%PDF-1.4",
}
