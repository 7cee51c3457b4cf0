package bot

import (
	"context"
	"sync"
	"time"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/season"
	"twenty48/render"
)

// languageBudget is how long a reply waits to learn which language its reader has chosen.
const languageBudget = 400 * time.Millisecond

// lazyPrinter returns a function that gives the printer for a request's replies. It reads the user's
// chosen language from the store at most once, beside the handler's own work. A press on a board seldom
// needs the read, since its outcome names the language, and so makes it only on demand.
func (b *bot) lazyPrinter(r *request) func() *render.Printer {
	user, onBoard := r.input.User, r.onBoard()
	printer := sync.OnceValue(func() *render.Printer {
		if !onBoard || !b.languages.Contains(user) {
			b.tasks.Guard(func() { b.readLanguage(user) })
		}
		return b.cachedPrinter(r)
	})
	if !onBoard {
		b.tasks.TryGo(func() { printer() })
	}
	return printer
}

// readLanguage updates the cache of languages. If the store does not answer, the old entry stays.
func (b *bot) readLanguage(user match.UserID) {
	ctx, cancel := context.WithTimeout(context.Background(), languageBudget)
	defer cancel()
	if settings, err := b.play.Settings(ctx, user); err == nil {
		b.languages.Add(user, settings.Language)
	}
}

// cachedPrinter is the printer for the user's language as last read, or else for their Discord locale.
func (b *bot) cachedPrinter(r *request) *render.Printer {
	chosen, _ := b.languages.Peek(r.input.User)
	return render.For(chosen, r.input.Locale)
}

func playerPrinter(outcome *report.Outcome) *render.Printer {
	return render.For(outcome.Language, outcome.Locale)
}

// serverLocale is the server's language as Discord tells it. Its admins may have chosen another.
func (r *request) serverLocale() match.Locale {
	return render.Foreign(match.Locale(orZero(r.GuildLocale)))
}

// serverLanguage is the language of what is posted for the whole server: the one that its admins chose,
// or else Discord's. It is empty for English.
func (b *bot) serverLanguage(ctx context.Context, r *request) (match.Locale, error) {
	locale, err := b.play.ServerLanguage(ctx, r.input.Scope, r.serverLocale())
	return render.Foreign(locale), err
}

// notice is a private message from the catalogue, in the user's language.
func (r *request) notice(key render.Key) *render.Message { return r.printer().Notice(key).Message() }

// followServerLanguage stores the server's language if it has changed, so that results are posted in the new one.
func (b *bot) followServerLanguage(ctx context.Context, r *request, state *season.ServerState) {
	if !state.Server.Results.On() || state.Server.Locale == r.serverLocale() {
		return
	}
	if _, err := b.play.ChangeServer(ctx, state.Scope, func(server *match.Server) { server.Locale = r.serverLocale() }); err != nil {
		b.report(r.route, err)
	}
}
