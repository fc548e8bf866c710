import textwrap

import pytest

from judge.hooks.runner import HookError, HookRunner
from judge.model.problem import Function, Param
from judge.model.source import Source, SourceFile
from judge.model.types import Type

FUNCTION = Function("f", (Param("n", Type.parse("int")),), Type.parse("int"))


def hooks(text, seconds=60):
    return HookRunner(Source(SourceFile("p.py", textwrap.dedent(text).encode())), FUNCTION, seconds)


def test_decisions():
    text = "def validate(args): print('noise'); return [True, False, 'why', ''][args['n']]"
    with hooks(text) as runner:
        assert runner.names() == {"validate"}
        rejected = "rejected by the validate hook"
        assert [runner.validate((n,)) for n in range(4)] == [None, rejected, "why", rejected]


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
        with pytest.raises(HookError, match=message):
            runner.check((1,), 0, 0)
        assert runner.check((0,), 0, 0) is None


def test_a_hook_that_hangs_inside_c_is_ended():
    with (
        hooks("def validate(args): sum(range(10**10))", seconds=0.3) as runner,
        pytest.raises(HookError, match=r"did not finish in 0\.3 s"),
    ):
        runner.validate((1,))


def test_a_syntax_error_names_its_line():
    with hooks("\n\ndef check(:") as runner, pytest.raises(HookError, match=r"p\.py:3: .*Syntax"):
        runner.names()


def test_generate_is_repeatable_and_typed():
    text = "def generate(rng, size): return {'n': rng.randrange(10**9) if size < 9 else 0.5}"
    with hooks(text) as runner:
        assert runner.generate(1, 1) == runner.generate(1, 1) != runner.generate(2, 1)
        with pytest.raises(HookError, match="float, where int is expected"):
            runner.generate(1, 9)
