package bot_test

import (
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"twenty48/bot/internal/expect"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/match"
)

func (r *rig) forget(p simtest.Player) {
	r.t.Helper()
	r.awaitText(p.Click(r.whispers(p.Run("/2048 forget")), "Delete").Reply(), "no longer hold")
}

// traces lists the keys that hold any of the texts, in their name or their content.
func (r *rig) traces(texts ...string) string {
	ctx := r.t.Context()
	var found []string
	for _, key := range expect.Must(r.client.Keys(ctx, "*").Result())(r.t) {
		content := key
		switch r.client.Type(ctx, key).Val() {
		case "hash":
			content += fmt.Sprint(r.client.HGetAll(ctx, key).Val())
		case "set":
			content += fmt.Sprint(r.client.SMembers(ctx, key).Val())
		case "zset":
			content += fmt.Sprint(r.client.ZRange(ctx, key, 0, -1).Val())
		default:
			content += r.client.Get(ctx, key).Val()
		}
		if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(content, text) }) {
			found = append(found, key)
		}
	}
	return strings.Join(found, " ")
}

// playEverything leaves data of every kind in the player's server.
func (r *rig) playEverything(p, rival simtest.Player) {
	r.t.Helper()
	r.reactionBoard(p)
	r.plantFinished(p, 3)
	card := r.acceptedDuel(p, rival)
	r.step(p, p.Click(card, "Play").Reply(), safeMoves)
	r.step(rival, rival.Click(card, "Play").Reply(), 1)
	r.step(p, p.Run("/2048 daily").Reply(), safeMoves)
	r.score(p, 4, 500)
}

func TestForgetAsksAndThenLeavesNoTrace(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("adalovelace"), r.Player("bob")
	r.playEverything(ada, bob)
	elsewhere := r.inNewServer(ada)
	old := r.score(elsewhere, 4, 100)
	r.score(ada.InDM(), 4, 100)
	ada.Run("/2048 settings theme:text").Reply()
	r.score(bob, 4, 50)
	marks := []string{ada.User.ID.String(), "adalovelace", string(binary.AppendUvarint(nil, uint64(ada.User.ID)))}

	before := r.traces(marks...)
	r.says(ada.Click(ada.Run("/2048 forget").Reply(), "Cancel").Reply(), "Nothing was changed")
	if before == "" || len(r.traces(marks...)) != len(before) {
		t.Fatalf("data before any deletion: %q, then %q", before, r.traces(marks...))
	}
	r.forget(ada)
	r.whispers(elsewhere.Click(old, down), "no longer kept")
	expect.Equal(t, "traces", r.traces(marks...), "")
	r.says(bob.Run("/2048 leaderboard").Reply(), "**#1** bob")
}

func TestSomebodyWhoWasOnlyInvitedCanBeForgotten(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bobbytables")
	card := ada.Run("/2048 duel opponent:@bobbytables").Reply()
	decline, _ := card.Button("Decline")
	r.forget(bob)
	// Forced, as the check that follows a new card may have redrawn it by now.
	expect.Equal(t, "buttons of the card", buttons(ada.ForceClick(card, decline.CustomID).Reply()), "")
	r.says(r.Current(card), "called off")
	expect.Equal(t, "traces", r.traces(bob.User.ID.String(), "bobbytables"), "")
}

func TestExportHasEverythingButLiveSeeds(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.playEverything(ada, bob)
	r.score(ada.InDM(), 5, 100)
	ada.Run("/2048 settings theme:spoken").Reply()
	data := r.whispers(ada.Run("/2048 export")).Attachments[0].Data
	var export struct {
		User   string `json:"user_id"`
		Theme  string
		Places []struct {
			Server  string `json:"server_id"`
			Name    string
			Streak  int               `json:"daily_streak"`
			Entries []json.RawMessage `json:"leaderboard_entries"`
			Duels   []struct{ Stage string }
			Games   []struct {
				Mode, Seed, Log string
				Finished        bool
				Board           [][]int
			}
		}
	}
	expect.Equal(t, "decoding", json.Unmarshal(data, &export), nil)
	expect.Equal(t, "user, theme and places", fmt.Sprint(export.User, export.Theme, len(export.Places)), fmt.Sprint(ada.User.ID.String(), "spoken", 2))
	place := export.Places[0]
	expect.Equal(t, "place", fmt.Sprintln(place.Server, place.Name, place.Streak, len(place.Entries), place.Duels, len(place.Games)),
		fmt.Sprintln(r.Server.ID, "ada", 1, 5, "[{running}]", 5))
	for _, game := range place.Games {
		expect.Equal(t, "a seed in a "+game.Mode+" game", game.Seed != "", game.Finished)
		if len(game.Board) == 3 && game.Finished {
			replayed := expect.Must(engine.NewGame(engine.Seed(expect.Must(hex.DecodeString(game.Seed))(t)), 3))(t)
			for _, direction := range parseLog(t, game.Log) {
				replayed = expect.Must(replayed.Play(direction))(t)
			}
			expect.Equal(t, "the exported game, replayed", replayed.Board, expect.Must(engine.NewBoard(game.Board))(t))
		}
	}
}

