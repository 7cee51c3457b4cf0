package bot

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"

	"twenty48/bot/discord"
	"twenty48/engine/match"
	"twenty48/render"
)

const (
	editTimeout = 5 * time.Second
	// A channel takes three edits in six seconds of messages that are over an hour old.
	oldMessageAge  = time.Hour
	oldMessagePace = 2 * time.Second
)

var errLostEmbeds = errors.New("the edit lost its embeds")

// channelEditor edits messages through their channel, which needs no token but has few edits to
// share out. Messages get them in the order in which they asked.
type channelEditor struct {
	client *discord.Client
	now    func() time.Time
	// bare holds the channels where the bot lacks the permissions for embeds.
	bare *lru.Cache[match.ChannelID, struct{}]

	mu     sync.Mutex
	queues map[queueKey]*editQueue
}

// queueKey names a channel's queue. Old messages pass through one of their own first, so that
// their stricter limit holds up no young message.
type queueKey struct {
	channel match.ChannelID
	old     bool
}

type editQueue struct {
	head    chan struct{} // full while somebody is at the head; Go serves blocked senders in order
	members int
}

func newChannelEditor(client *discord.Client, now func() time.Time) *channelEditor {
	return &channelEditor{
		client: client, now: now, bare: newLRU[match.ChannelID, struct{}](rememberedMessages), queues: map[queueKey]*editQueue{},
	}
}

// noteEmbeds takes in what an interaction has told of the bot's permissions in a channel.
func (c *channelEditor) noteEmbeds(channel match.ChannelID, allowed bool) {
	if allowed {
		c.bare.Remove(channel)
	} else {
		c.bare.Add(channel, struct{}{})
	}
}

// editSlot is the right to edit one message now. It must be released.
type editSlot struct {
	editor *channelEditor
	to     address
	permit discord.EditPermit
	// leave and leaveOld give up the head of each queue, and are nil if it is not held.
	leave, leaveOld func()
	oldPause        time.Duration
}

// await returns nil if ctx ends first.
func (c *channelEditor) await(ctx context.Context, to address) *editSlot {
	slot := &editSlot{editor: c, to: to}
	if posted, _ := discordgo.SnowflakeTimestamp(to.message.String()); c.now().Sub(posted) > oldMessageAge {
		slot.leaveOld = c.join(ctx, queueKey{to.channel, true})
	}
	slot.leave = c.join(ctx, queueKey{to.channel, false})
	var err error
	if slot.permit, err = c.client.AwaitEdit(ctx, to.channel.String()); err != nil {
		slot.release()
		return nil
	}
	return slot
}

// join waits for the head of a queue. It returns nil if ctx ends first.
func (c *channelEditor) join(ctx context.Context, key queueKey) (leave func()) {
	c.mu.Lock()
	queue := c.queues[key]
	if queue == nil {
		queue = &editQueue{head: make(chan struct{}, 1)}
		c.queues[key] = queue
	}
	queue.members++
	c.mu.Unlock()
	quit := func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if queue.members--; queue.members == 0 {
			delete(c.queues, key)
		}
	}
	select {
	case queue.head <- struct{}{}:
		return func() {
			<-queue.head
			quit()
		}
	case <-ctx.Done():
		quit()
		return nil
	}
}

// edit fails with errLostEmbeds if it finds that the channel is bare. The next edit then does without.
func (s *editSlot) edit(message *render.Message) error {
	if s.editor.bare.Contains(s.to.channel) {
		message = render.WithoutEmbeds(message)
	}
	ctx, cancel := context.WithTimeout(context.Background(), editTimeout)
	defer cancel()
	lostEmbeds, err := s.permit.Edit(ctx, s.to.message.String(), message)
	s.oldPause = max(oldMessagePace, discord.RetryAfter(err))
	if lostEmbeds {
		s.editor.noteEmbeds(s.to.channel, false)
		return errLostEmbeds
	}
	return err
}

// release may be called on nil.
func (s *editSlot) release() {
	if s != nil && s.leave != nil {
		s.leave()
	}
	if s != nil && s.leaveOld != nil {
		time.AfterFunc(s.oldPause, s.leaveOld)
	}
}
