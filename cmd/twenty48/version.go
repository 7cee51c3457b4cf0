package main

import (
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
)

// release is set with -ldflags "-X main.release=…" by builds that have no Git
// history to read, such as the Dockerfile's.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func printVersion(w io.Writer) error {
	_, err := fmt.Fprintf(w, "twenty48 %s %s %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
