package backup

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

// group is a player and the rivals of its open duels, who are read at one moment.
//
// The keys to read are not known beforehand: the player's hash names the logs, the index of duels
// names the duels, and those name the rivals. So a group is read again, with the keys learned so far,
// until a read names no key that it lacks. A move adds no key, so fast play cannot prolong this.
type group struct {
	first  match.PlayerID
	copies map[part]copied
}

// contents is what a reading of a group names.
type contents struct {
	playerIDs []match.PlayerID
	parts     []part
	// leftOut holds duels that are not written. They are read again, since only their records show that.
	leftOut []part
}

func (b *backup) writePlayerIDs(ctx context.Context, playerIDs []match.PlayerID) error {
	for chunk := range slices.Chunk(playerIDs, copiesPerTrip) {
		groups := make([]group, len(chunk))
		for i, playerID := range chunk {
			groups[i].first = playerID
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
	for _, playerID := range named.playerIDs {
		hasPlayed := len(g.copies[wholeKey(keys.Player(playerID))].Values) > 0
		b.written[playerID] = hasPlayed
		if hasPlayed {
			b.players++
		}
		// The user's index lies in another slot, and must never list too little.
		if hasPlayed || len(g.copies[nameOf(playerID)].Values) > 0 {
			entries = append(entries, archive.Entry{Key: keys.Scopes(playerID.User), Type: "set", Values: []string{playerID.Scope.String()}})
		}
	}
	return b.write(entries...)
}

func (b *backup) contentsOf(g group) contents {
	named := contents{playerIDs: []match.PlayerID{g.first}}
	for i := 0; i < len(named.playerIDs); i++ { //nolint:intrange // the list grows
		playerID := named.playerIDs[i]
		for _, key := range keys.OfPlayer(playerID) {
			named.parts = append(named.parts, wholeKey(key))
		}
		named.parts = append(named.parts, nameOf(playerID))
		named.addGames(playerID, g.hash(keys.Player(playerID)), b.leaderboards[playerID.Scope])
		for id := range g.hash(keys.Duels(playerID)) {
			b.addDuel(&named, g, match.ParseID[match.GameID](id))
		}
	}
	return named
}

// addGames adds a player's logs, and their entry in each leaderboard.
func (c *contents) addGames(playerID match.PlayerID, hash map[string]string, leaderboards []string) {
	for field := range hash {
		if id, isGame := keys.ParseGameField(field); isGame {
			c.parts = append(c.parts, wholeKey(keys.Log(match.GameRef{PlayerID: playerID, ID: id})))
		}
	}
	// The player's bests name any leaderboard that was created after the scan for leaderboards.
	var player match.Player
	_ = record.Player.Decode(hash[keys.RecordField], &player) // a damaged record is copied as it is
	leaderboards = slices.Clone(leaderboards)
	for _, best := range player.Bests {
		leaderboards = append(leaderboards, keys.Leaderboard(playerID.Scope, best.Leaderboard))
		if best.Leaderboard.Span == match.OneDay {
			leaderboards = append(leaderboards, keys.Leaderboard(playerID.Scope, best.Leaderboard.From.League()))
		}
	}
	slices.Sort(leaderboards)
	for _, key := range slices.Compact(leaderboards) {
		c.parts = append(c.parts, oneMember(key, playerID.User.String()))
	}
}

// addDuel adds a duel and, if it is open, both its players. If one of them is already written, it
// leaves the duel out: either that was written with them, or it began afterwards. In the second case
// the other player is restored as if their rival had used forget.
func (b *backup) addDuel(named *contents, g group, id match.GameID) {
	duel := match.Duel{Scope: g.first.Scope, ID: id}
	whole := wholeKey(keys.Duel(duel.Scope, id))
	if slices.Contains(named.parts, whole) || slices.Contains(named.leftOut, whole) {
		return
	}
	stored := g.hash(whole.key)[keys.RecordField]
	if stored == "" || record.Duel.Decode(stored, &duel) != nil {
		named.parts = append(named.parts, whole)
		return
	}
	playerIDs := []match.PlayerID{duel.PlayerID(&duel.Challenger), duel.PlayerID(&duel.Opponent)}
	if b.hasWritten(playerIDs[0]) || b.hasWritten(playerIDs[1]) {
		named.leftOut = append(named.leftOut, whole)
		return
	}
	named.parts = append(named.parts, whole)
	for _, playerID := range playerIDs {
		if !duel.Closed() && !slices.Contains(named.playerIDs, playerID) {
			named.playerIDs = append(named.playerIDs, playerID)
		}
	}
}

func nameOf(playerID match.PlayerID) part {
	return oneMember(keys.Names(playerID.Scope), playerID.User.String())
}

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
