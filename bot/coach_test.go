package bot_test

import (
	"bytes"
	"fmt"
	"image/png"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/render"
)

// hint takes a hint by command, says yes if it is asked, and returns the board that carries the hint.
func (r *rig) hint(p simtest.Player) simulator.Message {
	r.t.Helper()
	m := p.Run("/2048 hint").Reply()
	if strings.Contains(buttons(m), "Yes, hint") {
		return r.awaitHint(p.Click(m, "Yes, hint"))
	}
	r.says(m, "💡")
	return m
}

// awaitHint returns the board once it carries a hint. The first hint of a size loads a file, and on a
// slow machine its click is deferred meanwhile.
func (r *rig) awaitHint(in simtest.Interaction) simulator.Message {
	r.t.Helper()
	return r.awaitText(in.Reply(), "💡 **")
}

// buttonsOfStyle lists the emojis of a message's buttons of one colour.
func buttonsOfStyle(m simulator.Message, style discordgo.ButtonStyle) (emojis string) {
	for _, button := range m.Buttons() {
		if button.Style == int(style) {
			emojis += button.Emoji.Name
		}
	}
	return emojis
}

func TestAHintAsksOnceAndFreezesTheScore(t *testing.T) {
	r := startRig(t)
	for name, ask := range map[string]func(simtest.Player, simulator.Message) simtest.Interaction{
		"button":  func(p simtest.Player, m simulator.Message) simtest.Interaction { return p.Click(m, "Hint") },
		"command": func(p simtest.Player, _ simulator.Message) simtest.Interaction { return p.Run("/2048 hint") },
	} {
		ada := r.inNewServer(r.Player("ada"))
		m := ask(ada, r.score(ada, 5, 100)).Reply()
		r.omits(m, "💡 **")
		stored, _ := r.stored(ada)
		expect.Equal(t, name+": status while asking", stored.Status, match.Ranked)

		m = r.awaitHint(ada.Click(m, "Yes, hint"))
		m = r.step(ada, m, 1)
		r.says(m, "practice")
		r.awaitHint(ask(ada, m))
		ada.Run("/2048 move moves:ldru*10").Reply()
		r.says(ada.Run("/2048 leaderboard").Reply(), "**100**")
	}
}

func TestAHintIsOnItsBoardUntilTheNextMove(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	const position = "512 64 64 . / 8 . . . / . . . . / . . . ."
	in := ada.Click(ada.Click(r.plant(ada, position, 0), "Hint").Reply(), "Yes, hint")
	m := r.awaitHint(in)
	r.says(m, "💡 **⬅️ Left** merges two 64s")
	r.omits(m, "⚠️", "Right", "Down")
	expect.Equal(t, "the board with the hint", r.shown(m).String(), position)
	expect.Equal(t, "green buttons", buttonsOfStyle(m, discordgo.SuccessButton), left)

	m = ada.Click(m, left).Reply()
	r.omits(m, "💡 **")
	expect.Equal(t, "green buttons after a move", buttonsOfStyle(m, discordgo.SuccessButton), "")
}

func TestAHintSaysWhenTheCornerMustGo(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.plant(ada, "256 128 64 1024 / 128 64 32 8 / 64 32 8 16 / 8 16 32 .", 0)
	r.says(r.hint(ada), "**⬇️ Down**", "safer off the corner")
}

func TestAWarningKeepsTheCardAtTwoLines(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.plant(ada, "256 128 64 32 / 128 64 32 8 / 64 32 8 16 / 8 16 32 .", 0)
	m := r.hint(ada)
	r.says(m, "**⬇️ Down**")
	expect.Equal(t, "line breaks", strings.Count(m.Embeds[0].Description, "\n"), 1)
	expect.Equal(t, "red buttons", buttonsOfStyle(m, discordgo.DangerButton), right)

	ada.Run("/2048 settings theme:spoken").Reply()
	r.says(r.hint(ada), "lines up two 32s", "Right 100%")
}

