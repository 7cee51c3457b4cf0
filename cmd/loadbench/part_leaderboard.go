package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"twenty48/engine/match"
	"twenty48/render"
)

func (b *bench) leaderboards(ctx context.Context) error {
	// At any scale the large table has thousands of pages, whose numbers are written in groups.
	sizes := [2]int{1000, max(20_000, b.scaled(1_000_000))}
	b.heading("leaderboard: random pages of %d and of %d players in turns, at %d clicks a second", sizes[0], sizes[1], steadyRate)
	bed, err := b.start(ctx, theBot, setup{part: "leaderboard", noRewrites: true})
	if err != nil {
		return err
	}
	defer bed.close()
	var loads [2]load
	for i, size := range sizes {
		readers, err := bed.addLeaderboard(ctx, size)
		if err != nil {
			return err
		}
		loads[i] = load{bed, readers, steadyRate, turnPageOf(size)}
	}
	tallies, err := alternate(ctx, loads, b.scaled(10_000))
	if err != nil {
		return err
	}
	for i, size := range sizes {
		b.describe(fmt.Sprint(size, " players"), "page", &tallies[i])
	}
	b.atMost("CPU per page, large table over small", times, tallies[1].costOver(&tallies[0]), 2)
	b.noFailures(&tallies[0], &tallies[1])
	return nil
}

// addLeaderboard makes a server with that many ranked players. It returns a few of them, each
// looking at the leaderboard.
func (bed *testbed) addLeaderboard(ctx context.Context, size int) ([]*player, error) {
	readers := bed.addPlayers(playersPerServer)
	for _, p := range readers {
		if err := bed.give(ctx, p, playTo(match.DefaultSize, 100, careless).record()); err != nil {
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
	pages, english := match.Page{Players: players}.Pages(), message.NewPrinter(language.English)
	return func(ctx context.Context, p *player) (result, error) {
		seat, page := p.storedSeat(), rand.N(pages)
		control := render.Control{Verb: render.VerbNext, Server: seat.Scope.Server, Owner: seat.User, Size: match.DefaultSize, Number: page}
		latency, err := p.click(ctx, control.String())
		if want := english.Sprintf("Page %d of %d ", page+1, pages); err == nil && !strings.Contains(p.message.Text(), want) {
			err = fmt.Errorf("%q is not on the page:\n%s", want, p.message.Text())
		}
		return result{latency: latency, counts: true}, err
	}
}
