//! Reads and writes linked lists and trees, whether their types are predefined or the solution's.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ptr::null;
use std::rc::Rc;

use crate::answer::Give;
use crate::arguments::Take;
use crate::wire::{Tag, Type, INT};
use crate::Driver;

const MAX_REPEATS: usize = 100_000;

/// A `ListNode` or a `TreeNode`. The caller implements this with `node!`.
pub trait Node: Sized + 'static {
    const TAG: Tag;
    type Link: Link<Self>;
    fn make(driver: &mut Driver, val: i32, links: [Option<Self::Link>; 2]) -> Self;
    fn val(&self) -> &(dyn Give + 'static);
    fn link(&self, side: usize) -> &Option<Self::Link>;
}

#[macro_export]
macro_rules! node {
    ($tag:ident, $name:path, $pointer:ty, $($link:ident)*) => {
        impl $crate::Node for $name {
            const TAG: $crate::Tag = $crate::Tag::$tag;
            type Link = $pointer;
            fn make(driver: &mut $crate::Driver, val: i32, links: [Option<$pointer>; 2]) -> Self {
                let [$($link,)* ..] = links;
                Self { val: $crate::FromInteger::from_integer(driver, val as i128), $($link),* }
            }
            fn val(&self) -> &(dyn $crate::Give + 'static) {
                &self.val
            }
            fn link(&self, side: usize) -> &Option<$pointer> {
                [$(&self.$link),*][side]
            }
        }
    };
}

/// A pointer to a node.
pub trait Link<N> {
    fn to(node: N) -> Self;
    fn address(&self) -> *const N;
}

impl<N> Link<N> for Box<N> {
    fn to(node: N) -> Self {
        Box::new(node)
    }
    fn address(&self) -> *const N {
        &**self
    }
}

impl<N> Link<N> for Rc<RefCell<N>> {
    fn to(node: N) -> Self {
        Rc::new(RefCell::new(node))
    }
    fn address(&self) -> *const N {
        RefCell::as_ptr(self)
    }
}

/// Reads a list or a tree. Returns, for each place in it, the value and the places of the children.
pub fn take_places(driver: &mut Driver, tag: Tag) -> Vec<Option<(i32, [usize; 2])>> {
    let (size, request, mut next_child) = (driver.request.size(), &mut driver.request, 1);
    let read_place = |_| {
        let child = next_child;
        if tag == Tag::ListNode {
            next_child += 1;
            Some((request.int(), [child, usize::MAX]))
        } else if request.flag() {
            next_child += 2;
            Some((request.int(), [child, child + 1]))
        } else {
            None
        }
    };
    (0..size).map(read_place).collect()
}

/// Builds the last node first, so that each one's children exist.
fn take_nodes<N: Node>(driver: &mut Driver) -> Option<N::Link> {
    let places = take_places(driver, N::TAG);
    let mut nodes: Vec<Option<N::Link>> = Vec::new();
    nodes.resize_with(places.len(), || None);
    for index in (0..places.len()).rev() {
        if let Some((val, [left, right])) = places[index] {
            let links = [nodes.get_mut(left).and_then(Option::take), nodes.get_mut(right).and_then(Option::take)];
            nodes[index] = Some(Link::to(N::make(driver, val, links)));
        }
    }
    nodes.get_mut(0).and_then(Option::take)
}

macro_rules! pointer {
    ($pointer:ty $(, $view:item)?) => {
        /// An empty list or tree needs an `Option`, so the pointer alone fits nothing.
        impl<N: Node<Link = $pointer>> Take for $pointer {
            fn fits(_: &Type) -> bool {
                false
            }
            fn take(_: &mut Driver, _: &Type) -> Self {
                unreachable!()
            }
            fn option_fits(spec: &Type) -> bool {
                spec.tag == N::TAG
            }
            fn take_option(driver: &mut Driver, _: &Type) -> Option<Self> {
                take_nodes::<N>(driver)
            }
            $($view)?
        }

        impl<N: Node> Give for $pointer {
            fn give(&self, driver: &mut Driver, spec: &Type) {
                let walk = Walk { val: val_of::<N>, child: child_of::<N> };
                walk.put(driver, Link::address(self).cast(), N::TAG, spec)
            }
        }
    };
}
pointer!(Box<N>);
pointer!(Rc<RefCell<N>>,
    fn view_option(root: &Option<Self>) -> Option<*const dyn Give> {
        Some(Box::into_raw(Box::new(root.clone())))
    }
);

/// A node whose type is forgotten, so that the code that walks it is compiled only once.
type Address = *const ();

unsafe fn val_of<N: Node>(node: Address) -> *const dyn Give {
    (*node.cast::<N>()).val()
}

unsafe fn child_of<N: Node>(node: Address, side: usize) -> Address {
    (*node.cast::<N>()).link(side).as_ref().map_or(null(), |link| link.address().cast())
}

/// The functions that read one type of node. They are given only nodes of that type, which are alive.
pub struct Walk {
    val: unsafe fn(Address) -> *const dyn Give,
    child: unsafe fn(Address, usize) -> Address,
}

impl Walk {
    pub fn put(&self, driver: &mut Driver, root: Address, tag: Tag, spec: &Type) {
        if tag != spec.tag {
            return driver.put_object(&format!("{:?}", tag));
        }
        driver.put("[");
        if tag == Tag::ListNode { self.put_list(driver, root) } else { self.put_tree(driver, root) }
        driver.put("]");
    }

    fn put_val(&self, driver: &mut Driver, node: Address) {
        unsafe { &*(self.val)(node) }.give(driver, &INT);
        if driver.unsent.ends_with(b"null") {
            driver.fail("unfit", "the answer has a node whose val is None, where int is expected");
        }
    }

    fn put_list(&self, driver: &mut Driver, mut node: Address) {
        let mut numbers = HashMap::new();
        while !node.is_null() {
            let count = numbers.len();
            if let Some(earlier) = numbers.insert(node, count + 1) {
                let place = format!("node {} leads back to node {}", count, earlier);
                driver.fail("unfit", &format!("the answer has a list with a cycle: {}", place));
            }
            driver.put(if count > 0 { "," } else { "" });
            self.put_val(driver, node);
            node = unsafe { (self.child)(node, 0) };
        }
    }

    /// Writes a node that has several parents once for each, as LeetCode does.
    fn put_tree(&self, driver: &mut Driver, root: Address) {
        let (mut seen, mut level) = (HashSet::new(), vec![root]);
        let (mut depth, mut visits, mut nulls) = (0, 0, 0);
        while !level.is_empty() {
            depth += 1;
            for node in std::mem::take(&mut level) {
                if node.is_null() {
                    nulls += 1;
                    continue;
                }
                seen.insert(node);
                visits += 1;
                if depth > seen.len() {
                    driver.fail("unfit", "the answer has a tree with a cycle");
                }
                if visits - seen.len() > MAX_REPEATS {
                    let message = "the answer has a tree with a cycle, or one that shares nodes over 100,000 times";
                    driver.fail("unfit", message);
                }
                driver.put(&",null".repeat(std::mem::take(&mut nulls)));
                driver.put(if visits > 1 { "," } else { "" });
                self.put_val(driver, node);
                level.extend([0, 1].map(|side| unsafe { (self.child)(node, side) }));
            }
        }
        if visits > seen.len() {
            driver.remark = "the answer has a tree that shares nodes".into();
        }
    }
}
