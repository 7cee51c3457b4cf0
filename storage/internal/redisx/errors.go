package redisx

import (
	"errors"
	"fmt"
	"net"

	"github.com/redis/go-redis/v9"
)

var (
	// ErrUnavailable means that Redis gave no usable answer.
	ErrUnavailable = errors.New("redis is unavailable")
	// ErrUnconfirmed comes with [ErrUnavailable] when a write may have been stored all the same.
	ErrUnconfirmed = errors.New("the write is unconfirmed")
	// ErrConflict means that another write came first and nothing was written. Load and try again.
	ErrConflict = errors.New("changed since it was loaded")
	// ErrDamaged means that a key has the wrong type, or that its value cannot be decoded.
	ErrDamaged = errors.New("unreadable record")
)

// Classify turns an error of go-redis into a refusal, or into one of this package's errors.
func (c *Client) Classify(err error) error {
	switch {
	case err == nil:
		return nil
	case redis.HasErrorPrefix(err, "WRONGTYPE"):
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	case c.refused(err):
		return c.refusal(err.Error())
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

func (c *Client) refused(err error) bool { return isReply(err) && c.refusal(err.Error()) != nil }

// CommandError is the error of a command on one key: [ErrDamaged] if the key has the wrong type, and
// nil if it is missing.
func CommandError(command redis.Cmder) error {
	switch err := command.Err(); {
	case errors.Is(err, redis.Nil):
		return nil
	case redis.HasErrorPrefix(err, "WRONGTYPE"):
		return fmt.Errorf("%w: key %v: %w", ErrDamaged, command.Args()[1], err)
	default:
		return err
	}
}

// classifyWrite is [Client.Classify] for a write. It adds [ErrUnconfirmed] if the write may have run.
func (c *Client) classifyWrite(err error) error {
	classified := c.Classify(err)
	if c.refused(err) || !errors.Is(classified, ErrUnavailable) {
		return classified
	}
	// A Cluster client sends a command again by itself, and reports only the last try.
	if errors.Is(err, errUnsent) || c.oneNode && (isReply(err) || gotNoConnection(err)) {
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

// PreferError returns the first error, unless that is nil or [ErrDamaged] and there is a second.
// Many callers ignore damage, so it must not hide another failure.
func PreferError(first, second error) error {
	if first == nil || second != nil && errors.Is(first, ErrDamaged) {
		return second
	}
	return first
}
