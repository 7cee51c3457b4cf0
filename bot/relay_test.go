package bot_test

import (
	"fmt"
	"net/http"
	"regexp"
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
	"twenty48/engine/relay"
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

// takeTurn presses a card's button, and returns the private first response.
func (r *rig) takeTurn(p simtest.Player, card simulator.Message, texts ...string) simulator.Message {
	r.t.Helper()
	press := p.Click(card, "Take a turn")
	expect.Equal(r.t, "the first response", press.Answer().Type, simulator.NewMessage)
	return r.whispers(press, texts...)
}

func TestARelayIsPlayedInTurns(t *testing.T) {
	r := startRig(t)
	r.awaitTiles()
	ada, bob := r.Player("Ada"), r.Player("Bob")
	card := r.relayAt(ada, corner(4, "2", "2"))
	expect.Equal(t, "the card's buttons", buttons(card), "Take a turn Refresh")
	r.says(card, "Who's next?", "in a corner", "0%", "Row 1: 2, 2, empty, empty")

	board := r.takeTurn(ada, card, "Relay to 2048", "Ends <t:", "0/20 moves", "corner")
	expect.Equal(t, "a turn's opening", r.shown(board), r.shown(card))
	r.awaitText(card, "**Ada** is playing")
	r.takeTurn(bob, card, "**Ada** is playing", "Next turn: <t:")

	board = r.step(ada, board, 19)
	expect.Equal(t, "the card during a turn", r.shown(r.Current(card)), r.shown(card))
	board = r.step(ada, board, 1)
	r.says(board, "Your turn is kept")
	r.omits(board, "Time's up")
	card = r.awaitText(card, "Who's next?")
	expect.Equal(t, "the card after it", r.shown(card), r.shown(board))
	r.says(card, "1 turn", "2%", "Latest: Ada")
	r.takeTurn(ada, card, "someone else goes next")

	// An older card still deals a turn, and names nobody, since nothing would keep it current.
	newer := bob.Run("/2048 relay").Reply()
	card = r.awaitText(card, "newer card")
	r.takeTurn(bob, card, "0/20 moves")
	r.takeTurn(ada, r.awaitText(newer, "**Bob** is playing"), "**Bob** is playing")
	r.omits(r.Current(card), "Bob")
}

func TestACrowdThatPressesLeavesTheNextRunnerABoard(t *testing.T) {
	r := newRig(t, simulator.Config{})
	r.start()
	card := r.relayAt(r.Player("Ada"), corner(4, "2", "2"))
	r.takeTurn(r.Player("Bob"), card)
	for i := range 40 {
		r.takeTurn(r.Player(fmt.Sprint("member ", i)), card, "**Bob** is playing")
	}
	r.Advance(2 * time.Minute)
	r.takeTurn(r.Player("Cy"), card, "0/20 moves")
	r.awaitText(card, "**Cy** is playing")
	expect.Equal(t, "follow-ups", len(r.Calls(simulator.CreateFollowUp)), 0)
}

func TestATurnWithoutAMoveSaysThatTimeRanOut(t *testing.T) {
	r := startRig(t)
	card := r.relayAt(r.Player("Bob"), corner(4, "64", "2"))
	board := r.takeTurn(r.Player("Ada"), card, "Finish with the **64** in a corner")
	r.awaitText(card, "is playing")
	r.Advance(2 * time.Minute)
	r.says(r.awaitText(board, "Time's up"), "You made no move")
	r.omits(r.awaitText(card, "Who's next?"), "Ada", "1 turn")
}

func TestABoardSaysWhenTheTenMinutesEnd(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	card := r.relayAt(ada, corner(4, "2", "2"))
	board := r.takeTurn(ada, card)
	latest := regexp.MustCompile(`<t:\d+:R>`).FindString(r.awaitText(card, "is playing").Text())
	for range 5 {
		r.omits(board, latest)
		r.Advance(100 * time.Second)
		board = r.step(ada, board, 1)
	}
	r.says(board, "Ends "+latest)
}

func TestAnIdleTurnIsJudgedByItselfAndNamesNobodyIfDropped(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	card := r.relayAt(r.Player("Bob"), corner(4, "64", "2"))
	board := ada.Click(r.takeTurn(ada, card), right).Reply()
	r.says(board, "Get the 64 into a corner")
	r.awaitText(card, "is playing")
	r.Advance(2 * time.Minute)
	r.says(r.awaitText(board, "Dropped"), "Time's up")
	after := r.awaitText(card, "Who's next?")
	expect.Equal(t, "position", r.shown(after), r.shown(card))
	r.says(after, "1 turn")
	r.omits(after, "Ada")
}

func TestACardWhoseEditWasRefusedIsEditedLater(t *testing.T) {
	r := startRig(t)
	ada := r.Player("Ada")
	card := r.relayAt(r.Player("Bob"), corner(4, "2", "2"))
	r.takeTurn(ada, card)
	r.awaitText(card, "**Ada** is playing")

	r.Allow(simulator.Forbidden)
	r.General.SetAppPermissions(0)
	r.forget(ada.InDM())
	r.eventually("the refusal to be noted", func() bool {
		return expect.Must(r.store.Relay(t.Context(), playerIDOf(ada).Scope))(t).Card.Digest == 0
	})
	r.says(r.Current(card), "Ada")
	r.General.SetAppPermissions(simulator.DefaultPermissions)
	r.Advance(time.Hour + time.Minute)
	r.omits(r.awaitText(card, "Who's next?"), "Ada")
}

func TestACardThatOnlyATokenCanEditComesToBeCurrent(t *testing.T) {
	r := startRig(t)
	ada, bob, cy := r.Player("Ada"), r.Player("Bob"), r.Player("Cy")
	r.General.SetAppPermissions(0)
	card := ada.Run("/2048 relay").Reply()
	r.AwaitIdle()

	// The command's token serves first.
	board := r.takeTurn(ada, card)
	r.awaitText(card, "**Ada** is playing")
	r.takeTurn(bob, card, "**Ada** is playing")
	board = r.step(ada, board, 20)
	expect.Equal(t, "the card after a turn", r.shown(r.awaitText(card, "Who's next?")), r.shown(board))

	// Then that of a member who finds the board held.
	r.Advance(time.Hour)
	r.takeTurn(bob, card, "0/20 moves")
	r.says(cy.Click(card, "Take a turn").Reply(), "**Bob** is playing", "Relay to 2048")
	r.Advance(2 * time.Minute)
	r.awaitText(card, "Who's next?")

	// Or that of Refresh.
	r.Advance(time.Hour)
	r.takeTurn(cy, card, "0/20 moves")
	r.says(ada.Click(card, "Refresh").Reply(), "**Cy** is playing")
	expect.Equal(t, "follow-ups", len(r.Calls(simulator.CreateFollowUp)), 0)
}

func TestAWonRelayIsPostedOnceWithItsReplay(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("@everyone"), r.Player("Bob")
	card := r.relayAt(ada, corner(4, "1024", "1024"))
	r.says(ada.Click(r.takeTurn(ada, card), left).Reply(), "You made 2048")
	post := r.awaitPostThatSays(r.General, "Runners:")
	r.says(post, "2048 in 1 turn", `\@everyone`, "Server record")
	expect.Equal(t, "pictures", len(post.Attachments), 1)
	card = r.awaitText(card, "start a new relay")
	r.says(card, "100%", "Record: 1")
	expect.Equal(t, "pictures of a private replay", len(r.whispers(bob.Click(card, "Replay")).Attachments), 1)

	r.restart()
	expect.Equal(t, "empty cells of the next relay", r.shown(r.takeTurn(bob, post)).Empties(), 14)
	r.awaitText(card, "**Bob** is playing")
	expect.Equal(t, "posts of the win", postsOfAWin(r.General), 1)
}

func postsOfAWin(channel *simulator.Channel) int {
	return len(slices.DeleteFunc(channel.Posts(), func(m simulator.Message) bool { return !strings.Contains(m.Text(), "Runners:") }))
}

func TestAWinGoesToTheResultsChannelOnceIfItsOwnRefuses(t *testing.T) {
	r := startRig(t)
	ada, results := r.Admin("Ada"), r.Server.AddChannel("results")
	ada.Run("/2048-admin results channel:#results").Reply()
	r.awaitPostThatSays(results, "This week")
	card := r.relayAt(ada, corner(4, "1024", "1024"))
	r.General.SetAppPermissions(0)
	r.Allow(simulator.Forbidden) // the bot learns it by trying
	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route == simulator.CreateMessage && strings.Contains(call.Path, results.ID.String()) {
			return simulator.Fault{Status: http.StatusBadGateway, Applied: true}
		}
		return simulator.Fault{}
	})
	won := ada.Click(r.takeTurn(ada, card), left).Reply()
	expect.Equal(t, "pictures of a private replay", len(r.whispers(ada.Click(won, "Replay")).Attachments), 1)
	expect.Equal(t, "pictures", len(r.awaitPostThatSays(results, "Runners:").Attachments), 1)

	// The bot does not know that the post was made, and its own channel would now take one.
	r.awaitLog("trying again")
	r.SetFaults(nil)
	r.General.SetAppPermissions(simulator.DefaultPermissions)
	r.Advance(10 * time.Minute)
	r.eventually("the win to be noted", func() bool {
		return expect.Must(r.store.Relay(t.Context(), playerIDOf(ada).Scope))(t).Announced
	})
	expect.Equal(t, "posts in each channel", []int{postsOfAWin(r.General), postsOfAWin(results)}, []int{0, 1})
}

