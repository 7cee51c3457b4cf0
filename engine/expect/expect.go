// Package expect has the assertions and waits that all tests share. It lies under engine, which
// every other folder may import.
package expect

import (
	"errors"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience is long, since a wait that runs out on a busy machine would be a false alarm.
const patience = time.Minute

// Equal fails the test, and lets it go on, if got is not deeply equal to want.
func Equal[T any](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// Contains fails the test for each part that the text lacks.
func Contains(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			tb.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// ErrorIs fails the test if err is not want, and does not wrap it.
func ErrorIs(tb testing.TB, what string, err, want error) {
	tb.Helper()
	if !errors.Is(err, want) {
		tb.Errorf("%s: got error %v, want %v", what, err, want)
	}
}

// NoError ends the test at an error.
func NoError(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// ErrorOf drops a call's result, and returns its error.
func ErrorOf[T any](_ T, err error) error { return err }

// Must unwraps a call's result, and ends the test at an error: Must(os.ReadFile(name))(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		NoError(tb, err)
		return value
	}
}

// Eventually polls until done returns true, and ends the test if it never does.
func Eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatal("gave up waiting for", what)
		}
	}
}

// Slow marks a test that takes seconds, and skips it under -short.
func Slow(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("it takes seconds")
	}
}

// Log is a writer that a test can read while other goroutines write to it.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
