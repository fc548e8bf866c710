import ast
from collections import Counter

from tests.workspaces import REPOSITORY


def test_no_two_classes_share_a_name():
    modules = (ast.parse(path.read_text()) for path in (REPOSITORY / "judge").rglob("*.py"))
    names = Counter(it.name for module in modules for it in module.body if type(it) is ast.ClassDef)
    assert names["WorkerPool"] == 1
    assert [name for name, uses in names.items() if uses > 1] == []
