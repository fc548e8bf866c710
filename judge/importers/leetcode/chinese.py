"""Put the labels of a statement from leetcode.cn into English, so that one parser reads both."""

import re

HAN = re.compile("[\u4e00-\u9fff]")

_LABELS = {
    "示例": "Example",
    "样例": "Example",
    "输入": "Input",
    "输出": "Output",
    "解释": "Explanation",
    "提示": "Constraints",
    "限制": "Constraints",
    "约束": "Constraints",
    "约束条件": "Constraints",
    "说明": "Note",
    "注意": "Note",
    "进阶": "Follow-up",
}
_COLON = r"[:\N{FULLWIDTH COLON}]"
_LABEL = re.compile(rf"^([-*# \t]*)({'|'.join(_LABELS)}) *([0-9]*) *(?:{_COLON} *|$|(?=\[))")
_STRING = r'"(?:\\.|[^"\\])*+"'
_WITHIN_EXAMPLE = re.compile(rf"{_STRING}|(\N{{FULLWIDTH COMMA}})|(输出|解释) *{_COLON}")


def with_english_labels(line: str) -> str:
    """Translate the label that starts a line, and in an example any later labels and commas."""
    if not (label := _LABEL.match(line)):
        return line
    margin, word, number = label[1], _LABELS[label[2]], label[3]
    rest = line[label.end() :]
    if word in ("Input", "Output"):
        rest = _WITHIN_EXAMPLE.sub(_in_english, rest)
    return f"{margin}{f'{word} {number}'.rstrip()}: {rest}".rstrip()


def _in_english(match: re.Match[str]) -> str:
    if match[2]:
        return f" {_LABELS[match[2]]}: "
    return "," if match[1] else match[0]
