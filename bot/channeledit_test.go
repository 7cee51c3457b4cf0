package bot_test

import (
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
	"testing"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
)

func TestEightBoardsInAChannelTakeTurnsAndShowTheNewest(t *testing.T) {
	expect.Slow(t)
	r := newRig(t, simulator.Config{})
	r.start()
	var players []simtest.Player
	var boards []simulator.Message
	for i := range 8 {
		players = append(players, r.Player(fmt.Sprint("player", i)))
		boards = append(boards, r.reactionBoard(players[i]))
	}
	for range 5 {
		for i, p := range players {
			tapAround(p, boards[i], 4)
		}
		time.Sleep(400 * time.Millisecond)
	}
	for _, p := range players {
		if moves := len(r.settledLog(p)); moves < 15 {
			t.Errorf("20 taps ahead of a slow display made %d moves", moves)
		}
	}
	// The first player taps on, which must keep nobody from their turn.
	played := len(r.Calls(simulator.EditMessage))
	for i, p := range players[1:] {
		for r.shown(r.Current(boards[i+1])) != r.game(p).Board && len(r.Calls(simulator.EditMessage)) < played+20 {
			tapAround(players[0], boards[0], 2)
			time.Sleep(300 * time.Millisecond)
		}
	}
	turns := map[string]int{}
	for _, edit := range r.Calls(simulator.EditMessage)[played+1:] { // one may have been under way
		expect.Equal(t, "status of an edit", edit.Status, http.StatusOK)
		turns[path.Base(edit.Path)]++
	}
	for i, board := range boards {
		// A board that took a second turn would have been drawn from an old position in its first.
		if taken := turns[board.ID.String()]; taken > 1 && (i > 0 || taken > 2) {
			t.Errorf("board %d had %d turns while the others caught up", i, taken)
		}
		r.settledLog(players[i])
		r.awaitStored(players[i], board)
	}
}

func TestTheLimitOnOldMessagesHoldsUpNoYoungBoard(t *testing.T) {
	expect.Slow(t)
	r := newRig(t, simulator.Config{})
	r.start()
	ada, bob := r.Player("ada"), r.Player("bob")
	old, other := r.reactionBoard(ada), ada.Run("/2048 leaderboard").Reply()
	r.Advance(2 * time.Hour)
	young := r.reactionBoard(bob)
	// The bot paces itself, so it meets the limit only if another process has used it up.
	another := discord.NewClient(discord.Options{APIURL: r.APIURL(), Token: r.Token()})
	defer another.Close()
	for range 3 {
		permit := expect.Must(another.AwaitEdit(t.Context(), r.General.ID.String()))(t)
		expect.Must(permit.Edit(t.Context(), other.ID.String(), &discord.Message{Content: "edited"}))(t)
	}

	ada.React(old, left)
	r.awaitLog("code 30046")
	bob.React(young, left)
	r.awaitText(young, " · 1 move")
	expect.Equal(t, "moves on the old board by then", r.Current(old).Field("Moves"), "0")
	r.awaitText(old, " · 1 move")
}

func TestWithoutEmbedLinksAReactionBoardKeepsItsFigures(t *testing.T) {
	expect.Slow(t)
	for name, known := range map[string]bool{"from the start": true, "taken away later": false} {
		t.Run(name, func(t *testing.T) {
			r := startRig(t)
			ada := r.Player("ada")
			if known {
				r.General.SetAppPermissions(simulator.DefaultPermissions &^ simulator.EmbedLinks)
			}
			m := r.reactionBoard(ada)
			r.General.SetAppPermissions(simulator.DefaultPermissions &^ simulator.EmbedLinks)
			ada.React(m, left)
			m = r.awaitText(m, " · 1 move")
			r.says(m, "ada · **0**")
			expect.Equal(t, "it went without its figures", m.Edits > 1, !known)

			// A new process can read such a board, so it takes the tap.
			r.Advance(time.Minute)
			r.restart()
			ada.React(m, down)
			m = r.awaitText(m, " · 2 move")

			r.General.SetAppPermissions(simulator.DefaultPermissions)
			ada.Run("/2048 help").Answer() // which tells the bot
			ada.React(m, up)
			r.AwaitMessage(m, func(m simulator.Message) bool { return m.Field("Moves") == "3" })
		})
	}
}

func TestWithoutEmbedLinksAFinishedDuelShowsItsResult(t *testing.T) {
	r := startRig(t)
	r.General.SetAppPermissions(simulator.DefaultPermissions &^ (simulator.EmbedLinks | simulator.SendMessages)) // the old invite
	ada, bob := r.Player("ada"), r.Player("bob")
	card := r.acceptedDuel(ada, bob)
	for _, p := range []simtest.Player{ada, bob} {
		p.Click(card, "Play").Reply()
		r.finish(p)
	}
	card = r.AwaitMessage(card, func(m simulator.Message) bool { return buttons(m) == "Rematch" })
	r.says(card, "Duel · 3×3")
	for _, p := range []simtest.Player{ada, bob} {
		if want := p.User.Name + " · **" + strconv.Itoa(r.game(p).Score) + "**"; !strings.Contains(strings.ReplaceAll(card.Content, ",", ""), want) {
			t.Errorf("no %q in:\n%s", want, card.Content)
		}
	}
	for _, seen := range r.History(card) {
		expect.Equal(t, "the card was blank", seen.Text() == "", false)
	}
}

func TestANoticeAsksOnlyForThePermissionsThatAreMissing(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	names := map[simulator.Permissions]string{
		simulator.ViewChannel: "View Channel", simulator.AddReactions: "Add Reactions", simulator.ReadMessageHistory: "Read Message History",
	}
	for _, missing := range []simulator.Permissions{
		simulator.ViewChannel, simulator.AddReactions, simulator.ReadMessageHistory, simulator.AddReactions | simulator.ReadMessageHistory,
	} {
		r.General.SetAppPermissions(simulator.DefaultPermissions &^ missing)
		note := ada.Run("/2048 play controls:reactions").Reply()
		for permission, name := range names {
			expect.Equal(t, "it asks for "+name, strings.Contains(note.Text(), name), missing&permission != 0)
		}
	}
}
