package main

import (
	"context"
	"errors"
	"fmt"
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
	windowSeconds           = 30
)

func (b *bench) midnight(ctx context.Context) error {
	servers := b.scaled(dueServers)
	b.heading("midnight: %d servers fall due, beside %d clicks and %d taps on reaction boards a second", servers, steadyRate, tapRate)
	var log callLog
	bed, err := b.start(ctx, theBot, setup{part: "midnight", noRewrites: true, limited: &log})
	if err != nil {
		return err
	}
	defer bed.close()
	players, err := bed.addRegulars(ctx, b.scaled(crowdSize))
	if err != nil {
		return err
	}
	tappers, err := bed.addTappers(ctx, reactionBoards)
	if err != nil {
		return err
	}
	admin := bed.addPlayers(1)[0]
	admin.Channel.Server.Join(admin.User, simulator.Membership{Admin: true})
	due, err := bed.addResultsServers(ctx, servers, admin)
	if err != nil {
		return err
	}

	crowd, boards := load{bed, players, steadyRate, playOn}, load{bed, tappers, tapRate, bed.tap}
	var before, during struct{ clicks, taps tally }
	window := func(clicks, taps *tally) error {
		var loads errgroup.Group
		loads.Go(func() error { return crowd.run(ctx, b.scaled(windowSeconds*steadyRate), clicks) })
		loads.Go(func() error { return boards.run(ctx, b.scaled(windowSeconds*tapRate), taps) })
		return loads.Wait()
	}
	if err := errors.Join(crowd.warmUp(ctx, b.scaled(3000)), window(&before.clicks, &before.taps)); err != nil {
		return err
	}
	refusedBefore, midnight := bed.discord.RateLimited(), time.Now()
	if err := storage.New(bed.store.UniversalClient).Wake(ctx, match.AppID(bed.discord.Bot().ID), midnight, due...); err != nil {
		return err
	}
	// The bot did not write that list, and would look at it within half a minute. This command has it look now.
	if err := admin.run(ctx, "/2048-admin results"); err != nil {
		return err
	}
	if err := window(&during.clicks, &during.taps); err != nil {
		return err
	}
	// A scaled window can end before any server is done.
	patience, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	if err := bed.discord.Wait(patience, func() bool { return log.since(midnight).channelsWith(postsPerServer) > 0 }); err != nil {
		return fmt.Errorf("no server got its posts: %w", err)
	}

	made := log.since(midnight)
	span, done := time.Since(made[0].at).Seconds(), made.channelsWith(postsPerServer)
	b.describe("before", "move", &before.clicks)
	b.describe("in the drain", "move", &during.clicks)
	b.note("from tap to edit: p50 %.1f and p99 %.1f ms before, p50 %.1f ms in the drain",
		inMillis(quantile(before.taps.latencies, 0.5)), before.taps.p99(), inMillis(quantile(during.taps.latencies, 0.5)))
	b.note("measured: in the first %.1f s, %.1f posts and %.1f other calls a second, and %d servers done",
		span, float64(len(made.posts()))/span, float64(len(made)-len(made.posts()))/span, done)
	b.note("extrapolated: all are done in %.0f minutes", float64(servers)/float64(done)*span/60)
	b.atMost("calls in the busiest second", count, float64(made.mostWithin(time.Second)), globalLimit)
	b.atMost("calls refused with 429", count, float64(bed.discord.RateLimited()-refusedBefore), 0)
	b.atMost("p99 from tap to edit", millis, during.taps.p99(), 500)
	b.atMost("p99 of clicks, over that before", times, during.clicks.p99()/before.clicks.p99(), 1.5)
	b.noFailures(&before.clicks, &before.taps, &during.clicks, &during.taps)
	return nil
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
				_, err := store.UpdateServer(ctx, scope, func(server *match.Server) []match.Table {
					server.Results = match.Results{Channel: match.ChannelID(channel.ID), Chosen: match.InputID(channel.ID), Since: yesterday}
					return nil
				})
				return err
			})
		}
		_, err := podiums.Exec(ctx)
		// Events keep their order, so an answer shows that the bot has heard of these servers.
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
func (bed *testbed) addTappers(ctx context.Context, n int) ([]*player, error) {
	const arrows = 4
	tappers := bed.addPlayers(n)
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
	moves, began := p.message.Field("Moves"), time.Now()
	if _, err = p.React(p.message, render.Arrow(anyMove(board))); err == nil {
		err = bed.awaitBoard(ctx, p, func(m simulator.Message) bool { return m.Field("Moves") != moves })
	}
	return result{latency: time.Since(began), counts: true}, err
}

func (bed *testbed) awaitBoard(ctx context.Context, p *player, done func(simulator.Message) bool) (err error) {
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	p.message, err = bed.discord.WaitMessage(ctx, p.message, done)
	return err
}
