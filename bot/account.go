package bot

import (
	"cmp"
	"context"

	"twenty48/engine/match"
	"twenty48/render"
)

func (b *bot) help(_ context.Context, r *request) error {
	b.reply(r, render.HelpWith(b.links))
	return nil
}

func (b *bot) settings(ctx context.Context, r *request) error {
	controls, theme := controlsChoices.read(&r.options, "controls"), themeChoices.read(&r.options, "theme")
	private := optional[bool](&r.options, "private")
	if r.options.err != nil {
		return r.options.err
	}
	settings, err := b.play.ChangeSettings(ctx, r.input.User, func(s *match.Settings) {
		s.Controls, s.Private, s.Theme = *cmp.Or(controls, &s.Controls), *cmp.Or(private, &s.Private), *cmp.Or(theme, &s.Theme)
	})
	if err != nil {
		return err
	}
	b.reply(r, render.Settings(settings))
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
	b.replace(r, render.Settings(settings))
	return nil
}

func (b *bot) export(_ context.Context, r *request) error {
	ticket, err := b.reserve(r, exportChore)
	if err != nil {
		return err
	}
	ticket.startAfter(func(ctx context.Context) (slowWork, error) {
		held, err := b.play.Export(ctx, r.input.User)
		return func(context.Context) (*render.Message, error) { return render.Export(&held) }, err
	})
	return nil
}

func (b *bot) askForget(_ context.Context, r *request) error {
	b.reply(r, render.AskForget(r.input.User))
	return nil
}

// forget stays on the user's lane, so that none of their moves runs beside the deletion.
func (b *bot) forget(ctx context.Context, r *request) error {
	if err := b.play.Forget(ctx, r.input.User); err != nil {
		b.log.Error("cannot finish deleting a user's data", "error", err)
		return refusal(render.ForgetFailed)
	}
	b.limits.startCooldown(r.input.User, inviteChore)
	b.replace(r, render.Forgotten.Message())
	return nil
}

func (b *bot) cancel(_ context.Context, r *request) error {
	b.replace(r, render.Cancelled.Message())
	return nil
}
