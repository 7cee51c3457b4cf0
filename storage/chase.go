package storage

import (
	"context"
	_ "embed"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
)

//go:embed chase.lua
var chaseSource string

// chaseLife is how long the member to pass is remembered, so that most moves need not look for one.
const chaseLife = 10 * time.Second

// lastChase is a game's chase as it was last read.
type lastChase struct {
	match.Chase
	game match.GameID
	at   time.Time
}

// Chase compares a ranked game's score with the other members'. After a commit that leaves it unfinished, that takes no round trip.
// It is zero if the leaderboards cannot be read, since a move must not fail for it.
func (snap *Snapshot) Chase(ctx context.Context, m *match.Match) match.Chase {
	if !chases(m) {
		return match.Chase{}
	}
	if snap.chase.game != m.ID {
		var read *redis.Cmd
		if snap.store.read(ctx, func(pipe redis.Pipeliner) { read = snap.queueChase(ctx, pipe, m) }) != nil {
			return match.Chase{}
		}
		snap.noteChase(m, read)
	}
	return snap.chase.Chase
}

func chases(m *match.Match) bool {
	return m.Scope.IsServer() && m.Status == match.Ranked && len(m.Leaderboards()) > 0
}

// readChaseAlongside adds a read of the next member to pass to the commit's round trip, unless the cached one is
// recent and still ahead. Call the returned function after the commit has succeeded, to keep the reply.
func (snap *Snapshot) readChaseAlongside(ctx context.Context) (note func()) {
	m, put := snap.stored[snap.written.gameID]
	last := &snap.chase
	passed := last.Next.User != 0 && m.Counted.Score > last.Next.Score
	holds := last.game == m.ID && !passed && snap.now.Sub(last.at) < chaseLife
	if !put || holds || m.Finished() || !chases(&m) {
		return func() {}
	}
	var read *redis.Cmd
	snap.pending.Alongside(func(pipe redis.Pipeliner) { read = snap.queueChase(ctx, pipe, &m) })
	return func() { snap.noteChase(&m, read) }
}

// queueChase sends the script's text, since a command beside a commit gets no second try if Redis lacks it.
func (snap *Snapshot) queueChase(ctx context.Context, pipe redis.Pipeliner, m *match.Match) *redis.Cmd {
	scriptKeys, arguments := []string{keys.Names(m.Scope)}, []any{m.User.String()}
	for _, leaderboard := range m.OpenLeaderboards(snap.Server.Calendar.Day(snap.now)) {
		scriptKeys = append(scriptKeys, keys.Leaderboard(m.Scope, leaderboard))
		arguments = append(arguments, max(m.Counted.Score, snap.Player.Best(leaderboard).Score)*record.ScoreStep)
	}
	return pipe.Eval(ctx, chaseSource, scriptKeys, arguments...)
}

func (snap *Snapshot) noteChase(m *match.Match, read *redis.Cmd) {
	snap.chase = lastChase{game: m.ID, at: snap.now}
	reply, err := read.StringSlice()
	if err != nil {
		return
	}
	lasting := m.Leaderboards()[0]
	if behind := countOf(reply[0]); behind > 0 && (m.Mode == match.ModeEvent || snap.Player.Best(lasting).Game == m.ID) {
		snap.chase.Leads, snap.chase.RunnerUp = true, record.DecodeScore(lasting, behind).Score
	}
	snap.chase.Next = decodeEntry(lasting, reply[1:])
}
