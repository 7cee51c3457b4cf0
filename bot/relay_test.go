package bot_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"twenty48/bot/play"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/puzzle"
	"twenty48/engine/relay"
	"twenty48/render"
)

// relayAt posts the card of a relay whose opening is a position.
func (r *rig) relayAt(p simtest.Player, position string) simulator.Message {
	r.t.Helper()
	service, input := play.New(r.store, r.Now, play.Host{}), play.Input{PlayerID: playerIDOf(p), Place: match.Place{Channel: match.ChannelID(p.Channel.ID)}}
	expect.Must(service.OpenRelay(r.t.Context(), input))(r.t)
	board := expect.Must(engine.ParseBoard(position))(r.t)
	if err := service.ChangeRelay(r.t.Context(), input.Scope, func(state *relay.Relay) { state.Opening = board }); err != nil {
		r.t.Fatal(err)
	}
	card := p.Run("/2048 relay").Reply()
	r.eventually("the card to be noted", func() bool {
		return expect.Must(r.store.Relay(r.t.Context(), input.Scope))(r.t).Card.Message == match.MessageID(card.ID)
	})
	return card
}

func (r *rig) awaitPostThatSays(channel *simulator.Channel, text string) (post simulator.Message) {
	r.t.Helper()
	r.eventually("a post that says "+text, func() bool {
		messages := channel.Messages()
		i := slices.IndexFunc(messages, func(m simulator.Message) bool { return !m.Private() && strings.Contains(m.Text(), text) })
		if i >= 0 {
			post = messages[i]
		}
		return i >= 0
	})
	return post
}

func TestARelayIsPlayedInTurns(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("Ada"), r.Player("Bob")
	card := r.relayAt(ada, corner(4, "2", "2"))
	expect.Equal(t, "the card's buttons", buttons(card), "Take a turn")
	r.says(card, "The board is free", "no corner")

	board := r.whispers(ada.Click(card, "Take a turn"), "Your turn: 20 moves", "corner")
	expect.Equal(t, "a turn's buttons", buttons(board), "⬅️ ⬆️ ⬇️ ➡️")
	expect.Equal(t, "a turn's opening", r.shown(board), r.shown(card))
	r.awaitText(card, "Playing now: **Ada**")
	r.whispers(bob.Click(card, "Take a turn"), "**Ada** is taking a turn", "Free at the latest: <t:")

	board = r.step(ada, board, 19)
	expect.Equal(t, "the card during a turn", r.shown(r.Current(card)), r.shown(card))
	board = r.step(ada, board, 1)
	r.says(board, "Your turn is kept")
	card = r.awaitText(card, "The board is free")
	expect.Equal(t, "the card after it", r.shown(card), r.shown(board))
	expect.Equal(t, "turns and runners", card.Field("Turns")+" "+card.Field("Last runners"), "1 Ada")
	r.whispers(ada.Click(card, "Take a turn"), "somebody else must run the next")

	// An older card shows the truth once it is pressed.
	newer := bob.Run("/2048 relay").Reply()
	card = r.awaitText(card, "newer card")
	r.whispers(bob.Click(card, "Take a turn"), "Your turn")
	r.awaitText(card, "Playing now: **Bob**")
	r.awaitText(newer, "Playing now: **Bob**")
	r.says(ada.Run("/2048 stats").Reply(), "Turns: 1 · relays won: 0")
}

func TestAnIdleTurnIsJudgedByItselfAndNamesNobodyIfDropped(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	card := r.relayAt(r.Player("Bob"), corner(4, "64", "2"))
	board := ada.Click(ada.Click(card, "Take a turn").Notice(), right).Reply()
	r.says(board, "Bring the 64 to a corner")
	r.awaitText(card, "Playing now")
	r.Advance(2 * time.Minute)
	r.awaitText(board, "Turn dropped")
	after := r.awaitText(card, "The board is free")
	expect.Equal(t, "position", r.shown(after), r.shown(card))
	expect.Equal(t, "turns", after.Field("Turns"), "1")
	r.omits(after, "Ada")
}

