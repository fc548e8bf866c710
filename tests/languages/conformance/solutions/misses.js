// no duration: a Date is an object like any other.
// no halves: two surrogates are how a string holds the character.
// no takesNegative: parameters have no types.
// no takesDouble: likewise.
// no echoesFloat: likewise.
// no takesEmoji: likewise.
// no takesKeys: likewise.
// no takesNode: likewise.
const wrapped = () => 2 ** 32 + 5;
const truth = () => true;
const fraction = () => 5.5;
const unsignedMax = () => 2n ** 64n - 1n;
const rounded = () => 2 ** 64 + 1;
const oddInteger = () => 2n ** 53n + 1n;
const single = () => Math.fround(0.1);
const overflow = () => 10n ** 400n;
const notANumber = () => NaN;
const one = () => 1;
const twoLetters = () => "ab";
const broken = () => "\ud800";
const afterNul = () => "a\0";
const wideItem = () => Float64Array.of(1, 2 ** 32);
const nullItem = () => [1, null];
const view = () => new DataView(new ArrayBuffer(4));
const sameMember = () => new Set([2, 1n, 1]);
const closeMembers = () => new Set([2 ** 53, 2n ** 53n + 1n]);
const sameKey = () => new Map([[1, 7], [1n, 2]]);
const paddedKey = () => ({ "01": 2 });
const noMap = () => new Date();
const triple = () => [1, 2, 3];
const nullInList = () => new ListNode(1, new ListNode(null));
const treeForList = () => new TreeNode(1, new TreeNode(2));
const nullLeaf = () => new TreeNode(1, new TreeNode(null));
const takesLong = (value) => value % 2 === 1;
const printsByte = () => require("fs").writeSync(1, Buffer.of(0xff));
const printsOnly = () => console.log(4);
