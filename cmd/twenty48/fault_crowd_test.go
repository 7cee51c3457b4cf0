package main_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
	"twenty48/storage"
)

const (
	slowAnswer = 160 * time.Millisecond
	// givingUp is when a player stops waiting and presses on. Nothing is concluded from it.
	givingUp = 3 * time.Second
	// noticeLag is how long a player looks out for a notice after a click that changed nothing.
	noticeLag = 50 * time.Millisecond

	undoButton, confirmUndoButton, forwardButton = "↩️", "Yes, undo", "⏩"
)

// crowd is the players of the fault test. They choose by what they see in Discord, and note each press.
type crowd struct {
	discord *simtest.Discord
	store   *storage.Store // for telling afterwards which presses were blind
	rooms   []*simulator.Channel
	threads []*simulator.Channel            // where the reaction boards are
	botLife atomic.Pointer[context.Context] // ends when the only running bot is killed
	locked  atomic.Bool
	// hands is read-locked for each burst of presses.
	hands sync.RWMutex
	// strandings counts the faults after which no process is left trying to paint a board.
	strandings atomic.Int64

	// These tell the storm that a fault has been felt.
	redrawn, slow, turnedAway, cutOff           atomic.Int64
	refusedClicks, blindClicks, tapsWhileLocked atomic.Int64

	finished [match.ModeRelay + 1]atomic.Int64 // by mode; a duel counts once both have played

	mu       sync.Mutex
	users    []*simulator.User
	sittings []*sitting
}

// sitting is all that was pressed on one game, in order.
type sitting struct {
	game    match.GameRef
	message simulator.Message
	presses []press

	left      atomic.Bool  // its player saw the game's end
	paintedAt atomic.Int64 // the crowd's strandings before its last press that led to an edit
}

// press is a click, or a tap if it has no id.
type press struct {
	id          simulator.ID
	button      string
	redelivered bool
	at          time.Time
	// storedBefore is the least that the game's log held by then.
	storedBefore int
	// blind is set if a failure had left the board behind the store.
	blind bool
}

func newCrowd(discord *simtest.Discord, store *storage.Store) *crowd {
	return &crowd{discord: discord, store: store, rooms: []*simulator.Channel{discord.General, discord.AddServer("Annex").AddChannel("games")}}
}

// arrive starts the play. The function that it returns ends it, and waits for everyone to stop.
func (c *crowd) arrive(ctx context.Context, seed uint64, count int) (goHome func()) {
	ctx, cancel := context.WithCancel(ctx)
	var tables sync.WaitGroup
	for i := range count {
		visit := []func(*visitor){(*visitor).playByReactions, (*visitor).playSolo, (*visitor).playSolo, (*visitor).playDaily, (*visitor).playDuel}[i%5]
		room, random := c.rooms[i/5%len(c.rooms)], rand.New(rand.NewPCG(seed, uint64(1+i)))
		if i%5 == 0 {
			room = room.AddThread(fmt.Sprint("table", i))
			c.threads = append(c.threads, room)
		}
		tables.Go(func() {
			for ctx.Err() == nil {
				visit(c.admit(ctx, room, random))
			}
		})
	}
	for i, room := range slices.Concat(c.rooms, c.rooms) {
		random := rand.New(rand.NewPCG(seed, uint64(1+count+i)))
		tables.Go(func() {
			for ctx.Err() == nil {
				c.admit(ctx, room, random).playRelay()
			}
		})
	}
	return func() {
		cancel()
		tables.Wait()
	}
}

func (c *crowd) allSittings() []*sitting {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.sittings)
}

func (c *crowd) openSittings() []*sitting {
	return slices.DeleteFunc(c.allSittings(), func(s *sitting) bool { return s.left.Load() })
}

func (c *crowd) finishedEveryMode() bool {
	return c.finished[match.ModeSolo].Load() > 0 && c.finished[match.ModeDaily].Load() > 0 && c.finished[match.ModeDuel].Load() > 0 &&
		c.finished[match.ModeRelay].Load() > 0
}

// visitor is a new member who plays a few games: too few for any to be pruned.
type visitor struct {
	*crowd
	simulator.Seat
	ctx    context.Context
	random *rand.Rand

	trouble trouble         // with the last input
	life    context.Context // of the bot that it went to
}

func (c *crowd) admit(ctx context.Context, room *simulator.Channel, random *rand.Rand) *visitor {
	c.mu.Lock()
	defer c.mu.Unlock()
	user := c.discord.AddUser(fmt.Sprint("player", len(c.users)))
	room.Server.Join(user, simulator.Membership{})
	c.users = append(c.users, user)
	return &visitor{crowd: c, Seat: user.In(room), ctx: ctx, random: rand.New(rand.NewPCG(random.Uint64(), 0))}
}

func (v *visitor) playSolo() {
	for _, size := range []int{3, 3, 4, 6} {
		if v.play(v.command(fmt.Sprint("/2048 play size:", size))) {
			v.finished[match.ModeSolo].Add(1)
		}
	}
}

func (v *visitor) playDaily() {
	if v.play(v.command("/2048 daily")) {
		v.finished[match.ModeDaily].Add(1)
	}
}

func (v *visitor) playDuel() {
	rival := v.admit(v.ctx, v.Channel, v.random)
	card, accept := v.insist("Accept", v.command("/2048 duel opponent:@"+rival.User.Name))
	rivalsCard := card
	if card.EphemeralFor != 0 { // the invitation was lost, so the rival asks for a copy too
		rivalsCard, _ = rival.insist("Accept", rival.command("/2048 duel opponent:@"+v.User.Name))
	}
	_, play := rival.insist("Play", rival.button(rivalsCard, accept))

	rivalFinished := make(chan bool)
	go func() { rivalFinished <- rival.play(rival.button(rivalsCard, play)) }()
	if finished := v.play(v.button(card, play)); <-rivalFinished && finished {
		v.finished[match.ModeDuel].Add(1)
	}
}

