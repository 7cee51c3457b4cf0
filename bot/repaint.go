package bot

import (
	"cmp"
	"context"
	"time"

	"twenty48/bot/discord"
	"twenty48/engine/match"
	"twenty48/render"
)

// address is a message, with the ways to edit it.
type address struct {
	message match.MessageID
	// token is the way if it is set, since it costs nothing of Discord's limits and answers a click too.
	token     *discord.Responder
	tokenEnds time.Time
	// channel is the way at any age. It is 0 for a private message, or where the bot cannot see.
	channel match.ChannelID
}

// at drops a token that has run out, and reports whether a way is left.
func (a address) at(now time.Time) (address, bool) {
	if now.After(a.tokenEnds) {
		a.token = nil
	}
	return a, a.token != nil || a.channel != 0
}

// picture is what a message is to show. It is drawn only if it is sent.
type picture struct {
	state state
	draw  func() *render.Message
}

// state tells apart two pictures of one message. It leaves out what is only the answer to an input,
// such as a question.
type state struct {
	game        match.GameID
	step, phase int
	moves       int // as a board shows them
}

// repaint says that a message is behind, and how to bring it up to date.
type repaint struct {
	address
	route string
	// known is what an input came to. Without it, load reads the store when the edit is about to go.
	known *picture
	load  func(context.Context) (*picture, error)
	// unsure is set if the message may be behind by a write that was never confirmed.
	unsure bool
	// ifChanged paints only if the store differs from what this process last showed.
	ifChanged bool
	// recheck looks at the store again after the edit, which may have covered a newer one from elsewhere.
	recheck bool
	// then runs once the click is answered.
	then func()
}

// merge makes one repaint of two. Either may be nil.
func merge(older, newer *repaint) *repaint {
	switch {
	case older == nil || newer == nil:
		return cmp.Or(older, newer)
	case newer.ifChanged:
		older.recheck = older.load != nil
		return older
	case older.unsure && !newer.unsure && newer.known == nil:
		newer.unsure, newer.load = true, older.load // which settles the write first
	}
	return newer
}

func (r *repaint) needsSlot() bool { return r.token == nil && !r.ifChanged }

// check is the repaint that looks whether r has been overtaken in the store.
func (r *repaint) check() *repaint {
	return &repaint{address: r.address, route: r.route, load: r.load, ifChanged: true, recheck: r.recheck}
}

func (r *repaint) picture() (*picture, error) {
	if r.known != nil {
		return r.known, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), storeBudget)
	defer cancel()
	return r.load(ctx)
}
