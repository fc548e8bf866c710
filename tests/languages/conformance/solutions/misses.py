# ruff: noqa: E731, F821
# no paddedKey: keys are never text in disguise.
# no takesLong: parameters have no types.
# no takesNegative: likewise.
# no takesDouble: likewise.
# no echoesFloat: likewise.
# no takesEmoji: likewise.
# no takesKeys: likewise.
# no takesNode: likewise.
import os

import numpy as np


class Twins(set):
    def __iter__(self):
        return iter([1, 1, 2])


class TwinKeys(dict):
    def items(self):
        return [(1, 5), (1, 2)]


wrapped = lambda: np.int64(2**32 + 5)
truth = lambda: np.True_
fraction = lambda: 5.5
duration = lambda: np.timedelta64(5, "ns")
unsignedMax = lambda: np.uint64(2**64 - 1)
rounded = lambda: int(float(2**64 + 1))
oddInteger = lambda: 2**53 + 1
single = lambda: np.float32(0.1)
overflow = lambda: 10**400
notANumber = lambda: float("nan")
one = lambda: 1
twoLetters = lambda: "ab"
broken = lambda: "\ud800"
halves = lambda: "\ud83d" + "\ude42"
afterNul = lambda: "a\0"
wideItem = lambda: np.array([1, 2**32])
nullItem = lambda: [1, None]
view = lambda: memoryview(b"")
sameMember = Twins
closeMembers = lambda: {2**53, 2**53 + 1}
sameKey = TwinKeys
noMap = set
triple = lambda: (1, 2, 3)
nullInList = lambda: ListNode(1, ListNode(None))
treeForList = lambda: TreeNode(1, TreeNode(2))
nullLeaf = lambda: TreeNode(1, TreeNode(None))
printsByte = lambda: os.write(1, b"\xff")
printsOnly = lambda: print(4)
