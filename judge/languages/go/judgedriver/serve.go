// Package judgedriver calls a solution's functions, and says how each call ended.
// It does without fmt and os, which would slow the linking of every solution.
package judgedriver

import (
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

const (
	requestFile, answerFile, readyFile, proceedFile = 3, 4, 5, 6
	maxMessage, watchedCalls, detailedExceptions    = 1000, 4096, 200
)

var (
	errorType        = reflect.TypeOf((*error)(nil)).Elem()
	beganMs, endedMs float64
	isShared         bool
	remark           string // Shown if the case fails.
)

// Target is one of the solution's functions. A method's `Func` takes a pointer to its receiver first.
type Target struct {
	Func     interface{}
	IsMethod bool
}

// callee is a target that has been found to fit its signature.
type callee struct {
	signature
	function reflect.Value
	receiver reflect.Type
	params   []reflect.Type
	fillers  []filler
	mayFail  bool // Whether its last result is an error.
}

// exception is a panic, or an error that a function returned.
type exception struct {
	class string
	value interface{}
	stack []uintptr
}

// This runs before any code of the solution's main package. Unannounced, a process has one case,
// and is timed from its start, since the solution's other packages may have run already.
func init() {
	if _, mustAnnounce := syscall.Getenv("JUDGE_ANNOUNCES_START"); !mustAnnounce {
		return
	}
	if isShared = awaitRequest(); !isShared {
		syscall.Close(readyFile)
		syscall.Close(proceedFile)
	}
}

// Serve answers each request. `mayShare` is false if code could run after its case, by a timer.
func Serve(plan string, mayShare bool, targets ...Target) {
	signatures, callees := readPlan(plan), make([]*callee, len(targets))
	for i, target := range targets {
		callees[i] = calleeOf(target, signatures[i])
	}
	for {
		answerRequest(signatures, callees)
		sendSummary("", "")
		if !isShared || !mayShare || runtime.NumGoroutine() > 1 || !awaitRequest() {
			syscall.Exit(0)
		}
	}
}

// awaitRequest signals that the runtime is up or the reply is complete, and starts the clock.
// It reports whether this process is shared.
func awaitRequest() bool {
	signal := []byte{0}
	syscall.Write(readyFile, signal)
	_, err := syscall.Read(proceedFile, signal)
	for err == syscall.EINTR {
		_, err = syscall.Read(proceedFile, signal)
	}
	beganMs, endedMs, remark = cpuMs(), 0, ""
	return signal[0] == '+'
}

func cpuMs() float64 {
	var used syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &used)
	return float64(used.Utime.Nano()+used.Stime.Nano()) / 1e6
}

func sendSummary(failure, message string) {
	if endedMs == 0 {
		endedMs = cpuMs()
	}
	if message != "" && remark != "" {
		message += "; "
	}
	put("\f{\"time_ms\":" + strconv.FormatFloat(endedMs-beganMs, 'f', 3, 64) + `,"message":`)
	putString(message + remark)
	if failure != "" {
		put(`,"failure":"` + failure + `"`)
	}
	put("}")
	send()
}

func fail(failure, message string) {
	sendSummary(failure, message)
	syscall.Exit(1)
}

// calleeOf returns nil if the solution lacks the function, or declares it with other types.
func calleeOf(target Target, spec signature) *callee {
	if target.Func == nil {
		return nil
	}
	found := &callee{signature: spec, function: reflect.ValueOf(target.Func)}
	declared := found.function.Type()
	for i := 0; i < declared.NumIn(); i++ {
		found.params = append(found.params, declared.In(i))
	}
	if target.IsMethod {
		found.receiver, found.params = found.params[0], found.params[1:]
	}
	if len(found.params) != len(spec.params) {
		return nil
	}
	for i, param := range spec.params {
		if found.fillers = append(found.fillers, fillerOf(param, found.params[i])); found.fillers[i] == nil {
			return nil
		}
	}
	results := declared.NumOut()
	if found.mayFail = results > 0 && declared.Out(results-1) == errorType; found.mayFail {
		results--
	}
	if results == 0 && (spec.isConstructor || spec.answers(returned)) {
		return nil
	}
	return found
}

func (spec signature) answers(source int) bool {
	for _, part := range spec.answer {
		if part.source == source {
			return true
		}
	}
	return false
}

func readRequest() {
	size, _ := syscall.Seek(requestFile, 0, 2)
	if size > 0 {
		unread = make([]byte, size)
		if read, _ := syscall.Pread(requestFile, unread, 0); read == len(unread) {
			return
		}
	}
	fail("exception", "closed the descriptor that carries its arguments")
}

