package main_test

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"twenty48/bot/play"
	"twenty48/bot/simulator"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
	"twenty48/storage"
)

// faultAudit holds the store against what the crowd sent and saw.
type faultAudit struct {
	*host
	ctx     context.Context
	store   *storage.Store
	service *play.Service
	games   map[match.GameRef]history
	// answers has all that the bot tried to say to each interaction, whether or not Discord took it.
	answers map[simulator.ID][]answer
	checked tally
}

type answer struct {
	simulator.Message
	first bool // a later board may rightly show a later position
}

// history is a stored game, with its position after each action of its log.
type history struct {
	match.LoggedMatch
	positions []engine.Game
}

func auditCrowd(h *host, c *crowd, checked tally) {
	store := storage.New(h.redis.Client(h.t))
	ctx, cancel := context.WithTimeout(h.t.Context(), 5*patience)
	defer cancel()
	a := faultAudit{
		host: h, ctx: ctx, store: store, service: play.New(store, time.Now, play.Host{}),
		games: map[match.GameRef]history{}, answers: map[simulator.ID][]answer{}, checked: checked,
	}
	a.readAnswers()
	duels := a.replayGames(c.users)
	for _, s := range c.sittings {
		a.checkSitting(s)
	}
	a.checkLeaderboards()
	for _, room := range c.rooms {
		a.checkRelay(match.Scope{Server: match.ServerID(room.Server.ID)})
	}
	for _, duel := range duels {
		a.checkDuel(duel)
	}
}

func (a *faultAudit) readAnswers() {
	for _, call := range a.discord.Calls(simulator.Callback, simulator.EditOriginal, simulator.CreateFollowUp) {
		var callback struct{ Data simulator.Message }
		var body any = &callback.Data
		if call.Route == simulator.Callback {
			body = &callback
		}
		if len(call.Body) > 0 { // a killed bot may leave half a request
			a.must(json.Unmarshal(call.Body, body))
			a.answers[call.Interaction] = append(a.answers[call.Interaction], answer{callback.Data, call.Route == simulator.Callback})
		}
	}
}

// replayGames checks that every stored game follows from its seed and its log, and lists the duels.
func (a *faultAudit) replayGames(users []*simulator.User) map[match.GameID]match.Duel {
	duels := map[match.GameID]match.Duel{}
	for _, user := range users {
		holdings, err := a.service.Export(a.ctx, match.UserID(user.ID))
		a.must(err)
		if len(holdings.Damaged) > 0 {
			a.t.Errorf("%s has damaged records: %v", user.Name, holdings.Damaged)
		}
		for _, held := range holdings.Scopes {
			for _, game := range held.Games {
				a.games[game.Match.GameRef] = a.replay(game)
			}
			for _, duel := range held.Duels {
				duels[duel.ID] = duel
			}
		}
	}
	return duels
}

func (a *faultAudit) replay(stored match.LoggedMatch) history {
	game, err := engine.NewGame(stored.Match.Game.Seed, stored.Match.Size())
	if stored.Match.Mode == match.ModeRelay {
		game, err = engine.NewGameFrom(game.Seed, stored.Match.Game.Opening)
	}
	a.must(err)
	h := history{LoggedMatch: stored, positions: []engine.Game{game}}
	for i, action := range stored.Log {
		if action == engine.Undo {
			a.checked["undos"]++
			game, err = game.Undo(stored.Log[:i])
		} else {
			a.checked["moves"]++
			game, err = game.Play(engine.Direction(action))
		}
		a.must(err)
		h.positions = append(h.positions, game)
	}
	if game != stored.Match.Game {
		a.t.Errorf("game %v replays to %v, and the store has %v", stored.Match.ID, game.Board, stored.Match.Game.Board)
	}
	a.checked["games"]++
	return h
}

// checkSitting looks for a way to make exactly the stored log out of the presses: in order, each at
// most once. A press that was answered with a board must be in it and lead to that board. One that
// was blind, refused or only redrawn must not, and one without an answer may go either way.
func (a *faultAudit) checkSitting(s *sitting) {
	h, ok := a.games[s.game]
	if !ok {
		a.t.Errorf("game %v was shown, and is not stored", s.game.ID)
		return
	}
	reached := []int{0} // how much of the log the presses so far can account for
	for i, p := range s.presses {
		boards, idle := a.outcome(p)
		var next []int
		for _, at := range reached {
			if at < p.storedBefore {
				continue
			}
			if len(boards) == 0 || idle && showAll(boards, h.positions[at]) {
				next = append(next, at)
			}
			if after, fits := h.apply(at, p.button); fits && !idle && showAll(boards, h.positions[after]) {
				next = append(next, after)
			}
		}
		if len(next) == 0 {
			a.t.Errorf("game %v: after %v actions the last of these does not fit the log %v; it must do nothing: %t%s", s.game.ID, reached, h.Log, idle, recount(s.presses[:i+1]))
			for _, board := range boards {
				a.t.Log("it was answered with\n" + board.Text())
			}
			return
		}
		slices.Sort(next)
		reached = slices.Compact(next)
	}
	if !slices.Contains(reached, len(h.Log)) {
		a.t.Errorf("game %v: the presses account for %v actions, and the log %v has %d%s", s.game.ID, reached, h.Log, len(h.Log), recount(s.presses))
	}
	for _, seen := range a.discord.History(s.message) {
		moves := shownMoves(seen)
		if !seen.Loading && !slices.ContainsFunc(h.positions, func(game engine.Game) bool { return game.Moves == moves && shows(seen, game) }) {
			a.t.Errorf("game %v never stood as it was shown:\n%s", s.game.ID, seen.Text())
		}
	}
}

