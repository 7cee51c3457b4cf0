package edit

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/bot/internal/queue"
	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/render"
)

// callTime is how long the fake Discord takes over each call.
const callTime = 100 * time.Millisecond

const channel match.ChannelID = 7

var (
	errBadGateway = &discord.Error{Status: http.StatusBadGateway}
	errLocked     = &discord.Error{Status: http.StatusForbidden}
)

// world is an editor between a fake Discord and a store that holds one count of moves.
type world struct {
	*Editor
	t     *testing.T
	board match.MessageID
	stop  context.CancelFunc

	mu          sync.Mutex
	calls       []string
	last        *render.Message // of the last successful edit
	stored      int
	failure     error // of every edit
	dropsEmbeds bool
}

// inWorld runs a test in simulated time.
func inWorld(t *testing.T, test func(*world)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC))) // Discord's ids begin in 2015
		running, stop := context.WithCancel(t.Context())
		w := &world{t: t, board: postedAt(time.Now()), stop: stop}
		tasks, channels := queue.NewTasks(slog.New(slog.DiscardHandler)), NewChannels(nil, time.Now)
		channels.awaitPermit = func(ctx context.Context, _ match.ChannelID) (permit, error) { return w.editInChannel, ctx.Err() }
		w.Editor = New(running, tasks, channels, func(string, error) {})
		test(w)
		stop()
		if !tasks.Wait(time.Minute) {
			t.Error("the editor is still at work a minute after a shutdown")
		}
	})
}

func postedAt(moment time.Time) match.MessageID {
	const discordEpoch = 1420070400000
	return match.MessageID(moment.UnixMilli()-discordEpoch) << 22
}

func (w *world) set(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

func (w *world) edit(way string, message *render.Message) (err error) {
	time.Sleep(callTime)
	w.set(func() {
		if err = w.failure; err == nil {
			w.last = message
		}
		w.calls = append(w.calls, way+" "+message.Content[:1])
	})
	return err
}

func (w *world) editInChannel(_ context.Context, _ string, message *render.Message) (lostEmbeds bool, err error) {
	kept := *message
	w.set(func() {
		if w.dropsEmbeds {
			kept.Embeds = nil
		}
	})
	err = w.edit("channel", &kept)
	return err == nil && len(kept.Embeds) < len(message.Embeds), err
}

// token is the responder of one click.
type token struct {
	*world
	expired bool
}

func (token) Claim() error { return nil }

func (t token) Update(message *render.Message) error {
	if t.expired {
		return discord.ErrExpired
	}
	return t.edit("token", message)
}

func (t token) Acknowledge() error {
	t.set(func() { t.calls = append(t.calls, "acknowledge") })
	return nil
}

func board(moves int) Content {
	return Content{Version{Moves: moves}, func() *render.Message {
		return &render.Message{Content: strconv.Itoa(moves), Embeds: []*discordgo.MessageEmbed{{Title: "Score"}}}
	}}
}

func (w *world) byChannel() Target {
	return Target{Address: Address{Message: w.board, Channel: channel}, Load: func(context.Context) (content Content, _ error) {
		w.set(func() { content = board(w.stored) })
		return content, nil
	}}
}

func (w *world) byClick() Target {
	target := w.byChannel()
	target.Token, target.TokenExpires = token{world: w}, time.Now().Add(time.Minute)
	return target
}

// after lets some time pass, and checks the calls that Discord has had since the last check.
func (w *world) after(span time.Duration, want ...string) {
	w.t.Helper()
	if got := w.callsAfter(span); !slices.Equal(got, want) {
		w.t.Errorf("Discord got %q, want %q", got, want)
	}
}

func (w *world) callsAfter(span time.Duration) (calls []string) {
	time.Sleep(span)
	synctest.Wait()
	w.set(func() { calls, w.calls = w.calls, nil })
	return calls
}

func (w *world) wantStale(movesShown int, want bool) {
	w.t.Helper()
	if got := w.ClickedStale(w.board, movesShown); got != want {
		w.t.Errorf("a click on %d moves: stale is %v, want %v", movesShown, got, want)
	}
}

// This is the example in the package's comment.
func TestAStaleBoardCatchesUp(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Show(w.byClick(), board(8))
		w.after(callTime, "token 8")
		w.wantStale(8, false)

		w.set(func() { w.failure = errBadGateway })
		w.AfterUnsureWrite(w.byClick(), func(context.Context) error {
			w.set(func() { w.stored = 9 })
			return nil
		})
		w.wantStale(8, true)
		w.after(callTime, "token 9")
		w.wantStale(8, true)

		w.set(func() { w.failure = nil })
		w.Show(w.byClick(), board(9))
		w.after(callTime, "acknowledge", "token 9")
		w.wantStale(8, true)
		w.wantStale(9, false)
		w.after(maxClickTransit)
		w.wantStale(8, false)
	})
}

