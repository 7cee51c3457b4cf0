package main_test

import (
	"fmt"
	"time"

	"twenty48/bot/simulator"
	"twenty48/engine"
)

func (c *crowd) setLocked(locked bool) {
	c.locked.Store(false) // so that it is true only while all of them are
	for _, thread := range c.threads {
		thread.SetLocked(locked)
	}
	c.locked.Store(locked)
}

func (v *visitor) playByReactions() {
	hasArrows := func(m simulator.Message) bool { return len(m.Reactions) == len(arrows) }
	for _, size := range []int{3, 4} {
		for v.ctx.Err() == nil {
			board, button := v.insist("New", v.command(fmt.Sprintf("/2048 play size:%d controls:reactions", size)))
			if v.watch(board, hasArrows) {
				v.sit(board, button, v.tapBurst)
				break
			}
		}
	}
}

// watch reports whether a message comes to pass a test before the player gives up, or the bot dies.
func (v *visitor) watch(m simulator.Message, done func(simulator.Message) bool) bool {
	for end := time.Now().Add(longUnshown); !done(v.discord.Current(m)); time.Sleep(10 * time.Millisecond) {
		if v.ctx.Err() != nil || v.life.Err() != nil || time.Now().After(end) {
			return false
		}
	}
	return true
}

// tapBurst has Discord repeat a tap now and then. A tap tells nothing of the board, so it is held
// to be blind only where the bot is sure to know better: after its death, or in a locked thread.
func (v *visitor) tapBurst(s *sitting, board simulator.Message) {
	next := v.judge(s, board)
	v.hands.RLock()
	life, locked := *v.botLife.Load(), v.locked.Load()
	stuck := v.trouble == threadLocked && locked && life == v.life
	next.blind = next.blind && (stuck || v.trouble == botDied)
	next.storedBefore = max(next.storedBefore, shownMoves(board)) // there is no undo at these tables
	for range v.burstSize(next) {
		next.button, next.redelivered = arrows[engine.Directions()[v.random.IntN(len(arrows))]], v.random.IntN(20) == 0
		if event, err := v.React(board, next.button); err == nil {
			if v.note(s, board, next); next.redelivered {
				event.Redeliver()
			}
		}
	}
	v.hands.RUnlock()
	if stuck && next.blind {
		v.tapsWhileLocked.Add(1)
	}

	v.life = life
	switch {
	case v.watch(board, func(m simulator.Message) bool { return m.Edits > board.Edits }):
		v.trouble = noTrouble
	case life.Err() != nil:
		v.trouble = botDied
	case locked:
		v.trouble = threadLocked
	default:
		v.trouble = noAnswer
	}
}
