package bot

import (
	"context"
	"errors"

	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/render"
)

// askAbout makes the handler that asks before something is done to the player in the user option.
func askAbout(ask func(p *render.Printer, admin match.PlayerID, target match.UserID, name string) *render.Message) handler {
	return func(b *bot, _ context.Context, r *request) error {
		player := r.options.person("user")
		if player == nil {
			return badOptionError("user")
		}
		b.reply(r, ask(r.printer(), r.input.PlayerID, player.id, player.name))
		return nil
	}
}

// target returns the moderated player's input and name.
func (r *request) target() (play.Input, string) {
	return play.Input{ID: r.input.ID, PlayerID: match.PlayerID{Scope: r.input.Scope, User: r.control.Player}}, render.NameAsked(r.Message.Content)
}

func (b *bot) removeScores(ctx context.Context, r *request) error {
	input, name := r.target()
	switch err := b.play.RemoveScores(ctx, input); {
	case errors.Is(err, play.ErrNoGame):
		b.replace(r, r.printer().NoticeAbout("moderation.never_played", name).Message())
	case err != nil:
		return b.explainHalfDone(r, err, "notice.remove_half_done")
	default:
		b.replace(r, r.printer().NoticeAbout("moderation.removed", name).Message())
	}
	return nil
}

func (b *bot) block(ctx context.Context, r *request) error {
	input, name := r.target()
	if err := b.play.Block(ctx, input); err != nil {
		return b.explainHalfDone(r, err, "notice.block_half_done")
	}
	b.replace(r, r.printer().NoticeAbout("moderation.blocked", name).Message())
	return nil
}

func (b *bot) unblock(ctx context.Context, r *request) error {
	player := r.options.person("user")
	if player == nil {
		return badOptionError("user")
	}
	was, err := b.play.Unblock(ctx, match.PlayerID{Scope: r.input.Scope, User: player.id})
	if err != nil {
		return err
	}
	b.reply(r, r.printer().Unblocked(player.name, was).Message())
	return nil
}
