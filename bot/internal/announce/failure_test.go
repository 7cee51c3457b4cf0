package announce_test

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/redis/go-redis/v9"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/render"
	"twenty48/storage/redistest"
)

const postingPermissions = simulator.ViewChannel | simulator.SendMessages | simulator.EmbedLinks | simulator.ReadMessageHistory

func startWorld(t *testing.T) *world {
	t.Parallel()
	return newWorld(t, redistest.Start(t).Address)
}

// runUntilPost makes a run of the announcer that is stopped at its first post.
func (w *world) runUntilPost(applied bool) {
	ctx, stop := context.WithCancel(w.t.Context())
	defer stop()
	w.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route != simulator.CreateMessage {
			return simulator.Fault{}
		}
		stop()
		return simulator.Fault{Status: http.StatusBadGateway, Applied: applied}
	})
	expect.NoError(w.t, w.announcer.RunServer(ctx, w.scope.Server))
	w.AwaitIdle()
	w.SetFaults(nil)
}

func TestAPostIsFoundAgainInABusyChannel(t *testing.T) {
	if testing.Short() {
		t.Skip("it first fills a channel")
	}
	w := startWorld(t)
	w.score(w.Player("ada"), match.ModeDaily)
	w.Advance(day)
	w.runUntilPost(false)
	for i := range 100 {
		expect.Must(w.announcer.Client.Post(t.Context(), w.channel.ID.String(), strconv.Itoa(i), &render.Message{Content: "chatter"}))(w.t)
	}
	w.Advance(time.Hour)
	w.runUntilPost(true)
	w.Advance(time.Hour)
	w.runOnce()
	expect.Equal(w.t, "copies of the week's post", strings.Count(w.headings(), "Week of"), 1)
}

func TestAMissingPermissionIsFoundWithoutATrialPost(t *testing.T) {
	w := startWorld(t)
	w.score(w.Player("ada"), match.ModeDaily)
	w.channel.SetAppPermissions(postingPermissions &^ simulator.EmbedLinks)
	w.Advance(day)
	w.runOnce()
	expect.Equal(w.t, "posts", w.headings(), "🏆 This week · 4×4")
	expect.Equal(w.t, "deletions", fmt.Sprint(len(w.Calls(simulator.DeleteMessage))), "0")
	state, err := w.announcer.Play.ServerState(t.Context(), w.scope)
	expect.NoError(w.t, err)
	expect.Equal(w.t, "the cause", fmt.Sprint(state.Season.PostFailure.Cause), fmt.Sprint(season.CannotEmbed))
}

func TestEveryAttemptBooksItsTurn(t *testing.T) {
	w := startWorld(t)
	w.score(w.Player("ada"), match.ModeDaily)
	w.Advance(day)
	var bookings, calls, unbooked atomic.Int64
	client := w.address.Client(t)
	client.AddHook(redistest.Hook(func(ctx context.Context, commands []redis.Cmder, send func(context.Context) error) error {
		if strings.Contains(fmt.Sprint(commands), ":pace:") {
			bookings.Add(1)
		}
		return send(ctx)
	}))
	var failed atomic.Int64
	w.SetFaults(func(call simulator.Call) simulator.Fault {
		if calls.Add(1) > bookings.Load() {
			unbooked.Add(1)
		}
		if call.Route == simulator.CreateMessage && failed.Add(1) <= 2 {
			return simulator.Fault{Status: http.StatusBadGateway}
		}
		return simulator.Fault{}
	})
	expect.NoError(w.t, w.newAnnouncer(client).RunServer(t.Context(), w.scope.Server))
	expect.Equal(w.t, "copies of the day's post", strconv.Itoa(strings.Count(w.headings(), "morning")), "1")
	expect.Equal(w.t, "calls ahead of their booking", fmt.Sprint(unbooked.Load()), "0")
}

func TestTheLiveLeaderboardGoesOnAfterTheClockWasAhead(t *testing.T) {
	w := startWorld(t)
	ahead := w.newAnnouncer(w.client)
	ahead.Now = func() time.Time { return w.Now().Add(3 * time.Hour) }
	w.score(w.Player("ada"), match.ModeSolo)
	w.Advance(time.Minute)
	expect.NoError(w.t, ahead.RunServer(t.Context(), w.scope.Server))
	w.score(w.Player("bob"), match.ModeSolo)
	w.Advance(time.Minute)
	w.runOnce()
	if text := w.channel.Posts()[0].Text(); !strings.Contains(text, "bob") {
		t.Errorf("the live leaderboard is frozen:\n%s", text)
	}
}

func TestAPostThatWasDeletedBeforeItWasRecordedPausesNothing(t *testing.T) {
	w := startWorld(t)
	w.score(w.Player("ada"), match.ModeDaily)
	w.Advance(day)
	w.runUntilPost(true)
	w.Delete(w.channel.Posts()[1])
	w.runOnce()
	expect.Equal(w.t, "posts", w.headings(), "🏆 This week · 4×4 | morning")
}

func TestALeaderboardThatLostItsEmbedIsMadeWhole(t *testing.T) {
	w := startWorld(t)
	w.channel.SetAppPermissions(postingPermissions &^ simulator.EmbedLinks)
	w.score(w.Player("ada"), match.ModeSolo)
	w.Advance(time.Minute)
	w.runOnce()
	if text := w.headings(); !strings.Contains(text, "ada") {
		t.Errorf("the leaderboard is not there as text: %q", text)
	}
	w.channel.SetAppPermissions(postingPermissions)
	w.Advance(time.Hour)
	w.runOnce()
	expect.Equal(w.t, "posts", w.headings()+w.channel.Posts()[0].Content, "🏆 This week · 4×4")
}

