// Reads arguments into the types that a solution declares for them.

package judgedriver

import (
	"math"
	"reflect"
	"strconv"
	"unsafe"
)

// filler reads the request's next value into a variable that holds its type's zero value.
type filler func(reflect.Value)

// bigInteger is met by *big.Int. To import math/big would slow the linking of every solution.
type bigInteger interface {
	MarshalText() ([]byte, error)
	UnmarshalText([]byte) error
}

func isSigned(kind reflect.Kind) bool   { return reflect.Int <= kind && kind <= reflect.Int64 }
func isUnsigned(kind reflect.Kind) bool { return reflect.Uint <= kind && kind <= reflect.Uint64 }
func isFloat(kind reflect.Kind) bool    { return kind == reflect.Float32 || kind == reflect.Float64 }

func isBigInteger(declared reflect.Type) bool {
	return declared.PkgPath() == "math/big" && declared.Name() == "Int"
}

// fillerOf returns what reads a spec's type into a declared type, or nil if the two do not fit.
func fillerOf(spec *specType, declared reflect.Type) filler {
	kind := declared.Kind()
	switch {
	case spec.tag == "ListNode" || spec.tag == "TreeNode":
		return nodesFiller(spec.tag, declared)
	case kind == reflect.Ptr:
		return pointerFiller(spec, declared.Elem())
	case isSigned(kind) || isUnsigned(kind):
		return integerFiller(spec.tag)
	case spec.tag == "double" && isFloat(kind):
		return fillFloat
	case spec.tag == "bool" && kind == reflect.Bool:
		return func(into reflect.Value) { into.SetBool(takeBool()) }
	case (spec.tag == "string" || spec.tag == "bigint") && kind == reflect.String:
		return func(into reflect.Value) { into.SetString(takeString()) }
	case spec.tag == "bigint" && isBigInteger(declared):
		return func(into reflect.Value) {
			into.Addr().Interface().(bigInteger).UnmarshalText(takeBytes(takeInt()))
		}
	case spec.tag == "array" && (kind == reflect.Slice || kind == reflect.Array):
		return arrayFiller(fillerOf(spec.parts[0], declared.Elem()))
	case (spec.tag == "map" || spec.tag == "set") && kind == reflect.Map:
		return mapFiller(spec, declared)
	case spec.tag == "tuple":
		return tupleFiller(spec, declared)
	}
	return nil
}

func cannotHold(why string) {
	fail("unfit", "a parameter's type cannot hold its argument: "+why)
}

func pointerFiller(spec *specType, target reflect.Type) filler {
	isNullable := spec.tag == "nullable"
	if isNullable {
		spec = spec.parts[0]
	}
	fill := fillerOf(spec, target)
	if fill == nil {
		return nil
	}
	return func(into reflect.Value) {
		if !isNullable || takeBool() {
			into.Set(reflect.New(target))
			fill(into.Elem())
		}
	}
}

func integerFiller(tag string) filler {
	switch tag {
	case "int", "char":
		return func(into reflect.Value) { setInteger(into, int64(takeInt())) }
	case "long":
		return func(into reflect.Value) { setInteger(into, int64(takeBits(8))) }
	}
	return nil
}

func setInteger(into reflect.Value, number int64) {
	switch kind := into.Kind(); {
	case isSigned(kind) && !into.OverflowInt(number):
		into.SetInt(number)
	case isUnsigned(kind) && number >= 0 && !into.OverflowUint(uint64(number)):
		into.SetUint(uint64(number))
	default:
		cannotHold(strconv.FormatInt(number, 10) + " is beyond " + kind.String())
	}
}

// fillFloat may round, as any conversion to float32 does. The answer shows whether that mattered.
func fillFloat(into reflect.Value) {
	given := math.Float64frombits(takeBits(8))
	if into.OverflowFloat(given) {
		cannotHold(floatText(given) + " is beyond float32")
	}
	into.SetFloat(given)
	if held := into.Float(); held != given && !math.IsNaN(given) && remark == "" {
		remark = "a parameter's type rounded " + floatText(given) + " to " + floatText(held)
	}
}

func arrayFiller(fillItem filler) filler {
	if fillItem == nil {
		return nil
	}
	return func(into reflect.Value) {
		size := takeInt()
		if into.Kind() == reflect.Slice {
			into.Set(reflect.MakeSlice(into.Type(), size, size))
		} else if into.Len() != size {
			cannotHold("its length is " + strconv.Itoa(size))
		}
		for i := 0; i < size; i++ {
			fillItem(into.Index(i))
		}
	}
}

// isSet reports whether a map's values only mark its keys, as a bool or a struct{} does.
func isSet(declared reflect.Type) bool {
	return declared.Elem().Kind() == reflect.Bool || declared.Elem().Size() == 0
}

func markMember(into reflect.Value) {
	if into.Kind() == reflect.Bool {
		into.SetBool(true)
	}
}

func mapFiller(spec *specType, declared reflect.Type) filler {
	fillKey, fillItem := fillerOf(spec.parts[0], declared.Key()), filler(nil)
	if spec.tag == "map" {
		fillItem = fillerOf(spec.parts[1], declared.Elem())
	} else if isSet(declared) {
		fillItem = markMember
	}
	if fillKey == nil || fillItem == nil {
		return nil
	}
	return func(into reflect.Value) {
		size := takeInt()
		into.Set(reflect.MakeMapWithSize(declared, size))
		for i := 0; i < size; i++ {
			key, item := reflect.New(declared.Key()).Elem(), reflect.New(declared.Elem()).Elem()
			fillKey(key)
			fillItem(item)
			into.SetMapIndex(key, item)
		}
		if into.Len() != size {
			cannotHold("it merges keys")
		}
	}
}

// tupleFiller reads a tuple into a struct's fields, or into the items of an array or a slice.
func tupleFiller(spec *specType, declared reflect.Type) filler {
	kind, size := declared.Kind(), len(spec.parts)
	fillers := make([]filler, size)
	for i, part := range spec.parts {
		if kind == reflect.Struct && declared.NumField() == size {
			fillers[i] = fillerOf(part, declared.Field(i).Type)
		} else if kind == reflect.Slice || kind == reflect.Array && declared.Len() == size {
			fillers[i] = fillerOf(part, declared.Elem())
		}
		if fillers[i] == nil {
			return nil
		}
	}
	return func(into reflect.Value) {
		if kind == reflect.Slice {
			into.Set(reflect.MakeSlice(declared, size, size))
		}
		for i, fill := range fillers {
			if kind == reflect.Struct {
				fill(fieldOf(into, i))
			} else {
				fill(into.Index(i))
			}
		}
	}
}

// fieldOf returns a struct's field for reading and writing, even if it is not exported.
func fieldOf(holder reflect.Value, index int) reflect.Value {
	field := addressable(holder).Field(index)
	return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
}

// addressable returns the value itself if it is a variable, and otherwise a copy that is one.
func addressable(value reflect.Value) reflect.Value {
	if value.CanAddr() {
		return value
	}
	variable := reflect.New(value.Type()).Elem()
	variable.Set(value)
	return variable
}
