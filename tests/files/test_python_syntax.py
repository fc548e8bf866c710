"""Parsing Python from several threads."""

import gc
import time
from concurrent.futures import ThreadPoolExecutor

from judge.files.python_syntax import parse_expression, parse_python


def test_threads_may_parse_while_the_collector_switches_between_them():
    source = "[" + "[[x]], " * 200 + "]"

    def switch(*_):
        time.sleep(0)

    threshold = gc.get_threshold()
    gc.callbacks.append(switch)
    gc.set_threshold(100)
    try:
        with ThreadPoolExecutor(2) as threads:
            modules = threads.map(lambda text: parse_python(text).body[0].value, [source] * 10)
            lists = [*map(parse_expression, [source] * 10), *modules]
    finally:
        gc.set_threshold(*threshold)
        gc.callbacks.remove(switch)
    assert [len(node.elts) for node in lists] == [200] * 20
