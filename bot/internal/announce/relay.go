package announce

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/engine/season"
	"twenty48/render"
)

// updateRelay ends an overdue turn, keeps the relay's card current and announces a win. None of it
// pauses the posts if Discord refuses it, since the relay still works by its buttons.
func (v *run) updateRelay(ctx context.Context) error {
	state, due, err := v.announcer.Play.Relay(ctx, v.Scope)
	if err != nil || state.Since.IsZero() {
		return err
	}
	v.Relay, v.again = state, match.Earliest(v.again, due)
	if err := v.editRelayCard(ctx); err != nil || !state.Won.Dealt() || state.Announced {
		return err
	}
	return v.announceRelay(ctx)
}

func (v *run) relayPrinter() *render.Printer {
	return render.For(v.Setup.Language, v.Relay.Card.Locale, v.Locale())
}

func (v *run) editRelayCard(ctx context.Context) error {
	card, message := v.Relay.Card, v.relayPrinter().RelayCard(v.Scope, v.Relay, v.announcer.Tiles())
	digest := render.Digest(message)
	if card.Message == 0 || card.Digest == digest {
		return nil
	}
	if _, err := v.announcer.Channels.EditNow(ctx, match.Card{Channel: card.Channel, Message: card.Message}, message); ignoreRefusal(err) != nil {
		return err
	}
	return v.announcer.Play.ChangeRelay(ctx, v.Scope, func(state *relay.Relay) {
		if state.Card.Message == card.Message {
			state.Card.Digest = digest
		}
	})
}

// announceRelay posts a win under the relay's card, or in the results channel if the card is where
// the admins no longer allow public posts.
func (v *run) announceRelay(ctx context.Context) error {
	channel := v.Server.Results.Channel
	if card := v.Relay.Card; card.Message != 0 && v.Server.AllowsPublic(card.Place) {
		channel = card.Channel
	}
	nonce := v.nonce(channel, "relay "+v.Relay.WonBy.String())
	if channel != 0 {
		if err := ignoreRefusal(v.postRelayWin(ctx, channel, nonce)); err != nil {
			return err
		}
	}
	err := v.announcer.Play.ChangeRelay(ctx, v.Scope, func(state *relay.Relay) {
		state.Announced = state.Announced || state.WonBy == v.Relay.WonBy
	})
	if err != nil {
		return err
	}
	return v.save(ctx, func(s *season.Season) {
		failure := s.PostFailure // which is about another channel
		s.FinishPost(nonce)
		s.PostFailure = failure
	})
}

func (v *run) postRelayWin(ctx context.Context, channel match.ChannelID, nonce string) error {
	plain := v.relayPrinter().RelayWin(v.Scope, v.Relay)
	if id, err := v.findOrBegin(ctx, &post{channel: channel, message: plain}, nonce); err != nil || id != 0 {
		return err
	}
	animated, err := v.relayPrinter().RelayReplay(ctx, v.Scope, v.Relay)
	if err != nil {
		return err
	}
	_, err = v.announcer.Client.Post(ctx, channel.String(), nonce, animated)
	if discord.HasCode(err, discordgo.ErrCodeMissingPermissions) { // perhaps only Attach Files; the Replay button needs none
		_, err = v.announcer.Client.Post(ctx, channel.String(), nonce, plain)
	}
	return err
}
