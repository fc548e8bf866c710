// Reads and writes linked lists and trees, whether their types are predefined or the solution's.

package judgedriver

import (
	"reflect"
	"strconv"
	"strings"
)

const maxRepeats = 100000

var nodeFields = map[string][]string{"ListNode": {"val", "next"}, "TreeNode": {"val", "left", "right"}}

// fieldsOf returns the indices of a node's value and links, or nil if `pointer` is to no such node.
func fieldsOf(tag string, pointer reflect.Type) (indices []int) {
	if pointer.Kind() != reflect.Ptr || pointer.Elem().Kind() != reflect.Struct {
		return nil
	}
	for _, name := range nodeFields[tag] {
		field, isFound := pointer.Elem().FieldByNameFunc(func(actual string) bool {
			return strings.EqualFold(actual, name)
		})
		if !isFound || len(field.Index) > 1 || name != "val" && field.Type != pointer {
			return nil
		}
		indices = append(indices, field.Index[0])
	}
	return indices
}

// nodesFiller builds level by level. A list is a tree with one link per node, and no nulls.
func nodesFiller(tag string, declared reflect.Type) filler {
	fields := fieldsOf(tag, declared)
	if fields == nil {
		return nil
	}
	fillVal := fillerOf(intType, declared.Elem().Field(fields[0]).Type)
	if fillVal == nil {
		return nil
	}
	return func(into reflect.Value) {
		links := []reflect.Value{into}
		for left := takeInt(); left > 0; left, links = left-1, links[1:] {
			if tag == "TreeNode" && !takeBool() {
				continue
			}
			node := reflect.New(declared.Elem())
			links[0].Set(node)
			fillVal(fieldOf(node.Elem(), fields[0]))
			for _, link := range fields[1:] {
				links = append(links, fieldOf(node.Elem(), link))
			}
		}
	}
}

func putNodes(root reflect.Value, tag string) {
	if root.Kind() == reflect.Interface {
		root = root.Elem()
	}
	if !root.IsValid() {
		put("[]")
	} else if fields := fieldsOf(tag, root.Type()); fields == nil {
		putObject(root.Type().String())
	} else if tag == "ListNode" {
		putLinkedList(root, fields)
	} else {
		putTree(root, fields)
	}
}

func putVal(node reflect.Value, field int) {
	putValue(fieldOf(node.Elem(), field), intType)
	if unsent[len(unsent)-1] == 'l' { // Only `null` ends so, and it would be read as a missing node.
		fail("unfit", "the answer has a node whose value is nil, where int is expected")
	}
}

func putLinkedList(node reflect.Value, fields []int) {
	numbers := map[uintptr]int{}
	put("[")
	for ; !node.IsNil(); node = fieldOf(node.Elem(), fields[1]) {
		if earlier := numbers[node.Pointer()]; earlier > 0 {
			fail("unfit", "the answer has a list with a cycle: node "+strconv.Itoa(len(numbers))+
				" leads back to node "+strconv.Itoa(earlier))
		}
		if len(numbers) > 0 {
			put(",")
		}
		number := len(numbers) + 1
		numbers[node.Pointer()] = number
		putVal(node, fields[0])
	}
	put("]")
}

// putTree writes a node that has several parents once for each, as LeetCode does.
func putTree(root reflect.Value, fields []int) {
	seen, visits, nulls := map[uintptr]bool{}, 0, 0
	put("[")
	for level, depth := []reflect.Value{root}, 1; len(level) > 0; depth++ {
		var below []reflect.Value
		for _, node := range level {
			if node.IsNil() {
				nulls++
				continue
			}
			seen[node.Pointer()] = true
			if depth > len(seen) {
				fail("unfit", "the answer has a tree with a cycle")
			}
			if visits++; visits-len(seen) > maxRepeats {
				fail("unfit", "the answer has a tree with a cycle, or one that shares nodes over 100,000 times")
			}
			if visits > 1 {
				put(strings.Repeat(",null", nulls) + ",")
			}
			nulls = 0
			putVal(node, fields[0])
			below = append(below, fieldOf(node.Elem(), fields[1]), fieldOf(node.Elem(), fields[2]))
		}
		level = below
	}
	put("]")
	if visits > len(seen) {
		remark = "the answer has a tree that shares nodes"
	}
}
