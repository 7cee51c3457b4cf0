package play

import (
	"context"
	"errors"
	"slices"

	"twenty48/engine/match"
	"twenty48/storage"
)

// NoBoardError refuses a command that the player's current board cannot take. It wraps [ErrNoGame].
type NoBoardError struct {
	Current    *match.Match  // nil if they have none
	Unfinished []match.Match // their other games, the one last played first
}

func (*NoBoardError) Error() string { return "the current board cannot take the command" }
func (*NoBoardError) Unwrap() error { return ErrNoGame }

// current loads the game that a command without a board means: the one that the player last opened or
// pressed. If that is over, or there is none, it fails with a [NoBoardError]. It never picks another.
func (ses *session) current(ctx context.Context) (*match.Match, error) {
	m, err := ses.game(ctx, ses.Player.Current)
	if errors.Is(err, ErrNotFound) || err == nil && m.Finished() {
		return nil, ses.offerGames(ctx, m)
	}
	return m, err
}

// offerGames returns the [NoBoardError] for a current game, which may be nil.
func (ses *session) offerGames(ctx context.Context, current *match.Match) error {
	games, err := ses.games(ctx, func(game match.Summary) bool {
		return game.ID != ses.Player.Current && !ses.Server.Past(game, ses.now)
	})
	if err != nil {
		return err
	}
	refusal := &NoBoardError{Current: current}
	if current != nil && current.Finished() && current.Mode == match.ModePuzzle &&
		ses.Player.Puzzles.Mark(match.PuzzleNumber(current.Day())).Result == match.Unsolved {
		refusal.Unfinished = append(refusal.Unfinished, *current) // the try is over, but another is left
	}
	refusal.Unfinished = append(refusal.Unfinished, slices.DeleteFunc(games, func(m match.Match) bool { return m.Finished() })...)
	return refusal
}

// games loads the player's games that the filter accepts, the one last played first.
func (ses *session) games(ctx context.Context, accept func(match.Summary) bool) ([]match.Match, error) {
	games, err := ses.Matches(ctx, slices.DeleteFunc(slices.Clone(ses.Player.Games), func(game match.Summary) bool { return !accept(game) }))
	for i := range games {
		ses.Server.UpdateStatus(&games[i], &ses.Player, ses.now)
	}
	slices.Reverse(games)
	return games, err
}

// TurnTo makes a game the player's current one. It is for an input that stored nothing itself, such as
// viewing a result, or a refused turn. Id 0 leaves them with none.
func (s *Service) TurnTo(ctx context.Context, input Input, id match.GameID) error {
	_, err := read(ctx, s, input, storage.Prefetch{}, func(ses *session) (struct{}, error) {
		if player := &ses.Player; player.Applied(input.ID) || player.Current == id || len(player.Games) == 0 {
			return struct{}{}, nil
		}
		ses.Player.Current = id
		return struct{}{}, s.commit(ctx, ses)
	})
	return err
}
