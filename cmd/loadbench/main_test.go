package main

import (
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"twenty48/bot"
	"twenty48/storage/redistest"
)

func TestEveryRouteHasARow(t *testing.T) {
	if missing := routesWithoutRow(bot.Routes(), rows); len(missing) > 0 {
		t.Errorf("add a line to rows.go that ends with each of %q", missing)
	}
}

func TestOnlyTheLastStepOfARowCoversARoute(t *testing.T) {
	routes := []string{"/2048 play", "/2048 puzzle", "undo", "undo!", "zone", "zone form"}
	rows := []string{"/2048 play > undo > undo!", "bob: /2048 puzzle number:4", "zone > zone form=UTC"}
	if got, want := routesWithoutRow(routes, rows), []string{"/2048 play", "undo", "zone"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A run this small proves nothing about speed, so a miss passes here. A row that cannot be played does not.
func TestEveryPartAndRowRuns(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" || !redistest.Installed() {
		t.Skip("builds and starts the bot, and needs Linux and redis-server")
	}
	var out strings.Builder
	err := run(t.Context(), []string{"-quick", "-players", "1000"}, &out)
	if err != nil && !errors.Is(err, errMissed) || strings.Contains(out.String(), "FAILED") || strings.Contains(out.String(), "NaN") {
		t.Errorf("%v\n%s", err, &out)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for args, want := range map[string]string{
		"-parts clicks,gpu": `no part "gpu"`,
		"-players 10":       "at least 1000",
		"-rows (":           "missing closing )",
		"-profile .":        "-rows",
		"clicks":            "unexpected argument",
	} {
		if err := run(t.Context(), strings.Fields(args), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}
