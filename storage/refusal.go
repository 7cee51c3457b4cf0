package storage

import "strings"

// Cause is why Redis refuses a command.
type Cause string

// The causes. Each lasts until the host acts.
const (
	OutOfMemory Cause = "it has reached maxmemory"
	ReadOnly    Cause = "it is a read-only replica"
	CannotSave  Cause = "it cannot save to its disk, which may be full"
	NoScripts   Cause = "it does not let this user run scripts"
	Forbidden   Cause = "this user's ACL forbids a command or a key"
	// Restoring comes with [ErrUnfinishedRestore].
	Restoring Cause = "it holds only a part of a backup"
)

// RefusedError means that Redis answered, and would not run the command. Trying again at once does
// not help. It leaves out Redis's own words, which may quote a record.
type RefusedError struct{ Cause Cause }

func (e *RefusedError) Error() string { return "redis refuses: " + string(e.Cause) }

// Unwrap makes a refusal an [ErrUnavailable].
func (*RefusedError) Unwrap() error { return ErrUnavailable }

// refusals are tried in order, and match anywhere in a reply: Redis puts a prefix before a script's
// error, and the prefix differs between versions.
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

// refusal returns the [RefusedError] that a reply of Redis's stands for, or nil.
func refusal(reply string) error {
	for _, known := range refusals {
		if strings.Contains(reply, known.words) {
			return &RefusedError{Cause: known.cause}
		}
	}
	return nil
}
