package bot

import (
	"context"

	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/render"
)

// sighting is where a view was last seen, so that an input elsewhere can have it redrawn.
type sighting struct {
	address
	view   match.View
	locale match.Locale
}

// boardLoader reads what a board should show.
type boardLoader func(context.Context) (match.Outcome, error)

func (b *bot) boardLoader(seat match.Seat, locale match.Locale, board play.Board) boardLoader {
	return func(ctx context.Context) (match.Outcome, error) {
		return b.play.Show(ctx, play.Input{Seat: seat, Locale: locale}, board)
	}
}

func (b *bot) clickedBoard(r *request) boardLoader {
	return b.boardLoader(r.input.Seat, r.input.Locale, r.board())
}

// onBoard reports whether the request is a click on a board.
func (r *request) onBoard() bool { return r.control.View != 0 }

// doubtsClick reports whether a failure may have kept the clicked message from being up to date.
func (b *bot) doubtsClick(r *request) bool {
	if r.Message == nil {
		return false
	}
	moves, _ := render.ShownMoves(r.Message)
	return b.painter.doubtsClick(r.clickedMessage(), moves)
}

// showBoard paints what an input came to. Then runs once that is done, and may be nil.
func (b *bot) showBoard(to address, route string, outcome *match.Outcome, then func()) {
	b.views.Add(outcome.View.ID, sighting{to, outcome.View, outcome.Locale})
	r := b.boardRepaint(to, route, b.boardLoader(outcome.Match.Seat, outcome.Locale, play.Board{Game: outcome.Match.ID, View: outcome.View}))
	r.known, r.then = b.boardPicture(outcome), then
	b.painter.mark(r)
}

// postBoard answers with a board in a new message, and then with any notes.
func (b *bot) postBoard(r *request, outcome *match.Outcome, notes ...*render.Message) {
	b.tasks.call(func() {
		if outcome.View.Controls == match.Reactions {
			b.postReactionBoard(r, outcome)
			return
		}
		if !b.sent(r.route, r.Responder.Reply(b.drawBoard(outcome))) {
			return
		}
		// The message's id is not known before its first click. Until then the view's stands in for it.
		if r.Message == nil {
			b.views.ContainsOrAdd(outcome.View.ID, sighting{address{message: match.MessageID(outcome.View.ID), token: r.Responder, tokenEnds: r.tokenEnds}, outcome.View, outcome.Locale})
		}
		b.replyNow(r, notes...)
	})
}

// refreshView redraws a view from the store, if this process still has a way to its message.
func (b *bot) refreshView(seat match.Seat, game match.GameID, view match.ViewID) {
	seen, _ := b.views.Peek(view)
	if to, reachable := seen.at(b.now()); reachable {
		b.painter.mark(b.boardRepaint(to, refreshRoute, b.boardLoader(seat, seen.locale, play.Board{Game: game, View: seen.view})))
	}
}

func (b *bot) boardRepaint(to address, route string, load boardLoader) *repaint {
	return &repaint{
		address: to, route: route,
		// By gateway a process hears every click on its messages, even those that another one takes.
		// By HTTP it does not, so it cannot know whether its edit was the last to land.
		recheck: !b.transport.Gateway(),
		load: func(ctx context.Context) (*picture, error) {
			outcome, err := load(ctx)
			return b.boardPicture(&outcome), err
		},
	}
}

// unsureBoardRepaint has a board catch up with an input that may or may not have been stored.
func (b *bot) unsureBoardRepaint(to address, route string, input play.Input, load boardLoader) *repaint {
	r := b.boardRepaint(to, route, func(ctx context.Context) (match.Outcome, error) {
		if err := b.play.Conclude(ctx, input); err != nil {
			return match.Outcome{}, err
		}
		return load(ctx)
	})
	r.unsure = true
	return r
}

func (b *bot) boardPicture(outcome *match.Outcome) *picture {
	m := &outcome.Match
	shown := state{game: m.ID, step: m.Game.Actions, phase: int(m.Status), moves: m.Game.Moves}
	return &picture{shown, func() *render.Message { return b.drawBoard(outcome) }}
}

func (b *bot) drawBoard(outcome *match.Outcome) *render.Message {
	b.languages.Add(outcome.Match.User, outcome.Language)
	return playersWords(outcome).Board(outcome, *b.tiles.Load())
}
