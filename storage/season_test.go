package storage_test

import (
	"slices"
	"sync"
	"time"

	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/storage"
)

var league = match.Scope{Server: 900000000000000004}

func (w *world) openEvent(scope match.Scope, id match.GameID) {
	expect.NoError(w, w.service.OpenEvent(w.ctx, scope, match.Event{
		ID: id, Name: "Zoë's cup", Size: 4, Cap: 40, Opens: w.now(), Closes: w.now().Add(time.Hour), Card: match.Card{Channel: 5, Message: 79},
	}))
}

func (p player) event() *board {
	return p.board(p.w.service.EnterContest(p.w.ctx, p.input(), match.ModeEvent, 0))
}

func (w *world) champions(scope match.Scope) (users []match.UserID) {
	for _, title := range expect.Must(w.service.ServerState(w.ctx, scope))(w).Season.Titles {
		users = append(users, title.User)
	}
	return users
}

// playASeason reaches every field and kind of record that format 2 added.
func (w *world) playASeason() {
	ada, bob := w.player(1).in(league), w.player(2).in(league)
	expect.NoError(w, expect.ErrorOf(w.service.ChangeServer(w.ctx, league, func(s *match.Server) {
		s.Calendar.SetZone("Pacific/Auckland", w.now().Add(-3*day))
		s.Results, s.Locale = match.Results{Channel: 5, Chosen: 6, Since: match.DayOf(w.now()), Role: 7}, "pt-BR"
	})))
	expect.NoError(w, w.service.Block(w.ctx, w.player(4).in(league).input()))
	w.openEvent(league, 81)
	ada.event().score()
	expect.NoError(w, expect.ErrorOf(w.service.CloseEvent(w.ctx, league, 81, match.Early)))
	w.champions(league)
	w.openEvent(league, 82)
	bob.event().score()
	reacting := bob.open(5).score()
	expect.NoError(w, w.service.AddReactionBoard(w.ctx, bob.input(), match.ReactionBoard{Message: 80, View: reacting.view.ID, Game: reacting.ID, Locale: "ja"}))
	expect.NoError(w, expect.ErrorOf(w.service.ChangeSettings(w.ctx, bob.User, func(s *match.Settings) { s.Language = "de" })))
	expect.NoError(w, expect.ErrorOf(w.store.UpdateDuel(w.ctx, league, ada.invite(bob).ID, func(d *match.Duel) error {
		d.Locale = "pt-BR"
		return nil
	})))
	expect.NoError(w, expect.ErrorOf(w.service.ChangeSeason(w.ctx, league, func(s *season.Season) {
		today := match.DayOf(w.now())
		s.Streak, s.Posted = match.Streak{Last: today - 1, Length: 3}, season.Watermark{Day: today - 1, Week: today - 7, Event: 81}
		s.Live = season.LiveLeaderboard{Card: match.Card{Channel: 5, Message: 83}, For: 6, Digest: 84, Edited: w.now()}
		s.Role = season.Role{Week: today - 7, ID: 7, Holders: []match.UserID{ada.User}}
		s.BeginPost("a nonce", w.now())
		s.PostFailure.Record(season.CannotEmbed, 5, w.now())
		s.MarkReported()
		s.RoleFailure.Record(season.RoleTooHigh, 0, w.now())
	})))
	expect.NoError(w, w.store.Schedule(w.ctx, theApp, w.now(), league.Server, club.Server))
	_, _, err := w.store.Claim(w.ctx, storage.Lease{App: theApp, Ends: w.now().Add(time.Minute)}, 1, w.now())
	expect.NoError(w, err)
}

