package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/simulator"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/storage"
)

// The crowd is written with Redis's own commands, in the layout of storage/internal/keys and record,
// since 100,000 commits for each table would take an hour.
const (
	// crowdKey is a table of the whole crowd, of which every seeded table is a copy.
	crowdKey = "loadbench:crowd"
	// firstMember is the user id of the first of the crowd.
	firstMember = 400_000_000_000_000_000
)

// server is a Discord server with a crowd of players, and a bot of its own.
type server struct {
	*testbed
	players int
	admin   *simulator.User
	results *simulator.Channel
}

// startServer starts a server that posts results, early on a Tuesday.
func (b *bench) startServer(ctx context.Context, players int) (*server, error) {
	bed, err := b.start(ctx, filepath.Join(b.workDir, "clocked"))
	if err != nil {
		return nil, err
	}
	guild := bed.discord.AddServer("Puzzle Club")
	s := &server{testbed: bed, players: players, results: guild.AddChannel("results")}
	s.admin = bed.addPlayer(s.results).User
	guild.Join(s.admin, simulator.Membership{Admin: true})
	guild.AddChannel("other")
	guild.SetOwner(s.admin)
	guild.SetSystemChannel(s.results)
	guild.AddRole("winner", simulator.RoleTraits{})
	guild.AddRole("early", simulator.RoleTraits{Mentionable: true})
	guild.AddRole("other", simulator.RoleTraits{Mentionable: true})
	guild.BotRole().SetPosition(2)
	guild.BotRole().SetPermissions(simulator.DefaultPermissions | simulator.ManageRoles)

	p := s.newPlay()
	for _, step := range []string{"(monday)", "(day)", "admin: /2048-admin results channel:#results role:@winner"} {
		if err := p.take(ctx, step); err != nil {
			return nil, err
		}
	}
	return s, errors.Join(s.seedCrowd(ctx), s.seedChampions(ctx), s.seedTables(ctx), s.rebuildLeague(ctx))
}

func (s *server) scope() match.Scope { return match.Scope{Server: match.ServerID(s.results.Server.ID)} }

func (s *server) key(name string) string { return "t48:{" + s.scope().String() + "}:" + name }

// seedCrowd writes the crowd's names and scores. As in real games, many low scores are equal, and few are high.
func (s *server) seedCrowd(ctx context.Context) error {
	const batch, topTileBits, topTile = 10_000, 5, 7
	random, pipe := rand.New(rand.NewPCG(20, 48)), s.store.Pipeline()
	for first := 0; first < s.players; first += batch {
		var entries []redis.Z
		var names []string
		for i := first; i < min(s.players, first+batch); i++ {
			user, points := fmt.Sprint(firstMember+int64(i)), 4*(1+int(200*random.ExpFloat64()))
			entries = append(entries, redis.Z{Member: user, Score: float64(points<<topTileBits | topTile)})
			names = append(names, user, fmt.Sprint("member", i))
		}
		pipe.ZAdd(ctx, crowdKey, entries...)
		pipe.HSet(ctx, s.key("names"), names)
	}
	_, err := pipe.Exec(ctx)
	return err
}

// weekTables names the tables of the week that has a moment in it.
func (s *server) weekTables(moment time.Time) (keys []string) {
	monday := moment.UTC().Truncate(week)
	for i := range 7 {
		keys = append(keys, s.key("top:daily:"+monday.AddDate(0, 0, i).Format(time.DateOnly)))
	}
	return append(keys, s.key("top:4:week:"+monday.Format(time.DateOnly)), s.leagueKey(moment))
}

func (s *server) leagueKey(moment time.Time) string {
	return s.key("top:league:week:" + moment.UTC().Truncate(week).Format(time.DateOnly))
}

// seedTables gives the crowd every table that it lacks, as after a reset, a new event or a new week.
// The days that are still to come are filled too, so the league is always at its largest.
func (s *server) seedTables(ctx context.Context) error {
	now, pipe := s.discord.Now(), s.store.Pipeline()
	pipe.Unlink(ctx, s.weekTables(now.Add(-2*week))...) // Redis expires keys by the real clock
	for _, key := range slices.Concat(s.weekTables(now), s.weekTables(now.Add(-week)), []string{s.key("top:3"), s.key("top:4"), s.key("top:event")}) {
		pipe.Copy(ctx, crowdKey, key, 0, false)
	}
	_, err := pipe.Exec(ctx)
	return err
}

// rebuildLeague leaves the server as format 3 did, without leagues, and reads this week's until it
// shows the crowd. The bot has to build it from the dailies.
func (s *server) rebuildLeague(ctx context.Context) error {
	now := s.discord.Now()
	if err := s.store.Unlink(ctx, s.leagueKey(now), s.leagueKey(now.Add(-week)), s.key("upgrade")).Err(); err != nil {
		return err
	}
	for reader := s.newPlay().actor; ; time.Sleep(100 * time.Millisecond) {
		if err := reader.run(ctx, "/2048 leaderboard period:league"); err != nil {
			return fmt.Errorf("the league does not show the crowd: %w", err)
		}
		if control(reader.message, "next") != "" {
			return s.settle(ctx)
		}
	}
}

// seedChampions gives the server as many titles as it keeps, each with a winner of its own.
func (s *server) seedChampions(ctx context.Context) error {
	const sizes = engine.MaxSize - engine.MinSize + 1
	titles, monday := make([]season.Title, 1000), match.DayOf(s.discord.Now()).Monday()
	for i := range titles {
		weeksAgo := 2 + (len(titles)-i)/sizes
		titles[i] = season.Title{User: match.UserID(firstMember + int64(i)), Size: engine.MinSize + i%sizes, Day: monday - match.Day(7*weeksAgo)}
		titles[i].Score, titles[i].Top = 2048, 8
	}
	_, err := storage.New(s.store).UpdateTitles(ctx, s.scope(), func(stored *season.Season) { stored.Titles, stored.Past = nil, titles })
	return err
}

// seedRelay puts the relay one move to the left from a win.
func (s *server) seedRelay(ctx context.Context) error {
	store := storage.New(s.store)
	stored, err := store.Relay(ctx, s.scope())
	if err != nil {
		return err
	}
	stored.Deal(engine.NewSeed(), s.discord.Now())
	stored.Kept = nil
	if stored.Opening, err = engine.ParseBoard("1024 1024 . . / . . . . / . . . . / . . . ."); err != nil {
		return err
	}
	return store.SaveRelay(ctx, stored)
}
