package main

import "fmt"

func main() {
	var number int
	fmt.Scan(&number)
	fmt.Println(2 * number)
}
