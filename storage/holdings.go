package storage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
)

// Holdings reads everything stored about a user. A damaged record is named and passed over.
func (s *Store) Holdings(ctx context.Context, user match.UserID, now time.Time) (match.Holdings, error) {
	c := collector{store: s, Holdings: match.Holdings{User: user, At: now}}
	settings, err := s.field(ctx, settingsKey(user), recordField)
	c.check(err)
	c.check(damaged(settingsKey(user), recordField, settingsFormat.decode(settings, &c.Settings)))
	seats, err := s.Seats(ctx, user)
	c.check(err)
	for some := range slices.Chunk(seats, seatsAtOnce) {
		if c.err == nil {
			c.check(c.collect(ctx, some))
		}
	}
	return c.Holdings, c.err
}

// collector gathers holdings. It notes damage and goes on, and keeps any other error.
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

// details are what an inventory points to.
type details struct {
	logs    map[match.Ref]*redis.StringCmd
	higher  map[*redis.FloatCmd]*redis.IntCmd // how many players are above each score
	duels   map[match.Scope][]*storedDuel
	records map[string]*redis.StringCmd // of servers and their seasons, by key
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
		duels: map[match.Scope][]*storedDuel{}, records: map[string]*redis.StringCmd{},
	}
	var refs []match.Ref
	err := s.survey(ctx, func(pipe redis.Pipeliner) {
		for _, v := range found {
			refs = append(refs, duelRefs(v.Seat, v.duels.Val())...)
			for _, key := range []string{serverKey(v.Scope), seasonKey(v.Scope)} {
				d.records[key] = pipe.HGet(ctx, key, recordField)
			}
			for _, game := range v.games() {
				d.logs[game] = pipe.Get(ctx, logKey(game))
			}
			for _, score := range v.scores {
				if score.listed() {
					above := match.Result{Score: unpackResult(int(score.Val())).Score + 1}
					d.higher[score.FloatCmd] = pipe.ZCount(ctx, tableKey(v.Scope, score.table), packResult(above), "+inf")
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
	c.check(failure(v.player))
	c.check(failure(v.name))
	c.check(failure(v.duels))
	fields := v.player.Val()
	verdicts := func(verdict match.Verdict) int { return countOf(fields[verdictFields[verdict]]) }
	held := match.ScopeHoldings{
		Scope: v.Scope, Name: v.name.Val(), Entries: map[match.Table]match.Entry{},
		DuelRecord: match.DuelRecord{Wins: verdicts(match.Win), Losses: verdicts(match.Loss), Draws: verdicts(match.Draw)},
	}
	if !c.check(damaged(playerKey(v.Seat), recordField, playerFormat.decode(fields[recordField], &held.Player))) {
		held.Player = match.Player{}
	}
	if key := serverKey(v.Scope); !c.check(damaged(key, recordField, serverFormat.decode(more.records[key].Val(), &held.Server))) {
		held.Server = match.Server{}
	}
	var season match.Season
	if key := seasonKey(v.Scope); c.check(damaged(key, recordField, seasonFormat.decode(more.records[key].Val(), &season))) {
		held.Titles, held.HoldsRole = season.TitlesOf(v.User), slices.Contains(season.Role.Holders, v.User)
	}
	for _, game := range v.games() {
		if m, err := decodeMatch(game, fields[gameField(game.ID)]); c.check(err) {
			log, err := decodeLog(&m, more.logs[game].Val())
			c.check(cmp.Or(failure(more.logs[game]), err))
			held.Games = append(held.Games, match.LoggedMatch{Match: m, Log: log})
		}
	}
	for _, score := range v.scores {
		if c.check(failure(score)) && score.listed() {
			rank := int(more.higher[score.FloatCmd].Val()) + 1
			held.Entries[score.table] = match.Entry{Rank: rank, User: v.User, Result: unpackResult(int(score.Val()))}
		}
	}
	for _, duel := range more.duels[v.Scope] {
		if !errors.Is(duel.err, ErrNotFound) && c.check(duel.err) {
			held.Duels = append(held.Duels, duel.Challenge)
		}
	}
	return held
}
