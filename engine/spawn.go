package engine

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"io"
)

// RulesVersion names the spawn function and the meaning of a log. Stored games carry it, and a
// change to either needs a new version, or those games would replay differently.
const RulesVersion = 1

// Seed decides every spawn of a game. Whoever knows it can see the future, so it hides from
// fmt, log/slog and encoding/json; slice it to get the bytes.
type Seed [32]byte

const hiddenSeed = "(secret)"

// NewSeed draws a seed from crypto/rand.
func NewSeed() Seed {
	var seed Seed
	_, _ = rand.Read(seed[:]) // documented never to fail
	return seed
}

// Format keeps the seed out of formatted text.
func (Seed) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, hiddenSeed) }

// MarshalText keeps the seed out of JSON and logs.
func (Seed) MarshalText() ([]byte, error) { return []byte(hiddenSeed), nil }

// spawner places tiles by HMAC-SHA-256, so that past spawns say nothing about the next.
type spawner struct {
	mac    hash.Hash
	buffer []byte
}

func newSpawner(seed Seed) *spawner {
	return &spawner{mac: hmac.New(sha256.New, seed[:]), buffer: make([]byte, 0, 5+MaxSize*MaxSize)}
}

// spawn adds a game's nth tile to a board that has room for it. The value depends on n alone,
// which gives all players of one seed the same run of 2s and 4s.
func (s *spawner) spawn(board Board, n int) (Board, Cell) {
	tile := Tile(1)
	if s.draw('v', n, nil)%10 == 0 {
		tile = 2
	}
	skip := s.draw('c', n, board.used()) % uint64(board.Empties())
	index := 0
	for ; board.tiles[index] != Empty || skip > 0; index++ {
		if board.tiles[index] == Empty {
			skip--
		}
	}
	board.tiles[index] = tile
	return board, board.cell(index)
}

func (s *spawner) draw(purpose byte, n int, tiles []Tile) uint64 {
	message := binary.BigEndian.AppendUint32(append(s.buffer[:0], purpose), uint32(n))
	for _, tile := range tiles {
		message = append(message, byte(tile))
	}
	s.mac.Reset()
	s.mac.Write(message)
	return binary.BigEndian.Uint64(s.mac.Sum(s.buffer[:0]))
}
