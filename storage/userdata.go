package storage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/engine/report"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// UserData reads everything stored about a user. It lists damaged records by name, and skips them.
func (s *Store) UserData(ctx context.Context, user match.UserID, now time.Time) (report.UserData, error) {
	settings, err := s.Settings(ctx, user)
	c := collector{store: s, UserData: report.UserData{User: user, At: now, Settings: settings}}
	c.check(err)
	playerIDs, err := s.PlayerIDs(ctx, user)
	c.check(err)
	for some := range slices.Chunk(playerIDs, playersAtOnce) {
		if c.err == nil {
			c.check(c.collect(ctx, some))
		}
	}
	return c.UserData, c.err
}

// collector gathers data. It lists damage in them, and keeps the first of any other errors.
type collector struct {
	report.UserData
	store *Store
	err   error
}

func (c *collector) check(err error) (ok bool) {
	if errors.Is(err, ErrDamaged) {
		c.Damaged = append(c.Damaged, err.Error())
	} else if c.err == nil {
		c.err = err
	}
	return err == nil
}

// details is the second read of an export: what the inventories name.
type details struct {
	logs    map[match.GameRef]*redis.StringCmd
	higher  map[*redis.FloatCmd]*redis.IntCmd // how many players are above each score
	duels   map[match.Scope][]*storedDuel
	servers map[match.Scope]*redis.StringCmd
}

func (c *collector) collect(ctx context.Context, playerIDs []match.PlayerID) error {
	found, err := c.store.inventories(ctx, playerIDs, match.KeptLeaderboards(c.At))
	if err != nil {
		return err
	}
	more, err := c.store.details(ctx, found)
	if err != nil {
		return err
	}
	for i := range found {
		c.Scopes = append(c.Scopes, c.assemble(&found[i], more))
	}
	return nil
}

func (s *Store) details(ctx context.Context, found []inventory) (*details, error) {
	d := details{
		logs: map[match.GameRef]*redis.StringCmd{}, higher: map[*redis.FloatCmd]*redis.IntCmd{},
		duels: map[match.Scope][]*storedDuel{}, servers: map[match.Scope]*redis.StringCmd{},
	}
	var refs []match.GameRef
	err := s.readIgnoringWrongType(ctx, func(pipe redis.Pipeliner) {
		for _, v := range found {
			refs = append(refs, duelRefs(v.PlayerID, v.duels.Val())...)
			d.servers[v.Scope] = pipe.HGet(ctx, keys.Server(v.Scope), keys.RecordField)
			for _, game := range v.games() {
				d.logs[game] = pipe.Get(ctx, keys.Log(game))
			}
			for _, score := range v.scores {
				if score.listed() {
					above := match.Entry{Result: match.Result{Score: score.entry().Score + 1}}
					d.higher[score.FloatCmd] = pipe.ZCount(ctx, keys.Leaderboard(v.Scope, score.leaderboard), record.EncodeScore(above), "+inf")
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	duels, err := s.loadDuels(ctx, refs)
	for _, duel := range duels {
		d.duels[duel.Scope] = append(d.duels[duel.Scope], duel)
	}
	return &d, err
}

func (c *collector) assemble(v *inventory, more *details) report.ScopeData {
	c.check(redisx.CommandError(v.player))
	c.check(redisx.CommandError(v.name))
	c.check(redisx.CommandError(v.duels))
	fields := v.player.Val()
	verdicts := func(verdict match.Verdict) int { return countOf(fields[keys.VerdictFields[verdict]]) }
	held := report.ScopeData{
		Scope: v.Scope, Name: v.name.Val(), Entries: map[match.Leaderboard]match.Entry{},
		DuelRecord: match.DuelRecord{Wins: verdicts(match.Win), Losses: verdicts(match.Loss), Draws: verdicts(match.Draw)},
	}
	if !c.check(damaged(keys.Player(v.PlayerID), keys.RecordField, record.Player.Decode(fields[keys.RecordField], &held.Player))) {
		held.Player = match.Player{}
	}
	c.check(damaged(keys.Player(v.PlayerID), keys.ExtrasField, record.Extras.Decode(fields[keys.ExtrasField], &held.Player)))
	held.Relay = relay.Record{Turns: countOf(fields[keys.RelayTurnsField]), Wins: countOf(fields[keys.RelayWinsField])}
	var state relay.Relay
	if c.check(damaged(keys.Relay(v.Scope), keys.RecordField, record.Relay.Decode(v.relay.Val(), &state))) {
		held.RelayTurns = append(held.RelayTurns, state.KeptTurnsOf(v.User)...)
	}
	if key := keys.Server(v.Scope); !c.check(damaged(key, keys.RecordField, record.Server.Decode(more.servers[v.Scope].Val(), &held.Server))) {
		held.Server = match.Server{}
	}
	season, err := seasonHash.decode(keys.Season(v.Scope), v.season) // its readable parts, if it is damaged
	c.check(err)
	held.Titles, held.HoldsRole, held.Events = season.TitlesOf(v.User), slices.Contains(season.Role.Holders, v.User), season.Events
	if season.FirstWin.User == v.User {
		held.FirstWin = season.FirstWin.Day
	}
	for _, game := range v.games() {
		if m, err := decodeMatch(game, fields[keys.GameField(game.ID)]); c.check(err) {
			log, err := decodeLog(&m, more.logs[game].Val())
			c.check(cmp.Or(redisx.CommandError(more.logs[game]), err))
			held.Games = append(held.Games, match.LoggedMatch{Match: m, Log: log})
		}
	}
	for _, score := range v.scores {
		if c.check(redisx.CommandError(score)) && score.stored() {
			entry := score.entry()
			entry.User = v.User
			if score.listed() {
				entry.Rank = int(more.higher[score.FloatCmd].Val()) + 1
			}
			held.Entries[score.leaderboard] = entry
		}
	}
	for _, duel := range more.duels[v.Scope] {
		if !errors.Is(duel.err, ErrNotFound) && c.check(duel.err) {
			held.Duels = append(held.Duels, duel.Duel)
		}
	}
	return held
}
