package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/match"
	"twenty48/render"
)

// leaderboardRun is pages of a large leaderboard, against pages of a small one.
type leaderboardRun struct{ comparison }

func (b *bench) leaderboard(ctx context.Context) (measurement, error) {
	bed, err := b.start(ctx, theBot, setup{})
	if err != nil {
		return nil, err
	}
	var loads [2]load
	for i, size := range [2]int{max(1000, b.scaled(1_000_000)), 1000} {
		readers, err := bed.addLeaderboard(ctx, size)
		if err != nil {
			return nil, err
		}
		loads[i] = load{bed: bed, players: readers, input: turnPageOf(size)}
	}
	c, err := compare(ctx, loads[0], loads[1], b.scaled(5), b.steadyTurn())
	return leaderboardRun{c}, err
}

func (run leaderboardRun) judge(r *report) {
	r.describeBoth(run.comparison, "large leaderboard", "small leaderboard")
	r.ratioAtMost("CPU a page with 1,000,000 players, over 1,000", run.comparison, tally.cost, 2)
	r.fewFailures(run.inputs())
}

// addLeaderboard makes a server with that many ranked players. It returns a few of them, each
// looking at the leaderboard.
func (bed *testbed) addLeaderboard(ctx context.Context, size int) ([]*player, error) {
	readers := bed.addPlayers(playersPerServer)
	for _, p := range readers {
		if err := bed.give(ctx, p, playTo(match.DefaultSize, 100, randomMove).record()); err != nil {
			return nil, err
		}
	}
	if err := bed.fillTable(ctx, readers[0].storedSeat().Scope, size-len(readers)); err != nil {
		return nil, err
	}
	for _, p := range readers {
		if err := p.run(ctx, "/2048 leaderboard"); err != nil {
			return nil, err
		}
	}
	return readers, nil
}

// fillTable writes entries and names directly, since a million commits would take minutes.
// Should the keys change, the pages will show too few players, which turnPageOf reports.
func (bed *testbed) fillTable(ctx context.Context, scope match.Scope, players int) error {
	const batch = 10_000
	prefix := keyPrefix(scope)
	for done := 0; done < players; done += batch {
		var entries []redis.Z
		var names []string
		for i := done; i < min(players, done+batch); i++ {
			entry, name := madeUpMember(i)
			entries, names = append(entries, entry), append(names, name...)
		}
		if err := bed.store.ZAdd(ctx, prefix+"top:4", entries...).Err(); err != nil {
			return err
		}
		if err := bed.store.HSet(ctx, prefix+"names", names).Err(); err != nil {
			return err
		}
	}
	return nil
}

func keyPrefix(scope match.Scope) string { return "t48:{" + scope.String() + "}:" }

// madeUpMember is an entry for a table, and the field and value that give it a name.
func madeUpMember(index int) (entry redis.Z, name []string) {
	const firstUser = 400_000_000_000_000_000
	const scores, topTileBits, topTile = 25_000, 5, 9
	user := match.UserID(firstUser + uint64(index)).String()
	return redis.Z{Member: user, Score: float64(4*(1+rand.N(scores))<<topTileBits | topTile)}, []string{user, "member" + strconv.Itoa(index)}
}

// turnPageOf jumps to any page, so that a large table is not read from the processor's cache.
func turnPageOf(players int) input {
	pages := match.Page{Players: players}.Pages()
	return func(ctx context.Context, p *player) (result, error) {
		seat, page := p.storedSeat(), rand.N(pages)
		control := render.Control{Verb: render.VerbNext, Server: seat.Scope.Server, Owner: seat.User, Size: match.DefaultSize, Number: page}
		latency, err := p.click(ctx, control.String())
		if next, _ := render.ParseControl(p.button(render.VerbNext)); err == nil && next.Number != page+1 {
			err = fmt.Errorf("this is not page %d:\n%s", page+1, p.message.Text())
		}
		return result{latency: latency, counts: true}, err
	}
}