func TestTheHintCommandNamesALegalMoveOnEverySize(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.whispers(ada.Run("/2048 hint"), "no game open")
	for size := engine.MinSize; size <= engine.MaxSize; size++ {
		r.plant(ada, corner(size, strings.Fields("2 4 8 16 32 64 128 256")[:size]...), 0)
		r.says(r.hint(ada), "**⬇️ Down** is the only move")
	}
}

func TestTheHintCommandKeepsAPrivateGamePrivate(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.Run("/2048 play size:5 private:true").Reply()
	for range 2 {
		expect.Equal(t, "private", r.hint(ada).Private(), true)
	}
}

func TestAQuestionPostedApartFromItsBoardStillGivesAHint(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	m := r.score(ada, 5, 100)
	stored, _ := r.stored(ada)
	r.score(ada, 4, 100)
	yes := render.Control{Verb: render.VerbHintGame, Server: stored.Scope.Server, Owner: stored.User, Game: stored.ID}
	hinted := ada.ForceClick(m, yes.String()).Notice()
	r.says(hinted, "💡 **")
	expect.Equal(t, "the board", r.shown(hinted), stored.Game.Board)
}

// plantFinished stores a seeded game played by rote to its end.
func (r *rig) plantFinished(p simtest.Player, size int) engine.Game {
	r.t.Helper()
	opening := expect.Must(engine.NewGame(engine.Seed{7}, size))(r.t)
	r.plantGame(p, opening, rote(opening, engine.MaxActions))
	return r.game(p)
}

// rote takes the four directions in turn, to the end of a game or until that many have moved.
func rote(game engine.Game, most int) []engine.Direction {
	var moves []engine.Direction
	for !game.Over() && game.Moves < most {
		moves = append(moves, engine.Directions()[len(moves)%4])
		game, _ = game.Play(moves[len(moves)-1]) // a blocked move leaves it as it is
	}
	return moves
}

// pictured reads a board from the description of a message's first picture.
func (r *rig) pictured(m simulator.Message) engine.Board {
	r.t.Helper()
	_, rows, _ := strings.Cut(m.Attachments[0].Description, "Row 1:")
	rows = regexp.MustCompile(`Row \d:`).ReplaceAllString(rows, "\n")
	emptyRow := strings.Repeat("0 ", strings.Count(rows, "\n")+1)
	return r.shown(simulator.Message{Content: strings.NewReplacer(".", "", "all empty", emptyRow, "empty", "0").Replace(rows)})
}

func TestAReviewsFurtherMovesAreAPressAway(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.plantFinished(ada, 4)
	review := ada.Run("/2048 review").Reply()
	if len(review.Embeds) != 1 || len(review.Buttons()) < 2 {
		t.Fatalf("%d cards and the buttons %q, want one card and a further move", len(review.Embeds), buttons(review))
	}
	for _, further := range review.Buttons()[1:] {
		page := r.whispers(ada.ClickID(review, further.CustomID), further.Label, "raised the risk")
		expect.Equal(t, "position", r.shown(r.whispers(ada.Click(page, "Try from here"), "practice")), r.pictured(page))
	}
}

func TestAReviewShowsCostlyMovesToTryAgain(t *testing.T) {
	r := startRig(t)
	r.awaitTiles()
	ada := r.Player("ada")
	r.plantFinished(ada, 5)
	r.whispers(ada.Run("/2048 review"), "3×3 or 4×4")
	finished := r.plantFinished(ada, 3)
	r.step(ada, ada.Run("/2048 play size:3").Reply(), 2)

	review := r.whispers(ada.Run("/2048 review"), "Accuracy", " cost **")
	expect.Equal(t, "pictures", len(review.Attachments), 2)
	for _, picture := range review.Attachments {
		expect.Must(png.Decode(bytes.NewReader(picture.Data)))(t)
	}
	expect.Equal(t, "the chart is described", strings.Contains(review.Attachments[1].Description, "Chart"), true)
	stats := ada.Run("/2048 stats").Reply().Text()
	sandbox := r.whispers(ada.Click(review, "Try from here"), "practice")
	expect.Equal(t, "position", r.shown(sandbox), r.pictured(review))
	if r.game(ada).Seed == finished.Seed {
		t.Error("the sandbox has the reviewed game's seed")
	}
	r.finish(ada)
	expect.Equal(t, "stats after a tried position", ada.Run("/2048 stats").Reply().Text(), stats)
	r.step(ada, ada.Run("/2048 play size:3").Reply(), 1)
	expect.Equal(t, "moves of the player's own game", r.game(ada).Moves, 3)
	r.says(ada.Run("/2048 leaderboard size:3").Reply(), fmt.Sprintf("**%d**", finished.Score))
}

