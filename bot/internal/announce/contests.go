package announce

import (
	"context"
	"errors"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/render"
)

// announceEvents posts the result and closes the card of each closed event. The two may be in
// different channels, so neither waits for the other. The post is first, as it reopens an archived thread.
func (r *run) announceEvents(ctx context.Context) (err error) {
	for _, event := range r.EventsToAnnounce() {
		paused := false
		for _, step := range []func(context.Context, *season.ClosedEvent) error{r.postEvent, r.closeEventCard} {
			if failure := step(ctx, &event); errors.Is(failure, errPaused) {
				paused = true
			} else {
				err = errors.Join(err, failure)
			}
		}
		if paused {
			err = errors.Join(err, r.save(ctx, inEvent(event.ID, func(e *season.ClosedEvent) { e.Pause(r.Now) })))
		}
	}
	return err
}

// inEvent makes a change of one closed event into a change of the season.
func inEvent(id match.GameID, change func(*season.ClosedEvent)) func(*season.Season) {
	return func(s *season.Season) {
		if event := s.Event(id); event != nil {
			change(event)
		}
	}
}

// postEvent posts nothing for an event that has no scores, as after a cancellation.
func (r *run) postEvent(ctx context.Context, event *season.ClosedEvent) error {
	if event.Posted {
		return nil
	}
	markPosted := func(s *season.Season) {
		s.Posted.Event = max(s.Posted.Event, event.ID)
		inEvent(event.ID, func(e *season.ClosedEvent) { e.Posted = true })(s)
	}
	pages, err := r.announcer.Play.FirstPages(ctx, r.Scope, event.Leaderboard())
	if err != nil {
		return err
	}
	if pages[0].Players == 0 || event.ID == r.Season.Posted.Event {
		return r.save(ctx, markPosted)
	}
	err = r.post(ctx, post{
		name: "event " + event.ID.String(), channel: r.ChannelFor(&event.Event),
		message: r.printer().EventPost(r.Scope, &event.Event, &pages[0]),
		record:  func(s *season.Season, _ match.MessageID) { markPosted(s) },
	})
	if failure := r.Season.PostFailure; !r.Server.Results.On() && failure.Cause == season.ChannelGone && failure.Channel == event.Card.Channel {
		return r.save(ctx, func(s *season.Season) { // there is nowhere to post it, and nothing to mend
			markPosted(s)
			s.PostFailure = season.Failure{}
		})
	}
	return err
}

func (r *run) closeEventCard(ctx context.Context, event *season.ClosedEvent) error {
	if event.CardClosed {
		return nil
	}
	switch err := r.editCard(ctx, event.Card, r.printer().EventCard(r.Scope, &event.Event, event.Closes)); {
	case refused(err):
		return errPaused
	case err != nil:
		return err
	}
	return r.save(ctx, inEvent(event.ID, func(e *season.ClosedEvent) { e.CardClosed = true }))
}

// editCard succeeds if the card was never posted, or has been deleted.
func (r *run) editCard(ctx context.Context, card match.Card, message *render.Message) error {
	if card.Message == 0 {
		return nil
	}
	_, err := r.announcer.Channels.EditNow(ctx, card, message)
	if errors.Is(err, discord.ErrMessageDeleted) || errors.Is(err, discord.ErrChannelDeleted) {
		return nil
	}
	return err
}

// closeDuels settles the duels whose time has run out, and shows that on their cards.
func (r *run) closeDuels(ctx context.Context) error {
	for _, id := range r.OverdueDuels() {
		r.try(ctx, r.Scope, func(ctx context.Context) error { return r.closeDuel(ctx, id) })
	}
	return nil
}

func (r *run) closeDuel(ctx context.Context, id match.GameID) error {
	duel, err := r.announcer.Play.SettleDuel(ctx, r.Scope, id)
	switch {
	case errors.Is(err, play.ErrNotFound) || errors.Is(err, play.ErrDamaged):
	case err != nil:
		return err
	case !duel.Closed(): // it has been accepted since, which gave it more time
		r.again = match.Earliest(r.again, duel.Deadline)
		return nil
	default:
		// Where the bot may not edit the card, its Refresh button still can.
		if err := ignoreRefusal(r.editCard(ctx, duel.Card, render.For(duel.Locale).Duel(&duel))); err != nil {
			return err
		}
	}
	return r.announcer.Store.DropDeadline(ctx, r.Scope, id)
}
