package storage

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine"
	"twenty48/engine/match"
)

// Snapshot is one player's data in one scope at one revision. Change Player, Put the games that
// changed, and hand it to [Store.Commit], once.
type Snapshot struct {
	Seat     match.Seat
	Player   match.Player
	Settings match.Settings // read only
	Server   match.Server   // read only

	store      *Store
	now        time.Time
	revision   uint64
	storedName string
	read       records
	written    records // as Commit leaves them
	recalled   bool    // read came from memory, not from Redis
	stored     map[match.GameID]match.Match
	packedLogs map[match.GameID]string
	pending    transaction
	fields     []string     // of the player's hash, to be set
	newcomers  []match.Seat // whose index may not list the scope yet
}

// records are a snapshot as Redis holds it, with one of its games. "" is an absent record.
type records struct {
	revision, player, settings, server string
	gameID                             match.GameID
	game                               string
}

// Prefetch names what to bring along in the round trip of [Store.Load].
type Prefetch struct {
	Game match.GameID
	Log  bool
}

// Load reads a player. One who has never played there gets an empty snapshot.
func (s *Store) Load(ctx context.Context, seat match.Seat, prefetch Prefetch, now time.Time) (*Snapshot, error) {
	snapshots, err := s.load(ctx, []match.Seat{seat}, prefetch, now)
	if err != nil {
		return nil, err
	}
	return snapshots[0], nil
}

// LoadEverywhere reads a user in every scope that may hold their data, in two round trips.
func (s *Store) LoadEverywhere(ctx context.Context, user match.UserID, now time.Time) ([]*Snapshot, error) {
	seats, err := s.Seats(ctx, user)
	if err != nil {
		return nil, err
	}
	return s.load(ctx, seats, Prefetch{}, now)
}

func (s *Store) load(ctx context.Context, seats []match.Seat, prefetch Prefetch, now time.Time) ([]*Snapshot, error) {
	reads := make([]struct {
		player                *redis.SliceCmd
		settings, server, log *redis.StringCmd
	}, len(seats))
	err := s.pipeline(ctx, func(pipe redis.Pipeliner) {
		for i, seat := range seats {
			reads[i].player = pipe.HMGet(ctx, playerKey(seat), revisionField, recordField, gameField(prefetch.Game))
			reads[i].settings = pipe.HGet(ctx, settingsKey(seat.User), recordField)
			reads[i].server = pipe.HGet(ctx, serverKey(seat.Scope), recordField)
			if prefetch.Log {
				reads[i].log = pipe.Get(ctx, logKey(match.Ref{Seat: seat, ID: prefetch.Game}))
			}
		}
	})
	if err != nil {
		return nil, err
	}

	snapshots := make([]*Snapshot, len(seats))
	for i, read := range reads {
		fields := texts(read.player.Val())
		snapshots[i], err = s.open(seats[i], records{
			revision: fields[0], player: fields[1], gameID: prefetch.Game, game: fields[2],
			settings: read.settings.Val(), server: read.server.Val(),
		}, now)
		if err != nil {
			return nil, err
		}
		if prefetch.Log {
			snapshots[i].packedLogs = map[match.GameID]string{prefetch.Game: read.log.Val()}
		}
	}
	return snapshots, nil
}

func (s *Store) open(seat match.Seat, read records, now time.Time) (snap *Snapshot, err error) {
	key := playerKey(seat)
	snap = &Snapshot{Seat: seat, store: s, now: now, read: read, written: read, stored: map[match.GameID]match.Match{}}
	if (read.revision == "") != (read.player == "") {
		return nil, damaged(key, recordField, errors.New("a record and its revision are only ever written together"))
	}
	if read.revision != "" {
		if snap.revision, err = strconv.ParseUint(read.revision, 10, 63); err != nil {
			return nil, damaged(key, revisionField, err)
		}
	}
	if err := playerFormat.decode(read.player, &snap.Player); err != nil {
		return nil, damaged(key, recordField, err)
	}
	if err := settingsFormat.decode(read.settings, &snap.Settings); err != nil {
		return nil, damaged(settingsKey(seat.User), recordField, err)
	}
	if err := serverFormat.decode(read.server, &snap.Server); err != nil {
		return nil, damaged(serverKey(seat.Scope), recordField, err)
	}
	snap.storedName = snap.Player.Name
	if read.game != "" {
		if snap.stored[read.gameID], err = decodeMatch(match.Ref{Seat: seat, ID: read.gameID}, read.game); err != nil {
			return nil, err
		}
	}
	return snap, nil
}

func decodeMatch(ref match.Ref, text string) (match.Match, error) {
	m := match.Match{Ref: ref}
	if err := matchFormat.decode(text, &m); err != nil {
		return match.Match{}, damaged(playerKey(ref.Seat), gameField(ref.ID), err)
	}
	return m, nil
}

