package bot

import (
	"cmp"
	"context"

	"twenty48/engine/match"
	"twenty48/render"
)

func (b *bot) settings(ctx context.Context, r *request) error {
	controls, theme := controlsChoices.read(&r.options, "controls"), themeChoices.read(&r.options, "theme")
	private := optional[bool](&r.options, "private")
	setLanguage := func(*match.Settings) {}
	if language := optional[string](&r.options, "language"); language != nil {
		var offered bool
		if setLanguage, offered = render.SettingChosen(render.VerbLanguage, []string{*language}); !offered {
			r.options.reject("language")
		}
	}
	if r.options.err != nil {
		return r.options.err
	}
	settings, err := b.play.ChangeSettings(ctx, r.input.User, func(s *match.Settings) {
		s.Controls, s.Private, s.Theme = *cmp.Or(controls, &s.Controls), *cmp.Or(private, &s.Private), *cmp.Or(theme, &s.Theme)
		setLanguage(s)
	})
	if err != nil {
		return err
	}
	b.reply(r, b.drawSettings(r, settings))
	return nil
}

// chooseSetting serves the selects under the settings.
func (b *bot) chooseSetting(ctx context.Context, r *request) error {
	change, offered := render.SettingChosen(r.control.Verb, r.MessageComponentData().Values)
	if !offered {
		return badOptionError(r.control.Verb)
	}
	settings, err := b.play.ChangeSettings(ctx, r.input.User, change)
	if err != nil {
		return err
	}
	b.replace(r, b.drawSettings(r, settings))
	return nil
}

// drawSettings draws settings that have just been changed, in the language that they now name.
func (b *bot) drawSettings(r *request, settings match.Settings) *render.Message {
	r.printer() // waits for the read of the old language, which would otherwise overwrite the new one
	b.languages.Add(r.input.User, settings.Language)
	return b.cachedPrinter(r).Settings(settings)
}

func (b *bot) export(_ context.Context, r *request) error {
	reserved, err := b.reserve(r, exportCooldown)
	if err != nil {
		return err
	}
	// The read can take longer than a lane may wait, and needs no worker.
	b.inBackground(reserved.prepare(true, func() (*render.Message, error) {
		ctx, cancel := context.WithTimeout(context.Background(), longBudget)
		defer cancel()
		data, err := b.play.Export(ctx, r.input.User)
		if err != nil {
			return nil, err
		}
		return reserved.compute(func(context.Context) (*render.Message, error) { return r.printer().Export(&data) })
	}))
	return nil
}

func (b *bot) askForget(_ context.Context, r *request) error {
	b.reply(r, r.printer().AskForget(r.input.User))
	return nil
}

// forget stays on the user's lane, so that none of their moves runs beside the deletion.
func (b *bot) forget(ctx context.Context, r *request) error {
	if err := b.play.Forget(ctx, r.input.User); err != nil {
		b.log.Error("cannot finish deleting a user's data", "error", err)
		return refusal("notice.forget_failed")
	}
	b.limits.StartCooldown(r.input.User, inviteCooldown)
	b.replace(r, r.notice("notice.forgotten"))
	b.languages.Remove(r.input.User)
	return nil
}

func (b *bot) cancel(_ context.Context, r *request) error {
	b.replace(r, r.notice("notice.cancelled"))
	return nil
}
