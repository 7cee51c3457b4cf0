package announce

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/render"
)

// clockSlack is how far ahead of Discord's clock the host's may be, for a post to be found again.
const clockSlack = 2 * time.Minute

// post is a message that must appear exactly once.
type post struct {
	name    string // its kind and period
	channel match.ChannelID
	message *render.Message
	// illustrated, if set, makes the message with a picture, which is sent where the bot may attach files.
	illustrated func() (*render.Message, error)
	// marks are the custom ids by which the post is found again. The default is [render.PostMark].
	marks []string
	// beforeRecord, if set, runs once the message is posted.
	beforeRecord func(context.Context) error
	// record stores that it was posted. The id is 0 if somebody has deleted it already.
	record func(*season.Season, match.MessageID)
}

func (r *run) nonce(channel match.ChannelID, name string) string {
	sum := sha256.Sum256([]byte(r.Scope.String() + " " + channel.String() + " " + name))
	return hex.EncodeToString(sum[:12])
}

// post stores that it is about to post, posts, and stores that it has. A run that finds only the first
// of these searches the channel for the message, since the nonce stops a second copy for just a few minutes.
func (r *run) post(ctx context.Context, p post) error {
	if r.Season.PostFailure.Pauses(p.channel, r.Now) {
		return errPaused
	}
	nonce := r.nonce(p.channel, p.name)
	id, err := r.send(ctx, &p, nonce)
	if err != nil {
		return r.pauseIfRefused(ctx, p.channel, err)
	}
	if p.beforeRecord != nil {
		if err := p.beforeRecord(ctx); err != nil {
			return err
		}
	}
	return r.save(ctx, func(s *season.Season) {
		s.FinishPost(nonce)
		p.record(s, id)
	})
}

// send posts a message unless an earlier try has, and returns its id, or 0 if somebody has deleted it already.
func (r *run) send(ctx context.Context, p *post, nonce string) (match.MessageID, error) {
	id, err := r.findOrBegin(ctx, p, nonce)
	if err != nil || id != 0 {
		return id, err
	}
	message := p.message
	if p.illustrated != nil {
		if message, err = p.illustrated(); err != nil {
			return 0, err
		}
	}
	posted, err := r.announcer.Client.Post(ctx, p.channel.String(), nonce, message)
	if len(message.Files) > 0 && discord.HasCode(err, discordgo.ErrCodeMissingPermissions) { // perhaps only Attach Files
		posted, err = r.announcer.Client.Post(ctx, p.channel.String(), nonce, p.message)
	}
	if errors.Is(err, discord.ErrMessageDeleted) {
		return 0, nil
	}
	return match.ParseID[match.MessageID](posted), err
}

// findOrBegin returns the post if an earlier try made it. Otherwise it stores the time of this try,
// since a search reaches only the hundred messages after that.
func (r *run) findOrBegin(ctx context.Context, p *post, nonce string) (match.MessageID, error) {
	if began, interrupted := r.Season.PostBegan(nonce); interrupted {
		switch id, err := r.find(ctx, p, began); {
		case refused(err):
			return 0, nil // the earlier time stays, for a search once the bot may read the channel
		case err != nil || id != 0:
			return id, err
		}
	}
	return 0, r.save(ctx, func(s *season.Season) { s.BeginPost(nonce, r.Now) })
}

// find searches the channel for a post that was begun at a moment. It returns 0 if the post is not there.
func (r *run) find(ctx context.Context, p *post, began time.Time) (match.MessageID, error) {
	if p.marks == nil {
		p.marks = []string{render.PostMark(p.message)}
	}
	for _, mark := range p.marks {
		found, err := r.announcer.Client.FindPosts(ctx, p.channel.String(), mark, began.Add(-clockSlack))
		if err != nil {
			return 0, err
		}
		// A live leaderboard looks like the one that it replaces.
		if found = slices.DeleteFunc(found, func(id string) bool { return id == r.Season.Live.Message.String() }); len(found) > 0 {
			return match.ParseID[match.MessageID](found[0]), nil
		}
	}
	return 0, nil
}

// pauseIfRefused pauses the posts in a channel if Discord has refused one, and otherwise returns the error.
func (r *run) pauseIfRefused(ctx context.Context, channel match.ChannelID, err error) error {
	switch {
	case !refused(err):
		return err
	case discord.HasCode(err, discordgo.ErrCodeMissingPermissions, discordgo.ErrCodeCannotSendEmptyMessage):
		return r.pauseForPermission(ctx, channel, season.PostRefused)
	}
	cause := channelRefusal(err)
	if cause == season.PostRefused { // an admin can do nothing about it
		r.announcer.Log.Warn("Discord refuses a post for an unexpected reason", "server", r.Scope.Server, "error", err)
	}
	return r.pause(ctx, channel, cause)
}

// pauseForPermission looks up which permission is missing, since Discord's refusal does not say.
// If it finds none, it pauses for the fallback cause.
func (r *run) pauseForPermission(ctx context.Context, channel match.ChannelID, fallback season.Cause) error {
	cause, err := r.announcer.CheckChannel(ctx, r.Scope.Server, channel)
	if err != nil {
		return err
	}
	return r.pause(ctx, channel, cmp.Or(cause, fallback))
}

func (r *run) pause(ctx context.Context, channel match.ChannelID, cause season.Cause) error {
	return cmp.Or(r.save(ctx, func(s *season.Season) { s.PostFailure.Record(cause, channel, r.Now) }), errPaused)
}
