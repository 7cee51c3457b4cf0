package storage

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/season"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

var (
	// recentSeason is a season without its past titles, so its size does not grow with the server's age.
	recentSeason = hashLayout[season.Season]{
		{keys.RecordField, record.Season}, {keys.LeagueField, record.League}, {keys.EventsField, record.Events},
		{keys.RoleField, record.RoleWarnings}, {keys.FirstWinField, record.FirstWin},
	}
	seasonHash = append(slices.Clip(recentSeason), hashField[season.Season]{keys.PastField, record.Past})
)

// ServerState reads a server's settings, its season, its duels' deadlines and how many players its leaderboards
// have. That takes one round trip. Only damage to the settings is an error.
func (s *Store) ServerState(ctx context.Context, scope match.Scope, now time.Time) (*season.ServerState, error) {
	var server, setup *redis.StringCmd
	var current, played *redis.SliceCmd
	var deadlines *redis.MapStringStringCmd
	var tallies func() map[match.Day]match.PuzzleTally
	counts := map[match.Leaderboard]*redis.IntCmd{}
	err := s.readIgnoringWrongType(ctx, func(pipe redis.Pipeliner) {
		server, setup = pipe.HGet(ctx, keys.Server(scope), keys.RecordField), pipe.HGet(ctx, keys.Setup(scope), keys.RecordField)
		current, deadlines = recentSeason.queueRead(ctx, pipe, keys.Season(scope)), pipe.HGetAll(ctx, keys.Deadlines(scope))
		played = pipe.HMGet(ctx, keys.Season(scope), playedFields()...)
		tallies = queueTallies(ctx, pipe, scope, match.KeptDays(now))
		for _, leaderboard := range match.KeptLeaderboards(now) {
			counts[leaderboard] = pipe.ZCard(ctx, keys.Leaderboard(scope, leaderboard))
		}
	})
	if err != nil {
		return nil, err
	}
	state := &season.ServerState{Scope: scope, Players: map[match.Leaderboard]int{}, Duels: map[match.GameID]time.Time{}, Puzzles: tallies(), Now: now}
	for leaderboard, count := range counts {
		if count.Val() > 0 {
			state.Players[leaderboard] = int(count.Val())
		}
	}
	for id, millis := range deadlines.Val() {
		state.Duels[match.ParseID[match.GameID](id)] = time.UnixMilli(int64(countOf(millis)))
	}
	for _, day := range redisx.Strings(played.Val()) {
		state.Played = append(state.Played, match.Day(countOf(day)))
	}
	state.Season, err = recentSeason.decode(keys.Season(scope), current)
	state.Damage = cmp.Or(redisx.CommandError(current), err)
	err = cmp.Or(redisx.CommandError(server), redisx.CommandError(setup),
		damaged(keys.Server(scope), keys.RecordField, record.Server.Decode(server.Val(), &state.Server)),
		damaged(keys.Setup(scope), keys.RecordField, record.Setup.Decode(setup.Val(), &state.Setup)))
	return state, err
}

func playedFields() (fields []string) {
	for weekday := range match.Day(7) {
		fields = append(fields, keys.PlayedField(weekday))
	}
	return fields
}

// NotePlay records, in the round trip of the commit, that somebody has played in the server on a day.
func (snap *Snapshot) NotePlay(day match.Day) {
	snap.pending.Alongside(func(pipe redis.Pipeliner) {
		pipe.HSet(context.Background(), keys.Season(snap.PlayerID.Scope), keys.PlayedField(day), int(day)) // the commit's context applies
	})
}

// NoteFirstWin makes the commit record that the player has made their first 2048 on a day.
func (snap *Snapshot) NoteFirstWin(day match.Day) {
	win := season.Season{FirstWin: season.FirstWin{User: snap.PlayerID.User, Day: day}}
	snap.pending.SetFields(keys.Season(snap.PlayerID.Scope), keys.FirstWinField, encode(&snap.pending, record.FirstWin, &win))
}

