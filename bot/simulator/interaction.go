package simulator

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// ErrUnanswered is "This interaction failed": no first answer came in time.
var ErrUnanswered = errors.New("the bot did not answer in time")

const (
	tokenLife = 15 * time.Minute
	// leanTokens is how many interactions a lean simulator is sure to remember.
	leanTokens = 1 << 15
)

type interactionType int

const (
	commandInteraction      interactionType = 2
	componentInteraction    interactionType = 3
	autocompleteInteraction interactionType = 4
	modalInteraction        interactionType = 5
)

func (in *Interaction) takes(answer CallbackType) bool {
	switch {
	case in.kind == autocompleteInteraction:
		return answer == AutocompleteResult
	case answer == ShowModal:
		return in.kind != modalInteraction
	}
	return answer == NewMessage || answer == DeferredReply || answer.updates() && in.clicked != 0
}

// CallbackType is the kind of a first answer.
type CallbackType int

// The first answers that the simulator takes.
const (
	NewMessage         CallbackType = 4
	DeferredReply      CallbackType = 5
	DeferredUpdate     CallbackType = 6
	UpdateMessage      CallbackType = 7
	AutocompleteResult CallbackType = 8
	ShowModal          CallbackType = 9
)

func (t CallbackType) updates() bool { return t == DeferredUpdate || t == UpdateMessage }

// Answer is the bot's first answer to an interaction.
type Answer struct {
	Type CallbackType
	// Latency is the real time from the user's action until the answer took effect.
	Latency time.Duration
}

// Interaction is a command, click, choice, form or request for suggestions on its way to the bot.
type Interaction struct {
	ID ID

	sim     *Simulator
	seat    Seat
	kind    interactionType
	label   string
	command string
	token   string
	owners  owners
	clicked ID
	focused Option
	sent    time.Time
	settled chan struct{}

	payload  []byte
	deadline *time.Timer
	answer   Answer
	failed   bool
	// mayRepeat is set when a second answer is no violation: the event came twice, or a reply was lost.
	mayRepeat   bool
	original    ID
	followUps   []ID
	suggestions []Choice
	modal       Modal
}

// Answer waits for the first answer. It returns [ErrUnanswered] once the
// deadline has passed without one.
func (in *Interaction) Answer(ctx context.Context) (Answer, error) {
	select {
	case <-in.settled:
	case <-ctx.Done():
		return Answer{}, ctx.Err()
	case <-in.sim.life.Done():
		return Answer{}, ErrClosed
	}
	if in.failed {
		return Answer{}, fmt.Errorf("%s: %w", in.label, ErrUnanswered)
	}
	return in.answer, nil
}

// Reply waits for the message that the interaction made or updated, and returns
// it as it is now. It waits out a deferred reply, and takes the first follow-up
// if the bot deleted that. After a [DeferredUpdate] it returns the clicked
// message at once.
func (in *Interaction) Reply(ctx context.Context) (Message, error) {
	if _, err := in.Answer(ctx); err != nil {
		return Message{}, err
	}
	var reply Message
	err := in.sim.Wait(ctx, func() bool {
		in.sim.mu.Lock()
		defer in.sim.mu.Unlock()
		reply = in.sim.current(in.original)
		if reply.Deleted && len(in.followUps) > 0 {
			reply = in.sim.current(in.followUps[0])
		}
		return !reply.Loading && (!reply.Deleted || in.answer.Type != DeferredReply)
	})
	if err != nil {
		return reply, fmt.Errorf("waiting for the deferred reply to %s: %w", in.label, err)
	}
	return reply, nil
}

// FollowUps lists the follow-up messages so far.
func (in *Interaction) FollowUps() []Message {
	in.sim.mu.Lock()
	defer in.sim.mu.Unlock()
	messages := make([]Message, len(in.followUps))
	for i, id := range in.followUps {
		messages[i] = in.sim.current(id)
	}
	return messages
}

