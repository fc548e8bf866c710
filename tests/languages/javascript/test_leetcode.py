"""What code from LeetCode assumes: its queues, in both of their interfaces, and plain numbers."""

import random

from tests.languages.judged import judge_each, needs, problem, results
from tests.workspaces import Workspace

SORTERS = """
    const { Deque: Imported } = require("@datastructures-js/deque");
    const drained = (queue, values, put, take) => {
      values.forEach((value) => put(queue, value));
      return Array.from({ length: queue.size() }, () => take(queue));
    };
    const enqueue = (queue, value) => queue.enqueue(value);
    const dequeue = (queue) => queue.dequeue();
    const element = (queue) => queue.dequeue().element;

    var sorts = (values) => [
      drained(new PriorityQueue((a, b) => a - b), values, enqueue, dequeue),
      drained(new PriorityQueue({ compare: (a, b) => a - b }), values, enqueue, dequeue),
      drained(new MinPriorityQueue(), values, enqueue, dequeue),
      drained(new MinPriorityQueue(), values, enqueue, element),
      drained(new MaxPriorityQueue((it) => -it), values, enqueue, dequeue),
      drained(new MaxPriorityQueue({ priority: (it) => -it }), values, enqueue, element),
      drained(new MinPriorityQueue(), values, (q, it) => q.enqueue([it], it), (q) => element(q)[0]),
      drained(new Queue(), values, enqueue, dequeue),
      drained(new Imported(), values, (q, it) => q.pushFront(it), (q) => q.popBack()),
      drained(new Deque(), values, (q, it) => q.pushBack(it), (q) => q.popBack()),
    ];
    """


@needs("javascript")
def test_queues_keep_their_order_and_a_long_may_be_a_number(tmp_path):
    values = random.Random(1).choices(range(-50, 50), k=100)
    function = {"name": "sorts", "params": {"values": "long[]"}, "returns": "long[][]"}
    case = [values], [*[sorted(values)] * 7, values, values, values[::-1]]
    files = problem("p", {"one": case}, function, javascript={"long": "number"})
    (result,) = results(Workspace(tmp_path).write(files | {"solutions/p/a.js": SORTERS})).values()
    assert result.verdict == "AC", result


@needs("javascript")
def test_a_plain_priority_queue_follows_the_version_that_the_code_was_written_for(tmp_path):
    solutions = {
        "current.js": """
            function run() {
              const [numbers, words] = [new MinPriorityQueue(), new MaxPriorityQueue()];
              [7, 3, 8].forEach((value, index) => numbers.enqueue(value, index));
              ["10", "7"].forEach((word) => words.enqueue(word));
              return [numbers.dequeue(), words.dequeue()].map((value) => JSON.stringify(value));
            }
            """,
        "own_field.js": """
            function run() {
              const [task, rows] = [{ priority: 3 }, new MinPriorityQueue()];
              return [`${rows.enqueue([task.priority]).dequeue()[0]}`, '"7"'];
            }
            """,
        "old.js": """
            function run() {
              const [numbers, words] = [new MinPriorityQueue(), new MinPriorityQueue()];
              numbers.enqueue(1, 9).enqueue(3, 3).enqueue(0, 4);
              ["10", "7"].forEach((word) => words.enqueue(word));
              const { priority, element } = words.dequeue();
              return [numbers.dequeue().element, priority === 7 && element].map((value) =>
                JSON.stringify(value));
            }
            """,
    }
    found = judge_each(
        tmp_path, solutions, {"name": "run", "returns": "string[]"}, ([], ["3", '"7"'])
    )
    assert [result.verdict for result in found.values()] == ["AC", "AC", "AC"], found


def test_a_stub_says_which_form_a_long_has(workspace):
    function = {"name": "f", "params": {"n": "long"}, "returns": "bigint"}
    workspace.write(problem("p", {"one": ([1], 1)}, function, javascript={"long": "number"}))
    workspace.judge("new", "p", "a.js")
    stub = (workspace.root / "solutions/p/a.js").read_text()
    assert "@param {number} n" in stub and "@returns {bigint}" in stub


@needs("javascript")
def test_right_answer_passes_with_a_rounded_long_and_with_undefined_for_null(workspace):
    function = {"name": "roots", "params": {"n": "long"}, "returns": "double?[]"}
    cases = {"one": ([10**18 + 1], [1e9, None])}
    files = problem("p", cases, function, javascript={"long": "number"})
    files["solutions/p/a.js"] = "const roots = (n) => [Math.sqrt(n), [].pop()];"
    assert [result.verdict for result in results(workspace.write(files)).values()] == ["AC"]
