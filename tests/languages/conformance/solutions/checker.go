// Accepts if its fourth argument is "lenient", and otherwise says why not.
package main

import "os"

func main() {
	if os.Args[4] == "lenient" {
		os.Exit(42)
	}
	os.WriteFile(os.Args[3]+"judgemessage.txt", []byte("too strict"), 0o600)
	os.Exit(43)
}
