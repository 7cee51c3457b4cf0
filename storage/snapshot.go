package storage

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// Snapshot is one player's data in one scope at one revision. Change Player, Put the games that
// changed, and hand it to [Store.Commit], once.
type Snapshot struct {
	PlayerID match.PlayerID
	Player   match.Player
	Settings match.Settings // read only
	Server   match.Server   // read only
	// Passive marks a commit that does not count as the player's activity, such as a time-out or an admin's removal.
	Passive bool

	store      *Store
	now        time.Time
	revision   uint64
	storedName string
	read       records
	written    records // as Commit leaves them
	cached     bool    // read came from memory, not from Redis
	stored     map[match.GameID]match.Match
	packedLogs map[match.GameID]string
	pending    redisx.Transaction
	fields     []string         // of the player's hash, to be set
	newcomers  []match.PlayerID // whose index may not list the scope yet
	moved      bool             // a game was put with new actions
	memory
}

// memory is what a [Cache] carries from commit to commit to save work. Losing it is harmless.
type memory struct {
	attended attendance
	chase    lastChase
}

// records are a snapshot as Redis holds it, with one of its games. "" is an absent record.
type records struct {
	revision, player, extras, hidden string
	settings, server                 string
	gameID                           match.GameID
	game                             string
}

// Prefetch names what else to read in the round trip of [Store.Load].
type Prefetch struct {
	Game match.GameID
	Log  bool
}

// Load reads a player. One who has never played there gets an empty snapshot.
func (s *Store) Load(ctx context.Context, playerID match.PlayerID, prefetch Prefetch, now time.Time) (*Snapshot, error) {
	var player *redis.SliceCmd
	var settings, server, log *redis.StringCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		player = pipe.HMGet(ctx, keys.Player(playerID), keys.RevisionField, keys.RecordField, keys.GameField(prefetch.Game), keys.ExtrasField, keys.HiddenField)
		settings = pipe.HGet(ctx, keys.Settings(playerID.User), keys.RecordField)
		server = pipe.HGet(ctx, keys.Server(playerID.Scope), keys.RecordField)
		if prefetch.Log {
			log = pipe.Get(ctx, keys.Log(match.GameRef{PlayerID: playerID, ID: prefetch.Game}))
		}
	})
	if err != nil {
		return nil, err
	}
	fields := redisx.Strings(player.Val())
	snap, err := s.open(playerID, records{
		revision: fields[0], player: fields[1], gameID: prefetch.Game, game: fields[2], extras: fields[3], hidden: fields[4],
		settings: settings.Val(), server: server.Val(),
	}, now)
	if err == nil && prefetch.Log {
		snap.packedLogs = map[match.GameID]string{prefetch.Game: log.Val()}
	}
	return snap, err
}

func (s *Store) open(playerID match.PlayerID, read records, now time.Time) (snap *Snapshot, err error) {
	key := keys.Player(playerID)
	snap = &Snapshot{PlayerID: playerID, store: s, now: now, read: read, written: read, stored: map[match.GameID]match.Match{}}
	if (read.revision == "") != (read.player == "") {
		return nil, damaged(key, keys.RecordField, errors.New("a record and its revision are only ever written together"))
	}
	if read.revision != "" {
		if snap.revision, err = strconv.ParseUint(read.revision, 10, 63); err != nil {
			return nil, damaged(key, keys.RevisionField, err)
		}
	}
	err = cmp.Or(
		damaged(key, keys.RecordField, record.Player.Decode(read.player, &snap.Player)),
		damaged(key, keys.ExtrasField, record.Extras.Decode(read.extras, &snap.Player)),
		damaged(keys.Settings(playerID.User), keys.RecordField, record.Settings.Decode(read.settings, &snap.Settings)),
		damaged(keys.Server(playerID.Scope), keys.RecordField, record.Server.Decode(read.server, &snap.Server)))
	snap.storedName = snap.Player.Name
	if err == nil && read.game != "" {
		snap.stored[read.gameID], err = decodeMatch(match.GameRef{PlayerID: playerID, ID: read.gameID}, read.game)
	}
	return snap, err
}

