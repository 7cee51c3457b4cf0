package main_test

import (
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage"
)

func TestASecondProcessShowsWhatTheFirstStoredAndDiedOn(t *testing.T) {
	h := newHost(t)
	store := storage.New(h.redis.Client(t))
	first := h.startBot(nil)
	ada, bob, eve := h.discord.Player("ada"), h.discord.Player("bob"), h.discord.Player("eve")
	stored := func(user *simulator.User) engine.Game {
		seat := match.PlayerID{Scope: match.Scope{Server: match.ServerID(h.discord.Server.ID)}, User: match.UserID(user.ID)}
		snapshot, err := store.Load(t.Context(), seat, storage.Prefetch{}, time.Now())
		h.must(err)
		m, err := snapshot.Match(t.Context(), snapshot.Player.Games[0].ID)
		h.must(err)
		return m.Game
	}
	legal := func(user *simulator.User) string {
		if stored(user).Board.CanMove(engine.Left) {
			return arrows[engine.Left]
		}
		if stored(user).Board.CanMove(engine.Right) {
			return arrows[engine.Right]
		}
		t.Fatal("a board of three tiles moves sideways")
		return ""
	}
	tapped, clicked := ada.Run("/2048 play controls:reactions").Reply(), bob.Run("/2048 play").Reply()
	eve.Run("/2048 play").Reply()
	h.discord.AwaitMessage(tapped, func(m simulator.Message) bool { return len(m.Reactions) == len(arrows) })
	h.discord.Gateway().SpoilHandshakes(simulator.Handshake{Lag: 300 * time.Millisecond})
	h.startBot(nil)

	// None of its answers gets through, as if it had died right after each commit.
	h.discord.SetFaults(func(simulator.Call) simulator.Fault { return simulator.Fault{Drop: true} })
	ada.React(tapped, legal(ada.User))
	click, typed := bob.Click(clicked, legal(bob.User)), eve.Run("/2048 move moves:"+legal(eve.User))
	users := []*simulator.User{ada.User, bob.User, eve.User}
	for _, user := range users {
		first.await("the commits", func() bool { return stored(user).Moves == 1 })
	}
	first.Kill()
	h.discord.SetFaults(nil)

	click.Answer()
	for i, board := range []simulator.Message{tapped, clicked, typed.Reply()} {
		h.discord.AwaitMessage(board, func(m simulator.Message) bool { return m.Field("Moves") == "1" && shows(m, stored(users[i])) })
	}
	ada.React(tapped, legal(ada.User))
	h.discord.AwaitMessage(tapped, func(m simulator.Message) bool { return m.Field("Moves") == "2" })
}