// playALeague reaches what formats 3 and 4 added to a season. The closed events and the duels' deadlines
// come of playASeason.
func (w *world) playALeague() {
	ada := w.player(1).in(league)
	expect.NoError(w, expect.ErrorOf(w.store.UpdateSetup(w.ctx, league, func(s *match.Setup) {
		*s = match.Setup{Language: "fr", RoleForLeague: true, LastChannel: 5, Hour: 9, Ping: 8}
	})))
	expect.NoError(w, expect.ErrorOf(w.service.ChangeSeason(w.ctx, league, func(s *season.Season) {
		title := season.Title{Size: match.DailySize, Day: match.DayOf(w.now()).Monday() - 14, League: true}
		s.AwardTitles(title, &match.Page{Entries: []match.Entry{{Rank: 1, User: ada.User, Result: match.Result{Score: 2600, Top: 7}}}})
		s.Events[0].Posted = true
		s.Events[0].Pause(w.now())
		s.UnknownHolders, s.RoleFailure.TwoFactor = season.UnknownHolders{Role: 7, Count: 2, Reported: true}, true
	})))
	expect.NoError(w, expect.ErrorOf(w.store.UpdateTitles(w.ctx, league, func(s *season.Season) {
		today := match.DayOf(w.now())
		s.Past = []season.Title{{User: ada.User, Result: match.Result{Score: 900, Top: 6}, Size: match.DailySize, Day: today.Monday() - 70, League: true}}
		s.FirstWin, s.MembersChecked = season.FirstWin{User: ada.User, Day: today}, w.now()
		s.Records[4], s.RoleFailure.Powers = 20_000, 8
	})))
}

func closedEventsKeepTheirStandingsUntilDeleted(w *world) {
	ada, bob := w.player(1), w.player(2)
	standings := func(event match.GameID) int {
		kept := expect.Must(w.service.ServerState(w.ctx, club))(w).Season.Event(event)
		return expect.Must(w.store.Page(w.ctx, ada.PlayerID, kept.Leaderboard(), 0, w.now()))(w).Players
	}
	for id := match.GameID(81); id <= 81+match.KeptEvents; id++ {
		if w.openEvent(club, id); id <= 82 {
			ada.event().score()
			bob.event().score()
		}
		w.wait(2 * time.Hour)
	}
	expect.Equal(w, "players of the oldest kept event, and of the one that took over a slot", []int{standings(82), standings(86)}, []int{2, 0})
	expect.NoError(w, w.service.RemoveScores(w.ctx, bob.input()))
	expect.Equal(w, "players after a removal", standings(82), 1)
	expect.NoError(w, w.service.Forget(w.ctx, ada.User))
	expect.Equal(w, "keys that name the forgotten player", w.mentions(ada.User.String()), nil)

	bob.invite(w.player(3))
	expect.NoError(w, expect.ErrorOf(w.store.UpdateSetup(w.ctx, club, func(s *match.Setup) { s.Language = "de" })))
	expect.NoError(w, w.store.DeleteServer(w.ctx, theApp, club.Server, w.now()))
	expect.Equal(w, "keys of a deleted server", len(w.contents()), 0)
}

func aLeaguesWinnerWhoIsRemovedMeanwhileGetsNoTitle(w *world) {
	ada := w.player(1)
	ada.daily().score()
	leaderboard := match.DayOf(w.now()).League()
	page := expect.Must(w.store.Page(w.ctx, ada.PlayerID, leaderboard, 0, w.now()))(w)
	expect.NoError(w, w.service.RemoveScores(w.ctx, ada.input()))
	_, err := w.store.UpdateSeason(w.ctx, club, func(s *season.Season) {
		s.AwardTitles(season.Title{Size: 3, Day: leaderboard.From, League: true}, &page)
	}, page)
	expect.Equal(w, "the outcome", err, storage.ErrConflict)
}

