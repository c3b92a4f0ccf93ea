// Probe does what its first argument says, for the tests of the worker.
package main

import (
	"fmt"
	"io"
	"os"
	"syscall/js"
	"time"
)

func main() {
	switch os.Args[1] {
	case "echo":
		in, _ := io.ReadAll(os.Stdin)
		fmt.Printf("%s %s", in, os.Getenv("WORD"))
		js.Global().Call("knightbookDisplay", `{"n":1}`)
		time.Sleep(250 * time.Millisecond) // not a deadlock
		os.Stderr.WriteString("\xc3")
		os.Stderr.WriteString("\xa9")
		os.Exit(3)
	case "files":
		f, _ := os.OpenFile("/shared", os.O_RDWR, 0)
		f.WriteAt([]byte("X"), 1)
		changed, _ := os.ReadFile("/shared")
		_, missing := os.ReadFile("absent")
		os.MkdirAll("a/b", 0o777)
		os.WriteFile("a/old", changed, 0o666)
		os.Rename("a/old", "a/new")
		entries, _ := os.ReadDir("a")
		fmt.Print(string(changed), " ", missing, " ", entries)
	case "read":
		data, _ := os.ReadFile("/shared")
		_, err := os.Stat("a")
		fmt.Print(string(data), " ", os.IsNotExist(err))
	case "loop":
		fmt.Print("looping")
		for {
		}
	case "flood":
		for {
			fmt.Printf("%1000d", 1)
		}
	case "displays":
		for {
			js.Global().Call("knightbookDisplay", `{}`)
		}
	case "memory":
		var kept [][]byte
		for {
			kept = append(kept, make([]byte, 50<<20))
		}
	case "deadlock":
		<-make(chan int)
	}
}
