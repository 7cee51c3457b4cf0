package main_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

const (
	slowAnswer = 160 * time.Millisecond
	// givingUp is when a player stops waiting and presses on. Nothing is concluded from it.
	givingUp = 3 * time.Second

	undoButton, confirmUndoButton, forwardButton = "Undo", "Yes, undo", "⏩"
)

// crowd is the players of the fault test. They act only on what they see in Discord, and note each press.
type crowd struct {
	discord *simtest.Discord
	rooms   []*simulator.Channel
	botLife atomic.Pointer[context.Context] // ends when the running bot is killed

	redrawn, slow, turnedAway, cutOff atomic.Int64
	finished                          [match.Duel + 1]atomic.Int64 // by mode; a duel counts once both have played

	mu       sync.Mutex
	users    []*simulator.User
	sittings []*sitting
}

// sitting is all that was pressed on one game, in order.
type sitting struct {
	game    match.Ref
	message simulator.Message
	presses []press
}

type press struct {
	id          simulator.ID
	button      string
	redelivered bool
}

func newCrowd(discord *simtest.Discord) *crowd {
	return &crowd{discord: discord, rooms: []*simulator.Channel{discord.General, discord.AddServer("Annex").AddChannel("games")}}
}

// arrive starts the play. The function that it returns ends it, and waits for everyone to stop.
func (c *crowd) arrive(ctx context.Context, seed uint64) (goHome func()) {
	ctx, cancel := context.WithCancel(ctx)
	var tables sync.WaitGroup
	for i := range 12 {
		visit := []func(*visitor){(*visitor).playSolo, (*visitor).playSolo, (*visitor).playDaily, (*visitor).playDuel}[i%4]
		random := rand.New(rand.NewPCG(seed, uint64(1+i)))
		tables.Go(func() {
			for ctx.Err() == nil {
				visit(c.admit(ctx, c.rooms[i/4%len(c.rooms)], random))
			}
		})
	}
	return func() {
		cancel()
		tables.Wait()
	}
}

func (c *crowd) finishedEveryMode() bool {
	return c.finished[match.Solo].Load() > 0 && c.finished[match.Daily].Load() > 0 && c.finished[match.Duel].Load() > 0
}

// visitor is a new member who plays a few games: too few for any to be pruned.
type visitor struct {
	*crowd
	simulator.Seat
	ctx    context.Context
	random *rand.Rand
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
	for _, size := range []int{3, 3, 4} {
		if v.play(v.command(fmt.Sprint("/2048 play size:", size))) {
			v.finished[match.Solo].Add(1)
		}
	}
}

func (v *visitor) playDaily() {
	if v.play(v.command("/2048 daily")) {
		v.finished[match.Daily].Add(1)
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
		v.finished[match.Duel].Add(1)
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
			reply, _ := v.await(interaction)
			if button, ok := reply.Button(name); ok {
				return reply, button
			}
		}
	}
	return simulator.Message{}, simulator.Component{}
}

// play opens a board and presses its buttons. It reports whether the game came to its end.
func (v *visitor) play(open request) bool {
	board, arrow := v.insist(arrows[engine.Left], open)
	control, err := render.ParseControl(arrow.CustomID)
	if err != nil {
		return false
	}
	s := &sitting{message: board, game: match.Ref{
		Seat: match.Seat{Scope: match.Scope{Server: control.Server}, User: control.Owner}, ID: control.Game,
	}}
	v.mu.Lock()
	v.sittings = append(v.sittings, s)
	v.mu.Unlock()

	for v.pause() {
		board = v.discord.Current(board)
		if arrow, _ := board.Button(arrows[engine.Left]); arrow.Disabled {
			return true
		}
		v.burst(s, board)
	}
	return false
}

// burst makes up to three presses without waiting in between. Discord then delivers the last one
// twice now and then, and always if the bot died on it: only the store can tell that repeat.
func (v *visitor) burst(s *sitting, board simulator.Message) {
	var last *simulator.Interaction
	for range max(1, v.random.IntN(6)-2) {
		button := v.choose(board)
		if interaction, err := v.Click(board, button); err == nil { // else the button has just gone
			last, s.presses = interaction, append(s.presses, press{id: interaction.ID, button: button})
		}
	}
	if last == nil {
		return
	}
	if _, cutOff := v.await(last); (cutOff || v.random.IntN(20) == 0) && v.pause() {
		s.presses[len(s.presses)-1].redelivered = true
		last.Redeliver()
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

// await waits for a reply for as long as one can come, and reports whether the bot died first.
func (v *visitor) await(interaction *simulator.Interaction) (reply simulator.Message, cutOff bool) {
	life := *v.botLife.Load()
	ctx, cancel := context.WithTimeout(life, givingUp)
	defer cancel()
	answer, err := interaction.Answer(ctx)
	if err == nil {
		reply, err = interaction.Reply(ctx)
	}
	switch {
	case err != nil && life.Err() != nil:
		v.cutOff.Add(1)
		return simulator.Message{}, true
	case err != nil:
		return simulator.Message{}, false
	case answer.Type == simulator.UpdateMessage:
		v.redrawn.Add(1)
		if answer.Latency >= slowAnswer {
			v.slow.Add(1)
		}
	case isOutageNotice(reply) || slices.ContainsFunc(interaction.FollowUps(), isOutageNotice):
		v.turnedAway.Add(1)
	}
	return reply, false
}

func isOutageNotice(m simulator.Message) bool {
	return m.Content == string(render.StoreAway) || m.Content == string(render.StoreUnsure)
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
