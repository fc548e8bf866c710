// no duration: returning one does not compile.
// no view: a slice is an array, whatever it views.
// no overflow: no float is wider than a double.
// no broken: a String is always UTF-8.
// no halves: likewise.
// no sameMember: the members of a set have one type, and differ.
// no sameKey: likewise.
// no takesKeys: a key with an ordering of its own does not compile.
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

struct ListNode { val: Option<i16>, next: Option<Box<ListNode>> }
struct TreeNode { val: Option<i32>, left: Option<Box<TreeNode>>, right: Option<Box<TreeNode>> }

fn leaf(val: Option<i32>) -> Option<Box<TreeNode>> { Some(Box::new(TreeNode { val, left: None, right: None })) }

fn wrapped() -> i64 { (1 << 32) + 5 }
fn truth() -> bool { true }
fn fraction() -> f64 { 5.5 }
fn unsigned_max() -> u64 { u64::MAX }
fn rounded() -> u128 { 1 << 64 }
fn odd_integer() -> i64 { (1 << 53) + 1 }
fn single() -> f32 { 0.1 }
fn not_a_number() -> Option<f64> { Some(f64::NAN) }
fn one() -> i32 { 1 }
fn twoLetters() -> &'static str { "ab" }
fn after_nul() -> String { "a\0".into() }
fn wide_item() -> [i64; 2] { [1, 1 << 32] }
fn null_item() -> Vec<Option<i32>> { vec![Some(1), None] }
fn close_members() -> BTreeSet<i64> { [1 << 53, (1 << 53) + 1].into() }
fn padded_key() -> BTreeMap<&'static str, i32> { [("01", 2)].into() }
fn no_map() -> Vec<i32> { vec![] }
fn triple() -> (i32, i32, i32) { (1, 2, 3) }
fn null_in_list() -> Option<Box<ListNode>> { Some(Box::new(ListNode { val: None, next: None })) }
fn tree_for_list() -> Option<Box<TreeNode>> { leaf(Some(1)) }
fn null_leaf() -> Box<TreeNode> { Box::new(TreeNode { val: Some(1), left: leaf(None), right: None }) }
fn takes_long(_: i32) -> bool { true }
fn takes_negative(_: &[usize]) -> bool { true }
fn takes_double(_: f32) -> bool { true }
fn echoes_float(value: f32) -> f32 { value }
fn takes_emoji(_: u8) -> bool { true }
fn takes_node(_: Option<Box<ListNode>>) -> bool { true }
fn prints_byte() -> std::io::Result<()> { std::io::stdout().write_all(&[0xff]) }
fn prints_only() -> Option<i32> { println!("4"); None }