func TestAdminsRuleTheRelay(t *testing.T) {
	r := startRig(t)
	admin, games := r.Admin("Ada"), r.Server.AddChannel("games")
	r.whispers(admin.InDM().Run("/2048 relay"), "needs a server")
	card := r.relayAt(admin, corner(4, "512", "2"))
	admin.Choose(admin.Run("/2048-admin channels").Reply(), "Pick channels for public boards", "#games").Reply()
	r.whispers(admin.Run("/2048 relay"), "<#"+games.ID.String()+">")

	question := admin.Run("/2048-admin reset").Reply()
	r.says(question, "relay and its record start over")
	r.says(admin.Click(question, "Reset").Reply(), "relay and its record start over")
	r.Advance(time.Minute)
	r.AwaitMessage(card, func(m simulator.Message) bool { return r.shown(m).Top().Value() <= 4 })
}

func TestTheLiveLeaderboardLeadsToTheRelay(t *testing.T) {
	r := startRig(t)
	admin, bob, results := r.Admin("Ada"), r.Player("Bob"), r.Server.AddChannel("results")
	r.relayAt(bob, corner(4, "512", "2"))
	admin.Run("/2048-admin results channel:#results").Reply()
	r.takeTurn(bob.In(results), r.awaitPostThatSays(results, "Biggest tile 512"), "0/20 moves")
}

func TestTheCardShowsTheWayTo2048(t *testing.T) {
	r := startRig(t)
	r.awaitTiles()
	ada := r.Player("Ada")
	card := r.relayAt(ada, "512 256 128 64 / 4 8 16 32 / 4 . . . / . . . .")
	r.says(card, "🟨🟨🟨🟨➖➖➖➖ **50%**", "Row 2: 4, 8, 16, 32.")
	r.takeTurn(ada, card, "Finish with the **512** in a corner")
	r.awaitText(card, "is playing")
	r.says(r.relayAt(ada, "1024 512 512 64 / . . . . / . . . . / . . . ."), "➖ **99%**")
}

func TestOfTwoCardsPostedAtOnceOnlyOneStays(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("Ada"), r.Player("Bob")
	r.relayAt(ada, corner(4, "2", "2"))
	first, second := ada.Run("/2048 relay"), bob.Run("/2048 relay")
	older, newer := first.Reply(), second.Reply()
	if older.ID > newer.ID {
		older = newer
	}
	r.awaitText(older, "newer card")
}