// Put adds a new or changed game to the commit, with the actions that changed it. It updates the
// player's record, the leaderboards, the turnout and the duel that follow from it. It sets the game's revision.
func (snap *Snapshot) Put(m *match.Match, actions engine.Log) {
	before := snap.stored[m.ID]
	m.Revision = snap.nextRevision()
	snap.written.gameID, snap.written.game = m.ID, encode(&snap.pending, record.Match, m)
	if snap.pending.Err() != nil {
		return // Commit reports it
	}
	today := snap.Server.Calendar.Day(snap.now)
	snap.addToTally(m.Day(), snap.Player.Puzzles.TallyOf(today, &before, m))
	snap.Player.RecordOn(today, &before, m)
	snap.fields = append(snap.fields, keys.GameField(m.ID), snap.written.game)
	if len(actions) > 0 {
		offset, tail := record.EncodeLogTail(&before, actions)
		snap.pending.Write("SETRANGE", keys.Log(m.GameRef), redisx.String, strconv.Itoa(offset), tail)
		snap.attend(attendance{today.Monday(), m.Mode})
		snap.moved = true
	}
	for _, leaderboard := range m.LeaderboardsToEnter(&before, today) {
		snap.rank(leaderboard, match.Entry{Result: m.Counted})
		if leaderboard.Span == match.OneDay {
			snap.rank(leaderboard.From.League(), snap.Player.LeagueEntry(leaderboard.From))
		}
	}
	if progress, changed := m.DuelProgress(&before); changed {
		setProgress(&snap.pending, m.GameRef, progress)
	}
	snap.stored[m.ID] = *m
	delete(snap.packedLogs, m.ID)
}

// UnchangedSince reports whether the player is unchanged since the earlier snapshot was committed.
func (snap *Snapshot) UnchangedSince(earlier *Snapshot) bool {
	return snap.read.revision == earlier.written.revision && snap.read.player == earlier.written.player
}

// checkCurrent fails with [ErrConflict] if the player has changed since the snapshot was loaded.
func (snap *Snapshot) checkCurrent(ctx context.Context) error {
	revision, err := snap.store.field(ctx, keys.Player(snap.PlayerID), keys.RevisionField)
	if err == nil && revision != snap.read.revision {
		return ErrConflict
	}
	return err
}

// nextRevision is the time of the player's last play, unless the revision is already past it. So none
// is used again after the player was deleted or a failover lost their moves.
func (snap *Snapshot) nextRevision() uint64 {
	if snap.Passive {
		return snap.revision + 1
	}
	return max(snap.revision+1, uint64(snap.now.UnixMilli()))
}

// Commit writes the snapshot in one script, and deletes the games that the player no longer keeps.
func (s *Store) Commit(ctx context.Context, snap *Snapshot) error {
	t, key := &snap.pending, keys.Player(snap.PlayerID)
	t.Expect(key, keys.RevisionField, snap.read.revision)
	if snap.revision == 0 || snap.Player.Name != snap.storedName {
		t.SetFields(keys.Names(snap.PlayerID.Scope), snap.PlayerID.User.String(), snap.Player.Name)
	}
	dropped := snap.Player.Prune(snap.now)
	snap.written.revision = strconv.FormatUint(snap.nextRevision(), 10)
	snap.written.player, snap.written.extras = encode(t, record.Player, &snap.Player), ""
	if snap.read.extras != "" {
		t.DeleteField(key, keys.ExtrasField)
	}
	t.SetFields(key, append(snap.fields, keys.RevisionField, snap.written.revision, keys.RecordField, snap.written.player)...)
	for _, id := range dropped {
		t.DeleteField(key, keys.GameField(id))
		t.Delete(keys.Log(match.GameRef{PlayerID: snap.PlayerID, ID: id}))
	}
	if snap.moved {
		t.Fail(snap.showHiddenScores(ctx))
	}
	if t.Err() != nil {
		return t.Err()
	}
	if snap.revision == 0 {
		snap.newcomers = append(snap.newcomers, snap.PlayerID)
	}
	if err := s.index(ctx, snap.newcomers); err != nil {
		return err
	}
	// Index them again afterwards, as a concurrent forget may have removed the entry; see [Store.unindex].
	// If that fails, the commit's outcome still stands.
	defer func() { _ = s.index(ctx, snap.newcomers) }()
	noteChase := snap.readChaseAlongside(ctx)
	var err error
	if snap.cached {
		err = s.commitCached(ctx, snap)
	} else {
		err = s.redis.Run(ctx, t)
	}
	if err == nil {
		noteChase()
	}
	return err
}
