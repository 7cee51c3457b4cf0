package storage_test

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/engine/report"
	"twenty48/engine/season"
	"twenty48/storage"
)

// account writes out what the store reads. It names each field itself, so that a new or renamed
// field in Go leaves the fixtures alone, and it spells out the enumerations, so that a reordering shows.
type account struct{ strings.Builder }

var (
	modeNames     = map[match.Mode]string{match.ModeSolo: "solo", match.ModeDaily: "daily", match.ModeDuel: "duel", match.ModeSandbox: "sandbox", match.ModeEvent: "event", match.ModePuzzle: "puzzle", match.ModeRelay: "relay"}
	statusNames   = map[match.Status]string{match.Ranked: "ranked", match.Practice: "practice", match.Overtime: "overtime", match.Delisted: "delisted"}
	controlsNames = map[match.Controls]string{match.Buttons: "buttons", match.Reactions: "reactions"}
	themeNames    = map[match.Theme]string{match.Tiles: "tiles", match.Text: "text", match.Spoken: "spoken"}
	spanNames     = map[match.Span]string{match.Forever: "forever", match.OneWeek: "week", match.OneDay: "day", match.OneEvent: "event", match.OneLeague: "league"}
	causeNames    = map[season.Cause]string{season.CannotEmbed: "cannot embed", season.RoleTooHigh: "role too high"}
	puzzleNames   = map[match.PuzzleResult]string{match.Unsolved: "unsolved", match.Solved: "solved", match.Failed: "failed"}
	stageNames    = map[match.Stage]string{
		match.Invited: "invited", match.Running: "running", match.Declined: "declined",
		match.Withdrawn: "withdrawn", match.Lapsed: "lapsed", match.Decided: "decided",
	}
)

// meaning tells of all that a format can hold.
func (w *world) meaning(format int) string {
	w.Helper()
	var a account
	for _, user := range users(w.contents()) {
		data := expect.Must(w.store.UserData(w.ctx, user, w.now()))(w)
		s := data.Settings
		a.line(0, "user", user, controlsNames[s.Controls], "private", s.Private, themeNames[s.Theme])
		a.lineIf(s.Language != "", 1, "language", s.Language)
		for _, held := range data.Scopes {
			a.line(1, "scope", held.Scope, "name", held.Name, "duels", held.DuelRecord.Wins, held.DuelRecord.Losses, held.DuelRecord.Draws)
			a.server(&expect.Must(w.store.Load(w.ctx, match.PlayerID{Scope: held.Scope, User: user}, storage.Prefetch{}, w.now()))(w).Server)
			state := expect.Must(w.store.ServerState(w.ctx, held.Scope, w.now()))(w)
			a.season(&state.Season)
			a.lineIf(state.Setup != match.Setup{}, 2, "posts in", state.Setup.Language, "role for league", state.Setup.RoleForLeague, "last channel", state.Setup.LastChannel)
			for _, id := range slices.Sorted(maps.Keys(state.Duels)) {
				a.line(2, "card of duel", id, "closes", state.Duels[id].UTC())
			}
			a.lineIf(held.Server.Blocked.Has(w.player(4).User), 2, "blocks player 4")
			for _, day := range slices.Sorted(maps.Keys(state.Puzzles)) {
				a.line(2, "puzzle of", day, "tried by", state.Puzzles[day].Tried, "solved by", state.Puzzles[day].Solved)
			}
			a.relay(&expect.Must(w.store.Relay(w.ctx, held.Scope))(w).Relay)
			a.lineIf(held.Relay.Turns > 0, 2, "relay turns", held.Relay.Turns, "wins", held.Relay.Wins)
			a.player(&held.Player)
			for _, game := range held.Games {
				a.game(&game)
			}
			if format >= 4 {
				w.sinceFormat4(&a, state, &held)
			}
			for _, leaderboard := range match.KeptLeaderboards(w.now()) {
				if entry, ok := held.Entries[leaderboard]; ok {
					a.line(2, "entry", leaderboard, "rank", entry.Rank, entry.Result)
					a.lineIf(entry.Dailies > 0, 3, "dailies", entry.Dailies)
				}
			}
			slices.SortFunc(held.Duels, func(a, b match.Duel) int { return cmp.Compare(a.ID, b.ID) })
			for _, duel := range held.Duels {
				a.duel(&duel)
			}
		}
	}
	return a.String()
}