// answerRequest makes a request's calls, and writes a line for each.
// The clock stops until the first call's arguments have been read.
func answerRequest(signatures []signature, callees []*callee) {
	pausedMs := cpuMs()
	readRequest()
	objects := map[reflect.Type]reflect.Value{}
	for number, count, exceptions := 0, takeInt(), 0; number < count; number++ {
		index := takeInt()
		callee := callees[index]
		if callee == nil {
			fail("missing", signatures[index].whyNotCallable)
		}
		args := callee.takeArguments(objects)
		var start int64
		if callee.answers(printed) {
			start = stdoutOffset()
		}
		if number == 0 {
			beganMs += cpuMs() - pausedMs
		}
		results, raised := callee.call(args)
		if raised != nil && callee.isConstructor {
			count = 1
		}
		if number == count-1 {
			endedMs = cpuMs()
		}
		if raised != nil {
			exceptions++
			raised.put(exceptions <= detailedExceptions)
		} else {
			if callee.isConstructor {
				object := pointerTo(results[0])
				objects[object.Type()] = object
			}
			callee.putAnswer(args[len(args)-len(callee.params):], results, start)
		}
		put("\n")
		if number < count-1 && number < watchedCalls {
			send()
		}
	}
}

func pointerTo(object reflect.Value) reflect.Value {
	if object.Kind() == reflect.Interface {
		object = object.Elem()
	}
	if object.Kind() == reflect.Ptr {
		return object
	}
	return addressable(object).Addr()
}

// takeArguments returns the receiver, if any, and the arguments. With no constructor, a receiver is zero.
func (c *callee) takeArguments(objects map[reflect.Type]reflect.Value) []reflect.Value {
	args := make([]reflect.Value, 0, len(c.params)+1)
	if c.receiver != nil {
		if !objects[c.receiver].IsValid() {
			objects[c.receiver] = reflect.New(c.receiver.Elem())
		}
		args = append(args, objects[c.receiver])
	}
	for i, fill := range c.fillers {
		arg := reflect.New(c.params[i]).Elem()
		fill(arg)
		args = append(args, arg)
	}
	return args
}

func (c *callee) call(args []reflect.Value) (results []reflect.Value, raised *exception) {
	hasReturned := false
	defer func() {
		if !hasReturned { // `recover` alone would miss `panic(nil)`.
			stack := make([]uintptr, 40)
			raised = &exception{"panic", recover(), stack[:runtime.Callers(2, stack)]}
		}
	}()
	if c.function.Type().IsVariadic() {
		results = c.function.CallSlice(args)
	} else {
		results = c.function.Call(args)
	}
	hasReturned = true
	if last := len(results) - 1; c.mayFail {
		if !results[last].IsNil() {
			return nil, &exception{"error", results[last].Interface(), nil}
		}
		results = results[:last]
	}
	return results, nil
}

func stdoutOffset() int64 {
	offset, _ := syscall.Seek(1, 0, 1)
	return offset
}

// putAnswer writes several results as one tuple. `start` is where the call's printed text begins.
func (c *callee) putAnswer(args, results []reflect.Value, start int64) {
	putPart := func(index int) {
		switch part := c.answer[index]; {
		case part.source == printed:
			offsets := [2]int64{start, stdoutOffset()}
			putList(2, func(i int) { putInteger(offsets[i]) })
		case part.source != returned:
			putValue(args[part.source], part.specType)
		case len(results) == 1:
			putValue(results[0], part.specType)
		case part.tag == "tuple":
			putList(len(results), func(i int) { putValue(results[i], part.part(i)) })
		default:
			putObject(strconv.Itoa(len(results)) + " results")
		}
	}
	switch len(c.answer) {
	case 0:
		put("null")
	case 1:
		putPart(0)
	default:
		putList(len(c.answer), putPart)
	}
}

// put writes the exception. Without `inDetail`, only its class, to stay within the output limit.
func (e *exception) put(inDetail bool) {
	put(`{"raised":["` + e.class + `"]`)
	if inDetail {
		message := e.message()
		if len(message) > maxMessage {
			message = strings.ToValidUTF8(message[:maxMessage], "")
		}
		var frames []runtime.Frame
		for rest, more := runtime.CallersFrames(e.stack), len(e.stack) > 0; more; {
			var frame runtime.Frame
			frame, more = rest.Next()
			frames = append([]runtime.Frame{frame}, frames...)
		}
		put(`,"message":`)
		putString(message)
		put(`,"frames":`)
		putList(len(frames), func(i int) {
			put("[")
			putString(frames[i].File)
			put("," + strconv.Itoa(frames[i].Line) + ",")
			putString(strings.TrimPrefix(frames[i].Function, "main."))
			put("]")
		})
	}
	put("}")
}

func (e *exception) message() string {
	switch value := e.value.(type) {
	case error:
		if e.class == "error" {
			return "returned the error: " + value.Error()
		}
		return value.Error()
	case interface{ String() string }:
		return value.String()
	case string:
		return value
	case int:
		return "panic: " + strconv.Itoa(value)
	case nil:
		return "panic: nil"
	}
	return "panic with a value of type " + reflect.TypeOf(e.value).String()
}