// Discord refuses to take the role back, and the holders are to lose it for different reasons.
func TestAForgottenHoldersIDIsNotKept(t *testing.T) {
	for name, titled := range map[string]bool{"with a title": true, "whose title was reset": false} {
		t.Run(name, func(t *testing.T) {
			w := startWorld(t)
			ada, bob := w.Player("ada"), w.Player("bob")
			w.score(ada, match.ModeDaily)
			w.score(bob, match.ModeDaily)
			w.Server.BotRole().SetPermissions(0)
			expect.Must(w.announcer.Play.ChangeSeason(t.Context(), w.scope, func(s *season.Season) {
				s.Role.ID = match.RoleID(w.role.ID)
				for _, p := range []simtest.Player{ada, bob} {
					if s.Role.Holders = append(s.Role.Holders, w.input(p).User); titled || p == ada {
						s.Titles = append(s.Titles, season.Title{User: w.input(p).User, Size: 4, Day: 4})
					}
				}
				s.RoleFailure.Record(season.CannotManageRoles, 0, w.Now())
			}))(w.t)
			expect.NoError(w.t, w.announcer.Play.Forget(t.Context(), w.input(bob).User))
			w.runOnce()
			state, err := w.announcer.Play.ServerState(t.Context(), w.scope)
			expect.NoError(w.t, err)
			expect.Equal(w.t, "stored holders", fmt.Sprint(state.Season.Role.Holders), fmt.Sprint([]match.UserID{w.input(ada).User}))
			expect.Equal(w.t, "holders for an admin to find", fmt.Sprint(state.Season.UnknownHolders.Count), "1")
		})
	}
}

func TestANewNameReachesTheLiveLeaderboard(t *testing.T) {
	w := startWorld(t)
	ada := w.Player("ada")
	w.run(w.announcer)
	w.score(ada, match.ModeSolo)
	w.pass(2 * time.Minute)
	renamed := w.input(ada)
	renamed.Name = "Countess"
	expect.Must(w.announcer.Play.EnterContest(t.Context(), renamed, match.ModeDaily, 0))(w.t)
	w.pass(time.Minute)
	if text := w.channel.Posts()[0].Text(); !strings.Contains(text, "Countess") {
		t.Errorf("the name is out of date:\n%s", text)
	}
}

func TestAPanicCostsOneRun(t *testing.T) {
	w := startWorld(t)
	w.score(w.Player("ada"), match.ModeDaily)
	w.Advance(day)
	broken := w.newAnnouncer(w.client)
	broken.Client = nil
	expect.NoError(w.t, broken.RunServer(t.Context(), w.scope.Server))
	w.run(w.announcer)
	w.pass(time.Minute)
	expect.Equal(w.t, "posts", w.headings(), "🏆 This week · 4×4 | 🏆 Week of 4 Jan 2027 | morning")
}

func TestADamagedPartStopsNoOther(t *testing.T) {
	const live, week = "🏆 This week · 4×4", " | 🏆 Week of 4 Jan 2027"
	for _, c := range []struct{ key, field, want string }{
		{"relay:board", "record", live + week + " | morning"},
		{"duel:7", "record", live + week + " | morning"},
		{"player:", "record", live + week + " | morning"},
		{"season", "past", live + week + " | morning"},
		{"season", "events", live + week + " | morning"},
		{"season", "firstwin", live + week + " | morning"},
		{"season", "league", live + " | morning"},
		{"season", "record", live}, // which posts have been made is unknown
	} {
		t.Run(c.key+" "+c.field, func(t *testing.T) {
			w := startWorld(t)
			ada, prefix := w.Player("ada"), "t48:{"+w.scope.String()+"}:"
			w.score(ada, match.ModeDaily)
			key := strings.Replace(prefix+c.key, "player:", "player:"+ada.User.ID.String(), 1)
			w.client.HSet(t.Context(), prefix+"deadlines", "7", 1)
			w.client.HSet(t.Context(), key, c.field, "garbage")
			w.Advance(day)
			w.runOnce()
			w.runOnce()
			expect.Equal(t, "posts", w.headings(), c.want)
			expect.Equal(t, "the damaged record", w.client.HGet(t.Context(), key, c.field).Val(), "garbage")
		})
	}
}

// The last release stored a day's post before it sent it, and marked it by a button that today's post lacks.
func TestAPostThatAnUpgradeInterruptedIsNotRepeated(t *testing.T) {
	yesterday := match.DayOf(time.Date(2027, time.January, 10, 0, 0, 0, 0, time.UTC))
	mark := render.Control{Verb: render.VerbReviewDay, Day: yesterday}
	w := startWorld(t)
	w.Advance(day)
	w.runUntilPost(false)
	mark.Server = w.scope.Server
	expect.Must(w.announcer.Client.Post(t.Context(), w.channel.ID.String(), "old", &render.Message{
		Content:    "Daily results",
		Components: []discordgo.MessageComponent{discordgo.ActionsRow{Components: []discordgo.MessageComponent{discordgo.Button{Label: "Old", Style: discordgo.SecondaryButton, CustomID: mark.String()}}}},
	}))(t)
	w.Advance(time.Hour)
	w.runOnce()
	w.Advance(day)
	w.runOnce()
	expect.Equal(t, "posts", w.headings(), "🏆 This week · 4×4 | Daily results | morning")
}
