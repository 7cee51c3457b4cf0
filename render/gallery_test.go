package render_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render"
)

// The gallery is every message that the bot can send, in every wording, from fixed data.

var (
	noon   = time.Date(2027, time.January, 6, 12, 0, 0, 0, time.UTC)
	today  = match.DayOf(noon)
	club   = match.Scope{Server: 1}
	reader = match.PlayerID{Scope: club, User: 2}
	// Names have no letters, so that any English word in a message is the message's own.
	name     = "☺1"
	longName = strings.Repeat("*", 40)
	cup      = match.Event{ID: 9, Name: "★2", Size: 4, Cap: 300, Opens: noon, Closes: noon.Add(time.Hour)}
)

type exhibit struct {
	group, name string
	message     *render.Message
}

type gallery struct {
	*render.Printer
	exhibits []exhibit
	group    string
}

func (g *gallery) add(name string, message *render.Message) {
	g.exhibits = append(g.exhibits, exhibit{g.group, name, message})
}

// must unwraps a result in a fixture, which is built once and so belongs to no one test.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func exhibits(p *render.Printer) []exhibit {
	g := &gallery{Printer: p}
	for _, group := range []struct {
		name string
		fill func()
	}{{"boards", g.boards}, {"notices", g.notices}, {"rankings", g.rankings}, {"contests", g.contests}, {"coach", g.coach}, {"admin", g.admin}, {"gameboards", g.puzzleAndRelayBoards}, {"games", g.games}} {
		g.group = group.name
		group.fill()
	}
	return g.exhibits
}

func gameAt(mode match.Mode, position string, score int, moves ...engine.Direction) match.Match {
	game := must(engine.NewGameFrom(engine.Seed{1}, must(engine.ParseBoard(position))))
	game.Score = score
	m := match.New(match.GameRef{PlayerID: reader, ID: 3}, mode, game, noon, time.Time{})
	if mode.Policy().Contest {
		m.Deadline = noon.Add(time.Hour)
	}
	must(m.Play(moves))
	return m
}

const (
	open4  = "2 2 4 4 / 8 8 . . / 2 2 . . / . . . ."
	middle = ". . . . / . 2 4 . / . . . . / . . . ."
	small  = "2 2 . / . . . / . . ."
	ending = "8 8 32 64 / 32 64 128 256 / 64 128 256 512 / 128 256 512 1024"
)

func (g *gallery) notices() {
	for _, key := range slices.Sorted(maps.Keys(english)) {
		if strings.HasPrefix(key, "notice.") && !strings.Contains(english[key].Other, "{{") {
			g.add(key, g.Notice(render.Key(key)).Message())
		}
	}
	channels := []match.ChannelID{5, 6}
	notices := []render.Notice{
		g.BadOption("size"), g.Sealed(noon), g.PrivateHere(channels), g.NotInThisChannel(channels), g.DailyTaken(noon),
		g.ReactionsLack(66624), g.UnknownZone("?"), g.BlocklistFull(),
		g.NoticeAbout("moderation.removed", name), g.NoticeAbout("moderation.never_played", name), g.NoticeAbout("moderation.blocked", name), g.Unblocked(name, true), g.Unblocked(name, false),
	}
	waits := []time.Duration{time.Second, 15 * time.Second, time.Hour}
	for i, action := range []render.Action{
		render.ActionHint, render.ActionReview, render.ActionReplay, render.ActionShare, render.ActionExport, render.ActionStats, render.ActionInvite,
	} {
		notices = append(notices, g.CooldownFor(action, waits[i%len(waits)]))
	}
	for fault := engine.NoMoves; fault <= engine.TooManyMoves; fault++ {
		notices = append(notices, g.BadMoves(&engine.NotationError{Fault: fault, Word: "?"}))
	}
	for i, notice := range notices {
		g.add(fmt.Sprint("notice ", i), notice.Message())
	}
	g.add("not yours", g.NotYours())
	g.add("forget", g.AskForget(reader.User))
	g.add("export", must(g.Export(&report.UserData{})))
	for theme := range match.Spoken + 1 {
		g.add(fmt.Sprint("settings ", theme), g.Settings(match.Settings{Theme: theme, Controls: match.Controls(theme % 2), Private: theme == match.Text}))
	}
}

var galleries = map[*render.Printer][]exhibit{}

// galleryOf draws each language's pictures only once.
func galleryOf(p *render.Printer) []exhibit {
	if galleries[p] == nil {
		galleries[p] = exhibits(p)
	}
	return galleries[p]
}
