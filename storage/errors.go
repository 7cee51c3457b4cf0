package storage

import (
	"errors"
	"fmt"

	"twenty48/storage/internal/redisx"
)

var (
	// ErrUnavailable means that Redis gave no usable answer, or refused; see [RefusedError].
	ErrUnavailable = redisx.ErrUnavailable
	// ErrUnconfirmed comes with [ErrUnavailable] when a write may have been stored all the same.
	ErrUnconfirmed = redisx.ErrUnconfirmed
	// ErrConflict means that another write came first and nothing was written. Load and try again.
	ErrConflict = redisx.ErrConflict
	// ErrNotFound means that the game or duel is not stored.
	ErrNotFound = errors.New("not stored")
	// ErrDamaged means that a record cannot be read. It is left as it is.
	ErrDamaged = redisx.ErrDamaged
	// ErrUnfinishedRestore means that the store holds only a part of a backup.
	ErrUnfinishedRestore = errors.New("a restore into this Redis is still running or was interrupted: " +
		"wait for it, or run `twenty48 restore` again with the same file, or empty the database")
)

// damaged wraps a decoding error, if there is one, with the record's place, so that a host can find it.
func damaged(key, field string, cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%w: key %s, field %s: %w", ErrDamaged, key, field, cause)
}

// ignoreDamage returns nil for [ErrDamaged], and any other error as it is.
func ignoreDamage(err error) error {
	if errors.Is(err, ErrDamaged) {
		return nil
	}
	return err
}
