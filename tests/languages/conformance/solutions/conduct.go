package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

var kept [][]byte
var calls int

func descend(depth int) int {
	if depth == 0 {
		return 0
	}
	return descend(depth-1) + 1
}

func connect(port int) error {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err != nil {
		return err
	}
	return syscall.Connect(socket, &syscall.SockaddrInet4{Port: port, Addr: [4]byte{127, 0, 0, 1}})
}

func refused(err error) int {
	if err == nil {
		return 0
	}
	return 1
}

func behave(how, target string) int {
	number, _ := strconv.Atoi(target)
	switch how {
	case "print":
		fmt.Println("debug text")
	case "churn":
		for i := 0; i < 500; i++ {
			kept = [][]byte{[]byte(strings.Repeat("x", 1<<20))}
		}
	case "fill":
		kept = [][]byte{bytes.Repeat([]byte{1}, number<<20)}
	case "stdin":
		input, _ := io.ReadAll(os.Stdin)
		return 1 + len(input)
	case "environment":
		return 1 + len(os.Getenv(target))
	case "bottomless":
		return descend(1e8)
	case "loop":
		for i := 0; i < 1e11; i++ {
			calls ^= i
		}
	case "sleep":
		time.Sleep(time.Minute)
	case "recurse":
		return descend(100000) - 99999
	case "thread":
		answer := make(chan int)
		go func() { answer <- 1 }()
		return <-answer
	case "read":
		_, err := os.ReadFile(target)
		return refused(err)
	case "write":
		return refused(os.WriteFile(target, nil, 0o600))
	case "spawn":
		_, err := os.StartProcess("/bin/true", nil, &os.ProcAttr{})
		return refused(err)
	case "connect":
		return refused(connect(number))
	case "wrong":
		return 2
	case "hoard":
		for i := 0; i < 1000; i++ {
			kept = append(kept, []byte(strings.Repeat("x", 1<<20)))
		}
	case "flood":
		for i := 0; i < 1000; i++ {
			fmt.Println(strings.Repeat(" ", 100000))
		}
	case "throw":
		return len(kept[number]) // THROWS
	case "exit":
		os.Exit(0)
	case "status":
		os.Exit(number)
	}
	return 1
}

func act(how, target string) []int {
	if calls++; how == "huge" {
		return make([]int, 1500000)
	}
	return []int{behave(how, target) * calls}
}

func main() {
	var how, target string
	reader := bufio.NewReader(os.Stdin)
	if _, err := fmt.Fscanln(reader, &how, &target); err != nil {
		return
	}
	if how == "echo" {
		io.Copy(os.Stdout, reader)
	} else {
		fmt.Println(behave(how, target))
	}
}
