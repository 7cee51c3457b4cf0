package edit

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"

	"twenty48/bot/discord"
	"twenty48/bot/internal/cache"
	"twenty48/engine/match"
	"twenty48/render"
)

const (
	editTimeout = 5 * time.Second
	// Discord allows a channel three edits in six seconds of messages that are over an hour old.
	oldMessageAge      = time.Hour
	oldMessageInterval = 2 * time.Second
)

var errLostEmbeds = errors.New("the edit lost its embeds")

// Channels edits messages through their channel, with the bot's own token.
//
// Where the bot lacks Embed Links, Discord accepts such an edit and silently drops its embeds.
// Channels then repeats the edit with the embeds as text, and remembers the channel.
type Channels struct {
	// awaitPermit waits until the channel's rate limit allows an edit.
	awaitPermit func(context.Context, match.ChannelID) (permit, error)
	now         func() time.Time
	textOnly    *lru.Cache[match.ChannelID, struct{}] // the channels that drop embeds

	mu     sync.Mutex
	queues map[queueKey]*turnQueue
}

// permit makes one edit, in one attempt. It is [discord.EditPermit.Edit].
type permit func(ctx context.Context, messageID string, message *render.Message) (lostEmbeds bool, err error)

// NewChannels edits with client, and tells the age of messages and tokens by now.
func NewChannels(client *discord.Client, now func() time.Time) *Channels {
	return &Channels{
		awaitPermit: func(ctx context.Context, channel match.ChannelID) (permit, error) {
			granted, err := client.AwaitEdit(ctx, channel.String())
			return granted.Edit, err
		},
		now: now, textOnly: cache.New[match.ChannelID, struct{}](cache.Messages), queues: map[queueKey]*turnQueue{},
	}
}

// NoteEmbeds records whether the bot may use embeds in a channel. Every interaction tells that.
func (c *Channels) NoteEmbeds(channel match.ChannelID, allowed bool) {
	if allowed {
		c.textOnly.Remove(channel)
	} else {
		c.textOnly.Add(channel, struct{}{})
	}
}

// fit returns the message with its embeds as text, if the channel is known to drop them.
func (c *Channels) fit(channel match.ChannelID, message *render.Message) *render.Message {
	if c.textOnly.Contains(channel) {
		return render.WithoutEmbeds(message)
	}
	return message
}

// EditNow edits a message that no [Editor] looks after, and returns Discord's error without a retry.
// It waits for the channel's rate limit, but not behind the editor's queue. AsText reports that the
// bot lacks Embed Links there at this moment, so that the embeds were sent as text.
//
// It makes one call to Discord, or two if the permission is not as last noted.
// To pace them, give it a context from [discord.WithPace].
func (c *Channels) EditNow(ctx context.Context, card match.Card, message *render.Message) (asText bool, err error) {
	send := func(message *render.Message) (lostEmbeds bool, err error) {
		edit, err := c.awaitPermit(ctx, card.Channel)
		if err != nil {
			return false, err
		}
		return edit(ctx, card.Message.String(), message)
	}
	// The embeds go along even with the text, since only that shows whether the permission is back.
	first := *c.fit(card.Channel, message)
	sentText := len(first.Embeds) < len(message.Embeds)
	first.Embeds = message.Embeds
	if asText, err = send(&first); err != nil || asText == sentText {
		return asText, err
	}
	c.NoteEmbeds(card.Channel, !asText)
	_, err = send(c.fit(card.Channel, message))
	return asText, err
}

// queueKey names one of a channel's two queues. Every message waits in the main one. An old message
// waits in the other first, so that its stricter limit holds up no young message.
type queueKey struct {
	channel match.ChannelID
	old     bool
}

// turnQueue is a lock that is granted in the order of asking, as Go serves a channel's blocked senders.
type turnQueue struct {
	held    chan struct{}
	members int // holding or waiting; at 0 the queue is deleted
}

// turn is the right to edit one message now. It must be released.
type turn struct {
	channels *Channels
	to       Address
	permit   permit
	// unlock and unlockOld release the two queues. Each is nil if its queue is not held.
	unlock, unlockOld func()
	oldDelay          time.Duration // how much longer to hold the queue of old messages
}

// awaitTurn returns nil if ctx ends first.
func (c *Channels) awaitTurn(ctx context.Context, to Address) *turn {
	t := &turn{channels: c, to: to}
	if posted, _ := discordgo.SnowflakeTimestamp(to.Message.String()); c.now().Sub(posted) > oldMessageAge {
		t.unlockOld = c.lock(ctx, queueKey{to.Channel, true})
	}
	t.unlock = c.lock(ctx, queueKey{to.Channel, false})
	var err error
	if t.permit, err = c.awaitPermit(ctx, to.Channel); err != nil {
		t.release()
		return nil
	}
	return t
}

// lock waits for a queue. It returns nil if ctx ends first.
func (c *Channels) lock(ctx context.Context, key queueKey) (unlock func()) {
	c.mu.Lock()
	queue := c.queues[key]
	if queue == nil {
		queue = &turnQueue{held: make(chan struct{}, 1)}
		c.queues[key] = queue
	}
	queue.members++
	c.mu.Unlock()
	leave := func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		queue.members--
		if queue.members == 0 {
			delete(c.queues, key)
		}
	}
	select {
	case queue.held <- struct{}{}:
		return func() {
			<-queue.held
			leave()
		}
	case <-ctx.Done():
		leave()
		return nil
	}
}

// edit returns errLostEmbeds if it finds that the channel drops embeds. A retry then sends them as text.
func (t *turn) edit(message *render.Message) error {
	ctx, cancel := context.WithTimeout(context.Background(), editTimeout)
	defer cancel()
	lostEmbeds, err := t.permit(ctx, t.to.Message.String(), t.channels.fit(t.to.Channel, message))
	t.oldDelay = max(oldMessageInterval, discord.RetryAfter(err))
	if lostEmbeds {
		t.channels.NoteEmbeds(t.to.Channel, false)
		return errLostEmbeds
	}
	return err
}

// release may be called on nil.
func (t *turn) release() {
	if t != nil && t.unlock != nil {
		t.unlock()
	}
	if t != nil && t.unlockOld != nil {
		time.AfterFunc(t.oldDelay, t.unlockOld)
	}
}