func (w *world) sinceFormat4(a *account, state *season.ServerState, held *report.ScopeData) {
	s, puzzles := &state.Season, &held.Player.Puzzles
	a.line(2, "current game", held.Player.Current, "earlier puzzle streak", puzzles.Earlier.Length, "until", puzzles.Earlier.Last, "opened", puzzles.Opened)
	for _, game := range held.Games {
		a.line(3, "game", game.Match.ID, "top tile at", game.Match.TopAt, "shared seed", game.Match.SharedSeed)
	}
	if !held.Scope.IsServer() {
		return
	}
	a.line(2, "posts at", state.Setup.Hour, "pings", state.Setup.Ping, "played on", state.Played, "members checked", s.MembersChecked)
	a.line(2, "first win of", s.FirstWin.User, "on", s.FirstWin.Day, "records", s.Records, "role's powers", s.RoleFailure.Powers)
	for _, t := range expect.Must(w.store.PastTitles(w.ctx, held.Scope))(w) {
		a.line(2, "past title of", t.User, t.Result, "size", t.Size, "day", t.Day, "event", t.Event, t.Name, "league", t.League)
	}
	for _, monday := range match.KeptWeeks(w.now()) {
		turnout := expect.Must(w.store.Turnout(w.ctx, held.Scope, monday, w.now()))(w)
		a.line(2, "turnout of", monday, turnout.Players)
		for _, mode := range slices.Sorted(maps.Keys(turnout.ByMode)) {
			a.line(3, modeNames[mode], turnout.ByMode[mode])
		}
	}
}

func (a *account) line(depth int, words ...any) {
	for i, word := range words {
		switch word := word.(type) {
		case time.Time:
			words[i] = word.Format(time.RFC3339Nano)
			if word.IsZero() {
				words[i] = "never"
			}
		case match.Leaderboard:
			words[i] = fmt.Sprint(spanNames[word.Span], " size ", word.Size, " from ", word.From)
			if word.Slot != 0 {
				words[i] = fmt.Sprint("closed event in slot ", word.Slot)
			}
		case match.Result:
			words[i] = fmt.Sprint("score ", word.Score, " top ", word.Top.Value())
		}
	}
	a.WriteString(strings.Repeat("  ", depth) + fmt.Sprintln(words...))
}

// lineIf is for a field that format 1 lacks, and so its fixture too.
func (a *account) lineIf(set bool, depth int, words ...any) {
	if set {
		a.line(depth, words...)
	}
}

func (a *account) season(s *season.Season) {
	for _, t := range s.Titles {
		a.line(2, "title of", t.User, t.Result, "size", t.Size, "day", t.Day, "event", t.Event, t.Name)
	}
	for _, t := range s.League.Titles {
		a.line(2, "league title of", t.User, t.Result, "day", t.Day, "last league", s.League.Week)
	}
	for _, e := range s.Events {
		a.line(2, "closed event", e.ID, e.Name, e.Closes, "slot", e.Slot, "posted", e.Posted, "card closed", e.CardClosed, "retry", e.Retry)
	}
	a.lineIf(s.UnknownHolders.Count > 0, 2, "strays", s.UnknownHolders.Count, "of role", s.UnknownHolders.Role, "told", s.UnknownHolders.Reported, "two-factor", s.RoleFailure.TwoFactor)
	for _, r := range []season.Watermark{s.Awarded, s.Posted} {
		a.lineIf(r != season.Watermark{}, 2, "reached day", r.Day, "week", r.Week, "event", r.Event)
	}
	a.lineIf(s.Streak.Length > 0, 2, "server streak", s.Streak.Length, "until", s.Streak.Last)
	a.lineIf(s.Live.For != 0, 2, "live", s.Live.Channel, s.Live.Message, "for", s.Live.For, "digest", s.Live.Digest, s.Live.Edited)
	a.lineIf(s.Role.ID != 0, 2, "role", s.Role.ID, "of week", s.Role.Week, "held by", s.Role.Holders)
	for _, post := range s.PendingPosts {
		a.line(2, "sending", post.Nonce, post.At)
	}
	for _, t := range []season.Failure{s.PostFailure, s.RoleFailure} {
		a.lineIf(t.Cause != 0, 2, "trouble", causeNames[t.Cause], "in", t.Channel, t.Since, t.Retry, "told", t.Reported)
	}
}

