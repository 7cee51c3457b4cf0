package play_test

import (
	"slices"
	"testing"
	"time"

	"twenty48/bot/play"
	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

const (
	day                   = 24 * time.Hour
	ada, bob match.UserID = 1, 2
)

var club = match.Scope{Server: 9}

// world is the service on an empty Redis, in one server, from a Wednesday at noon.
type world struct {
	*testing.T
	*play.Service
	now    time.Time
	inputs match.InputID
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{T: t, now: time.Date(2027, time.January, 6, 12, 0, 0, 0, time.UTC)}
	w.Service = play.New(storage.New(redistest.Start(t).Client(t)), func() time.Time { return w.now }, play.Host{})
	return w
}

func (w *world) wait(d time.Duration) { w.now = w.now.Add(d) }

// by is a user's next input, in channel 1, a moment after the last.
func (w *world) by(user match.UserID) play.Input {
	w.inputs++
	w.wait(time.Millisecond)
	return play.Input{PlayerID: match.PlayerID{Scope: club, User: user}, ID: w.inputs, Name: "player " + user.String(), Place: match.Place{Channel: 1}}
}

func boardOf(o report.Outcome) play.Board { return play.Board{Game: o.Match.ID, View: o.View} }

// open, circle and finish are for ada, who plays most.
func (w *world) open(size int) report.Outcome {
	w.Helper()
	return expect.Must(w.Open(w.Context(), w.by(ada), play.OpenOptions{Size: size}))(w)
}

func (w *world) enter(user match.UserID, mode match.Mode) report.Outcome {
	w.Helper()
	return expect.Must(w.EnterContest(w.Context(), w.by(user), mode, 0))(w)
}

// circle types each direction in turn, some rounds over.
func (w *world) circle(rounds int) report.Outcome {
	w.Helper()
	return expect.Must(w.TypeMoves(w.Context(), w.by(ada), slices.Repeat([]engine.Direction{engine.Left, engine.Down, engine.Right, engine.Up}, rounds)))(w)
}

func (w *world) finish() (o report.Outcome) {
	w.Helper()
	for o = w.circle(25); !o.Match.Finished(); {
		o = w.circle(25)
	}
	return o
}

func (w *world) openEvent() match.GameID {
	w.Helper()
	id := match.GameID(w.by(ada).ID)
	expect.NoError(w, w.OpenEvent(w.Context(), club, match.Event{ID: id, Size: 5, Cap: 30, Opens: w.now, Closes: w.now.Add(day)}))
	return id
}

func (w *world) ranked(period match.Period, size int) int {
	w.Helper()
	return expect.Must(w.Leaderboard(w.Context(), w.by(ada), period, size, 0))(w).Own.Score
}