func TestTriedPositionsDoNotDisplaceThePlayersOwnGames(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.plantFinished(ada, 3) // holds the record, which is kept anyway
	finished := r.plantFinished(ada, 3)
	review := ada.Run("/2048 review").Reply()
	for range match.KeptGames + 1 {
		r.step(ada, r.whispers(ada.ClickID(review, review.Buttons()[0].CustomID), "practice"), 1)
	}
	r.says(ada.Run("/2048 review").Reply(), fmt.Sprint("Moves ", finished.Moves))
}

func TestOnlySmallFinishedGamesHaveAReviewButton(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	older := r.score(ada, 5, 100)
	ada.Click(ada.Click(ada.Run("/2048 play").Reply(), "New").Reply(), "Start over").Answer()
	ended := buttons(ada.Click(older, down).Reply())
	expect.Equal(t, "Replay and Review on size 5", [2]bool{strings.Contains(ended, "Replay"), strings.Contains(ended, "Review")}, [2]bool{true, false})
	ada.Run("/2048 play size:3").Reply()
	r.whispers(ada.Click(r.finish(ada), "Review"), "Accuracy")
}

func TestSlowWorkHasACooldownPerUser(t *testing.T) {
	r := newRig(t, simulator.Config{NoRateLimits: true})
	r.config.UserRateLimit = 1000
	var now atomic.Int64
	now.Store(r.Now().Unix())
	r.config.Now = func() time.Time { return time.Unix(now.Load(), 0) }
	r.start()
	ada, bob := r.Player("ada"), r.Player("bob")
	r.whispers(ada.Run("/2048 replay"), "No finished game") // which starts no cooldown
	r.plantFinished(ada, 3)
	r.plantFinished(bob, 3)
	r.says(ada.Run("/2048 replay").Reply(), "Replay")
	r.whispers(ada.Run("/2048 replay"), "again in 15 seconds")
	r.says(bob.Run("/2048 replay").Reply(), "Replay")
	now.Add(15)
	r.says(ada.Run("/2048 replay").Reply(), "Replay")
}

func TestAFullPoolSaysBusyAndCostsNoRanking(t *testing.T) {
	r := startRig(t)
	ada, bob, eve := r.Player("ada"), r.Player("bob"), r.Player("eve")
	m := r.score(ada, 5, 100)
	r.score(bob, 3, 100)
	r.score(eve, 3, 100)
	r.hint(bob)
	// A job keeps its slot until its deferral is confirmed, so holding those back fills the pool.
	release := make(chan struct{})
	var waiting []simtest.Interaction
	fill := func(command string) {
		r.SetFaults(func(call simulator.Call) simulator.Fault {
			if call.CallbackType() == simulator.DeferredReply {
				return simulator.Fault{HoldReply: release}
			}
			return simulator.Fault{}
		})
		defer r.SetFaults(nil)
		in := bob.Run(command)
		for ; in.Answer().Type == simulator.DeferredReply; in = bob.Run(command) {
			if waiting = append(waiting, in); len(waiting) > 2000 {
				t.Fatal("the pool has no bound")
			}
		}
		r.whispers(in, "busy")
	}
	fill("/2048 stats")
	r.hint(eve) // hints have places of their own
	fill("/2048 hint")
	r.whispers(ada.Run("/2048 hint"), "busy")
	r.omits(r.step(ada, m, 1), "practice")
	close(release)
	for _, in := range waiting {
		r.omits(in.Reply(), "busy")
	}
	r.hint(ada)
}
