package record

import (
	"errors"
	"slices"

	"twenty48/engine/match"
)

// lastSingleRecordFormat is the last format that held all of a player in one record. What later
// formats add goes in a second one, the extras. A release that knows only the first can then still
// serve the player's other games.
const lastSingleRecordFormat = 2

type extras struct {
	games   []placedGame
	puzzles match.Puzzles
}

// placedGame is a game of a newer mode, with its index among all the player's games.
type placedGame struct {
	index int
	match.Summary
}

var extrasFormat = Format[extras]{newest: newestModeVersion(), walk: func(c *coder, e *extras) {
	list(c, &e.games, func(c *coder, game *placedGame) {
		c.count(&game.index)
		summaryLayout(c, &game.Summary)
	})
	c.count(&e.puzzles.Solved)
	dayLayout(c, &e.puzzles.Streak.Last)
	c.count(&e.puzzles.Streak.Length)
	if length := c.length(len(e.puzzles.Marks)); c.reading && length > 0 {
		e.puzzles.Marks = make([]byte, length)
	}
	c.bytes(e.puzzles.Marks)
}}

func isExtra(game match.Summary) bool {
	return game.Mode.Valid() && game.Mode.Policy().Format > lastSingleRecordFormat
}

// EncodePlayer returns a player's [Player] record and their extras, which are "" if they have none.
func EncodePlayer(p *match.Player) (player, more string, err error) {
	e := extras{puzzles: p.Puzzles}
	for i, game := range p.Games {
		if isExtra(game) {
			e.games = append(e.games, placedGame{i, game})
		}
	}
	if len(e.games) == 0 && len(e.puzzles.Marks) == 0 {
		player, err = Player.Encode(p)
		return player, "", err
	}
	rest := *p
	rest.Games = slices.DeleteFunc(slices.Clone(p.Games), isExtra)
	player, err = Player.Encode(&rest)
	more, failure := extrasFormat.Encode(&e)
	return player, more, errors.Join(err, failure)
}

// DecodeExtras adds extras to a player who has been decoded.
func DecodeExtras(text string, p *match.Player) error {
	if text == "" {
		return nil
	}
	var e extras
	if err := extrasFormat.Decode(text, &e); err != nil {
		return err
	}
	for _, game := range e.games {
		// An older release may have dropped games meanwhile.
		p.Games = slices.Insert(p.Games, min(game.index, len(p.Games)), game.Summary)
	}
	p.Puzzles = e.puzzles
	return nil
}
