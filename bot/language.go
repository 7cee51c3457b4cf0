package bot

import (
	"context"
	"sync"
	"time"

	"twenty48/engine/match"
	"twenty48/render"
)

// languageBudget is how long a reply waits to learn which language its reader has chosen.
const languageBudget = 400 * time.Millisecond

// readersWords makes what finds the printer for the replies to a request. A command starts that
// beside its own work. A press on a board seldom needs it, since its outcome names the language.
func (b *bot) readersWords(r *request) func() *render.Printer {
	words := sync.OnceValue(func() *render.Printer {
		if !r.onBoard() || !b.languages.Contains(r.input.User) {
			b.learnLanguage(r.input.User)
		}
		return b.knownWords(r)
	})
	if !r.onBoard() {
		go words()
	}
	return words
}

// learnLanguage keeps what was known if the store does not answer.
func (b *bot) learnLanguage(user match.UserID) {
	ctx, cancel := context.WithTimeout(context.Background(), languageBudget)
	defer cancel()
	if settings, err := b.play.Settings(ctx, user); err == nil {
		b.languages.Add(user, settings.Language)
	}
}

// knownWords is the reader's printer, as far as it is known without asking the store.
func (b *bot) knownWords(r *request) *render.Printer {
	chosen, _ := b.languages.Peek(r.input.User)
	return render.For(chosen, r.input.Locale)
}

func playersWords(outcome *match.Outcome) *render.Printer {
	return render.For(outcome.Language, outcome.Locale)
}

// serverLocale is the language of what belongs to the server.
func (r *request) serverLocale() match.Locale {
	return render.Foreign(match.Locale(orZero(r.GuildLocale)))
}

// cardWords is the printer for a clicked card, which is the server's unless only the clicker sees it.
func (r *request) cardWords() *render.Printer {
	if r.clickedInPrivate() {
		return r.words()
	}
	return render.For(r.serverLocale())
}

// notice is a message of the catalogue, for the request's reader alone.
func (r *request) notice(key render.Key) *render.Message { return r.words().Notice(key).Message() }

// followServerLanguage notes that a server whose results are posted has changed its language.
func (b *bot) followServerLanguage(ctx context.Context, r *request, agenda *match.Agenda) {
	if !agenda.Server.Results.On() || agenda.Server.Locale == r.serverLocale() {
		return
	}
	if _, err := b.play.ChangeServer(ctx, agenda.Scope, func(server *match.Server) { server.Locale = r.serverLocale() }); err != nil {
		b.report(r.route, err)
	}
}
