package bot

import (
	"context"

	"twenty48/bot/discord"
	"twenty48/bot/internal/edit"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render"
)

// viewLocation is the message that shows a view. With it, an input made elsewhere can redraw the view.
type viewLocation struct {
	address edit.Address
	view    match.View
	locale  match.Locale
}

func (b *bot) rememberView(to edit.Address, outcome *report.Outcome) {
	b.views.Add(outcome.View.ID, viewLocation{to, outcome.View, outcome.Locale})
}

// onBoard reports whether the request is a click on a board.
func (r *request) onBoard() bool { return r.control.View != 0 }

// clickedStale reports whether a failure may have left the clicked message behind the store.
func (b *bot) clickedStale(r *request) bool {
	if r.Message == nil {
		return false
	}
	moves, _ := render.ShownMoves(r.Message)
	return b.editor.ClickedStale(r.clickedMessage(), moves)
}

// showBoard edits a board to show an input's outcome.
func (b *bot) showBoard(to edit.Address, route string, outcome *report.Outcome) {
	b.rememberView(to, outcome)
	load := b.boardLoader(outcome.Match.PlayerID, outcome.Locale, play.Board{Game: outcome.Match.ID, View: outcome.View})
	b.editor.Show(b.boardTarget(to, route, load), b.boardContent(outcome))
}

// postBoard answers with a board in a new message. Any notices stand under its card until its first edit.
func (b *bot) postBoard(r *request, outcome *report.Outcome, notices ...*render.Message) {
	b.inBackground(func() {
		if outcome.View.Controls == match.Reactions {
			b.postReactionBoard(r, outcome)
			return
		}
		if !b.sent(r.route, r.Responder.Reply(render.WithNotices(b.drawBoard(outcome), notices...))) {
			return
		}
		// The message's id is not known before its first click. A token needs none, so the view's id serves as the editor's key.
		to := edit.Address{Message: match.MessageID(outcome.View.ID), Token: discord.ReplyToken{Responder: r.Responder}, TokenExpires: r.tokenExpires}
		b.views.ContainsOrAdd(outcome.View.ID, viewLocation{to, outcome.View, outcome.Locale})
	})
}

// refreshView redraws a view from the store, if this process can still edit its message.
func (b *bot) refreshView(playerID match.PlayerID, game match.GameID, view match.ViewID) {
	location, _ := b.views.Peek(view)
	if to, usable := location.address.At(b.now()); usable {
		load := b.boardLoader(playerID, location.locale, play.Board{Game: game, View: location.view})
		b.editor.Refresh(b.boardTarget(to, refreshRoute, load))
	}
}

// afterUnsureInput makes a board catch up with an input that may or may not have been stored.
func (b *bot) afterUnsureInput(board edit.Target, input play.Input) {
	b.editor.AfterUnsureWrite(board, func(ctx context.Context) error { return b.play.ResolveUnsure(ctx, input) })
}

// boardLoader reads what a board should show.
type boardLoader func(context.Context) (report.Outcome, error)

func (b *bot) boardLoader(playerID match.PlayerID, locale match.Locale, board play.Board) boardLoader {
	return func(ctx context.Context) (report.Outcome, error) {
		return b.play.Show(ctx, play.Input{PlayerID: playerID, Locale: locale}, board)
	}
}

func (b *bot) clickedBoard(r *request) edit.Target {
	return b.boardTarget(r.address(), r.route, b.boardLoader(r.input.PlayerID, r.input.Locale, r.board()))
}

func (b *bot) boardTarget(to edit.Address, route string, load boardLoader) edit.Target {
	return edit.Target{
		Address: to, Route: route,
		// Over the gateway a process hears every click on a board, even one that another process serves.
		// Over HTTP it does not, so another may be editing the board without its knowledge.
		Shared: !b.transport.Gateway(),
		Load: func(ctx context.Context) (edit.Content, error) {
			outcome, err := load(ctx)
			return b.boardContent(&outcome), err
		},
	}
}

func (b *bot) boardContent(outcome *report.Outcome) edit.Content {
	m := &outcome.Match
	return edit.Content{
		Version: edit.Version{Game: m.ID, Step: m.Game.Actions, Phase: int(m.Status), Moves: m.Game.Moves},
		Draw:    func() *render.Message { return b.drawBoard(outcome) },
	}
}

func (b *bot) drawBoard(outcome *report.Outcome) *render.Message {
	b.languages.Add(outcome.Match.User, outcome.Language)
	return playerPrinter(outcome).Board(outcome, *b.tiles.Load())
}
