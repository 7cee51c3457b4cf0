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
func (r *run) updateRelay(ctx context.Context) error {
	state, due, err := r.announcer.Play.Relay(ctx, r.Scope)
	if err != nil || state.Since.IsZero() {
		return err
	}
	r.Relay, r.again = state, match.Earliest(r.again, due)
	current, err := r.editRelayCard(ctx)
	if r.announcer.OnRelayRun != nil {
		r.announcer.OnRelayRun(r.Scope.Server, current)
	}
	if !state.Won.Dealt() || state.Announced {
		return err
	}
	return errors.Join(err, r.announceRelay(ctx))
}

func (r *run) relayPrinter() *render.Printer {
	return render.For(r.Setup.Language, r.Relay.Card.Locale, r.Locale())
}

// editRelayCard returns the card's message if that now shows the relay as it is.
func (r *run) editRelayCard(ctx context.Context) (current match.MessageID, err error) {
	card, message := r.Relay.Card, r.relayPrinter().RelayCard(r.Scope, r.Relay, r.announcer.Tiles())
	digest := render.Digest(message)
	if card.Message == 0 || card.Digest == digest {
		return card.Message, nil
	}
	card.Digest = 0 // even a failed edit may have been made
	switch _, err = r.announcer.Channels.EditNow(ctx, match.Card{Channel: card.Channel, Message: card.Message}, message); {
	case err == nil:
		current, card.Digest = card.Message, digest
	case errors.Is(err, discord.ErrMessageDeleted):
		card.Message = 0
	case refused(err) && r.Server.Calendar.Day(r.Now) <= r.Relay.Today.Day+cardRetryDays:
		r.again = match.Earliest(r.again, r.Now.Add(cardRetryInterval))
	}
	return current, errors.Join(ignoreRefusal(err), r.announcer.Play.ChangeRelay(ctx, r.Scope, func(state *relay.Relay) {
		if state.Card.Message == r.Relay.Card.Message {
			state.Card = card
		}
	}))
}

// announceRelay posts a win in the channel of the relay's card. It posts in the results channel instead
// if that one refuses, or the admins no longer allow public posts there.
func (r *run) announceRelay(ctx context.Context) error {
	own, results, name := r.Relay.Card.Channel, r.Server.Results.Channel, "relay "+r.Relay.WonBy.String()
	inOwn, inResults := r.nonce(own, name), r.nonce(results, name)
	// A try in the results channel that was interrupted goes on there, or the win could be in both.
	if _, interrupted := r.Season.PostBegan(inResults); interrupted || own == results || !r.Server.AllowsPublic(r.Relay.Card.Place) {
		own = 0
	}
	win := post{
		message:     r.relayPrinter().RelayWin(r.Scope, r.Relay),
		illustrated: func() (*render.Message, error) { return r.relayPrinter().RelayReplay(ctx, r.Scope, r.Relay) },
	}
	for _, win.channel = range []match.ChannelID{own, results} {
		if win.channel == 0 {
			continue
		}
		if _, err := r.send(ctx, &win, r.nonce(win.channel, name)); err == nil {
			break
		} else if !refused(err) {
			return err
		}
	}
	err := r.announcer.Play.ChangeRelay(ctx, r.Scope, func(state *relay.Relay) {
		state.Announced = state.Announced || state.WonBy == r.Relay.WonBy
	})
	if err != nil {
		return err
	}
	return r.save(ctx, func(s *season.Season) {
		failure := s.PostFailure // which may be about another channel
		s.FinishPost(inOwn)
		s.FinishPost(inResults)
		s.PostFailure = failure
	})
}
