package herald

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/engine/match"
	"twenty48/render"
)

// clockSlack is how far ahead of Discord's clock the host's may be, for a post to be found again.
const clockSlack = 2 * time.Minute

// post is a message that must appear exactly once.
type post struct {
	name    string // its kind and period
	channel match.ChannelID
	message *render.Message
	// before, if set, runs between the posting and the record of it.
	before func(context.Context) error
	record func(*match.Season, match.MessageID)
}

func (v *visit) nonce(channel match.ChannelID, name string) string {
	sum := sha256.Sum256([]byte(v.Scope.String() + " " + channel.String() + " " + name))
	return hex.EncodeToString(sum[:12])
}

// post notes that it is about to post, posts, and records that. Whoever finds only the note looks for
// the message in the channel, since the nonce stops a second copy for just a few minutes.
func (v *visit) post(ctx context.Context, p post) error {
	if v.Season.PostTrouble.Pauses(p.channel, v.Now) {
		return errPaused
	}
	nonce := v.nonce(p.channel, p.name)
	id, err := v.findOrBegin(ctx, &p, nonce)
	if err == nil && id == 0 {
		err = v.call(ctx, func(c *discord.Client) error {
			posted, err := c.Post(ctx, p.channel.String(), nonce, p.message)
			id = match.ParseID[match.MessageID](posted)
			return err
		})
	}
	if err != nil {
		return v.pauseIfRefused(ctx, p.channel, err)
	}
	if p.before != nil {
		if err := p.before(ctx); err != nil {
			return err
		}
	}
	return v.note(ctx, func(s *match.Season) {
		s.Finish(nonce)
		p.record(s, id)
	})
}

// findOrBegin returns the post if an earlier try made it. Otherwise it notes the time of this try,
// since a search reaches only the hundred messages after that.
func (v *visit) findOrBegin(ctx context.Context, p *post, nonce string) (match.MessageID, error) {
	if began, cutOff := v.Season.Began(nonce); cutOff {
		switch id, err := v.find(ctx, p, began); {
		case err != nil && !discord.Passing(err):
			return 0, nil // the bot may not look now, so the old time stays for when it may
		case err != nil || id != 0:
			return id, err
		}
	}
	return 0, v.note(ctx, func(s *match.Season) { s.Begin(nonce, v.Now) })
}

// find returns 0 if the post is not there.
func (v *visit) find(ctx context.Context, p *post, began time.Time) (match.MessageID, error) {
	var found []string
	err := v.call(ctx, func(c *discord.Client) (err error) {
		found, err = c.FindPosts(ctx, p.channel.String(), render.PostMark(p.message), began.Add(-clockSlack))
		return err
	})
	// A live leaderboard looks like the one that it replaces.
	if found = slices.DeleteFunc(found, func(id string) bool { return id == v.Season.Live.Message.String() }); len(found) == 0 {
		return 0, err
	}
	return match.ParseID[match.MessageID](found[0]), nil
}

// pauseIfRefused turns a refusal that will last into trouble for an admin to mend.
func (v *visit) pauseIfRefused(ctx context.Context, channel match.ChannelID, err error) error {
	if discord.Passing(err) {
		return err
	}
	cause := match.PostRefused
	switch {
	case discord.HasCode(err, discordgo.ErrCodeUnknownChannel):
		cause = match.ChannelGone
	case discord.HasCode(err, discordgo.ErrCodeMissingAccess):
		cause = match.CannotView
	case discord.HasCode(err, discordgo.ErrCodeMissingPermissions, discordgo.ErrCodeCannotSendEmptyMessage):
		return v.pauseForPermission(ctx, channel)
	}
	return v.pause(ctx, channel, cause)
}

// pauseForPermission finds out which permission is missing, since Discord does not say. If bare
// text goes through, it is Embed Links. The nonce hands a try that was cut off its probe back, to delete.
func (v *visit) pauseForPermission(ctx context.Context, channel match.ChannelID) error {
	var probe string
	err := v.call(ctx, func(c *discord.Client) (err error) {
		message := &render.Message{Content: "…", Flags: discordgo.MessageFlagsSuppressNotifications}
		probe, err = c.Post(ctx, channel.String(), v.nonce(channel, "probe"), message)
		return err
	})
	if err != nil && discord.Passing(err) {
		return err
	}
	if err != nil {
		return v.pause(ctx, channel, match.CannotSend)
	}
	if err := v.tidy(ctx, func(c *discord.Client) error { return c.DeleteMessage(ctx, channel.String(), probe) }); err != nil {
		return err
	}
	return v.pause(ctx, channel, match.CannotEmbed)
}

func (v *visit) pause(ctx context.Context, channel match.ChannelID, cause match.Cause) error {
	if err := v.note(ctx, func(s *match.Season) { s.PostTrouble.Recur(cause, channel, v.Now) }); err != nil {
		return err
	}
	return errPaused
}