func aDueServerIsInOneProcessesHandsAtATime(w *world) {
	claim := func() (leases []storage.Lease) {
		leases, _, err := w.store.Claim(w.ctx, storage.Lease{App: theApp, Ends: w.now().Add(time.Minute)}, 10, w.now())
		expect.NoError(w, err)
		return leases
	}
	expect.NoError(w, w.store.Schedule(w.ctx, theApp, w.now().Add(time.Second), club.Server))
	expect.Equal(w, "claims before its time", len(claim()), 0)
	w.wait(time.Second)
	var claims [8][]storage.Lease
	var racing sync.WaitGroup
	for i := range claims {
		racing.Go(func() {
			claims[i], _, _ = w.store.Claim(w.ctx, storage.Lease{App: theApp, Ends: w.now().Add(time.Minute)}, 10, w.now())
		})
	}
	racing.Wait()
	first := slices.Concat(claims[:]...)
	expect.Equal(w, "claims in a race", len(first), 1)

	expect.NoError(w, w.store.Schedule(w.ctx, theApp, w.now(), club.Server))
	expect.Equal(w, "claims of a server that is woken while it is held", len(claim()), 0)
	w.wait(time.Minute)
	second := claim()
	expect.Equal(w, "claims once the lease has run out", len(second), 1)
	expect.NoError(w, w.store.Release(w.ctx, first[0], w.now()))
	expect.NoError(w, w.store.Release(w.ctx, second[0], time.Time{}))
	expect.Equal(w, "keys of an idle server", len(w.contents()), 0)
}

func whatFallsDueDoesNotWaitBehindABacklog(w *world) {
	for server := range match.ServerID(20) {
		expect.NoError(w, w.store.Schedule(w.ctx, theApp, w.now().Add(time.Duration(server)*time.Second-time.Hour), server+1))
	}
	expect.NoError(w, w.store.Schedule(w.ctx, theApp, w.now(), club.Server))
	expect.NoError(w, w.store.Schedule(w.ctx, theApp, w.now().Add(time.Hour), guild.Server))
	var claimed []match.ServerID
	for _, most := range []int{1, 1, 50} {
		leases, _, err := w.store.Claim(w.ctx, storage.Lease{App: theApp, Ends: w.now().Add(time.Minute)}, most, w.now())
		expect.NoError(w, err)
		for _, lease := range leases {
			claimed = append(claimed, lease.Server)
		}
	}
	expect.Equal(w, "the first two claimed", slices.Sorted(slices.Values(claimed[:2])), []match.ServerID{1, club.Server})
	expect.Equal(w, "claims in all", len(claimed), 21)
}

func aWinnerWhoIsForgottenMeanwhileGetsNoTitle(w *world) {
	ada := w.player(1)
	ada.open(4).score()
	week := new(match.Server).Leaderboard(match.ThisWeek, 4, w.now())
	page := expect.Must(w.store.Page(w.ctx, ada.PlayerID, week, 0, w.now()))(w)
	expect.NoError(w, w.service.Forget(w.ctx, ada.User))
	_, err := w.store.UpdateSeason(w.ctx, club, func(s *season.Season) { s.AwardTitles(season.Title{Size: 4, Day: week.From}, &page) }, page)
	expect.Equal(w, "the outcome", err, storage.ErrConflict)
}

func titlesGoWithTheirScores(w *world) {
	ada, bob, cy := w.player(1), w.player(2), w.player(3)
	ada.open(4).score()
	bob.open(5).score()
	cy.open(6).score()
	w.openEvent(club, 81)
	ada.event().score()
	w.wait(7 * day)
	expect.Equal(w, "champions", w.champions(club), []match.UserID{ada.User, bob.User, cy.User, ada.User})
	expect.Equal(w, "exported titles", len(expect.Must(w.service.Export(w.ctx, ada.User))(w).Scopes[0].Titles), 2)
	expect.NoError(w, w.service.Forget(w.ctx, ada.User))
	expect.NoError(w, w.service.RemoveScores(w.ctx, bob.input()))
	expect.Equal(w, "champions after a deletion and a removal", w.champions(club), []match.UserID{cy.User})
	expect.NoError(w, w.service.Reset(w.ctx, club, 6))
	expect.Equal(w, "champions after a reset", w.champions(club), nil)

	expect.NoError(w, w.store.Schedule(w.ctx, theApp, w.now(), club.Server))
	expect.NoError(w, w.store.DeleteServer(w.ctx, theApp, club.Server, w.now()))
	expect.Equal(w, "keys of a deleted server", len(w.contents()), 0)
}