// PastTitles reads the titles that a [season.ServerState] leaves out.
func (s *Store) PastTitles(ctx context.Context, scope match.Scope) ([]season.Title, error) {
	past, err := readRecord(ctx, s, keys.Season(scope), keys.PastField, record.Past)
	return past.Past, err
}

// UpdateTitles changes a server's season with its past titles, and returns it. It may fail with [ErrConflict].
func (s *Store) UpdateTitles(ctx context.Context, scope match.Scope, change func(*season.Season)) (season.Season, error) {
	return seasonHash.update(ctx, s, keys.Season(scope), func(whole *season.Season, _ *redisx.Transaction) { change(whole) })
}

// UpdateSeason changes a server's season, apart from its past titles, and returns it. It fails with [ErrConflict]
// if that changes meanwhile, or if anybody in first place on these pages has lost their score since they were read.
// An event that the change adds to the closed ones takes over the latest event's standings.
func (s *Store) UpdateSeason(ctx context.Context, scope match.Scope, change func(*season.Season), standings ...match.Page) (season.Season, error) {
	return recentSeason.update(ctx, s, keys.Season(scope), func(current *season.Season, t *redisx.Transaction) {
		for _, page := range standings {
			for _, entry := range page.Entries {
				if entry.Rank == 1 {
					t.ExpectScore(keys.Leaderboard(scope, page.Leaderboard), entry.User.String(), record.EncodeScore(entry))
				}
			}
		}
		before := season.Season{Events: slices.Clone(current.Events)}
		change(current)
		for _, event := range current.Events {
			if before.Event(event.ID) == nil {
				t.MoveSortedSet(keys.Leaderboard(scope, match.EventLeaderboard()), keys.Leaderboard(scope, event.Leaderboard()))
			}
		}
	})
}

// ClosedEvent reads one of the last events that closed in the snapshot's server, or fails with [ErrNotFound].
func (snap *Snapshot) ClosedEvent(ctx context.Context, id match.GameID) (season.ClosedEvent, error) {
	current, err := readRecord(ctx, snap.store, keys.Season(snap.PlayerID.Scope), keys.EventsField, record.Events)
	if err != nil {
		return season.ClosedEvent{}, err
	}
	if event := current.Event(id); event != nil {
		return *event, nil
	}
	return season.ClosedEvent{}, ErrNotFound
}

// RemoveTitles removes the players' titles, in two round trips. Call it after deleting their scores, or
// those could earn a new title. A part of a season that cannot be read is left as it is.
func (s *Store) RemoveTitles(ctx context.Context, playerIDs ...match.PlayerID) error {
	reads := make([]*redis.SliceCmd, len(playerIDs))
	err := s.readIgnoringWrongType(ctx, func(pipe redis.Pipeliner) {
		for i, playerID := range playerIDs {
			reads[i] = seasonHash.queueRead(ctx, pipe, keys.Season(playerID.Scope))
		}
	})
	if err != nil {
		return err
	}
	var writes []*redisx.Transaction
	for i, playerID := range playerIDs {
		key := keys.Season(playerID.Scope)
		if current, _ := seasonHash.decode(key, reads[i]); current.HasUser(playerID.User) {
			current.RemoveTitles(playerID.User)
			t := &redisx.Transaction{}
			seasonHash.rewrite(t, key, reads[i], &current)
			writes = append(writes, t)
		}
	}
	return s.redis.Run(ctx, writes...)
}

// Champions pairs each title with its holder's current name.
func (s *Store) Champions(ctx context.Context, scope match.Scope, titles []season.Title) ([]report.Champion, error) {
	users := make([]match.UserID, len(titles))
	for i, title := range titles {
		users[i] = title.User
	}
	names, err := s.names(ctx, scope, users)
	champions := make([]report.Champion, len(titles))
	for i, title := range titles {
		champions[i] = report.Champion{Title: title, Player: names[title.User]}
	}
	return champions, err
}
