package render

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/season"
)

// maxPlainExport keeps an export under Discord's 10 MiB for a file. A larger one is compressed.
const maxPlainExport = 8 << 20

// The export's own types say exactly what leaves the store. Ids are strings, as JSON readers round large numbers.
type (
	exportFile struct {
		User       string        `json:"user_id"`
		Exported   time.Time     `json:"exported"`
		Controls   string        `json:"controls"`
		Private    bool          `json:"private"`
		Theme      string        `json:"theme"`
		Language   string        `json:"language,omitempty"`
		Places     []exportPlace `json:"places"`
		Unreadable []string      `json:"unreadable_records,omitempty"`
	}
	exportPlace struct {
		Server         string         `json:"server_id,omitempty"` // absent for DMs and personal installs
		Name           string         `json:"name"`
		Played         int            `json:"games_played"`
		Wins           int            `json:"wins"`
		TopTile        int            `json:"top_tile"`
		Streak         int            `json:"daily_streak"`
		LastDaily      string         `json:"last_daily,omitempty"`
		DuelsWon       int            `json:"duels_won"`
		DuelsLost      int            `json:"duels_lost"`
		DuelsDrawn     int            `json:"duels_drawn"`
		PuzzlesSolved  int            `json:"puzzles_solved,omitempty"`
		PuzzleStreak   int            `json:"puzzle_streak,omitempty"`
		Puzzles        []exportPuzzle `json:"puzzles,omitempty"`
		PuzzlesOpened  []string       `json:"puzzle_opened_on,omitempty"`
		RelayTurns     int            `json:"relay_turns,omitempty"`
		RelaysWon      int            `json:"relays_won,omitempty"`
		KeptTurns      []string       `json:"moves_of_kept_relay_turns,omitempty"`
		Cleared        time.Time      `json:"scores_removed_by_admin,omitzero"`
		Blocked        bool           `json:"blocked_by_admin,omitempty"`
		HoldsRole      bool           `json:"holds_winner_role,omitempty"`
		FirstWin       string         `json:"first_2048,omitempty"`
		Titles         []exportScore  `json:"titles,omitempty"`
		Bests          []exportScore  `json:"bests,omitempty"`
		Entries        []exportScore  `json:"leaderboard_entries,omitempty"`
		Games          []exportGame   `json:"games,omitempty"`
		CurrentGame    string         `json:"current_game_id,omitempty"`
		Duels          []exportDuel   `json:"duels,omitempty"`
		Inputs         []string       `json:"recent_input_ids,omitempty"`
		ReactionBoards []string       `json:"reaction_message_ids,omitempty"`
		BoardLanguages []match.Locale `json:"reaction_board_languages,omitempty"`
	}
	exportScore struct {
		Period  string `json:"period"`
		Size    int    `json:"size"`
		Score   int    `json:"score"`
		TopTile int    `json:"top_tile"`
		Dailies int    `json:"dailies,omitempty"`
		Rank    int    `json:"rank,omitempty"`
	}
	exportGame struct {
		ID          string    `json:"id"`
		Mode        string    `json:"mode"`
		Started     time.Time `json:"started"`
		Deadline    time.Time `json:"deadline,omitzero"`
		Finished    bool      `json:"finished"`
		Won         bool      `json:"won"`
		Score       int       `json:"score"`
		RankedScore int       `json:"ranked_score"`
		Moves       int       `json:"moves"`
		Opening     [][]int   `json:"opening"`
		Board       [][]int   `json:"board,omitempty"`
		Log         string    `json:"log"`
		Withheld    bool      `json:"log_withheld_until_contest_closes,omitempty"`
		Seed        string    `json:"seed,omitempty"`
	}
	exportPuzzle struct {
		Number int  `json:"number"`
		Tries  int  `json:"tries"`
		Solved bool `json:"solved"`
	}
	exportDuel struct {
		ID         string    `json:"id"`
		Created    time.Time `json:"created"`
		Size       int       `json:"size"`
		Challenger string    `json:"challenger_id"`
		Opponent   string    `json:"opponent_id"`
		Stage      string    `json:"stage"`
		Verdict    string    `json:"verdict,omitempty"`
	}
)

var (
	controlsNames = map[match.Controls]string{match.Buttons: "buttons", match.Reactions: "reactions"}
	themeNames    = map[match.Theme]string{match.Tiles: "tiles", match.Text: "text", match.Spoken: "spoken"}
	stageNames    = map[match.Stage]string{
		match.Invited: "invited", match.Running: "running", match.Declined: "declined",
		match.Withdrawn: "withdrawn", match.Lapsed: "expired", match.Decided: "decided",
	}
	verdictNames = map[match.Verdict]string{match.Win: "won", match.Loss: "lost", match.Draw: "drawn"}
)

// Export is a private message with everything held on a user as a JSON file.
func (p *Printer) Export(held *report.UserData) (*Message, error) {
	export := exportFile{
		User: held.User.String(), Exported: held.At.UTC(), Places: []exportPlace{}, Unreadable: held.Damaged,
		Controls: controlsNames[held.Settings.Controls], Private: held.Settings.Private, Theme: themeNames[held.Settings.Theme],
		Language: string(held.Settings.Language),
	}
	for i := range held.Scopes {
		export.Places = append(export.Places, placeExport(held, &held.Scopes[i]))
	}
	data, err := json.MarshalIndent(export, "", "  ")
	if err != nil {
		return nil, err
	}
	file := &discordgo.File{Name: "twenty48.json", ContentType: "application/json", Reader: bytes.NewReader(data)}
	if len(data) > maxPlainExport {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, err := packer.Write(data)
		if err := errors.Join(err, packer.Close()); err != nil {
			return nil, err
		}
		file = &discordgo.File{Name: "twenty48.json.gz", ContentType: "application/gzip", Reader: &packed}
	}
	return Private(&Message{
		Content: p.say("account.export"),
		Files:   []*discordgo.File{file},
	}), nil
}

