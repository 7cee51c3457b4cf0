package storage

import (
	"context"
	"maps"
	"slices"

	"twenty48/engine/match"
	"twenty48/storage/internal/archive"
	"twenty48/storage/internal/keys"
	"twenty48/storage/internal/record"
	"twenty48/storage/internal/redisx"
)

// group is a seat and the rivals of its open duels, who are read at one moment.
//
// The keys to read are not known beforehand: the player's hash names the logs, the index of duels
// names the duels, and those name the rivals. So a group is read again, with the keys learned so far,
// until a read names no key that it lacks. A move adds no key, so fast play cannot prolong this.
type group struct {
	first  match.Seat
	copies map[part]copied
}

// contents is what a reading of a group names.
type contents struct {
	seats []match.Seat
	parts []part
	// leftOut holds duels that are not written. They are read again, since only their records show that.
	leftOut []part
}

func (b *backup) writeSeats(ctx context.Context, seats []match.Seat) error {
	for chunk := range slices.Chunk(seats, copiesPerTrip) {
		groups := make([]group, len(chunk))
		for i, seat := range chunk {
			groups[i].first = seat
		}
		for len(groups) > 0 {
			var err error
			if groups, err = b.advance(ctx, groups); err != nil {
				return err
			}
		}
		b.progress(b.players)
	}
	return nil
}

// advance writes the groups that have been read whole, and reads the others again.
func (b *backup) advance(ctx context.Context, groups []group) (unfinished []group, err error) {
	var lists [][]part
	for _, g := range groups {
		if b.hasWritten(g.first) {
			continue
		}
		named := b.contentsOf(g)
		if slices.ContainsFunc(named.parts, g.lacks) {
			unfinished, lists = append(unfinished, g), append(lists, append(named.parts, named.leftOut...))
		} else if err := b.writeGroup(g, named); err != nil {
			return nil, err
		}
	}
	copies, err := b.store.copyParts(ctx, lists)
	for i := range copies {
		unfinished[i].copies = copies[i]
	}
	return unfinished, err
}

func (b *backup) writeGroup(g group, named contents) error {
	var entries []archive.Entry
	for _, p := range named.parts {
		entries = append(entries, g.copies[p].Entry)
	}
	for _, seat := range named.seats {
		hasPlayed := len(g.copies[wholeKey(keys.Player(seat))].Values) > 0
		b.written[seat] = hasPlayed
		if hasPlayed {
			b.players++
		}
		// The user's index lies in another slot, and must never list too little.
		if hasPlayed || len(g.copies[nameOf(seat)].Values) > 0 {
			entries = append(entries, archive.Entry{Key: keys.Scopes(seat.User), Type: "set", Values: []string{seat.Scope.String()}})
		}
	}
	return b.write(entries...)
}

func (b *backup) contentsOf(g group) contents {
	named := contents{seats: []match.Seat{g.first}}
	for i := 0; i < len(named.seats); i++ { //nolint:intrange // the list grows
		seat := named.seats[i]
		for _, key := range keys.OfSeat(seat) {
			named.parts = append(named.parts, wholeKey(key))
		}
		named.parts = append(named.parts, nameOf(seat))
		named.addGames(seat, g.hash(keys.Player(seat)), b.tables[seat.Scope])
		for id := range g.hash(keys.Duels(seat)) {
			b.addDuel(&named, g, match.ParseID[match.GameID](id))
		}
	}
	return named
}

// addGames adds a player's logs, and their entry in each table.
func (c *contents) addGames(seat match.Seat, hash map[string]string, tables []string) {
	for field := range hash {
		if id, isGame := keys.ParseGameField(field); isGame {
			c.parts = append(c.parts, wholeKey(keys.Log(match.Ref{Seat: seat, ID: id})))
		}
	}
	// The player's bests name any table that was created after the scan for tables.
	var player match.Player
	_ = record.Player.Decode(hash[keys.RecordField], &player) // a damaged record is copied as it is
	tables = slices.Clone(tables)
	for _, best := range player.Bests {
		if key := keys.Table(seat.Scope, best.Table); !slices.Contains(tables, key) {
			tables = append(tables, key)
		}
	}
	for _, key := range tables {
		c.parts = append(c.parts, oneMember(key, seat.User.String()))
	}
}

// addDuel adds a duel and, if it is open, both its players. If one of them is already written, it
// leaves the duel out: either that was written with them, or it began afterwards. In the second case
// the other player is restored as if their rival had used forget.
func (b *backup) addDuel(named *contents, g group, id match.GameID) {
	duel := match.Challenge{Scope: g.first.Scope, ID: id}
	whole := wholeKey(keys.Duel(duel.Scope, id))
	if slices.Contains(named.parts, whole) || slices.Contains(named.leftOut, whole) {
		return
	}
	stored := g.hash(whole.key)[keys.RecordField]
	if stored == "" || record.Duel.Decode(stored, &duel) != nil {
		named.parts = append(named.parts, whole)
		return
	}
	seats := []match.Seat{duel.Seat(&duel.Challenger), duel.Seat(&duel.Opponent)}
	if b.hasWritten(seats[0]) || b.hasWritten(seats[1]) {
		named.leftOut = append(named.leftOut, whole)
		return
	}
	named.parts = append(named.parts, whole)
	for _, seat := range seats {
		if !duel.Closed() && !slices.Contains(named.seats, seat) {
			named.seats = append(named.seats, seat)
		}
	}
}

func nameOf(seat match.Seat) part { return oneMember(keys.Names(seat.Scope), seat.User.String()) }

func (g group) lacks(p part) bool {
	_, read := g.copies[p]
	return !read
}

// hash is empty for a key that is absent, of another type or not yet read.
func (g group) hash(key string) map[string]string {
	if c := g.copies[wholeKey(key)]; redisx.Type(c.Type) == redisx.Hash {
		return maps.Collect(pairs(c.Values))
	}
	return nil
}
