package storage

import (
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/redis/go-redis/v9"
)

var (
	// ErrUnavailable means that Redis gave no usable answer, or refused; see [RefusedError].
	ErrUnavailable = errors.New("redis is unavailable")
	// ErrUnconfirmed comes with [ErrUnavailable] when a write may have been stored all the same.
	ErrUnconfirmed = errors.New("the write is unconfirmed")
	// ErrConflict means that another write came first and nothing was written. Load and try again.
	ErrConflict = errors.New("changed since it was loaded")
	// ErrNotFound means that the game or duel is not stored.
	ErrNotFound = errors.New("not stored")
	// ErrDamaged means that a record cannot be read. It is left as it is.
	ErrDamaged = errors.New("unreadable record")
)

// Cause is why Redis refuses a command.
type Cause string

// The causes. Each lasts until the host acts.
const (
	OutOfMemory Cause = "it has reached maxmemory"
	ReadOnly    Cause = "it is a read-only replica"
	CannotSave  Cause = "it cannot save to its disk, which may be full"
	NoScripts   Cause = "it does not let this user run scripts"
	Forbidden   Cause = "this user's ACL forbids a command or a key"
)

// RefusedError means that Redis answered, and would not run the command. Trying again at once does
// not help. It leaves out Redis's own words, which may quote a record.
type RefusedError struct{ Cause Cause }

func (e *RefusedError) Error() string { return "redis refuses: " + string(e.Cause) }

// Unwrap makes a refusal an [ErrUnavailable].
func (*RefusedError) Unwrap() error { return ErrUnavailable }

// refusals are tried in order. They are matched anywhere in a reply, since Redis puts words of
// its own before an error that a script met, and those differ between versions.
var refusals = []struct {
	words string
	cause Cause
}{
	{"OOM command not allowed", OutOfMemory},
	{"READONLY ", ReadOnly},
	{"MISCONF ", CannotSave},
	{"unknown command 'eval", NoScripts},
	{"unknown command `eval", NoScripts},
	{"permissions to run the 'eval", NoScripts},
	{"NOPERM ", Forbidden},
	{"ACL failure in script", Forbidden},
	{"The user executing the script can't", Forbidden},
}

// classify turns an error of the client into one of this package's.
func classify(err error) error {
	switch {
	case err == nil:
		return nil
	case redis.HasErrorPrefix(err, "WRONGTYPE"):
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	case isReply(err):
		for _, refusal := range refusals {
			if strings.Contains(err.Error(), refusal.words) {
				return &RefusedError{Cause: refusal.cause}
			}
		}
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// failure is the classified error of a command on one key. A missing key is none.
func failure(command redis.Cmder) error {
	switch err := command.Err(); {
	case err == nil, errors.Is(err, redis.Nil):
		return nil
	case redis.HasErrorPrefix(err, "WRONGTYPE"):
		return fmt.Errorf("%w: key %v: %w", ErrDamaged, command.Args()[1], err)
	default:
		return classify(err)
	}
}

// classifyWrite is classify for a write. Unless it certainly did not run, it adds [ErrUnconfirmed].
func (s *Store) classifyWrite(err error) error {
	classified := classify(err)
	if _, refused := errors.AsType[*RefusedError](classified); refused || !errors.Is(classified, ErrUnavailable) {
		return classified
	}
	// A Cluster client sends a command again by itself, and reports only the last try.
	if errors.Is(err, errUnsent) || s.oneNode && (isReply(err) || gotNoConnection(err)) {
		return classified
	}
	return fmt.Errorf("%w: %w", ErrUnconfirmed, classified)
}

func isReply(err error) bool {
	_, ok := errors.AsType[redis.Error](err)
	return ok
}

func gotNoConnection(err error) bool {
	network, ok := errors.AsType[*net.OpError](err)
	return ok && network.Op == "dial" || errors.Is(err, redis.ErrPoolTimeout) || errors.Is(err, redis.ErrPoolExhausted)
}

// graver picks the error to report of two. Damage gives way, since callers pass over it.
func graver(first, second error) error {
	if first == nil || second != nil && errors.Is(first, ErrDamaged) {
		return second
	}
	return first
}

// damaged names the place of an unreadable record, so that a host can find it.
func damaged(key, field string, cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%w: key %s, field %s: %w", ErrDamaged, key, field, cause)
}
