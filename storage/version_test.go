package storage

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/storage/redistest"
)

// shelf is a record that grew twice, once inside a list.
type shelf struct {
	Books []book
	Label string // since version 3
}

type book struct {
	Pages int
	Lent  bool // since version 2
}

var (
	firstShelf = format[shelf]{newest: 1, walk: func(c *coder, s *shelf) {
		list(c, &s.Books, func(c *coder, b *book) { c.count(&b.Pages) })
	}}
	thirdShelf = format[shelf]{newest: 3, walk: func(c *coder, s *shelf) {
		list(c, &s.Books, func(c *coder, b *book) {
			c.count(&b.Pages)
			c.since(2, func() { c.flag(&b.Lent) })
		})
		c.since(3, func() { c.text(&s.Label) })
	}}
)

func TestARecordIsWrittenInTheOldestVersionThatHoldsIt(t *testing.T) {
	for version, record := range map[byte]shelf{
		1: {Books: []book{{Pages: 7}, {Pages: 300}}},
		2: {Books: []book{{Pages: 7}, {Pages: 300, Lent: true}}},
		3: {Books: []book{{Pages: 7}}, Label: "poems"},
	} {
		text := encoded(t, thirdShelf, record)
		var read shelf
		if err := thirdShelf.decode(text, &read); err != nil || text[0] != version || !reflect.DeepEqual(read, record) {
			t.Errorf("%+v has version %d, want %d, and reads as %+v, with error %v", record, text[0], version, read, err)
		}
		if version == 1 {
			if text != encoded(t, firstShelf, record) {
				t.Errorf("%+v is not as the first release wrote it", record)
			}
		} else if err := firstShelf.decode(text, new(shelf)); err == nil || !strings.Contains(err.Error(), "upgrade the bot") {
			t.Errorf("the first release read version %d with error %v", version, err)
		}
	}
}

func TestAFieldBeyondItsFormatsVersionIsNotWritten(t *testing.T) {
	notRaised := format[shelf]{newest: 2, walk: thirdShelf.walk}
	if _, err := notRaised.encode(&shelf{Label: "poems"}); !errors.Is(err, errUnstorable) {
		t.Errorf("got %v, want %v", err, errUnstorable)
	}
}

func TestWhatCouldNotBeReadBackIsNotWritten(t *testing.T) {
	client := redistest.Start(t).Client(t)
	store, seat := New(client), match.Seat{Scope: match.Scope{Server: 1}, User: 2}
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
		snap, err := store.Load(t.Context(), seat, Prefetch{}, someMoment)
		if err != nil {
			t.Fatal(err)
		}
		m := match.New(match.Ref{Seat: seat, ID: 3}, match.Solo, game, someMoment, time.Time{})
		spoil(&m, &snap.Player)
		snap.Put(&m, nil)
		if err := store.Commit(t.Context(), snap); !errors.Is(err, errUnstorable) {
			t.Errorf("%s: got %v, want %v", name, err, errUnstorable)
		}
	}
	if _, err := store.UpdateSettings(t.Context(), seat.User, func(s *match.Settings) { s.Theme = 200 }); !errors.Is(err, errUnstorable) {
		t.Errorf("theme: got %v, want %v", err, errUnstorable)
	}
	if keys, err := client.Keys(t.Context(), "*").Result(); err != nil || len(keys) > 0 {
		t.Errorf("Redis holds %v, with error %v", keys, err)
	}
}
