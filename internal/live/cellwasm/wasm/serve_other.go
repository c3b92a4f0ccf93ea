//go:build !js

package main

import "log"

func serve() { log.Fatal("only a browser can ask for completion") }