func placeExport(all *report.UserData, held *report.ScopeData) exportPlace {
	player, today := &held.Player, held.Server.Calendar.Day(all.At)
	place := exportPlace{
		Name: held.Name, Played: player.Played, Wins: player.Wins, TopTile: player.Top.Value(),
		Streak: player.Streak.Length, Cleared: player.Cleared, Blocked: held.Server.Blocked.Has(all.User), HoldsRole: held.HoldsRole,
		DuelsWon: held.DuelRecord.Wins, DuelsLost: held.DuelRecord.Losses, DuelsDrawn: held.DuelRecord.Draws,
		PuzzlesSolved: player.Puzzles.Solved, PuzzleStreak: held.Server.Calendar.SkipShortDays(player.Puzzles.Streak, today).Current(today),
		RelayTurns: held.Relay.Turns, RelaysWon: held.Relay.Wins,
	}
	for number, mark := range player.Puzzles.Tried() {
		place.Puzzles = append(place.Puzzles, exportPuzzle{Number: number, Tries: mark.Tries, Solved: mark.Result == match.Solved})
	}
	for _, day := range player.Puzzles.Opened {
		if day != 0 {
			place.PuzzlesOpened = append(place.PuzzlesOpened, day.String())
		}
	}
	if held.FirstWin != 0 {
		place.FirstWin = held.FirstWin.String()
	}
	if player.HasGame(player.Current) {
		place.CurrentGame = player.Current.String()
	}
	for _, turn := range held.RelayTurns {
		place.KeptTurns = append(place.KeptTurns, turn.Log.String())
	}
	if held.Scope.IsServer() {
		place.Server = held.Scope.Server.String()
	}
	if player.Streak.Last > 0 {
		place.LastDaily = player.Streak.Last.String()
	}
	for _, best := range player.Bests {
		place.Bests = append(place.Bests, scoreExport(best.Leaderboard, match.Entry{Result: best.Result}))
	}
	for _, leaderboard := range match.KeptLeaderboards(all.At) {
		if entry, ok := held.Entries[leaderboard]; ok {
			score := scoreExport(leaderboard, entry)
			score.Size = cmp.Or(leaderboard.Size, held.Server.Event.Size)
			if i := slices.IndexFunc(held.Events, func(e season.ClosedEvent) bool { return e.Leaderboard() == leaderboard }); i >= 0 {
				score.Size, score.Period = held.Events[i].Size, "event of "+held.Server.Calendar.Day(held.Events[i].Closes).String()+": "+held.Events[i].Name
			}
			place.Entries = append(place.Entries, score)
		}
	}
	for i := range held.Games {
		place.Games = append(place.Games, gameExport(&held.Games[i], held.InOpenDuel(held.Games[i].Match.ID)))
	}
	for _, title := range held.Titles {
		score := scoreExport(match.Leaderboard{Span: match.OneWeek, Size: title.Size, From: title.Day}, match.Entry{Rank: 1, Result: title.Result})
		if title.Event != 0 {
			score.Period = "event of " + title.Day.String() + ": " + title.Name
		}
		if title.League {
			score.Period = "league of " + title.Day.String()
		}
		place.Titles = append(place.Titles, score)
	}
	for _, duel := range held.Duels {
		place.Duels = append(place.Duels, exportDuel{
			ID: duel.ID.String(), Created: duel.Created, Size: duel.Size,
			Challenger: duel.Challenger.User.String(), Opponent: duel.Opponent.User.String(),
			Stage: stageNames[duel.Stage], Verdict: verdictNames[duel.Verdict(all.User)],
		})
	}
	for _, input := range player.Inputs {
		place.Inputs = append(place.Inputs, input.String())
	}
	for _, board := range player.ReactionBoards {
		place.ReactionBoards = append(place.ReactionBoards, board.Message.String())
		if board.Locale != "" {
			place.BoardLanguages = append(place.BoardLanguages, board.Locale)
		}
	}
	return place
}

func scoreExport(leaderboard match.Leaderboard, entry match.Entry) exportScore {
	period := "all time"
	switch leaderboard.Span {
	case match.OneWeek:
		period = "week of " + leaderboard.From.String()
	case match.OneDay:
		period = "daily of " + leaderboard.From.String()
	case match.OneLeague:
		period = "league of " + leaderboard.From.String()
	case match.OneEvent:
		period = "latest event"
	}
	return exportScore{Period: period, Size: leaderboard.Size, Score: entry.Score, TopTile: entry.Top.Value(), Dailies: entry.Dailies, Rank: entry.Rank}
}

func gameExport(logged *match.LoggedMatch, secret bool) exportGame {
	m := &logged.Match
	game := exportGame{
		ID: m.ID.String(), Mode: m.Mode.Policy().Name, Started: m.Started, Deadline: m.Deadline,
		Finished: m.Finished(), Won: m.Won, Score: m.Game.Score, RankedScore: m.Counted.Score, Moves: m.Game.Moves,
		Opening: m.Game.Opening.Rows(), Board: m.Game.Board.Rows(), Log: logged.Log.String(),
	}
	if secret {
		game.Board, game.Log, game.Withheld = nil, "", true
	}
	if m.SeedMayLeave() {
		game.Seed = hex.EncodeToString(m.Game.Seed[:])
	}
	return game
}
