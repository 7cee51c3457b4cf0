package play

import (
	"cmp"
	"context"

	"twenty48/engine/match"
	"twenty48/storage"
)

// private is the one rule for who sees a reply. The admins' limit on channels comes first, then
// what the input asks for, if anything, and then the player's setting.
func (ses *session) private(asked *bool) bool {
	return !ses.Server.AllowsPublic(ses.input.Place) || *cmp.Or(asked, &ses.Settings.Private)
}

// mayPost reports whether an input that asks for a public reply gets one.
func (ses *session) mayPost() bool { return !ses.private(new(false)) }

// checkPost fails with a [ChannelError] where the admins allow no public post.
func (ses *session) checkPost() error {
	if !ses.mayPost() {
		return &ChannelError{Allowed: ses.Server.Channels}
	}
	return nil
}

// checkShare is checkPost for a player's own result, which a blocked player may not post anywhere.
func (ses *session) checkShare() error {
	if ses.blocked() {
		return match.ErrBlocked
	}
	return ses.checkPost()
}

// staysPrivate keeps a game private once it has been shown so, and a scratch game always. It leaves
// any other to the rule.
func staysPrivate(m *match.Match) *bool {
	if m.Live.Private || m.Mode.Policy().Scratch {
		return new(true)
	}
	return nil
}

// Private reports whether the reply to an input is for the player alone.
func (s *Service) Private(ctx context.Context, input Input) (bool, error) {
	return read(ctx, s, input, storage.Prefetch{}, func(ses *session) (bool, error) { return ses.private(input.Private), nil })
}

// newView is the message that will answer the input.
func (ses *session) newView(private bool) match.View {
	return match.View{ID: match.ViewID(ses.input.ID), Private: private}
}

// nowPrivate reports whether a game has gone on in private since a public message showed it.
func nowPrivate(m *match.Match, view match.View) bool {
	return m.Live.Private && !view.Private && m.Live.ID != view.ID
}

// returnTo is where a game shows when an older message of it is pressed: there, unless that would
// make public what must not be. A reaction does not tell its place, so only a button meets the limit.
func (ses *session) returnTo(m *match.Match, pressed match.View) match.View {
	limited := !pressed.Private && m.Live.ID != pressed.ID && ses.input.Place != match.Place{} && !ses.mayPost()
	if limited || nowPrivate(m, pressed) {
		return ses.newView(true)
	}
	return pressed
}
