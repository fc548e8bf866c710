// Reads the plan and the requests, which wire.py describes.

package judgedriver

// specType is a type of the spec: a tag such as "array", and the types of its parts.
type specType struct {
	tag   string
	parts []*specType
}

var (
	intType     = &specType{tag: "int"}
	unknownType = &specType{}
)

// part returns the type of a tuple's part, or of any item of another container.
func (t *specType) part(index int) *specType {
	if len(t.parts) == 0 {
		return unknownType
	}
	if index >= len(t.parts) {
		index = len(t.parts) - 1
	}
	return t.parts[index]
}

// The sources of an answer's part, other than an argument's index.
const returned, printed = -1, -2

type answerPart struct {
	source int
	*specType
}

// signature is what the spec says of one function.
type signature struct {
	whyNotCallable string
	isConstructor  bool
	params         []*specType
	answer         []answerPart
}

var unread []byte

func takeBytes(size int) []byte {
	taken := unread[:size]
	unread = unread[size:]
	return taken
}

func takeBits(size int) (bits uint64) {
	for _, next := range takeBytes(size) {
		bits = bits<<8 | uint64(next)
	}
	return bits
}

func takeInt() int       { return int(int32(takeBits(4))) }
func takeBool() bool     { return takeBits(1) != 0 }
func takeString() string { return string(takeBytes(takeInt())) }

func takeStrings() []string {
	texts := make([]string, takeInt())
	for i := range texts {
		texts[i] = takeString()
	}
	return texts
}

func takeType() *specType { return &specType{takeString(), takeTypes()} }

func takeTypes() []*specType {
	types := make([]*specType, takeInt())
	for i := range types {
		types[i] = takeType()
	}
	return types
}

func readPlan(plan string) []signature {
	unread = []byte(plan)
	messages := takeStrings()
	signatures := make([]signature, takeInt())
	for i := range signatures {
		isConstructor := takeBool()
		takeStrings() // The function's names, which the generated caller has already looked up.
		params := takeTypes()
		answer := make([]answerPart, takeInt())
		for j := range answer {
			answer[j] = answerPart{takeInt(), takeType()}
		}
		signatures[i] = signature{messages[i], isConstructor, params, answer}
	}
	return signatures
}
