package bot

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/play"
	"twenty48/engine/match"
)

const (
	sweepInterval = time.Hour
	presenceRetry = 5 * time.Second
	// maxPresenceNews is reached only by many reconnects while Redis is away. The oldest news then
	// goes, which the full lists of those reconnects make good.
	maxPresenceNews = 1024
)

// presenceNews is a batch of servers joined and left.
type presenceNews struct {
	servers play.Presence
	listOf  *discord.Shard // set if servers is all that this shard has
}

// presence records which servers the bot is in, and deletes the data of those long left.
type presence struct {
	app  match.AppID
	play *play.Service
	log  *slog.Logger
	wake chan struct{}

	mu   sync.Mutex
	news []presenceNews

	shards []discord.Shard // whose lists have been recorded; owned by trackServers
}

func newPresence(app match.AppID, service *play.Service, log *slog.Logger) *presence {
	return &presence{app: app, play: service, log: log, wake: make(chan struct{}, 1)}
}

// ShardReady takes a shard's full list, which also reveals removals while the bot was down.
func (p *presence) ShardReady(shard discord.Shard, serverIDs []string) {
	servers := play.Presence{}
	for _, id := range serverIDs {
		servers[match.ParseID[match.ServerID](id)] = true
	}
	p.add(presenceNews{servers: servers, listOf: &shard})
}

// ServerJoined ends the count toward a server's deletion.
func (p *presence) ServerJoined(id string) {
	p.add(presenceNews{servers: play.Presence{match.ParseID[match.ServerID](id): true}})
}

// ServerLeft starts the count toward a server's deletion.
func (p *presence) ServerLeft(id string) {
	p.add(presenceNews{servers: play.Presence{match.ParseID[match.ServerID](id): false}})
}

func (p *presence) add(news presenceNews) {
	p.mu.Lock()
	if last := len(p.news) - 1; last >= 0 && news.listOf == nil {
		maps.Copy(p.news[last].servers, news.servers)
	} else {
		p.news = append(p.news[max(0, last+2-maxPresenceNews):], news)
	}
	p.mu.Unlock()
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

func (p *presence) take() (presenceNews, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.news) == 0 {
		return presenceNews{}, false
	}
	news := p.news[0]
	p.news = slices.Delete(p.news, 0, 1)
	return news, true
}

// trackServers records the news in order, and sweeps once it is up to date. Without a gateway no
// news comes, and nothing is ever swept.
func (p *presence) trackServers(ctx context.Context, connected func() bool) {
	hourly := time.NewTicker(sweepInterval)
	defer hourly.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.wake:
		case <-hourly.C:
			if !connected() {
				continue // a server may have come back unseen
			}
		}
		for news, ok := p.take(); ok; news, ok = p.take() {
			p.record(ctx, news)
		}
		p.sweep(ctx)
	}
}

func (p *presence) record(ctx context.Context, news presenceNews) {
	var complete func(match.ServerID) bool
	if shard := news.listOf; shard != nil {
		complete = func(server match.ServerID) bool { return shard.Owns(uint64(server)) }
		if !slices.Contains(p.shards, *shard) {
			p.shards = append(p.shards, *shard)
		}
	}
	for ctx.Err() == nil {
		err := p.play.NotePresence(ctx, p.app, news.servers, complete)
		if err == nil || ctx.Err() != nil {
			return
		}
		p.log.Warn("cannot record which servers the bot is in; trying again", "error", err)
		select {
		case <-ctx.Done():
		case <-time.After(presenceRetry):
		}
	}
}

func (p *presence) sweep(ctx context.Context) {
	if len(p.shards) == 0 || ctx.Err() != nil {
		return
	}
	deleted, err := p.play.Sweep(ctx, p.app, func(server match.ServerID) bool {
		return slices.ContainsFunc(p.shards, func(shard discord.Shard) bool { return shard.Owns(uint64(server)) })
	})
	if deleted > 0 {
		p.log.Info("deleted the data of servers that removed the bot 30 days ago", "servers", deleted)
	}
	if err != nil && ctx.Err() == nil {
		p.log.Warn("cannot finish deleting the data of servers long left; trying again in an hour", "error", err)
	}
}
