package play

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"twenty48/storage"
)

const (
	firstPause   = 2 * time.Millisecond
	longestPause = 200 * time.Millisecond
)

// retry runs attempt until it ends in anything but a conflict or an outage, or the context ends.
// A refusal by Redis ends it too, since only the host can lift that.
func retry[T any](ctx context.Context, attempt func() (T, error)) (T, error) {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		result, err := attempt()
		if _, refused := errors.AsType[*storage.RefusedError](err); refused || !transient(err) {
			return result, err
		}
		select {
		case <-ctx.Done():
			return result, err
		case <-time.After(rand.N(pause)): // at random, so that two who collided do not collide again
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

// partly is the error of a later step, after an earlier one has been stored.
func partly(err error) error {
	if transient(err) {
		return errors.Join(ErrUnsure, err)
	}
	return err
}
