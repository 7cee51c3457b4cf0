// Command twenty48 is the game 2048 as a Discord bot. With no arguments it runs
// the bot; --help lists the other commands and the settings.
package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"twenty48/cmd/twenty48/internal/doctor"
	"twenty48/cmd/twenty48/internal/settings"
)

// version is the release's number. A test compares it with the first heading of CHANGELOG.md,
// and the release workflow with the tag.
const version = "4.0.0"

//go:embed usage.txt
var usage string

// errUsage does not repeat the arguments, in case someone passed their token.
var errUsage = errors.New("unknown command or argument: settings go in the environment or .env; see twenty48 --help")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for an orderly stop. A second one ends the process.
	context.AfterFunc(ctx, stop)

	if err := run(ctx, os.Args[1:], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "twenty48:", strings.ReplaceAll(err.Error(), "\n", "; "))
		if errors.Is(err, errUsage) {
			os.Exit(2)
		}
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	switch {
	case len(args) == 0:
		return runBot(ctx, stderr)
	case args[0] == "demo":
		return runDemo(ctx, args[1:], stdout, stderr)
	case slices.ContainsFunc(args, asksForHelp):
		_, err := io.WriteString(stdout, usage)
		return err
	case len(args) == 2 && args[0] == "backup" && isFileName(args[1]):
		return runBackup(ctx, args[1], stdout, stderr)
	case len(args) == 2 && args[0] == "restore" && isFileName(args[1]):
		return runRestore(ctx, args[1], stdout, stderr)
	case args[0] == "backup" || args[0] == "restore":
		return fmt.Errorf("%s takes the name of one file: %w", args[0], errUsage)
	case len(args) > 1:
		return errUsage
	}
	switch args[0] {
	case "doctor":
		return doctor.Run(ctx, stdout)
	case "health":
		return runHealth(ctx, stdout)
	case "version", "--version", "-version":
		_, err := fmt.Fprintf(stdout, "twenty48 %s %s %s/%s\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
		return err
	}
	return errUsage
}

// isFileName refuses flags. "-" is standard input or output.
func isFileName(arg string) bool { return arg == "-" || arg != "" && arg[0] != '-' }

func asksForHelp(arg string) bool {
	return slices.Contains([]string{"help", "--help", "-help", "-h"}, arg)
}

func runBot(ctx context.Context, stderr io.Writer) error {
	s, err := settings.Load()
	if err != nil {
		return err
	}
	return serve(ctx, s, slog.New(slog.NewTextHandler(stderr, &slog.HandlerOptions{Level: s.LogLevel})), time.Now)
}