func TestAWonRelayIsPostedOnceWithItsReplay(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("@everyone"), r.Player("Bob")
	card := r.relayAt(ada, corner(4, "1024", "1024"))
	r.says(ada.Click(ada.Click(card, "Take a turn").Notice(), left).Reply(), "You made 2048")
	post := r.awaitPostThatSays(r.General, "Run by")
	r.says(post, "2048, in 1 turn", `\@everyone`, "server's record")
	expect.Equal(t, "pictures", len(post.Attachments), 1)
	card = r.awaitText(card, "starts a new relay")
	expect.Equal(t, "record", card.Field("Record"), "1 turn")
	expect.Equal(t, "pictures of a private replay", len(r.whispers(bob.Click(card, "Replay")).Attachments), 1)

	r.restart()
	expect.Equal(t, "empty cells of the next relay", r.shown(bob.Click(post, "Take a turn").Notice()).Empties(), 14)
	r.awaitText(card, "Playing now: **Bob**")
	posts := slices.DeleteFunc(r.General.Messages(), func(m simulator.Message) bool { return m.Private() || !strings.Contains(m.Text(), "Run by") })
	expect.Equal(t, "posts of the win", len(posts), 1)
}

func TestARelayWorksByItsButtonsWhereTheBotCannotSee(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("Ada"), r.Player("Bob")
	card := r.relayAt(ada, corner(4, "1024", "1024"))
	r.General.SetAppPermissions(0)
	r.Allow(simulator.Forbidden) // the bot learns it by trying
	won := ada.Click(ada.Click(card, "Take a turn").Notice(), left).Reply()
	expect.Equal(t, "pictures", len(r.whispers(ada.Click(won, "Replay")).Attachments), 1)
	r.whispers(bob.Click(card, "Take a turn"), "Your turn")
	expect.Equal(t, "record", r.awaitText(card, "Playing now: **Bob**").Field("Record"), "1 turn")
}

func TestAdminsRuleTheRelay(t *testing.T) {
	r := startRig(t)
	admin, games := r.Admin("Ada"), r.Server.AddChannel("games")
	r.whispers(admin.InDM().Run("/2048 relay"), "needs a server")
	card := r.relayAt(admin, corner(4, "512", "2"))
	admin.Choose(admin.Run("/2048-admin channels").Reply(), "Choose all the channels for public boards", "#games").Reply()
	r.whispers(admin.Run("/2048 relay"), "<#"+games.ID.String()+">")

	question := admin.Run("/2048-admin reset").Reply()
	r.says(question, "relay starts over")
	r.says(admin.Click(question, "Reset").Reply(), "relay starts over")
	r.Advance(time.Minute)
	r.AwaitMessage(card, func(m simulator.Message) bool { return r.shown(m).Top().Value() <= 4 })
}

func TestThePostsTellOfThePuzzleAndTheRelay(t *testing.T) {
	r := startRig(t)
	admin, bob, results := r.Admin("Ada"), r.Player("Bob"), r.Server.AddChannel("results")
	admin.Run("/2048-admin results channel:#results").Reply()
	live := r.awaitPostThatSays(results, "This week")
	solve(admin.In(results), admin.In(results).Click(live, "Today's puzzle").Reply(), wednesday)
	r.miss(bob, bob.Run("/2048 puzzle").Reply(), wednesday)
	solve(bob, bob.Run("/2048 puzzle number:1").Reply(), puzzle.Numbered(1)) // not the day's
	r.relayAt(bob, corner(4, "512", "2"))

	r.Advance(12*time.Hour + time.Minute)
	post := r.awaitPostThatSays(results, "Puzzle #367")
	r.says(post, "Solved by 1 of 2", "Solution: ||"+render.Arrow(wednesday.Solution()[0]), "Top tile 512")
	r.whispers(bob.In(results).Click(post, "Today's puzzle"), "Puzzle #368")
	r.whispers(bob.In(results).Click(r.awaitText(live, "Top tile 512"), "Take a turn"), "Your turn")
}
