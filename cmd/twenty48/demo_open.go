package main

import (
	"os"
	"os/exec"
	"runtime"
)

// openBrowser shows the address in the desktop's browser. Where there is none
// it does nothing, as the address has been printed.
func openBrowser(address string) {
	var opener *exec.Cmd
	switch {
	case runtime.GOOS == "darwin":
		opener = exec.Command("open", address)
	case runtime.GOOS == "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	case os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "":
		opener = exec.Command("xdg-open", address)
	default:
		return
	}
	// xdg-open may last as long as the browser does.
	go func() { _ = opener.Run() }()
}
