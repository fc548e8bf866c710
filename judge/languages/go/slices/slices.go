// Package slices stands in for the most used part of Go 1.21's package of that name.
package slices

import "sort"

type ordered interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~string
}

// compare puts NaN before every number.
func compare[E ordered](a, b E) int {
	switch {
	case a < b || a != a && b == b:
		return -1
	case a > b || a == a && b != b:
		return 1
	}
	return 0
}

func Max[S ~[]E, E ordered](items S) E {
	best := items[0]
	for _, item := range items {
		if item > best || item != item {
			best = item
		}
	}
	return best
}

func Min[S ~[]E, E ordered](items S) E {
	best := items[0]
	for _, item := range items {
		if item < best || item != item {
			best = item
		}
	}
	return best
}

func Sort[S ~[]E, E ordered](items S) { SortFunc(items, compare[E]) }

func SortFunc[S ~[]E, E any](items S, order func(a, b E) int) {
	sort.Slice(items, func(i, j int) bool { return order(items[i], items[j]) < 0 })
}

func SortStableFunc[S ~[]E, E any](items S, order func(a, b E) int) {
	sort.SliceStable(items, func(i, j int) bool { return order(items[i], items[j]) < 0 })
}

func BinarySearch[S ~[]E, E ordered](items S, wanted E) (int, bool) {
	index := sort.Search(len(items), func(i int) bool { return compare(items[i], wanted) >= 0 })
	return index, index < len(items) && compare(items[index], wanted) == 0
}

func Index[S ~[]E, E comparable](items S, wanted E) int {
	for index, item := range items {
		if item == wanted {
			return index
		}
	}
	return -1
}

func Contains[S ~[]E, E comparable](items S, wanted E) bool { return Index(items, wanted) >= 0 }

func Equal[S ~[]E, E comparable](one, other S) bool {
	if len(one) != len(other) {
		return false
	}
	for index, item := range one {
		if item != other[index] {
			return false
		}
	}
	return true
}

func Reverse[S ~[]E, E any](items S) {
	for low, high := 0, len(items)-1; low < high; low, high = low+1, high-1 {
		items[low], items[high] = items[high], items[low]
	}
}

func Clone[S ~[]E, E any](items S) S { return append(items[:0:0], items...) }

func Compact[S ~[]E, E comparable](items S) S {
	kept := items[:0]
	for _, item := range items {
		if len(kept) == 0 || item != kept[len(kept)-1] {
			kept = append(kept, item)
		}
	}
	return kept
}

func Insert[S ~[]E, E any](items S, index int, added ...E) S {
	return append(items[:index], append(Clone(added), items[index:]...)...)
}

func Delete[S ~[]E, E any](items S, start, end int) S {
	return append(items[:start], items[start:][end-start:]...)
}
