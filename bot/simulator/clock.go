package simulator

import (
	"math/rand/v2"
	"strconv"
	"sync/atomic"
	"time"
)

// discordEpoch is the start of 2015 in Unix milliseconds.
const discordEpoch = 1420070400000

// ID is a snowflake. In JSON it is a decimal string.
type ID uint64

// Time is when the id was made.
func (id ID) Time() time.Time { return time.UnixMilli(int64(id>>22) + discordEpoch) }

// String is the id as a bot sees it.
func (id ID) String() string { return strconv.FormatUint(uint64(id), 10) }

// MarshalText implements encoding.TextMarshaler.
func (id ID) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(id), 10), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (id *ID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 64)
	*id = ID(n)
	return err
}

// parseID gives 0, which names nothing, for text that is no id.
func parseID(text string) ID {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0
	}
	return ID(n)
}

func (s *Simulator) newID() ID {
	s.lastID = max(s.lastID+1, ID(s.Now().UnixMilli()-discordEpoch)<<22)
	return s.lastID
}

// The times, in Discord's milliseconds, of the first user, server, channel and role.
const (
	userEra    = 126_230_400_000
	serverEra  = 157_766_400_000
	channelEra = 189_388_800_000
	roleEra    = 220_924_800_000
)

// worldID dates the things of a kind one millisecond apart. A server's shard
// comes from its id's time, so this also spreads servers evenly.
func (s *Simulator) worldID(era int64, index int) ID {
	id := ID(era+int64(index)) << 22
	if s.config.StableIDs {
		return id
	}
	return id | ID(worldIDs.Add(1)+firstWorldID)%(1<<22)
}

// The low bits of a world's ids count up from a random start, so that the simulators of one process
// never give the same id to two things.
var (
	firstWorldID = rand.Uint32N(1 << 22)
	worldIDs     atomic.Uint32
)

// Now is the simulator's calendar time. Give it to the bot as its clock to
// keep the two in step.
func (s *Simulator) Now() time.Time {
	return s.config.Now().Add(s.Ahead())
}

// Advance moves the calendar forward, which ages tokens and nonces. The answer deadline,
// rate limits and identify pacing run on real time and are not affected.
func (s *Simulator) Advance(d time.Duration) { s.change(func() { s.ahead.Add(int64(d)) }) }

// Ahead is how far [Simulator.Advance] has moved the calendar in all.
func (s *Simulator) Ahead() time.Duration { return time.Duration(s.ahead.Load()) }
