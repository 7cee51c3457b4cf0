package storage_test

import (
	"errors"
	"testing"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage"
	"twenty48/storage/internal/record"
	"twenty48/storage/redistest"
)

func TestWhatCouldNotBeReadBackIsNotWritten(t *testing.T) {
	client := redistest.Start(t).Client(t)
	store, playerID := storage.New(client), match.PlayerID{Scope: match.Scope{Server: 1}, User: 2}
	game, err := engine.NewGame(engine.Seed{1}, 4)
	if err != nil {
		t.Fatal(err)
	}
	for name, spoil := range map[string]func(*match.Match, *match.Player){
		"mode":            func(m *match.Match, _ *match.Player) { m.Mode = 200 },
		"status":          func(m *match.Match, _ *match.Player) { m.Status = 200 },
		"controls":        func(m *match.Match, _ *match.Player) { m.Live.Controls = 200 },
		"time":            func(m *match.Match, _ *match.Player) { m.Deadline = time.Unix(-1, 0) },
		"count":           func(_ *match.Match, p *match.Player) { p.Wins = -1 },
		"size in summary": func(_ *match.Match, p *match.Player) { p.Games = []match.Summary{{ID: 9, Size: 2}} },
	} {
		snap, err := store.Load(t.Context(), playerID, storage.Prefetch{}, wednesdayNoon)
		if err != nil {
			t.Fatal(err)
		}
		m := match.New(match.GameRef{PlayerID: playerID, ID: 3}, match.ModeSolo, game, wednesdayNoon, time.Time{})
		spoil(&m, &snap.Player)
		snap.Put(&m, nil)
		if err := store.Commit(t.Context(), snap); !errors.Is(err, record.ErrUnstorable) {
			t.Errorf("%s: got %v, want %v", name, err, record.ErrUnstorable)
		}
	}
	if _, err := store.UpdateSettings(t.Context(), playerID.User, func(s *match.Settings) { s.Theme = 200 }); !errors.Is(err, record.ErrUnstorable) {
		t.Errorf("theme: got %v, want %v", err, record.ErrUnstorable)
	}
	if keys, err := client.Keys(t.Context(), "*").Result(); err != nil || len(keys) > 0 {
		t.Errorf("Redis holds %v, with error %v", keys, err)
	}
}
