package play

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"

	"twenty48/storage"
)

// retry runs attempt until it ends in anything but a conflict or an outage, or the context ends.
// A refusal by Redis ends it too, since only the host can lift that.
func retry[T any](ctx context.Context, attempt func() (T, error)) (T, error) {
	// The pauses are random, so that two attempts that collided do not collide again.
	pauses := backoff.ExponentialBackOff{InitialInterval: time.Millisecond, MaxInterval: 100 * time.Millisecond, Multiplier: 2, RandomizationFactor: 1}
	for {
		result, err := attempt()
		if _, refused := errors.AsType[*storage.RefusedError](err); refused || !transient(err) {
			return result, err
		}
		select {
		case <-ctx.Done():
			return result, err
		case <-time.After(pauses.NextBackOff()):
		}
	}
}

// write is retry for an attempt that writes, and is safe to make twice. It fails with [ErrUnsure]
// if any attempt may have been stored.
func write[T any](ctx context.Context, attempt func() (T, error)) (T, error) {
	unsure := false
	result, err := retry(ctx, func() (T, error) {
		result, err := attempt()
		unsure = unsure || mayHaveLanded(err)
		return result, err
	})
	if unsure && transient(err) {
		err = errors.Join(ErrUnsure, err)
	}
	return result, err
}

func transient(err error) bool {
	return errors.Is(err, storage.ErrConflict) || errors.Is(err, storage.ErrUnavailable)
}

func mayHaveLanded(err error) bool { return errors.Is(err, storage.ErrUnconfirmed) }

// partial is for the error of a later step: an earlier step is stored, so "nothing changed" would be false.
func partial(err error) error {
	if transient(err) {
		return errors.Join(ErrPartial, ErrUnsure, err)
	}
	return err
}
