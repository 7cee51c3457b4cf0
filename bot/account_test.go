package bot_test

import (
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/expect"
)

func (r *rig) forget(p simtest.Player) {
	r.t.Helper()
	r.awaitText(p.Click(r.whispers(p.Run("/2048 forget")), "Delete").Reply(), "your data is gone")
}

// export is the player's data as JSON, without white space.
func (r *rig) export(p simtest.Player) string {
	return strings.Join(strings.Fields(string(p.Run("/2048 export").Reply().Attachments[0].Data)), "")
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
	r.says(ada.Click(ada.Run("/2048 forget").Reply(), "Cancel").Reply(), "Nothing changed")
	if before == "" || len(r.traces(marks...)) != len(before) {
		t.Fatalf("data before any deletion: %q, then %q", before, r.traces(marks...))
	}
	r.forget(ada)
	r.whispers(elsewhere.Click(old, down), "game is gone")
	expect.Equal(t, "traces", r.traces(marks...), "")
	r.says(bob.Run("/2048 leaderboard").Reply(), "🥇 bob")
}

func TestSomebodyWhoWasOnlyInvitedCanBeForgotten(t *testing.T) {
	r := startRig(t)
	ada, bob := r.Player("ada"), r.Player("bobbytables")
	card := ada.Run("/2048 duel opponent:@bobbytables").Reply()
	decline, _ := card.Button("Decline")
	r.forget(bob)
	// Forced, as the check that follows a new card may have redrawn it by now.
	expect.Equal(t, "buttons of the card", buttons(ada.ForceClick(card, decline.CustomID).Reply()), "")
	r.says(r.Current(card), "Duel cancelled")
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
		fmt.Sprintln(r.Server.ID, "ada", 1, 6, "[{running}]", 5))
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

func TestTheExportAgreesWithTheBot(t *testing.T) {
	r := startRig(t)
	ada, root := r.Player("ada"), r.Admin("root")
	export := func(has, lacks string) {
		t.Helper()
		file := r.export(ada)
		for _, text := range strings.Fields(has) {
			expect.Equal(t, text+" in the export", strings.Contains(file, text), true)
		}
		for _, text := range strings.Fields(lacks) {
			expect.Equal(t, text+" in the export", strings.Contains(file, text), false)
		}
	}
	r.playDaily(ada)
	_, log := r.stored(ada)
	r.score(ada, 5, 100)
	r.acceptedDuel(ada, root)
	export(log+` "daily_streak":1 "running" "bests" "leagueof2027-01-04" "dailies":1 "current_game_id"`, `log_withheld`)
	root.Click(root.Run("/2048-admin reset").Reply(), "Reset").Reply()
	r.Advance(3 * day)
	export(log+` "daily_streak":0 "decided"`, `log_withheld "bests"`)
}
