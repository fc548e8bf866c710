type Kit struct{ values []int }

func Constructor(start int64) Kit {
	if start < 0 {
		panic("negative")
	}
	return Kit{[]int{int(start)}}
}

func (this *Kit) Add(value int) { this.values = append(this.values, value) }

func (this *Kit) TakeLast() int {
	if len(this.values) == 0 {
		panic(errors.New("EmptyError: nothing is left")) // THROWS
	}
	last := this.values[len(this.values)-1]
	this.values = this.values[:len(this.values)-1]
	return last
}

func (Kit) Order(values []int) { sort.Ints(values) }

func (Kit) Halve(values *[]int) int {
	for at := range *values {
		(*values)[at] /= 2
	}
	return max(len(*values), 0)
}

func (Kit) Say(word string) { fmt.Println(word) }

// `list` is a variable here, and not the package of that name.
func (Kit) Reverse(list *ListNode) (last *ListNode) {
	for ; list != nil; list = list.Next {
		last = &ListNode{list.Val, last}
	}
	return last
}

func (this *Kit) Mirror(root *TreeNode) *TreeNode {
	if root == nil {
		return nil
	}
	return &TreeNode{root.Val, this.Mirror(root.Right), this.Mirror(root.Left)}
}

func (Kit) Ring(head *ListNode) *ListNode {
	head.Next.Next.Next = head.Next
	return head
}

func (Kit) Share(levels int) *TreeNode {
	node := &TreeNode{}
	for level := 1; level < levels; level++ {
		node = &TreeNode{level, node, node}
	}
	if levels == 0 {
		node.Left = node
	}
	return node
}

func (this *Kit) Misbehave(how string) {
	if how == "exit" {
		os.Exit(0)
	}
	if how == "recurse" {
		this.Misbehave(how)
	}
	for how == "loop" {
	}
}