func TestOnlyTheNewestWaitingUpdateIsSentAndEveryClickIsAnswered(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Show(w.byClick(), board(1))
		w.after(0)
		w.Show(w.byClick(), board(2))
		w.Show(w.byClick(), board(3))
		w.after(time.Minute, "acknowledge", "token 1", "token 3")
	})
}

func TestATransientFailureIsRetriedUntilItPasses(t *testing.T) {
	inWorld(t, func(w *world) {
		w.set(func() { w.failure = errBadGateway })
		w.Show(w.byChannel(), board(1))
		if tries := len(w.callsAfter(time.Minute)); tries < 14 || tries > 20 {
			w.t.Errorf("%d tries in a minute, want about one in %v", tries, maxRetryDelay)
		}
		w.set(func() { w.failure = nil })
		w.after(time.Minute, "channel 1")
		w.wantStale(1, false)
	})
}

func TestTheEditorGivesUpAndTheBoardStaysStale(t *testing.T) {
	for name, c := range map[string]struct {
		failure error
		within  time.Duration
		stop    bool
	}{
		"at a permanent failure": {errLocked, callTime, false},
		"after a long outage":    {errBadGateway, retryFor + 2*maxRetryDelay, false},
		"at a shutdown":          {errBadGateway, callTime, true},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				w.set(func() { w.failure = c.failure })
				w.Show(w.byChannel(), board(1))
				if c.stop {
					w.stop()
				}
				w.callsAfter(c.within)
				w.after(time.Hour)
				w.wantStale(0, true)
			})
		})
	}
}

func TestARateLimitMakesABoardStaleOnlyIfItLasts(t *testing.T) {
	inWorld(t, func(w *world) {
		w.set(func() { w.failure = &discord.Error{Status: http.StatusTooManyRequests, RetryAfter: 10 * time.Second} })
		w.Show(w.byChannel(), board(1))
		w.after(9*time.Second, "channel 1")
		w.wantStale(0, false)
		w.after(9*time.Second, "channel 1")
		w.wantStale(0, true)
	})
}

func TestAnExpiredTokenFallsBackOnTheChannel(t *testing.T) {
	inWorld(t, func(w *world) {
		target := w.byChannel()
		target.Token = token{world: w, expired: true}
		w.Show(target, board(1))
		w.after(time.Minute, "channel 1")
	})
}

func TestVerifyEditsOnlyAfterAChange(t *testing.T) {
	inWorld(t, func(w *world) {
		w.set(func() { w.stored = 1 })
		w.Refresh(w.byChannel())
		w.after(time.Second, "channel 1")
		w.Verify(w.byChannel())
		w.after(time.Second)
		w.set(func() { w.stored = 2 })
		w.Verify(w.byChannel())
		w.after(time.Second, "channel 2")
	})
}

func TestASharedMessageIsVerifiedAfterItsEdit(t *testing.T) {
	inWorld(t, func(w *world) {
		w.set(func() { w.stored = 2 }) // by another process
		target := w.byClick()
		target.Shared = true
		w.Show(target, board(1))
		w.after(time.Minute, "token 1", "token 2")
	})
}

