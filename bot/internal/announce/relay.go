package announce

import (
	"context"
	"errors"
	"time"

	"twenty48/bot/discord"
	"twenty48/engine/match"
	"twenty48/engine/relay"
	"twenty48/engine/season"
	"twenty48/render"
)

const (
	// A card whose edit was refused is tried again this often, for some days after the last turn.
	cardRetryInterval = time.Hour
	cardRetryDays     = 7
)

// updateRelay ends an overdue turn, keeps the relay's card current and announces a win. None of it
// pauses the posts if Discord refuses it, since the relay still works by its buttons.
func (v *run) updateRelay(ctx context.Context) error {
	state, due, err := v.announcer.Play.Relay(ctx, v.Scope)
	if err != nil || state.Since.IsZero() {
		return err
	}
	v.Relay, v.again = state, match.Earliest(v.again, due)
	current, err := v.editRelayCard(ctx)
	if v.announcer.OnRelayRun != nil {
		v.announcer.OnRelayRun(v.Scope.Server, current)
	}
	if !state.Won.Dealt() || state.Announced {
		return err
	}
	return errors.Join(err, v.announceRelay(ctx))
}

func (v *run) relayPrinter() *render.Printer {
	return render.For(v.Setup.Language, v.Relay.Card.Locale, v.Locale())
}

// editRelayCard returns the card's message if that now shows the relay as it is.
func (v *run) editRelayCard(ctx context.Context) (current match.MessageID, err error) {
	card, message := v.Relay.Card, v.relayPrinter().RelayCard(v.Scope, v.Relay, v.announcer.Tiles())
	digest := render.Digest(message)
	if card.Message == 0 || card.Digest == digest {
		return card.Message, nil
	}
	card.Digest = 0 // even a failed edit may have been made
	switch _, err = v.announcer.Channels.EditNow(ctx, match.Card{Channel: card.Channel, Message: card.Message}, message); {
	case err == nil:
		current, card.Digest = card.Message, digest
	case errors.Is(err, discord.ErrMessageDeleted):
		card.Message = 0
	case refused(err) && v.Server.Calendar.Day(v.Now) <= v.Relay.Today.Day+cardRetryDays:
		v.again = match.Earliest(v.again, v.Now.Add(cardRetryInterval))
	}
	return current, errors.Join(ignoreRefusal(err), v.announcer.Play.ChangeRelay(ctx, v.Scope, func(state *relay.Relay) {
		if state.Card.Message == v.Relay.Card.Message {
			state.Card = card
		}
	}))
}

// announceRelay posts a win in the channel of the relay's card. It posts in the results channel instead
// if that one refuses, or the admins no longer allow public posts there.
func (v *run) announceRelay(ctx context.Context) error {
	own, results, name := v.Relay.Card.Channel, v.Server.Results.Channel, "relay "+v.Relay.WonBy.String()
	inOwn, inResults := v.nonce(own, name), v.nonce(results, name)
	// A try in the results channel that was interrupted goes on there, or the win could be in both.
	if _, interrupted := v.Season.PostBegan(inResults); interrupted || own == results || !v.Server.AllowsPublic(v.Relay.Card.Place) {
		own = 0
	}
	win := post{
		message:     v.relayPrinter().RelayWin(v.Scope, v.Relay),
		illustrated: func() (*render.Message, error) { return v.relayPrinter().RelayReplay(ctx, v.Scope, v.Relay) },
	}
	for _, win.channel = range []match.ChannelID{own, results} {
		if win.channel == 0 {
			continue
		}
		if _, err := v.send(ctx, &win, v.nonce(win.channel, name)); err == nil {
			break
		} else if !refused(err) {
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
		failure := s.PostFailure // which may be about another channel
		s.FinishPost(inOwn)
		s.FinishPost(inResults)
		s.PostFailure = failure
	})
}
