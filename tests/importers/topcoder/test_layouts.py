"""One statement gives one problem, however it was saved."""

import re
import textwrap

import pytest
from markdown_it import MarkdownIt

from judge.files.text import decode_leniently
from judge.importers.topcoder.conversion import constraints_of
from judge.model.constraints import Constraint
from judge.model.diagnostic import InputError
from judge.model.kinds import Function, Param
from judge.model.limits import MB, Limits
from judge.model.type_syntax import parse_type
from tests.importers.topcoder.statements import SAVED, cases, read, text

FILES = {path.name: path.read_text(encoding="utf-8") for path in sorted(SAVED.iterdir())}
PASTED = FILES["site.txt"].rpartition("This problem statement")[0]
CODE = 'def fit(labels):\n    """Fit them.\n\n    Returns:\n        1) a list\n    """\n'


def commented(mark):
    return textwrap.indent(PASTED, mark, lambda _: True)


LAYOUTS = FILES | {
    "block comment": f"/* mine */\n#include <vector>\n/*\n{PASTED}*/\nint main() {{}}\n",
    "starred comment": f"import a.B;\n/**\n{commented(' * ')} **/\nclass A {{}}\n",
    "javadoc paragraphs": "/**\n{} */".format(re.sub(r"(?m)^ \*\s*$", " * <p/>", commented(" * "))),
    "refilled within a label": FILES["refilled.java"].replace("Method sig", "Method\n * sig"),
    "spaces read as shift jis": FILES["arena.txt"].replace("????", "\uf8f0" * 4),
    "no method label": PASTED.replace("Method:\tfit\n", ""),
    "slashes": f"#include <vector>\n{commented('// ')}int main() {{}}\n// 2) tidy up\n",
    "slashes, none on blank lines": textwrap.indent(PASTED, "  //") + "class A {};\n",
    "hashes": f"#!/usr/bin/python\nimport math\n{commented('# ')}\n{CODE}",
    "docstring": f'r"""\n{PASTED}"""\n{CODE}',
    "dashes": f"module A where\n{commented('-- ')}fit = undefined\n",
    "dashes, bullets on their own lines": textwrap.indent(FILES["arena.txt"], "-- "),
    "haskell block": f"{{-\n{PASTED}-}}\nfit = undefined\n",
    "capitals": re.sub(
        "(?m)^(Problem Statement|Definition|Notes|Constraints|Examples)$",
        lambda heading: heading[0].upper(),
        PASTED.replace("\t", ""),
    ),
    "html in a comment": f"int a;\n/*\n{FILES['site.html']}*/\nint b;\n",
    "text in html": f"<html><pre>{PASTED}</pre></html>",
}
SAVINGS = {
    "utf-8": lambda content: content.encode(),
    "utf-16": lambda content: content.encode("utf-16"),
    "crlf and a mark": lambda content: content.replace("\n", "\r\n").encode("utf-8-sig"),
    "trailing spaces": lambda content: content.replace("\n", "  \n").encode(),
    "latin-1": lambda content: (
        content.replace("¹⁸", "^18").replace("a,  b", "a,\xa0 b").encode("latin-1", "replace")
    ),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_problem(layout, saving):
    statement = read(decode_leniently(SAVINGS[saving](LAYOUTS[layout])))
    params = {"labels": "string[]", "room": "long", "mark": "char"}
    assert statement.function == Function(
        "fit",
        tuple(Param(name, parse_type(type_)) for name, type_ in params.items()),
        parse_type("double[]"),
        "XMLShelf2",
    )
    assert statement.limits == Limits(time=1.5, memory=64 * MB)
    assert cases(statement) == [
        ((["a,  b", "{x}", 'say "hi" \\'], 2**53 + 1, "-"), [0.5, 4e8]),
        (([], 1, "'"), []),
    ]
    assert [(example.number, example.explanation) for example in statement.examples] == [
        (0, "Three labels fit."),
        (1, ""),
    ]
    assert " ".join(statement.story.split()) == "A shelf holds boxes. Count the labels that fit."
    assert [note.text for note in statement.notes] == ["A label may be blank."]
    assert constraints_of(statement) == (
        {"labels": Constraint(length=(0, 9)), "room": Constraint(range=(1, 10**18))},
        [],
    )


def gettc_html(label):
    markdown = FILES["gettc.md"].replace(r'"say \"hi\" \\"', label).replace(r"'\''", "'q'")
    return f"<html>{MarkdownIt().render(markdown)}</html>"


def test_gettc_html():
    assert cases(read(gettc_html('"*."'))) == [
        ((["a,  b", "{x}", "*."], 2**53 + 1, "-"), [0.5, 4e8]),
        (([], 1, "q"), []),
    ]


@pytest.mark.parametrize(
    "content",
    [
        gettc_html('"a*b*c"'),
        gettc_html(r'"\\\\"'),
        FILES["site.html"].replace("{x}", "<x>"),
        PASTED.replace("{x}", "\ufffd"),
    ],
)
def test_a_string_that_markup_or_an_encoding_damaged_is_refused(content):
    with pytest.raises(InputError, match="may have lost characters"):
        read(content)


def test_a_quote_as_a_char_opens_no_string():
    assert cases(read(FILES["site.html"].replace("'-'", "'&quot;'")))[0][0][2] == '"'


def test_markdown_is_not_applied_to_values():
    assert cases(read(FILES["gettc.md"].replace("{x}", "*x*`y`")))[0][0][0][1] == "*x*`y`"


@pytest.mark.parametrize("wrap", ["{}", "/*\n{}*/", "{{-\n{}-}}"])
def test_comment_marks_in_values_are_values(wrap):
    examples = '0)\n{-1,-2}\n"*/ -} //"\nReturns: 1\n1)\n{-3}\n"/*"\nReturns: 2'
    statement = read(wrap.format(text("int f(int[] a, String s)", examples)))
    assert cases(statement) == [(([-1, -2], "*/ -} //"), 1), (([-3], "/*"), 2)]


def test_tags_in_a_text_statement_are_text():
    statement = read(text("int f(String s)", '0)\n"<p><b>&lt;</b></p>"\nReturns: 1'))
    assert cases(statement) == [(("<p><b>&lt;</b></p>",), 1)]


def test_html_prose_keeps_its_powers_and_its_grids():
    grid = "<pre>#.\n.#</pre>The 2<sup>nd</sup> of 2<sup>n-1</sup>."
    for name, old in (
        ("site.html", "Three <b>labels</b> fit."),
        ("greed.html", "Three labels fit."),
    ):
        explanation = read(FILES[name].replace(old, grid)).examples[0].explanation
        assert explanation == "```\n#.\n.#\n```\nThe 2nd of 2^(n-1)."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Class:\tXMLShelf2\n", "", "no Definition with Class"),
        ("Returns:\tdouble[]", "Returns:\tShelf", ":14: unknown type `Shelf`"),
        ("Returns:\tdouble[]", "Returns:\tint[]", r"returns double\[\], but Returns says int\[\]"),
        ("long room", "int room", "not those of Parameters"),
        (", char mark", "", "not those of Parameters"),
        ("char mark", "char room", "two parameters of the same name"),
        ("Method:\tfit", "Method:\tfits", "but Method says fits"),
        ("1.500", "soon", ":18: the time limit is no positive number"),
        (PASTED, " \n", "no text"),
    ],
)
def test_a_doubtful_definition_is_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        read(PASTED.replace(old, new))