func TestARefreshThatReplacesAnUnsureWriteStillResolvesIt(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Show(w.byChannel(), board(1))
		w.after(0)
		w.AfterUnsureWrite(w.byChannel(), func(context.Context) error {
			w.set(func() { w.stored = 2 })
			return nil
		})
		w.Refresh(w.byChannel())
		w.after(time.Minute, "channel 1", "channel 2")
	})
}

func TestAPanicCostsOneEdit(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Show(w.byChannel(), Content{Draw: func() *render.Message { panic("a bug") }})
		w.after(time.Minute)
		w.wantStale(0, true)
		w.Show(w.byChannel(), board(1))
		w.after(time.Minute, "channel 1")
	})
}

func TestATapLearnsThatThePreviousEditFailed(t *testing.T) {
	inWorld(t, func(w *world) {
		if _, known := w.ShownAt(w.board, time.Now()); known {
			w.t.Error("a message that was never seen is known")
		}
		w.NoteShown(w.board, Version{Moves: 4})
		w.set(func() { w.failure = errLocked })
		w.Show(w.byChannel(), board(5))
		tapped := time.Now()
		w.AwaitAttempt(w.board, tapped)
		if shown, _ := w.ShownAt(w.board, tapped); shown != (play.Displayed{Moves: 4, Known: true, Stale: true}) || time.Since(tapped) != callTime {
			w.t.Errorf("got %+v after %v, want a stale board of 4 moves after one call", shown, time.Since(tapped))
		}
	})
}

func TestMessagesInAChannelTakeTurnsAndOldOnesHoldUpNoYoungOne(t *testing.T) {
	inWorld(t, func(w *world) {
		for i, age := range []time.Duration{2 * time.Hour, 3 * time.Hour, time.Minute, time.Second} {
			w.Show(Target{Address: Address{Message: postedAt(time.Now().Add(-age)), Channel: channel}}, board(i))
			w.after(0)
		}
		w.after(callTime, "channel 0")
		w.after(callTime, "channel 2")
		w.after(callTime, "channel 3")
		w.after(oldMessageInterval, "channel 1")
	})
}

func TestWithoutEmbedLinksABoardIsSentAsText(t *testing.T) {
	inWorld(t, func(w *world) {
		w.set(func() { w.dropsEmbeds = true })
		w.Show(w.byChannel(), board(1))
		w.after(time.Second, "channel 1", "channel 1")
		w.Show(w.byChannel(), board(2))
		w.after(time.Second, "channel 2")
		if w.last.Content != "2\n**Score**" {
			w.t.Errorf("the board says %q", w.last.Content)
		}
	})
}

func TestEditNowFollowsThePermission(t *testing.T) {
	inWorld(t, func(w *world) {
		card := match.Card{Channel: channel, Message: w.board}
		for i, step := range []struct {
			dropsEmbeds bool
			calls       int
			content     string
		}{{false, 1, "1"}, {true, 2, "1\n**Score**"}, {true, 1, "1\n**Score**"}, {false, 2, "1"}, {false, 1, "1"}} {
			w.dropsEmbeds = step.dropsEmbeds
			asText, err := w.channels.EditNow(w.t.Context(), card, board(1).Draw())
			calls := len(w.callsAfter(0))
			if err != nil || asText != step.dropsEmbeds || calls != step.calls || w.last.Content != step.content {
				w.t.Errorf("step %d: as text %v, error %v, %d calls, content %q; want %+v", i, asText, err, calls, w.last.Content, step)
			}
		}

		w.failure = errLocked
		if _, err := w.channels.EditNow(w.t.Context(), card, board(2).Draw()); !errors.Is(err, errLocked) {
			w.t.Errorf("got %v, want Discord's error", err)
		}
		w.after(time.Minute, "channel 2")
	})
}