// request is something that a player can ask of the bot again and again.
type request func() (*simulator.Interaction, error)

func (v *visitor) command(typed string) request {
	return func() (*simulator.Interaction, error) { return v.Run(typed) }
}

func (v *visitor) button(on simulator.Message, button simulator.Component) request {
	return func() (*simulator.Interaction, error) { return v.ForceClick(on, button.CustomID) }
}

// insist repeats a request until its reply has a button, or the play ends.
func (v *visitor) insist(name string, send request) (simulator.Message, simulator.Component) {
	for v.pause() {
		if interaction, err := send(); err == nil {
			for _, reply := range append([]simulator.Message{v.await(interaction)}, interaction.FollowUps()...) {
				if button, ok := reply.Button(name); ok {
					return reply, button
				}
			}
		}
	}
	return simulator.Message{}, simulator.Component{}
}

// play opens a board and clicks its buttons. It reports whether the game came to its end.
func (v *visitor) play(open request) bool {
	board, arrow := v.insist(arrows[engine.Left], open)
	return v.sit(board, arrow, v.clickBurst)
}

// sit plays on a board in bursts. The button tells which game it is.
func (v *visitor) sit(board simulator.Message, button simulator.Component, burst func(*sitting, simulator.Message)) bool {
	control, err := render.ParseControl(button.CustomID)
	if err != nil {
		return false
	}
	s := &sitting{message: board, game: match.GameRef{
		PlayerID: match.PlayerID{Scope: match.Scope{Server: control.Server}, User: control.Owner}, ID: control.Game,
	}}
	v.mu.Lock()
	v.sittings = append(v.sittings, s)
	v.mu.Unlock()

	for v.trouble = noTrouble; v.pause(); {
		board = v.discord.Current(board)
		if arrow, _ := board.Button(arrows[engine.Left]); arrow.Disabled || strings.Contains(board.Text(), "Game over") {
			s.left.Store(true)
			return true
		}
		strandings := v.strandings.Load()
		if burst(s, board); v.trouble == noTrouble && v.discord.Current(board).Edits > board.Edits {
			s.paintedAt.Store(strandings)
		}
	}
	return false
}

// burstSize is up to three presses, made without waiting in between. A blind press stands alone.
func (v *visitor) burstSize(first press) int {
	if first.blind {
		return 1
	}
	return max(1, v.random.IntN(6)-2)
}

// clickBurst has Discord deliver the last click twice now and then, and always if the bot died on
// it: only the store can tell that repeat.
func (v *visitor) clickBurst(s *sitting, board simulator.Message) {
	next := v.judge(s, board)
	var last *simulator.Interaction
	v.hands.RLock()
	for range v.burstSize(next) {
		next.button = v.choose(board)
		if interaction, err := v.PastClient().Click(board, next.button); err == nil { // else the button has just gone
			last, next.id = interaction, interaction.ID
			v.note(s, board, next)
		}
	}
	v.hands.RUnlock()
	if last == nil {
		return
	}
	if v.await(last); (v.trouble == botDied || v.random.IntN(20) == 0) && v.pause() {
		s.presses[len(s.presses)-1].redelivered = true
		last.Redeliver()
	} else if v.trouble == toldRefused {
		v.refusedClicks.Add(1)
	}
}

func (v *visitor) choose(board simulator.Message) string {
	for _, aid := range []struct {
		button string
		oneIn  int
	}{{confirmUndoButton, 2}, {undoButton, 25}, {forwardButton, 12}} {
		if _, ok := board.Button(aid.button); ok && v.random.IntN(aid.oneIn) == 0 {
			return aid.button
		}
	}
	return arrows[engine.Directions()[v.random.IntN(len(arrows))]]
}

// await waits for a reply for as long as one can come, and notes any trouble.
func (v *visitor) await(interaction *simulator.Interaction) (reply simulator.Message) {
	v.life, v.trouble = *v.botLife.Load(), noTrouble
	ctx, cancel := context.WithTimeout(v.life, givingUp)
	defer cancel()
	answer, err := interaction.Answer(ctx)
	if err == nil {
		reply, err = interaction.Reply(ctx)
	}
	says := func(notice render.Notice) bool {
		return slices.ContainsFunc(append(interaction.FollowUps(), reply), func(m simulator.Message) bool { return m.Content == string(notice) })
	}
	switch {
	case err != nil && v.life.Err() != nil:
		v.cutOff.Add(1)
		v.trouble = botDied
	case err != nil:
		v.trouble = noAnswer
	case answer.Type == simulator.UpdateMessage:
		v.redrawn.Add(1)
		if answer.Latency >= slowAnswer {
			v.slow.Add(1)
		}
	case answer.Type == simulator.DeferredUpdate || reply.Field("Moves") == "":
		time.Sleep(noticeLag)
		switch {
		case says(render.English().Notice("notice.store_unsure")):
			v.trouble = toldUnsure
			v.turnedAway.Add(1)
		case says(render.English().Notice("notice.store_away")):
			v.trouble = toldRefused
			v.turnedAway.Add(1)
		default:
			v.trouble = noAnswer
		}
	}
	return reply
}

// pause takes a moment, and longer while the bot is dead. It reports whether play goes on.
func (v *visitor) pause() bool {
	for {
		select {
		case <-v.ctx.Done():
			return false
		case <-time.After(time.Duration(5+v.random.IntN(30)) * time.Millisecond):
			if (*v.botLife.Load()).Err() == nil {
				return true
			}
		}
	}
}
