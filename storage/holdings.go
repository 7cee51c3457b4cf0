package storage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// Holdings reads everything stored about a user. It lists damaged records by name, and skips them.
func (s *Store) Holdings(ctx context.Context, user match.UserID, now time.Time) (match.Holdings, error) {
	c := collector{store: s, Holdings: match.Holdings{User: user, At: now}}
	settings, err := s.field(ctx, keys.Settings(user), keys.RecordField)
	c.check(err)
	c.check(damaged(keys.Settings(user), keys.RecordField, record.Settings.Decode(settings, &c.Settings)))
	seats, err := s.Seats(ctx, user)
	c.check(err)
	for some := range slices.Chunk(seats, seatsAtOnce) {
		if c.err == nil {
			c.check(c.collect(ctx, some))
		}
	}
	return c.Holdings, c.err
}

// collector gathers holdings. It lists damage in them, and keeps the first of any other errors.
type collector struct {
	match.Holdings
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
	logs    map[match.Ref]*redis.StringCmd
	higher  map[*redis.FloatCmd]*redis.IntCmd // how many players are above each score
	duels   map[match.Scope][]*storedDuel
	servers map[match.Scope]*redis.StringCmd
}

func (c *collector) collect(ctx context.Context, seats []match.Seat) error {
	found, err := c.store.inventories(ctx, seats, match.KeptTables(c.At))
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
		logs: map[match.Ref]*redis.StringCmd{}, higher: map[*redis.FloatCmd]*redis.IntCmd{},
		duels: map[match.Scope][]*storedDuel{}, servers: map[match.Scope]*redis.StringCmd{},
	}
	var refs []match.Ref
	err := s.readIgnoringWrongType(ctx, func(pipe redis.Pipeliner) {
		for _, v := range found {
			refs = append(refs, duelRefs(v.Seat, v.duels.Val())...)
			d.servers[v.Scope] = pipe.HGet(ctx, keys.Server(v.Scope), keys.RecordField)
			for _, game := range v.games() {
				d.logs[game] = pipe.Get(ctx, keys.Log(game))
			}
			for _, score := range v.scores {
				if score.listed() {
					above := match.Result{Score: record.DecodeScore(int(score.Val())).Score + 1}
					d.higher[score.FloatCmd] = pipe.ZCount(ctx, keys.Table(v.Scope, score.table), record.EncodeScore(above), "+inf")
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

func (c *collector) assemble(v *inventory, more *details) match.ScopeHoldings {
	c.check(redisx.CommandError(v.player))
	c.check(redisx.CommandError(v.name))
	c.check(redisx.CommandError(v.duels))
	fields := v.player.Val()
	verdicts := func(verdict match.Verdict) int { return countOf(fields[keys.VerdictFields[verdict]]) }
	held := match.ScopeHoldings{
		Scope: v.Scope, Name: v.name.Val(), Entries: map[match.Table]match.Entry{},
		DuelRecord: match.DuelRecord{Wins: verdicts(match.Win), Losses: verdicts(match.Loss), Draws: verdicts(match.Draw)},
	}
	if !c.check(damaged(keys.Player(v.Seat), keys.RecordField, record.Player.Decode(fields[keys.RecordField], &held.Player))) {
		held.Player = match.Player{}
	}
	c.check(damaged(keys.Player(v.Seat), keys.ExtrasField, record.Extras.Decode(fields[keys.ExtrasField], &held.Player)))
	held.Relay = match.RelayRecord{Turns: countOf(fields[keys.RelayTurnsField]), Wins: countOf(fields[keys.RelayWinsField])}
	var relay match.Relay
	if c.check(damaged(keys.Relay(v.Scope), keys.RecordField, record.Relay.Decode(v.relay.Val(), &relay))) {
		held.RelayLegs = append(held.RelayLegs, relay.LegsOf(v.User)...)
	}
	if key := keys.Server(v.Scope); !c.check(damaged(key, keys.RecordField, record.Server.Decode(more.servers[v.Scope].Val(), &held.Server))) {
		held.Server = match.Server{}
	}
	if season, err := seasonHash.decode(keys.Season(v.Scope), v.season); c.check(err) {
		held.Titles, held.HoldsRole = season.TitlesOf(v.User), slices.Contains(season.Role.Holders, v.User)
		held.Events = season.Events
	}
	for _, game := range v.games() {
		if m, err := decodeMatch(game, fields[keys.GameField(game.ID)]); c.check(err) {
			log, err := decodeLog(&m, more.logs[game].Val())
			c.check(cmp.Or(redisx.CommandError(more.logs[game]), err))
			held.Games = append(held.Games, match.LoggedMatch{Match: m, Log: log})
		}
	}
	for _, score := range v.scores {
		if c.check(redisx.CommandError(score)) && score.listed() {
			rank := int(more.higher[score.FloatCmd].Val()) + 1
			held.Entries[score.table] = match.Entry{Rank: rank, User: v.User, Result: record.DecodeScore(int(score.Val()))}
		}
	}
	for _, duel := range more.duels[v.Scope] {
		if !errors.Is(duel.err, ErrNotFound) && c.check(duel.err) {
			held.Duels = append(held.Duels, duel.Challenge)
		}
	}
	return held
}