// Match returns one of the player's games. Unless it was prefetched, that takes a round trip.
func (snap *Snapshot) Match(ctx context.Context, id match.GameID) (match.Match, error) {
	if m, ok := snap.stored[id]; ok {
		return m, nil
	}
	if !snap.Player.Keeps(id) {
		return match.Match{}, ErrNotFound
	}
	record, err := snap.store.field(ctx, playerKey(snap.Seat), gameField(id))
	if err != nil {
		return match.Match{}, err
	}
	if record == "" {
		return match.Match{}, ErrNotFound
	}
	m, err := decodeMatch(match.Ref{Seat: snap.Seat, ID: id}, record)
	if err == nil {
		snap.stored[id] = m
	}
	return m, err
}

// Log returns a game's log. Unless it was prefetched, that takes a round trip.
func (snap *Snapshot) Log(ctx context.Context, m *match.Match) (engine.Log, error) {
	if packed, ok := snap.packedLogs[m.ID]; ok {
		return decodeLog(m, packed)
	}
	return snap.store.log(ctx, m)
}

// Put adds a new or changed game to the commit, with the actions that changed it. It updates the
// player's record, the rankings and the duel that follow from it. It sets the game's revision.
func (snap *Snapshot) Put(m *match.Match, actions engine.Log) {
	before := snap.stored[m.ID]
	m.Revision = snap.nextRevision()
	snap.written.gameID, snap.written.game = m.ID, matchFormat.encodeFor(&snap.pending, m)
	if snap.pending.err != nil {
		return // Commit reports it
	}
	today := snap.Server.Calendar.Day(snap.now)
	snap.Player.RecordOn(today, &before, m)
	snap.fields = append(snap.fields, gameField(m.ID), snap.written.game)
	if len(actions) > 0 {
		snap.pending.appendLog(&before, m.Ref, actions)
	}
	for _, table := range m.TablesToEnter(&before, today) {
		snap.pending.expect(serverKey(m.Scope), recordField, snap.read.server) // no reset has slipped in
		snap.pending.rank(m, table, snap.now)
	}
	if progress, changed := m.DuelProgress(&before); changed {
		snap.pending.setProgress(m.Ref, progress)
	}
	snap.stored[m.ID] = *m
	delete(snap.packedLogs, m.ID)
}

// Follows reports whether the snapshot holds the player just as a commit of the earlier one left them.
func (snap *Snapshot) Follows(earlier *Snapshot) bool {
	return snap.read.revision == earlier.written.revision && snap.read.player == earlier.written.player
}

// checkCurrent fails with [ErrConflict] if the player has changed since the snapshot was loaded.
func (snap *Snapshot) checkCurrent(ctx context.Context) error {
	revision, err := snap.store.field(ctx, playerKey(snap.Seat), revisionField)
	if err == nil && revision != snap.read.revision {
		return ErrConflict
	}
	return err
}

// nextRevision follows the clock where it can, so that a revision is not used again after the
// player was deleted or a failover lost writes.
func (snap *Snapshot) nextRevision() uint64 {
	return max(snap.revision+1, uint64(snap.now.UnixMilli()))
}

// Commit writes the snapshot in one script, and deletes the games that the player no longer keeps.
func (s *Store) Commit(ctx context.Context, snap *Snapshot) error {
	t, key := &snap.pending, playerKey(snap.Seat)
	t.expect(key, revisionField, snap.read.revision)
	if snap.revision == 0 || snap.Player.Name != snap.storedName {
		t.setFields(namesKey(snap.Seat.Scope), snap.Seat.User.String(), snap.Player.Name)
	}
	dropped := snap.Player.Prune(snap.now)
	snap.written.revision = strconv.FormatUint(snap.nextRevision(), 10)
	snap.written.player = playerFormat.encodeFor(t, &snap.Player)
	t.setFields(key, append(snap.fields, revisionField, snap.written.revision, recordField, snap.written.player)...)
	for _, id := range dropped {
		t.deleteField(key, gameField(id))
		t.delete(logKey(match.Ref{Seat: snap.Seat, ID: id}))
	}
	if t.err != nil {
		return t.err
	}
	if snap.revision == 0 {
		snap.newcomers = append(snap.newcomers, snap.Seat)
	}
	if err := s.enrol(ctx, snap.newcomers); err != nil {
		return err
	}
	// A deletion of one of them may strike the scope from their index just now. See [Store.strike].
	// The commit's outcome stands whether or not this gets through.
	defer func() { _ = s.enrol(ctx, snap.newcomers) }()
	if snap.recalled {
		return s.commitRecalled(ctx, snap)
	}
	return s.run(ctx, t)
}
