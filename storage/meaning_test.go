package storage_test

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"twenty48/engine/match"
	"twenty48/storage"
)

// account writes out what the store reads. It names each field itself, so that a new or renamed
// field in Go leaves the fixtures alone, and it spells out the enumerations, so that a reordering shows.
type account struct{ strings.Builder }

var (
	modeNames     = map[match.Mode]string{match.Solo: "solo", match.Daily: "daily", match.Duel: "duel", match.Sandbox: "sandbox"}
	statusNames   = map[match.Status]string{match.Ranked: "ranked", match.Practice: "practice", match.Overtime: "overtime", match.Delisted: "delisted"}
	controlsNames = map[match.Controls]string{match.Buttons: "buttons", match.Reactions: "reactions"}
	themeNames    = map[match.Theme]string{match.Tiles: "tiles", match.Text: "text", match.Spoken: "spoken"}
	spanNames     = map[match.Span]string{match.Forever: "forever", match.OneWeek: "week", match.OneDay: "day"}
	stageNames    = map[match.Stage]string{
		match.Invited: "invited", match.Running: "running", match.Declined: "declined",
		match.Withdrawn: "withdrawn", match.Lapsed: "lapsed", match.Decided: "decided",
	}
)

func (w *world) meaning() string {
	w.Helper()
	var a account
	for _, user := range users(w.contents()) {
		holdings := got(w.service.Export(w.ctx, user))(w)
		s := holdings.Settings
		a.line(0, "user", user, controlsNames[s.Controls], "private", s.Private, themeNames[s.Theme])
		for _, held := range holdings.Scopes {
			a.line(1, "scope", held.Scope, "name", held.Name, "duels", held.DuelRecord.Wins, held.DuelRecord.Losses, held.DuelRecord.Draws)
			a.server(&got(w.store.Load(w.ctx, match.Seat{Scope: held.Scope, User: user}, storage.Prefetch{}, w.now()))(w).Server)
			a.player(&held.Player)
			for _, game := range held.Games {
				a.game(&game)
			}
			for _, table := range match.KeptTables(w.now()) {
				if entry, ok := held.Entries[table]; ok {
					a.line(2, "entry", table, "rank", entry.Rank, entry.Result)
				}
			}
			slices.SortFunc(held.Duels, func(a, b match.Challenge) int { return cmp.Compare(a.ID, b.ID) })
			for _, duel := range held.Duels {
				a.duel(&duel)
			}
		}
	}
	return a.String()
}

func (a *account) line(depth int, words ...any) {
	for i, word := range words {
		switch word := word.(type) {
		case time.Time:
			words[i] = word.Format(time.RFC3339Nano)
			if word.IsZero() {
				words[i] = "never"
			}
		case match.Table:
			words[i] = fmt.Sprint(spanNames[word.Span], " size ", word.Size, " from ", word.From)
		case match.Result:
			words[i] = fmt.Sprint("score ", word.Score, " top ", word.Top.Value())
		}
	}
	a.WriteString(strings.Repeat("  ", depth) + fmt.Sprintln(words...))
}

func (a *account) server(s *match.Server) {
	words := []any{"channels", s.Channels, "daily reset", s.DailyReset, "resets by size"}
	for _, reset := range s.SizeReset[3:] {
		words = append(words, reset)
	}
	a.line(2, words...)
}

func (a *account) player(p *match.Player) {
	a.line(2, "player", p.Name, "played", p.Played, "wins", p.Wins, "top", p.Top.Value(),
		"streak", p.Streak.Length, "until", p.Streak.Last, "cleared", p.Cleared)
	a.line(3, "inputs", p.Inputs)
	for _, s := range p.Games {
		a.line(3, "keeps", s.ID, modeNames[s.Mode], "size", s.Size, "score", s.Score, "moves", s.Moves, "finished", s.Finished, s.Started, s.Deadline)
	}
	for _, b := range p.Bests {
		a.line(3, "best", b.Table, "game", b.Game, b.Result)
	}
	for _, b := range p.ReactionBoards {
		a.line(3, "reactions on", b.Message, "view", uint64(b.View), "game", b.Game, "held", b.Held, b.Toggled)
	}
}

func (a *account) game(game *match.LoggedMatch) {
	m, g := &game.Match, &game.Match.Game
	a.line(2, "game", m.ID, modeNames[m.Mode], statusNames[m.Status], m.Started, m.Deadline, "revision", m.Revision,
		"won", m.Won, "abandoned", m.Abandoned, "next", m.Next)
	a.line(3, "view", uint64(m.Live.ID), controlsNames[m.Live.Controls], "private", m.Live.Private)
	a.line(3, "seed", hex.EncodeToString(g.Seed[:]), "opening", g.Opening.Rows())
	a.line(3, "board", g.Board.Rows(), "score", g.Score, "moves", g.Moves, "actions", g.Actions)
	a.line(3, "counted", m.Counted, "after", m.CountedActions, "log", "["+game.Log.String()+"]", "last action", uint8(m.LastAction))
}

func (a *account) duel(d *match.Challenge) {
	a.line(2, "duel", d.ID, stageNames[d.Stage], "size", d.Size, d.Created, d.Deadline, "card", d.Card.Channel, d.Card.Message)
	a.line(3, "seed", hex.EncodeToString(d.Seed[:]))
	for _, side := range d.Sides() {
		a.line(3, "side", side.User, side.Name, "score", side.Score, "started", side.Started, "finished", side.Finished)
	}
}
