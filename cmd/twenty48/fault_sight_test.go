package main_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"twenty48/bot/simulator"
	"twenty48/engine/match"
	"twenty48/storage"
)

// longUnshown is clearly longer than a healthy display takes to show a move.
const longUnshown = 2 * time.Second

// trouble is what a player noticed of their last input.
type trouble int

const (
	noTrouble  trouble = iota
	noAnswer           // or none that drew the board
	toldUnsure         // that it may have been stored
	toldRefused
	botDied
	threadLocked
)

// peek reads a game past the proxy. No player's choice depends on it.
func (c *crowd) peek(s *sitting) (match.Match, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	snapshot, err := c.store.Load(ctx, s.game.PlayerID, storage.Prefetch{Game: s.game.ID}, time.Now())
	if err != nil {
		return match.Match{}, err
	}
	return snapshot.Match(ctx, s.game.ID)
}

// stranded reports whether a board may rightly be behind until its next press, which then only redraws it.
func (c *crowd) stranded(s *sitting) bool {
	return !s.left.Load() && s.paintedAt.Load() != c.strandings.Load()
}

func shownMoves(board simulator.Message) int {
	moves, _ := strconv.Atoi(strings.ReplaceAll(board.Field("Moves"), ",", ""))
	return moves
}

// judge begins the record of a press on a board. It is blind if the board is behind the store
// after a failure: at once if the bot has said so, and otherwise if it has been for long.
func (v *visitor) judge(s *sitting, board simulator.Message) press {
	if v.trouble == noTrouble {
		return press{}
	}
	warned := v.trouble == toldUnsure && v.life.Err() == nil
	stored, err := v.peek(s)
	if err == nil && stored.Game.Moves != shownMoves(board) && v.trouble == botDied {
		time.Sleep(longUnshown)
		stored, err = v.peek(s)
	}
	behind := err == nil && stored.Game.Moves != shownMoves(board)
	return press{storedBefore: stored.Game.Actions, blind: behind && (warned || time.Since(stored.Changed()) > longUnshown)}
}

// recount tells the presses that led up to one, for a failure's message.
func recount(presses []press) (text string) {
	for _, p := range presses[max(0, len(presses)-12):] {
		text += fmt.Sprintf("\n%s %s: id %v, after %d actions, blind %t, repeated %t", p.at.Format(clockFormat), p.button, p.id, p.storedBefore, p.blind, p.redelivered)
	}
	return text
}

// note records a press that has just been made. It was not blind if the board had changed by then.
func (v *visitor) note(s *sitting, board simulator.Message, p press) {
	p.blind = p.blind && v.discord.Current(board).Edits == board.Edits
	if p.blind && p.id != 0 {
		v.blindClicks.Add(1)
	}
	p.at = time.Now()
	s.presses = append(s.presses, p)
}
