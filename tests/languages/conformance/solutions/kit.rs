type Tree = Option<Rc<RefCell<TreeNode>>>;

struct Kit {
    values: Vec<i32>,
}

fn tree(val: i32, left: Tree, right: Tree) -> Tree {
    Some(Rc::new(RefCell::new(TreeNode { val, left, right })))
}

impl Kit {
    fn new(start: i64) -> Self {
        assert!(start >= 0);
        Kit { values: vec![start as i32] }
    }
    fn add(&mut self, value: i32) {
        self.values.push(value);
    }
    fn take_last(&mut self) -> i32 {
        self.values.pop().expect("EmptyError: nothing is left") // THROWS
    }
    fn order(&self, values: &mut [i32]) {
        values.sort();
    }
    fn halve(&self, values: &mut Vec<i32>) -> usize {
        *values = values.iter().map(|value| value / 2).collect();
        values.len()
    }
    fn say(word: &str) {
        print!("{}", word);
    }
    fn reverse(&self, mut head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
        let mut last = None;
        while let Some(mut node) = head {
            head = std::mem::replace(&mut node.next, last);
            last = Some(node);
        }
        last
    }
    fn mirror(&self, root: &Tree) -> Tree {
        let node = root.as_ref()?.borrow();
        tree(node.val, self.mirror(&node.right), self.mirror(&node.left))
    }
    fn ring(&self, mut head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
        let second: *mut ListNode = &mut **head.as_mut()?.next.as_mut()?;
        unsafe { (*second).next.as_mut()?.next = Some(Box::from_raw(second)) };
        head
    }
    fn share(&self, levels: i32) -> Tree {
        let root = (1..levels).fold(tree(0, None, None), |node, level| tree(level, node.clone(), node));
        if levels == 0 {
            root.as_ref()?.borrow_mut().left = root.clone();
        }
        root
    }
    fn misbehave(&self, how: String) {
        if how == "exit" {
            std::process::exit(0);
        }
        if how == "recurse" {
            self.misbehave(how.clone());
        }
        while unsafe { std::ptr::read_volatile(&how.len()) } == "loop".len() {}
    }
}
