package storage

import (
	"context"
	"errors"
	"time"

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
	for _, seat := range seats {
		if c.err == nil {
			c.collect(ctx, seat)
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

func (c *collector) collect(ctx context.Context, seat match.Seat) {
	held := match.ScopeHoldings{Scope: seat.Scope, Entries: map[match.Table]match.Entry{}}
	fields, err := c.store.client.HGetAll(ctx, playerKey(seat)).Result()
	c.check(classify(err))
	if !c.check(damaged(playerKey(seat), recordField, playerFormat.decode(fields[recordField], &held.Player))) {
		held.Player = match.Player{}
	}
	for _, id := range gameIDs(fields) {
		if m, err := decodeMatch(match.Ref{Seat: seat, ID: id}, fields[gameField(id)]); c.check(err) {
			log, err := c.store.log(ctx, &m)
			c.check(err)
			held.Games = append(held.Games, match.LoggedMatch{Match: m, Log: log})
		}
	}
	for _, table := range match.KeptTables(c.At) {
		if page, err := c.store.Page(ctx, seat, table, 0); c.check(err) && page.Own.Rank > 0 {
			held.Entries[table] = page.Own
		}
	}
	held.Name, err = c.store.field(ctx, namesKey(seat.Scope), seat.User.String())
	c.check(err)
	held.Duels, err = c.store.Duels(ctx, seat)
	c.check(err)
	held.DuelRecord, err = c.store.DuelRecord(ctx, seat)
	c.check(err)
	c.Scopes = append(c.Scopes, held)
}