func parseLog(t *testing.T, log string) (moves []engine.Direction) {
	for _, letter := range log {
		moves = append(moves, expect.Must(engine.ParseMoves(string(letter)))(t)...)
	}
	return moves
}

func TestAdminCommandsAreCheckedInTheHandler(t *testing.T) {
	r := startRig(t)
	ada, boss := r.Player("ada"), r.Admin("boss")
	r.score(ada, 4, 100)
	r.Server.OpenCommand("2048-admin")
	for _, command := range []string{"remove user:@ada", "reset", "channels"} {
		r.whispers(ada.Run("/2048-admin "+command), "Manage Server")
	}
	question, menu := boss.Run("/2048-admin reset").Reply(), boss.Run("/2048-admin channels").Reply()
	r.Server.Join(boss.User, simulator.Membership{})
	r.whispers(boss.Click(question, "Reset"), "Manage Server")
	r.whispers(boss.Choose(menu, "", "#general"), "Manage Server")
	r.says(ada.Run("/2048 leaderboard").Reply(), "**100**")
}

func TestAnAdminRemovesOnePlayersScores(t *testing.T) {
	r := startRig(t)
	ada, bob, boss := r.Player("ada"), r.Player("bob"), r.Admin("boss")
	elsewhere := r.inNewServer(ada)
	r.playEverything(ada, bob)
	r.score(bob, 4, 50)
	r.score(elsewhere, 4, 70)
	r.says(boss.Click(boss.Run("/2048-admin remove user:@boss").Reply(), "Remove").Reply(), "no scores")
	r.says(boss.Click(boss.Run("/2048-admin remove user:@ada").Reply(), "Remove").Reply(), "Removed")

	r.says(ada.Run("/2048 move moves:ldru*10").Reply(), "unranked")
	for _, options := range []string{"size:4", "size:4 period:week", "size:3", "period:daily"} {
		r.omits(bob.Run("/2048 leaderboard "+options).Reply(), "ada")
	}
	stats := ada.Run("/2048 stats").Reply()
	expect.Equal(t, "stats", stats.Field("Games")+"|"+stats.Field("Daily streak")+"|"+stats.Field("Bests"), "0|0 days|No ranked score yet")
	expect.Equal(t, "duels", len(expect.Must(r.store.Duels(t.Context(), seatOf(bob)))(t)), 0)
	r.says(elsewhere.Run("/2048 leaderboard").Reply(), "**70**")
	r.score(ada, 4, 20)
	r.says(bob.Run("/2048 leaderboard size:4").Reply(), "**#1** bob", "**#2** ada · **20**")
}

func TestAResetAsksAndOldGamesDoNotComeBack(t *testing.T) {
	r := startRig(t)
	ada, boss := r.Player("ada"), r.Admin("boss")
	r.step(ada, ada.Run("/2048 daily").Reply(), safeMoves)
	r.score(ada, 5, 900)
	r.score(ada, 4, 500)
	board := func(options string) simulator.Message { return boss.Run("/2048 leaderboard " + options).Reply() }

	question := r.whispers(boss.Run("/2048-admin reset size:4"), "4×4")
	r.says(board("size:4"), "500")
	r.says(boss.Click(question, "Reset").Reply(), "4×4 leaderboards are emptied")
	ada.Run("/2048 move moves:ldru*10").Reply()
	r.says(board("size:4"), "No scores yet")
	r.says(board("size:4 period:week"), "No scores yet")
	r.says(board("size:5"), "900")
	r.says(board("period:daily"), "ada")
	expect.Equal(t, "best on the card", r.score(ada, 4, 40).Field("Best"), "40")
	r.says(board("size:4"), "**40**")

	boss.Click(boss.Run("/2048-admin reset").Reply(), "Reset").Answer()
	for _, options := range []string{"size:4", "size:5", "period:daily"} {
		r.says(board(options), "No scores yet")
	}
}

