package edit

import (
	"cmp"
	"context"
	"time"

	"twenty48/bot/internal/queue"
	"twenty48/engine/match"
	"twenty48/render"
)

// Responder answers one interaction. It is the part of a discord.Responder that the editor uses.
type Responder interface {
	// Update edits the interaction's message, and answers the interaction if that is still to do.
	Update(*render.Message) error
	// Acknowledge answers a click and changes nothing.
	Acknowledge() error
	// Claim is Acknowledge, but fails if another process answered first.
	Claim() error
}

// Address is a message, and the ways to edit it.
type Address struct {
	Message match.MessageID
	// Token is preferred if it is set: it answers a click too, and is outside the channel's rate limit.
	Token        Responder
	TokenExpires time.Time
	// Channel works at any age. It is 0 for a private message, and for a channel that the bot cannot see.
	Channel match.ChannelID
}

// At returns the address without its token if that has expired, and reports whether it is still usable.
func (a Address) At(now time.Time) (Address, bool) {
	if now.After(a.TokenExpires) {
		a.Token = nil
	}
	return a, a.Token != nil || a.Channel != 0
}

// Target is a message to edit, and the source of its content.
type Target struct {
	Address
	// Route names the cause of the edit in logs.
	Route string
	// Load reads the current content from the store. Only Show works without it.
	Load func(context.Context) (Content, error)
	// Shared is set if another process or another player may be editing the message too. Our edit could
	// then land on top of a newer one, so each edit is followed by a Verify.
	Shared bool
}

// Content is what a message should show.
type Content struct {
	Version Version
	// Draw is called only when the content is about to be sent.
	Draw func() *render.Message
}

// Fixed is the content of a message that is already drawn, and has no version.
func Fixed(message *render.Message) Content {
	return Content{Draw: func() *render.Message { return message }}
}

// Version identifies the stored state that some content was drawn from. Versions are only compared
// for equality. What is not stored, such as an open question, is no part of one.
type Version struct {
	Game        match.GameID
	Step, Phase int // any two numbers of which one changes when the state does
	Moves       int // the count that a board shows
}

// update is one call of a verb, waiting to be sent.
type update struct {
	Target
	content       *Content                    // from Show; if nil, Load is called just before the edit
	resolveWrite  func(context.Context) error // from AfterUnsureWrite; called before Load
	onlyIfChanged bool                        // from Verify
}

// merge returns the one update that does the work of two. Either may be nil.
func merge(older, newer *update) *update {
	switch {
	case older == nil || newer == nil:
		return cmp.Or(older, newer)
	case newer.onlyIfChanged:
		older.Shared = older.Load != nil // send the older one, and verify after it
		return older
	case newer.resolveWrite == nil && newer.content == nil:
		newer.resolveWrite = older.resolveWrite // or it might load just before that write lands
	}
	return newer
}

// needsTurn reports whether the update has to queue for its channel. A Verify does not, until it finds a change.
func (u *update) needsTurn() bool { return u.Token == nil && !u.onlyIfChanged }

// answersClick reports whether a click may be waiting for the update. It may be called on nil.
func (u *update) answersClick() bool { return u != nil && u.Token != nil && !u.onlyIfChanged }

func (u *update) currentContent() (Content, error) {
	if u.content != nil {
		return *u.content, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), queue.StoreBudget)
	defer cancel()
	if u.resolveWrite != nil {
		if err := u.resolveWrite(ctx); err != nil {
			return Content{}, err
		}
	}
	return u.Load(ctx)
}