func (a *account) server(s *match.Server) {
	words := []any{"channels", s.Channels, "daily reset", s.ContestReset, "resets by size"}
	for _, reset := range s.SizeReset[3:] {
		words = append(words, reset)
	}
	a.line(2, words...)
	a.lineIf(s.Calendar.Zone != "", 2, "zone", s.Calendar.Zone, "from", s.Calendar.First, s.Calendar.Starts, "locale", s.Locale)
	a.lineIf(s.Results.On(), 2, "results in", s.Results.Channel, "chosen", s.Results.Chosen, "since", s.Results.Since, "role", s.Results.Role)
	e := &s.Event
	a.lineIf(e.ID != 0, 2, "event", e.ID, e.Name, "size", e.Size, "cap", e.Cap, e.Opens, e.Closes, "on time", e.End == match.OnTime, "card", e.Card.Channel, e.Card.Message)
}

func (a *account) player(p *match.Player) {
	a.line(2, "player", p.Name, "played", p.Played, "wins", p.Wins, "top", p.Top.Value(),
		"streak", p.Streak.Length, "until", p.Streak.Last, "cleared", p.Cleared)
	a.line(3, "inputs", p.Inputs)
	for _, s := range p.Games {
		a.line(3, "keeps", s.ID, modeNames[s.Mode], "size", s.Size, "score", s.Score, "moves", s.Moves, "finished", s.Finished, s.Started, s.Deadline)
	}
	a.lineIf(p.Puzzles.Solved > 0, 3, "puzzles solved", p.Puzzles.Solved, "streak", p.Puzzles.Streak.Length, "until", p.Puzzles.Streak.Last)
	for number, mark := range p.Puzzles.Tried() {
		a.line(3, "puzzle", number, puzzleNames[mark.Result], "tries", mark.Tries)
	}
	for _, b := range p.Bests {
		a.line(3, "best", b.Leaderboard, "game", b.Game, b.Result)
	}
	for _, b := range p.ReactionBoards {
		a.line(3, "reactions on", b.Message, "view", uint64(b.View), "game", b.Game, "held", b.Held, b.Toggled)
		a.lineIf(b.Locale != "", 4, "locale", b.Locale)
	}
}

func (a *account) game(game *match.LoggedMatch) {
	m, g := &game.Match, &game.Match.Game
	a.line(2, "game", m.ID, modeNames[m.Mode], statusNames[m.Status], m.Started, m.Deadline, "revision", m.Revision,
		"won", m.Won, "abandoned", m.Abandoned, "next", m.Next)
	a.lineIf(m.Cap != 0 || m.LocalDay != 0, 3, "cap", m.Cap, "day", m.Day())
	a.line(3, "view", uint64(m.Live.ID), controlsNames[m.Live.Controls], "private", m.Live.Private)
	a.line(3, "seed", hex.EncodeToString(g.Seed[:]), "opening", g.Opening.Rows())
	a.line(3, "board", g.Board.Rows(), "score", g.Score, "moves", g.Moves, "actions", g.Actions)
	a.line(3, "counted", m.Counted, "after", m.CountedActions, "log", "["+game.Log.String()+"]", "last action", uint8(m.LastAction))
}

func (a *account) relay(r *relay.Relay) {
	if r.Since.IsZero() {
		return
	}
	a.line(2, "relay since", r.Since, "dropped", r.Dropped, "held by", r.Holder.User, "in", r.Holder.Game, r.Holder.Since)
	a.line(3, "day", r.Today.Day, "key", hex.EncodeToString(r.Today.Key[:]), "marks", r.Today.Marks, "last", r.Today.Last)
	a.line(3, "card", r.Card.Channel, r.Card.Parent, r.Card.Message, r.Card.Locale, "digest", r.Card.Digest)
	a.lineIf(len(r.Droppers) > 0, 3, "first drop", r.FirstDrop, "droppers", r.Droppers)
	a.line(3, "record", r.Record, "won by", r.WonBy, "announced", r.Announced)
	for _, run := range []relay.Run{r.Won, r.Run} {
		a.line(3, "run from", run.Opening.Rows(), "turns", run.Turns)
		for _, turn := range run.Kept {
			a.line(4, "by", turn.User, "seed", hex.EncodeToString(turn.Seed[:]), "log", turn.Log.String(), "to", turn.End.Rows())
		}
	}
}

func (a *account) duel(d *match.Duel) {
	a.line(2, "duel", d.ID, stageNames[d.Stage], "size", d.Size, d.Created, d.Deadline, "card", d.Card.Channel, d.Card.Message)
	a.line(3, "seed", hex.EncodeToString(d.Seed[:]))
	a.lineIf(d.Locale != "", 3, "locale", d.Locale)
	for _, side := range d.Sides() {
		a.line(3, "side", side.User, side.Name, "score", side.Score, "started", side.Started, "finished", side.Finished)
	}
}
