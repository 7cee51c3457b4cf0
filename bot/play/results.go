package play

import (
	"cmp"
	"context"

	"twenty48/engine/match"
	"twenty48/engine/season"
)

// ResultsChoice is what an admin changes about a server's results. What is zero stays as it is.
type ResultsChoice struct {
	Channel       match.ChannelID // turns results on
	Off           bool
	Zone          string
	Role          *match.RoleID // 0 for none
	RoleForLeague *bool
	Language      *match.Locale // empty for the one that Discord tells
}

// ChooseResults stores an admin's choice. Turning results off keeps the channel for later, and the role.
func (s *Service) ChooseResults(ctx context.Context, input Input, choice ResultsChoice) error {
	state, err := s.ServerState(ctx, input.Scope)
	if err != nil {
		return err
	}
	_, err = write(ctx, func() (match.Setup, error) {
		return s.store.UpdateSetup(ctx, input.Scope, func(setup *match.Setup) {
			setup.RoleForLeague = *cmp.Or(choice.RoleForLeague, &setup.RoleForLeague)
			setup.Language = *cmp.Or(choice.Language, &setup.Language)
			if choice.Off {
				setup.LastChannel = cmp.Or(state.Server.Results.Channel, setup.LastChannel)
			}
		})
	})
	if err != nil {
		return err
	}
	_, err = s.ChangeServer(ctx, input.Scope, func(server *match.Server) { choice.apply(server, input, state) })
	if choice.RoleForLeague != nil || choice.Language != nil {
		return partial(err)
	}
	return err
}

func (c *ResultsChoice) apply(server *match.Server, input Input, state *season.ServerState) {
	results := &server.Results
	server.Calendar.SetZone(cmp.Or(c.Zone, server.Calendar.ZoneName()), state.Now)
	results.Role = *cmp.Or(c.Role, &results.Role)
	if c.Channel != 0 {
		if !results.On() {
			results.Since = server.Calendar.Day(state.Now)
		}
		results.Channel, results.Chosen = c.Channel, input.ID
	}
	if c.Off {
		*results = match.Results{Role: results.Role}
	}
	// A language is stored only if a post needs it, since the oldest release cannot read a record with one.
	if results.On() {
		server.Locale = input.ServerLocale
	} else if server.Event.ID == 0 {
		server.Locale = ""
	}
}

// ServerLanguage is the language of what is posted for a whole server: the one that its admins chose,
// or else the one that Discord has told.
func (s *Service) ServerLanguage(ctx context.Context, scope match.Scope, told match.Locale) (match.Locale, error) {
	setup, err := retry(ctx, func() (match.Setup, error) { return s.store.Setup(ctx, scope) })
	return cmp.Or(setup.Language, told), err
}
