package record

import (
	"cmp"
	"errors"
	"reflect"
	"strings"
	"testing"

	"twenty48/engine"
	"twenty48/engine/match"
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
	firstShelf = Format[shelf]{newest: 1, walk: func(c *coder, s *shelf) {
		list(c, &s.Books, func(c *coder, b *book) { c.count(&b.Pages) })
	}}
	thirdShelf = Format[shelf]{newest: 3, walk: func(c *coder, s *shelf) {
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
		if err := thirdShelf.Decode(text, &read); err != nil || text[0] != version || !reflect.DeepEqual(read, record) {
			t.Errorf("%+v has version %d, want %d, and reads as %+v, with error %v", record, text[0], version, read, err)
		}
		if version == 1 {
			if text != encoded(t, firstShelf, record) {
				t.Errorf("%+v is not as the first release wrote it", record)
			}
		} else if err := firstShelf.Decode(text, new(shelf)); err == nil || !strings.Contains(err.Error(), "upgrade the bot") {
			t.Errorf("the first release read version %d with error %v", version, err)
		}
	}
}

func TestAFieldBeyondItsFormatsVersionIsNotWritten(t *testing.T) {
	notRaised := Format[shelf]{newest: 2, walk: thirdShelf.walk}
	if _, err := notRaised.Encode(&shelf{Label: "poems"}); !errors.Is(err, ErrUnstorable) {
		t.Errorf("got %v, want %v", err, ErrUnstorable)
	}
}

func TestAModeRaisesTheVersionOfEveryRecordThatHoldsIt(t *testing.T) {
	game, err := engine.NewGame(engine.Seed{1}, 4)
	if err != nil {
		t.Fatal(err)
	}
	released := map[match.Mode]byte{match.Solo: 1, match.Daily: 1, match.Duel: 1, match.Sandbox: 1, match.ServerEvent: 2}
	for mode := match.Mode(0); mode.Valid(); mode++ {
		stored := encoded(t, Match, match.Match{Mode: mode, Game: game})
		var read match.Player
		player, extras, err := EncodePlayer(&match.Player{Games: []match.Summary{{Mode: mode, Size: 4}}})
		if err := errors.Join(err, Match.Decode(stored, new(match.Match)), Player.Decode(player, &read), DecodeExtras(extras, &read)); err != nil || len(read.Games) != 1 {
			t.Errorf("mode %d: read %d games, with error %v", mode, len(read.Games), err)
		}
		for _, version := range []byte{stored[0], cmp.Or(extras, player)[0]} {
			if want, isReleased := released[mode]; isReleased && version != want || !isReleased && version < 3 {
				t.Errorf("mode %d is written in version %d", mode, version)
			}
		}
	}
}
