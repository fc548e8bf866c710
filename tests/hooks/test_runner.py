import textwrap

import pytest

from judge.authoring.inputs.kinds import CallInputs
from judge.hooks.runner import HookRunner
from judge.model.diagnostic import JudgeError
from judge.model.kinds import Function, Param
from judge.model.source import Source, SourceFile
from judge.model.types import INT

to_input = CallInputs(Function("f", (Param("n", INT),), INT)).from_hook


def hooks(text, seconds=60):
    return HookRunner(Source(SourceFile("p.py", textwrap.dedent(text).encode())), seconds)


def test_decisions():
    text = "def validate(args): print('noise'); return [True, False, 'why', ''][args['n']]"
    with hooks(text) as runner:
        assert runner.names() == {"validate"}
        rejected = "rejected by the validate hook"
        assert [runner.validate({"n": n}) for n in range(4)] == [None, rejected, "why", rejected]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1", "problems/p.py: the check hook returned an int, not True, False or a reason"),
        ("return object()", "not plain data"),
        ("raise SystemExit", "problems/p.py:3: the check hook raised SystemExit"),
        ("import os; os._exit(4)", "ended its process, with status 4"),
    ],
)
def test_a_failing_hook_is_an_error_and_the_next_call_works(body, message):
    with hooks(
        f"def check(args, expected, actual):\n if args['n']:\n  {body}\n return True"
    ) as runner:
        with pytest.raises(JudgeError, match=message):
            runner.check({"n": 1}, 0, 0)
        assert runner.check({"n": 0}, 0, 0) is None


def test_a_hook_that_hangs_inside_c_is_ended():
    with (
        hooks("def validate(args): sum(range(10**10))", seconds=0.3) as runner,
        pytest.raises(JudgeError, match=r"did not finish in 0\.3 s"),
    ):
        runner.validate({"n": 1})


def test_a_syntax_error_names_its_line():
    with hooks("\n\ndef check(:") as runner, pytest.raises(JudgeError, match=r"p\.py:3: .*Syntax"):
        runner.names()


def test_generate_is_repeatable_and_typed():
    text = "def generate(rng, size): return {'n': rng.randrange(10**9) if size < 9 else 0.5}"
    with hooks(text) as runner:
        assert (
            runner.generate(1, 1, to_input)
            == runner.generate(1, 1, to_input)
            != runner.generate(2, 1, to_input)
        )
        with pytest.raises(JudgeError, match="float, where int is expected"):
            runner.generate(1, 9, to_input)