// outcome is the boards that a press came to, and whether it must have left the game as it was.
func (a *faultAudit) outcome(p press) (boards []simulator.Message, idle bool) {
	var refused, unsure, redrawn bool
	for _, answer := range a.answers[p.id] {
		if answer.first && answer.Field("Moves") != "" {
			boards = append(boards, answer.Message)
			redrawn = redrawn || strings.Contains(answer.Text(), string(render.English().Notice("board.resumed")))
		}
		// A refusal speaks for one delivery only.
		refused = refused || answer.Content == string(render.English().Notice("notice.store_away")) && !p.redelivered
		unsure = unsure || answer.Content == string(render.English().Notice("notice.store_unsure"))
	}
	if unsure {
		boards = nil // that is the board catching up, whenever it could
	}
	click := p.id != 0
	for what, is := range map[string]bool{
		"clicks": click, "taps": !click, "blind clicks": click && p.blind, "blind taps": !click && p.blind,
		"boards shown": len(boards) > 0, "refused clicks": refused, "repeated presses": p.redelivered,
		"fast-forwards shown": len(boards) > 0 && p.button == forwardButton,
	} {
		if is {
			a.checked[what]++
		}
	}
	return boards, p.blind || refused || redrawn
}

func showAll(boards []simulator.Message, game engine.Game) bool {
	return !slices.ContainsFunc(boards, func(board simulator.Message) bool { return !shows(board, game) })
}

// apply works out what a button does after so many actions, and whether the log goes on with just that.
func (h history) apply(at int, button string) (after int, fits bool) {
	game := h.positions[at]
	var actions engine.Log
	switch practice := slices.Contains(h.Log[:at], engine.Undo); {
	case game.Over(), h.Match.Cap > 0 && game.Moves == h.Match.Cap:
	case button == confirmUndoButton || button == undoButton && practice:
		if game.Moves > 0 {
			actions = engine.Log{engine.Undo}
		}
	case button == forwardButton:
		for _, direction := range game.Forward() {
			actions = append(actions, engine.Action(direction))
		}
	default:
		for direction, arrow := range arrows {
			if _, err := game.Play(direction); arrow == button && err == nil {
				actions = engine.Log{engine.Action(direction)}
			}
		}
	}
	after = at + len(actions)
	return after, after <= len(h.Log) && slices.Equal(h.Log[at:after], actions)
}

// counted is the game as far as it is ranked: up to its first undo.
func (h history) counted() match.Result {
	at := len(h.Log)
	if undo := slices.Index(h.Log, engine.Undo); undo >= 0 {
		at = undo
	} else if h.Match.Status == match.Overtime { // the run crossed midnight
		at = h.Match.CountedActions
	}
	return match.Result{Score: h.positions[at].Score, Top: h.positions[at].Board.Top()}
}

// checkLeaderboards compares every table, both ways, with the best replay of each player.
func (a *faultAudit) checkLeaderboards() {
	type place struct {
		scope match.Scope
		table match.Leaderboard
	}
	best := map[place]map[match.UserID][]match.Result{}
	for ref, h := range a.games {
		for _, table := range h.Match.Leaderboards() {
			at := place{ref.Scope, table}
			if best[at] == nil {
				best[at] = map[match.UserID][]match.Result{}
			}
			if result := h.counted(); result.Score > 0 {
				best[at][ref.User] = append(best[at][ref.User], result)
			}
		}
	}
	for at, results := range best {
		for _, entry := range a.entries(at.scope, at.table) {
			own := results[entry.User]
			if !slices.Contains(own, entry.Result) || slices.ContainsFunc(own, func(r match.Result) bool { return r.Score > entry.Score }) {
				a.t.Errorf("%+v lists %+v, whose games replay to %v", at, entry, own)
			}
			delete(results, entry.User)
			if at.table.Span == match.OneDay {
				a.checked["daily entries"]++
			} else {
				a.checked["leaderboard entries"]++
			}
		}
		if len(results) > 0 {
			a.t.Errorf("%+v lacks %v", at, slices.Sorted(maps.Keys(results)))
		}
	}
}

func (a *faultAudit) entries(scope match.Scope, table match.Leaderboard) (entries []match.Entry) {
	for number := 0; ; number++ {
		page, err := a.store.Page(a.ctx, match.PlayerID{Scope: scope}, table, number, time.Now())
		a.must(err)
		if entries = append(entries, page.Entries...); number+1 == page.Pages() {
			return entries
		}
	}
}

// checkDuel compares a duel with its two games. Each visitor has one duel, so that is their whole record.
func (a *faultAudit) checkDuel(stored match.Duel) {
	duel, err := a.service.Duel(a.ctx, stored.Scope, stored.ID)
	a.must(err)
	var games [2]match.Match
	for i, side := range duel.Sides() {
		games[i] = a.games[match.GameRef{PlayerID: duel.PlayerID(side), ID: duel.ID}].Match
	}
	decided := games[0].ID != 0 && games[1].ID != 0 && games[0].Finished() && games[1].Finished()
	if decided != (duel.Stage == match.Decided) {
		a.t.Errorf("duel %v is at stage %d; both games are finished: %t", duel.ID, duel.Stage, decided)
	}
	for i, side := range duel.Sides() {
		own, rival := games[i].Game.Score, games[1-i].Game.Score
		var want match.DuelRecord
		switch {
		case !decided:
		case own > rival:
			want.Wins = 1
		case own < rival:
			want.Losses = 1
		default:
			want.Draws = 1
		}
		record, err := a.store.DuelRecord(a.ctx, duel.PlayerID(side))
		a.must(err)
		if record != want || side.Score != own {
			a.t.Errorf("duel %v: %s has %d points and the record %+v, want %d and %+v", duel.ID, side.Name, side.Score, record, own, want)
		}
	}
	if decided {
		a.checked["decided duels"]++
	}
}