// FollowUp waits for the follow-up of that index, counted from 0.
func (in *Interaction) FollowUp(ctx context.Context, index int) (Message, error) {
	if err := in.sim.Wait(ctx, func() bool { return len(in.FollowUps()) > index }); err != nil {
		return Message{}, fmt.Errorf("waiting for follow-up %d to %s: %w", index, in.label, err)
	}
	return in.FollowUps()[index], nil
}

// Calls lists the finished REST calls that used the interaction's token.
func (in *Interaction) Calls() []Call {
	return slices.DeleteFunc(in.sim.Calls(), func(call Call) bool { return call.Interaction != in.ID })
}

// Redeliver sends the bot the same event again. A second answer is then
// refused with 40060, but is no violation. A lean simulator keeps no event to
// send once it has been answered.
func (in *Interaction) Redeliver() {
	in.sim.mu.Lock()
	defer in.sim.mu.Unlock()
	if in.payload != nil {
		in.mayRepeat = true
		in.sim.deliver(in)
	}
}

// tokenPadding brings tokens to the length of Discord's.
var tokenPadding = strings.Repeat("x", 160)

// begin gives the interaction its identity, starts its deadline and delivers it.
func (s *Simulator) begin(in *Interaction, data json.RawMessage, clicked *Message) *Interaction {
	in.ID, in.sim, in.token = s.newID(), s, rand.Text()+tokenPadding
	in.sent, in.settled = time.Now(), make(chan struct{})
	in.payload = encode(in.wire(data, clicked))
	in.deadline = time.AfterFunc(s.config.AnswerDeadline, in.expire)
	in.seat.User.unanswered[in.clicked]++
	s.interactions.add(in, s.Now(), s.config.Lean)
	s.deliver(in)
	return in
}

func (in *Interaction) expire() {
	in.sim.mu.Lock()
	defer in.sim.unlockChanged()
	if in.answer.Type == 0 && in.sim.life.Err() == nil {
		in.failed = true
		in.sim.violate(Unanswered, "%s by %s", in.label, in.seat.User.Name)
		in.settle()
	}
}

func (in *Interaction) settle() {
	in.deadline.Stop()
	in.deadline = nil
	if in.sim.config.Lean {
		in.payload = nil
	}
	in.sim.interactions.unanswered--
	clicks := in.seat.User.unanswered
	if clicks[in.clicked]--; clicks[in.clicked] == 0 {
		delete(clicks, in.clicked)
	}
	close(in.settled)
}

// mustBePrivate reports whether Discord turns the replies ephemeral by itself.
func (in *Interaction) mustBePrivate() bool {
	server := in.seat.Channel.Server
	return server != nil && in.owners.Server == nil &&
		!server.permissionsOf(in.seat.User).has(UseExternalApps|SendMessages)
}

// interactionTable finds interactions by token and forgets them as they expire.
type interactionTable struct {
	byToken    map[string]*Interaction
	unanswered int
	// young and old are queues by age. young holds the latest leanTokens.
	young, old []*Interaction
}

func (t *interactionTable) add(in *Interaction, now time.Time, lean bool) {
	expired := func(queue []*Interaction) bool { return len(queue) > 0 && now.Sub(queue[0].ID.Time()) > tokenLife }
	for len(t.young) >= leanTokens || expired(t.young) {
		if aged := shift(&t.young); lean && (aged.failed || aged.answer.Type.updates()) {
			delete(t.byToken, aged.token)
		} else {
			t.old = append(t.old, aged)
		}
	}
	for expired(t.old) {
		delete(t.byToken, shift(&t.old).token)
	}
	t.byToken[in.token] = in
	t.young = append(t.young, in)
	t.unanswered++
}

// shift takes the head off a queue and clears its slot for the garbage collector.
func shift[T any](queue *[]T) T {
	head := (*queue)[0]
	clear((*queue)[:1])
	*queue = (*queue)[1:]
	return head
}
