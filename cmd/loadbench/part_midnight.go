package main

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"twenty48/bot/simulator"
	"twenty48/engine/match"
	"twenty48/render"
	"twenty48/storage"
)

const (
	dueServers = 100_000
	// postsPerServer is the day's results and the live leaderboard.
	postsPerServer = 2
	// globalLimit is Discord's, in calls a second.
	globalLimit = 50
	// The boards are not scaled: each is tapped every three seconds, well within its channel's own limit.
	reactionBoards, tapRate = 30, 10
)

// midnightRun is the bot and the baseline at a steady rate, while the bot works through a queue of posts.
type midnightRun struct {
	comparison
	taps        timeline
	servers     int
	calls       calls // since midnight
	span        time.Duration
	rateLimited int
}

func (b *bench) midnight(ctx context.Context) (measurement, error) {
	var log callLog
	bot, baseline, err := b.startPair(ctx, theBaseline, setup{limited: &log})
	if err != nil {
		return nil, err
	}
	bed, run := bot.bed, midnightRun{servers: b.scaled(dueServers)}
	admin := bed.addPlayers(1)[0]
	admin.Channel.Server.Join(admin.User, simulator.Membership{Admin: true})
	var tappers []*player
	var tapping errgroup.Group // Discord's rate limit makes this slow, so the servers are added meanwhile
	tapping.Go(func() (err error) {
		tappers, err = bed.addTappers(ctx, bed.addPlayers(reactionBoards))
		return err
	})
	due, err := bed.addResultsServers(ctx, run.servers, admin)
	if err := errors.Join(err, tapping.Wait()); err != nil {
		return nil, err
	}

	limitedBefore, midnight := bed.discord.RateLimited(), time.Now()
	if err := storage.New(bed.store.UniversalClient).Schedule(ctx, match.AppID(bed.discord.Bot().ID), midnight, due...); err != nil {
		return nil, err
	}
	// The bot did not write that list, and would look at it within half a minute. This command has it look now.
	if err := admin.run(ctx, "/2048-admin results channel:#general"); err != nil {
		return nil, err
	}
	taps, err := load{bed: bed, players: tappers, input: bed.tap}.runBeside(ctx, tapRate, func() (err error) {
		run.comparison, err = compare(ctx, bot, baseline, b.scaled(10), b.steadyTurn())
		return err
	})
	run.taps, run.calls, run.span, run.rateLimited = taps.timeline, log.since(midnight), time.Since(midnight), bed.discord.RateLimited()-limitedBefore
	return run, err
}

func (run midnightRun) judge(r *report) {
	r.describeBoth(run.comparison, "bot", "baseline")
	done := run.calls.channelsWith(postsPerServer)
	r.note("in the first %.1f s, %d of %d servers were done", run.span.Seconds(), done, run.servers)
	r.atLeast("Posts a second", count, float64(len(run.calls.posts()))/run.span.Seconds(), 20)
	r.figure("Time until every server has its posts, extrapolated", "%.0f minutes", float64(run.servers)/float64(done)*run.span.Minutes())
	// A stall delivers calls in a bunch, so one second alone would judge the machine.
	const window = 3 * time.Second
	r.atMost("Calls a second, in the busiest three seconds", count, float64(run.calls.mostWithin(window))/window.Seconds(), globalLimit)
	r.atMost("Calls refused with 429", percent, 100*float64(run.rateLimited)/float64(len(run.calls)), failureAllowance)
	r.atMost("p90 from a tap to the edit of its reaction board", millis, run.taps.latency(0.9), 500)
	r.ratioAtMost("p90 of latency, over the baseline's", run.comparison, tally.p90, latencyTarget)
	r.fewFailures(run.inputs(), run.taps)
}

// addResultsServers makes servers that have a results channel, and yesterday's daily yet to post.
func (bed *testbed) addResultsServers(ctx context.Context, n int, witness *player) ([]match.ServerID, error) {
	const batch = 1000
	store, yesterday := storage.New(bed.store.UniversalClient), match.DayOf(time.Now())-1
	var servers []match.ServerID
	for len(servers) < n {
		var writes errgroup.Group
		podiums := bed.store.Pipeline()
		for range min(batch, n-len(servers)) {
			channel := bed.discord.AddServer("Puzzle Club").AddChannel("results")
			scope := match.Scope{Server: match.ServerID(channel.Server.ID)}
			servers = append(servers, scope.Server)
			fillPodium(ctx, podiums, scope, yesterday)
			writes.Go(func() error {
				_, err := store.UpdateServer(ctx, scope, func(server *match.Server) []match.Leaderboard {
					server.Results = match.Results{Channel: match.ChannelID(channel.ID), Chosen: match.InputID(channel.ID), Since: yesterday}
					return nil
				})
				return err
			})
		}
		_, err := podiums.Exec(ctx)
		// Events keep their order, so an answer shows that the bot has received these servers.
		if err := errors.Join(err, writes.Wait(), witness.run(ctx, "/2048 help")); err != nil {
			return nil, err
		}
	}
	return servers, nil
}

// fillPodium writes directly, as fillTable does. Should the keys change, no server gets both its posts.
func fillPodium(ctx context.Context, pipe redis.Pipeliner, scope match.Scope, day match.Day) {
	for i := range 3 {
		entry, name := madeUpMember(i)
		pipe.ZAdd(ctx, keyPrefix(scope)+"top:daily:"+day.String(), entry)
		pipe.HSet(ctx, keyPrefix(scope)+"names", name)
	}
}

// addTappers seats players at reaction boards, each in a channel of its own, and too large to end.
func (bed *testbed) addTappers(ctx context.Context, tappers []*player) ([]*player, error) {
	const arrows = 4
	var openings errgroup.Group
	for _, p := range tappers {
		p.Channel = p.Channel.Server.AddChannel("board")
		openings.Go(func() error {
			if _, err := p.ask(ctx, "/2048 play size:8 controls:reactions"); err != nil {
				return err
			}
			return bed.awaitBoard(ctx, p, func(m simulator.Message) bool { return len(m.Reactions) == arrows })
		})
	}
	return tappers, openings.Wait()
}

// tap reacts with an arrow that moves, and waits for the board to show it.
func (bed *testbed) tap(ctx context.Context, p *player) (result, error) {
	board, err := readBoard(p.message.Content)
	if err != nil {
		return result{}, err
	}
	began := time.Now()
	if _, err = p.React(p.message, render.Arrow(anyMove(board))); err == nil {
		err = bed.awaitBoard(ctx, p, func(m simulator.Message) bool { return showsOtherThan(m, board) })
	}
	return result{latency: time.Since(began), counts: true}, err
}

func (bed *testbed) awaitBoard(ctx context.Context, p *player, done func(simulator.Message) bool) (err error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	p.message, err = bed.discord.WaitMessage(ctx, p.message, done)
	return err
}
