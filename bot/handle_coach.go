package bot

import (
	"context"
	"errors"

	"twenty48/bot/internal/edit"
	"twenty48/bot/internal/throttle"
	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/solver"
	"twenty48/render"
)

func (b *bot) hintLatest(ctx context.Context, r *request) error {
	reserved, err := b.reserve(r, hintCooldown)
	if err != nil {
		return err
	}
	defer reserved.releaseUnused()
	outcome, err := b.play.HintLatest(ctx, r.input)
	if err != nil {
		return err
	}
	m := &outcome.Match
	if outcome.Effect == report.AsksHint {
		b.reply(r, r.printer().AskHint(m))
		return nil
	}
	b.refreshView(m.PlayerID, m.ID, m.Live.ID) // the board now says practice
	reserved.start(true, hintJob(&outcome))
	return nil
}

// hintGame serves the answer to the question of hintLatest.
func (b *bot) hintGame(ctx context.Context, r *request) error {
	reserved, err := b.reserve(r, hintCooldown)
	if err != nil {
		return b.ignoreRepeatedHint(r, err)
	}
	defer reserved.releaseUnused()
	outcome, err := b.play.HintGame(ctx, r.input, r.control.Game)
	if errors.Is(err, engine.ErrOver) {
		b.replace(r, r.notice("notice.hint_too_late"))
		return nil
	}
	if err != nil {
		return err
	}
	m := &outcome.Match
	b.refreshView(m.PlayerID, m.ID, m.Live.ID)
	question := edit.Target{Address: r.address(), Route: r.route}
	b.editor.ShowThen(question, edit.Fixed(r.notice("notice.now_practice")), prepareHint(reserved, &outcome))
	return nil
}

func (b *bot) hint(ctx context.Context, r *request) error {
	reserved, err := b.reserve(r, hintCooldown)
	if err != nil {
		return b.ignoreRepeatedHint(r, err)
	}
	defer reserved.releaseUnused()
	outcome, err := b.play.Hint(ctx, r.input, r.board(), r.control.Verb == render.VerbHintYes)
	if err != nil || outcome.Effect != report.Hinted {
		return b.answerPress(r, &outcome, err)
	}
	// The click's answer redraws the card, which now says practice. The hint follows it.
	b.showBoard(r.address(), r.route, &outcome, prepareHint(reserved, &outcome))
	return nil
}

// ignoreRepeatedHint answers silently if the player's last click already brought this hint, which
// a notice of the cooldown would push out of sight. It returns any other error.
func (b *bot) ignoreRepeatedHint(r *request, err error) error {
	last := b.limits.LastClick(r.input.User)
	hinted := last.Verb == render.VerbHint || last.Verb == render.VerbHintYes || last.Verb == render.VerbHintGame
	if _, cooling := errors.AsType[throttle.CooldownError](err); !cooling || !hinted || last.Game != r.control.Game {
		return err
	}
	b.acknowledge(r)
	return nil
}

func prepareHint(reserved *reservation, outcome *report.Outcome) (send func()) {
	return reserved.prepare(true, func() (*render.Message, error) { return reserved.compute(hintJob(outcome)) })
}

func hintJob(outcome *report.Outcome) throttle.Job {
	return func(ctx context.Context) (*render.Message, error) {
		options, err := solver.Hint(ctx, outcome.Match.Game.Board)
		if err != nil {
			return nil, err
		}
		return playerPrinter(outcome).Hint(&outcome.Match, options), nil
	}
}

func (b *bot) review(ctx context.Context, r *request) error {
	return b.reviewGame(ctx, r, r.control.Game)
}

func (b *bot) reviewGame(ctx context.Context, r *request, game match.GameID) error {
	reserved, err := b.reserve(r, reviewCooldown)
	if err != nil {
		return err
	}
	defer reserved.releaseUnused()
	recording, err := b.play.Reviewable(ctx, r.input, game)
	if err != nil {
		return err
	}
	reserved.start(true, func(ctx context.Context) (*render.Message, error) {
		turns, err := recording.Match.Game.Turns(recording.Log)
		if err != nil {
			return nil, err
		}
		result, err := solver.Review(ctx, turns)
		if err != nil {
			return nil, err
		}
		return r.printer().Review(&recording, &result, *b.tiles.Load())
	})
	return nil
}

func (b *bot) tryFrom(ctx context.Context, r *request) error {
	outcome, err := b.play.TryFrom(ctx, r.input, r.control.Game, r.control.Number)
	if errors.Is(err, play.ErrJustOpened) {
		b.acknowledge(r)
		return nil
	}
	if err != nil {
		return err
	}
	b.postBoard(r, &outcome)
	return nil
}