func TestPublicBoardsCanBeLimitedToChannels(t *testing.T) {
	r := startRig(t)
	ada, boss := r.Player("ada"), r.Admin("boss")
	games := r.Server.AddChannel("games")
	inGames := ada.In(games)
	r.plantFinished(ada, 3)
	menu := boss.Choose(r.whispers(boss.Run("/2048-admin channels"), "every channel"), "", "#games").Reply()
	r.says(menu, "<#"+games.ID.String()+">")

	expect.Equal(t, "private in the channel", inGames.Run("/2048 play").Reply().Private(), false)
	expect.Equal(t, "private in its thread", ada.In(games.AddThread("chat")).Run("/2048 play").Reply().Private(), false)
	r.whispers(ada.Run("/2048 move moves:ld"), "moved")
	r.whispers(ada.Run("/2048 replay"), "Replay")
	r.whispers(ada.Run("/2048 duel opponent:@boss"), games.ID.String())
	outside := ada.Run("/2048 play")
	r.whispers(outside, "Score")
	r.says(outside.FollowUp(0), games.ID.String())

	boss.Click(menu, "Allow everywhere").Answer()
	expect.Equal(t, "private once allowed again", ada.Run("/2048 play").Reply().Private(), false)
}

func TestAnotherApplicationOnTheSameRedisDeletesNothing(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.score(ada, 4, 100)
	present := func(app *simulator.User) func() bool {
		return func() bool { return r.client.Exists(t.Context(), "t48:{servers}:present:"+app.ID.String()).Val() == 1 }
	}
	r.eventually("the first bot's servers", present(r.Bot()))
	other := *r
	other.Discord = simtest.Start(t, simulator.Config{NoRateLimits: true})
	other.start()
	r.eventually("the second bot's servers", present(other.Bot()))
	other.Player("bob").Run("/2048 play").Reply()
	other.stop()
	expect.Equal(t, "servers counted as left", len(r.client.Keys(t.Context(), "*departed*").Val()), 0)
}

func TestAServersDataGoes30DaysAfterTheBotIsRemoved(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	r.playEverything(ada, bob)
	returning, inOutage, whileDown := r.inNewServer(ada), r.inNewServer(ada), r.inNewServer(ada)
	for _, p := range []simtest.Player{returning, inOutage, whileDown} {
		r.score(p, 4, 100)
	}
	departed := func(want int64) {
		r.eventually("the removals to be recorded", func() bool {
			return r.client.ZCard(t.Context(), "t48:{servers}:departed:"+r.Bot().ID.String()).Val() == want
		})
	}
	r.Server.RemoveBot()
	returning.Channel.Server.RemoveBot()
	inOutage.Channel.Server.SetUnavailable(true)
	departed(2)
	r.shutDown()
	whileDown.Channel.Server.RemoveBot()
	r.start()
	departed(3)

	r.Advance(30*day - time.Hour)
	returning.Channel.Server.AddBot()
	departed(2)
	r.restart()
	expect.Equal(t, "score an hour before the end", r.game(ada).Score, 500)

	r.Advance(2 * time.Hour)
	r.restart()
	departed(0)
	// Redis's own clock has not moved, so it still holds the tables that would have expired long ago.
	for _, p := range []simtest.Player{ada, whileDown} {
		for key := range strings.FieldsSeq(r.traces(p.Channel.Server.ID.String())) {
			if r.client.TTL(t.Context(), key).Val() < 0 {
				t.Errorf("%s is left for ever", key)
			}
		}
	}
	expect.Equal(t, "score where the bot came back", r.game(returning).Score, 100)
	expect.Equal(t, "score in an outage", r.game(inOutage).Score, 100)
}

// loseReplyAndRedis lets Redis run the write that act causes, and then cuts it off for good.
func (r *rig) loseReplyAndRedis(act func() simtest.Interaction) simtest.Interaction {
	r.proxy.SetDistance(100 * time.Millisecond) // so that no retry gets through before the cut
	dropped := r.proxy.DropReply("HSET")
	go func() {
		select {
		case <-dropped:
			r.proxy.Cut()
		case <-r.t.Context().Done():
		}
	}()
	return act()
}

func TestAResetWhoseReplyIsLostIsNotDenied(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	admin := r.Admin("ada")
	r.score(admin, 4, 100)
	question := admin.Run("/2048-admin reset").Reply()
	r.whispers(r.loseReplyAndRedis(func() simtest.Interaction { return admin.Click(question, "Reset") }), "may not have been taken")
	expect.Equal(t, "tables", r.traces(":top:"), "")
}

func TestADeclineWhoseReplyIsLostIsNotDenied(t *testing.T) {
	expect.Slow(t)
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bob")
	card := ada.Run("/2048 duel opponent:@bob").Reply()
	duel := func() match.Challenge { return expect.Must(r.store.Duels(t.Context(), seatOf(bob)))(t)[0] }
	r.eventually("the card's place is stored", func() bool { return duel().Card.Message != 0 })
	click := r.loseReplyAndRedis(func() simtest.Interaction { return bob.Click(card, "Decline") })
	r.whispers(click, "may not have been taken")
	expect.Equal(t, "the stage", duel().Stage, match.Declined)
}
