package match

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"
)

// MaxBlocked bounds a server's blocklist, which is read with every input there.
const MaxBlocked = 500

// Errors caused by a blocklist.
var (
	ErrBlocked         = errors.New("the player is blocked from this server's rankings")
	ErrOpponentBlocked = errors.New("the opponent is blocked from this server's rankings")
	ErrBlocklistFull   = errors.New("the blocklist is full")
)

// Blocklist is who is kept off a server's rankings and contests. It holds keyed hashes and no ids,
// so that it can outlive the deletion of a player's data.
type Blocklist struct {
	Key   [16]byte // random; zero while the list is empty
	Marks []uint64
}

func (b *Blocklist) mark(user UserID) uint64 { return KeyedHash(b.Key, user) }

// KeyedHash replaces a user's id in a list that must outlive the deletion of their data.
func KeyedHash(key [16]byte, user UserID) uint64 {
	mac := hmac.New(sha256.New, key[:])
	mac.Write([]byte(user.String()))
	return binary.BigEndian.Uint64(mac.Sum(nil))
}

// Has reports whether a user is blocked.
func (b *Blocklist) Has(user UserID) bool {
	return len(b.Marks) > 0 && slices.Contains(b.Marks, b.mark(user))
}

// Add blocks a user. If the list is empty, offered becomes its key.
func (b *Blocklist) Add(user UserID, offered [16]byte) error {
	switch {
	case b.Has(user):
		return nil
	case len(b.Marks) >= MaxBlocked:
		return ErrBlocklistFull
	case len(b.Marks) == 0:
		b.Key = offered
	}
	b.Marks = append(b.Marks, b.mark(user))
	return nil
}

// Remove lifts a block.
func (b *Blocklist) Remove(user UserID) {
	mark := b.mark(user)
	if b.Marks = slices.DeleteFunc(b.Marks, func(other uint64) bool { return other == mark }); len(b.Marks) == 0 {
		*b = Blocklist{}
	}
}
