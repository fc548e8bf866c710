// Writes answers, as reply.py describes.

package judgedriver

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"syscall"
	"unicode/utf8"
)

var unsent []byte

func send() {
	for rest := unsent; len(rest) > 0; {
		size, err := syscall.Write(answerFile, rest)
		if err != nil {
			break
		}
		rest = rest[size:]
	}
	unsent = unsent[:0]
}

func put(text string) {
	if len(unsent) >= 1<<16 {
		send()
	}
	unsent = append(unsent, text...)
}

func putInteger(number int64) { unsent = strconv.AppendInt(unsent, number, 10) }

func putEscape(code int) { put(`\u` + strconv.FormatInt(int64(0x10000+code), 16)[1:]) }

// putString leaves bytes that are not UTF-8 as they are, so that they match no character.
func putString(text string) {
	put(`"`)
	for i := 0; i < len(text); i++ {
		if next := text[i]; next < ' ' || next == '"' || next == '\\' {
			putEscape(int(next))
		} else {
			put(text[i : i+1])
		}
	}
	put(`"`)
}

// putObject stands for a value that is not plain data, and equals no expected one.
func putObject(description string) {
	put(`{"object":`)
	putString(description)
	put("}")
}

func putList(size int, putItem func(int)) {
	put("[")
	for i := 0; i < size; i++ {
		if i > 0 {
			put(",")
		}
		putItem(i)
	}
	put("]")
}

func floatText(number float64) string {
	text := strconv.FormatFloat(number, 'g', -1, 64)
	switch {
	case math.IsInf(number, 0):
		return strings.TrimPrefix(text, "+") + "inity"
	case strings.ContainsAny(text, ".eN"):
		return text
	}
	return text + ".0"
}

// isDecimal reports whether a text is an integer as JSON writes it.
func isDecimal(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return text == "0" || digits != "" && digits[0] != '0' && strings.Trim(digits, "0123456789") == ""
}

// putValue writes a value by its actual type. The judge reports any mismatch with `spec`.
// A container that is nested deeper than `spec` declares is only named, as it may contain itself.
func putValue(value reflect.Value, spec *specType) {
	if spec.tag == "nullable" {
		spec = spec.parts[0]
	}
	if spec.tag == "ListNode" || spec.tag == "TreeNode" {
		putNodes(value, spec.tag)
		return
	}
	for hops := 0; hops < 3 && (value.Kind() == reflect.Ptr || value.Kind() == reflect.Interface); hops++ {
		value = value.Elem()
	}
	switch kind := value.Kind(); {
	case kind == reflect.Invalid:
		put("null")
	case kind == reflect.Bool:
		put(strconv.FormatBool(value.Bool()))
	case spec.tag == "char" && kind == reflect.Uint8:
		putString(string(rune(value.Uint())))
	case spec.tag == "char" && kind == reflect.Int32 && utf8.ValidRune(rune(value.Int())):
		putString(string(rune(value.Int())))
	case isSigned(kind):
		putInteger(value.Int())
	case isUnsigned(kind):
		put(strconv.FormatUint(value.Uint(), 10))
	case isFloat(kind):
		put(floatText(value.Float()))
	case kind == reflect.String && spec.tag == "bigint" && isDecimal(value.String()):
		put(value.String())
	case kind == reflect.String:
		putString(value.String())
	case isBigInteger(value.Type()):
		digits, _ := addressable(value).Addr().Interface().(bigInteger).MarshalText()
		put(string(digits))
	case (kind == reflect.Slice || kind == reflect.Array) && spec != unknownType:
		putList(value.Len(), func(i int) { putValue(value.Index(i), spec.part(i)) })
	case kind == reflect.Struct && spec.tag == "tuple":
		putList(value.NumField(), func(i int) { putValue(fieldOf(value, i), spec.part(i)) })
	case kind == reflect.Map && spec.tag == "set" && isSet(value.Type()):
		putSet(value, spec.parts[0])
	case kind == reflect.Map && spec.tag == "map":
		putMap(value, spec)
	default:
		putObject(value.Type().String())
	}
}

func putSet(members reflect.Value, spec *specType) {
	var keys []reflect.Value
	for entries := members.MapRange(); entries.Next(); {
		if mark := entries.Value(); mark.Kind() != reflect.Bool || mark.Bool() {
			keys = append(keys, entries.Key())
		}
	}
	put(`{"set":`)
	putList(len(keys), func(i int) { putValue(keys[i], spec) })
	put("}")
}

func putMap(value reflect.Value, spec *specType) {
	entries := value.MapRange()
	put(`{"dict":`)
	putList(value.Len(), func(int) {
		entries.Next()
		entry := [2]reflect.Value{entries.Key(), entries.Value()}
		putList(2, func(i int) { putValue(entry[i], spec.parts[i]) })
	})
	put("}")
}
