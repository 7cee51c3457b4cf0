package play_test

import (
	"testing"
	"time"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
)

func TestOnlyAPlayersOwnInputKeepsAServerThatRemovedTheBot(t *testing.T) {
	for name, c := range map[string]struct {
		after   func(*world)
		deleted int
	}{
		"a turn that times out": {func(w *world) { expect.Equal(w, "turns", w.relay().Turns, 1) }, 1},
		"a duel called off":     {func(w *world) { expect.NoError(w, w.Forget(w.Context(), bob)) }, 1},
		"an admin's removal":    {func(w *world) { expect.NoError(w, w.RemoveScores(w.Context(), w.by(ada))) }, 1},
		"a block":               {func(w *world) { expect.NoError(w, w.Block(w.Context(), w.by(ada))) }, 1},
		"a rename": {func(w *world) {
			input := w.by(ada)
			input.Name = "renamed"
			expect.Must(w.Leaderboard(w.Context(), input, match.ThisWeek, 4, 0))(w)
		}, 1},
		"a new game": {func(w *world) { w.open(5) }, 0},
		"a move in a duel": {func(w *world) {
			expect.Must(w.TypeMoves(w.Context(), w.by(bob), []engine.Direction{engine.Left, engine.Right}))(w)
		}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			const app match.AppID = 7
			w := newWorld(t)
			duel := expect.Must(w.Invite(w.Context(), w.by(ada), match.Duellist{User: bob, Name: "player 2"}, 3))(w)
			duel = expect.Must(w.AnswerDuel(w.Context(), w.by(bob), duel.ID, true))(w)
			for _, user := range []match.UserID{ada, bob} {
				expect.Must(w.PlayDuel(w.Context(), w.by(user), duel))(w)
			}
			turn := expect.Must(w.TakeTurn(w.Context(), w.by(ada)))(w)
			expect.Must(w.Move(w.Context(), w.by(ada), boardOf(turn), legal(turn.Match.Game.Board)))(w)
			w.wait(time.Second)
			expect.NoError(w, w.RecordPresence(w.Context(), app, play.Presence{club.Server: false}, nil))

			w.wait(3 * time.Minute)
			c.after(w)
			w.wait(30 * day)
			deleted := expect.Must(w.DeleteDepartedServers(w.Context(), app, func(match.ServerID) bool { return true }))(w)
			expect.Equal(w, "servers deleted", deleted, c.deleted)
		})
	}
}
