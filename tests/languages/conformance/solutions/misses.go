// no duration: a Duration is an integer like any other.
// no view: a slice is an array, whatever it views.
// no overflow: no float is wider than a double.
// no halves: a string holds UTF-8.
// no takesKeys: no map has an ordering of its own.
package misses

import (
	"math"
	"math/big"
	"os"
)

type (
	ListNode struct {
		val  int16
		next *ListNode
	}
)

type blank struct {
	Val               *int
	Next, Left, Right *blank
}

var unit, nan = 1, math.NaN()

func wrapped() int                  { return 1<<32 + 5 }
func truth() bool                   { return true }
func fraction() float64             { return 5.5 }
func unsignedMax() uint64           { return math.MaxUint64 }
func rounded() *big.Int             { return new(big.Int).Lsh(big.NewInt(1), 64) }
func oddInteger() int64             { return 1<<53 + 1 }
func single() float32               { return 0.1 }
func notANumber() *float64          { return &nan }
func one() int                      { return 1 }
func twoLetters() string            { return "ab" }
func broken() string                { return "\xc3" }
func afterNul() string              { return "a\x00" }
func wideItem() []int               { return []int{1, 1 << 32} }
func nullItem() []*int              { return []*int{&unit, nil} }
func sameMember() map[any]struct{}  { return map[any]struct{}{2: {}, 1: {}, int8(1): {}} }
func closeMembers() map[int]bool    { return map[int]bool{1 << 53: true, 1<<53 + 1: true, 3: false} }
func sameKey() map[any]int          { return map[any]int{1: 7, int8(1): 2} }
func paddedKey() map[string]int     { return map[string]int{"01": 2} }
func noMap() []int                  { return nil }
func triple() (int, int, int)       { return 1, 2, 3 }
func nullInList() *blank            { return &blank{} }
func treeForList() *TreeNode        { return &TreeNode{Val: 1} }
func nullLeaf() *blank              { return &blank{Val: &unit, Left: &blank{}} }
func takesLong(int32) bool          { return true }
func takesNegative(...uint) bool    { return true }
func takesDouble(float32) bool      { return true }
func echoesFloat(x float32) float32 { return x }
func takesEmoji(byte) bool          { return true }
func takesNode(*ListNode) bool      { return true }
func printsByte()                   { os.Stdout.Write([]byte{0xff}) }
func PrintsOnly() (*int, error)     { _, err := os.Stdout.WriteString("4"); return nil, err }
