package play

import (
	"cmp"
	"context"
	"time"

	"twenty48/engine/match"
)

// ResultsChoice is what an admin changes about a server's results. A zero field changes nothing.
type ResultsChoice struct {
	Channel       match.ChannelID // turns results on
	Off           bool
	Zone          string
	Role          *match.RoleID // 0 for none
	RoleForLeague *bool
	Hour          *int
	Ping          *match.RoleID // 0 for none
	Language      *match.Locale // empty for the server's language in Discord
}

// ChooseResults stores an admin's choice. Turning results off keeps the channel for later, and the role.
// A server's first role goes to the league's winner.
func (s *Service) ChooseResults(ctx context.Context, input Input, choice ResultsChoice) error {
	state, err := s.ServerState(ctx, input.Scope)
	if err != nil {
		return err
	}
	if choice.Role != nil && *choice.Role != 0 && state.Server.Results.Role == 0 {
		choice.RoleForLeague = new(true)
	}
	setup, err := write(ctx, func() (match.Setup, error) {
		return s.store.UpdateSetup(ctx, input.Scope, func(setup *match.Setup) {
			setup.RoleForLeague = *cmp.Or(choice.RoleForLeague, &setup.RoleForLeague)
			setup.Language = *cmp.Or(choice.Language, &setup.Language)
			setup.Hour = *cmp.Or(choice.Hour, &setup.Hour)
			setup.Ping = *cmp.Or(choice.Ping, &setup.Ping)
			if choice.Off {
				setup.LastChannel = cmp.Or(state.Server.Results.Channel, setup.LastChannel)
			}
		})
	})
	if err != nil {
		return err
	}
	_, err = s.ChangeServer(ctx, input.Scope, func(server *match.Server) { choice.apply(server, input, setup.Hour, state.Now) })
	if setup != state.Setup {
		return partial(err)
	}
	return err
}

func (c *ResultsChoice) apply(server *match.Server, input Input, hour int, now time.Time) {
	results, calendar := &server.Results, &server.Calendar
	calendar.SetZone(cmp.Or(c.Zone, calendar.ZoneName()), now)
	results.Role, server.Locale = *cmp.Or(c.Role, &results.Role), input.ServerLocale
	if c.Channel != 0 && !results.On() {
		if results.Since = calendar.Day(now); now.Before(calendar.At(results.Since, hour)) {
			results.Since-- // today's morning post is still to come
		}
	}
	if c.Channel != 0 && c.Channel != results.Channel {
		results.Channel, results.Chosen = c.Channel, input.ID
	}
	if c.Off {
		*results = match.Results{Role: results.Role}
	}
}

// Setup reads the choices of a server's admins that no move needs.
func (s *Service) Setup(ctx context.Context, scope match.Scope) (match.Setup, error) {
	return retry(ctx, func() (match.Setup, error) { return s.store.Setup(ctx, scope) })
}

// ServerLanguage is the language of what is posted for a whole server: the one that its admins chose,
// or else told, which is the server's language in Discord.
func (s *Service) ServerLanguage(ctx context.Context, scope match.Scope, told match.Locale) (match.Locale, error) {
	setup, err := s.Setup(ctx, scope)
	return cmp.Or(setup.Language, told), err
}
