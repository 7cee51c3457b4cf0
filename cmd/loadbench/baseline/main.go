// Command baseline is the reference of the load benchmark: the least that a bot written in the
// usual way with discordgo and go-redis can do for a click. It makes one Redis read and runs one
// script, then answers with a board that was drawn at the start. It plays no game, ranks nobody,
// and neither orders, limits nor retries anything.
//
// It takes DISCORD_TOKEN, DISCORD_API_URL and REDIS_URL, and refuses a Discord beyond loopback.
package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/bwmarrin/discordgo"
	"github.com/redis/go-redis/v9"

	"twenty48/storage/redisconn"
)

var compareAndSet = redis.NewScript(`
if (redis.call('HGET', KEYS[1], 'moves') or '0') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'moves', ARGV[2], 'game', ARGV[3])
return 1`)

// storedGame is about as long as a seed, a board and a score.
var storedGame = make([]byte, 64)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Getenv("DISCORD_API_URL"), os.Getenv("DISCORD_TOKEN"), os.Getenv("REDIS_URL"))
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, apiURL, token, redisURL string) error {
	transport, err := newSimulatorTransport(apiURL)
	if err != nil {
		return err
	}
	// The bot's own client settings, so that neither side gains by them.
	store, err := redisconn.Open(ctx, redisconn.Config{URL: redisURL})
	if err != nil {
		return err
	}
	defer store.Close()
	board, err := install(ctx, apiURL, token)
	if err != nil {
		return err
	}

	session, _ := discordgo.New("Bot " + token) // it has no way to fail
	session.Client.Transport = transport
	session.Identify.Intents = discordgo.IntentGuilds
	session.StateEnabled = false
	session.AddHandler(func(s *discordgo.Session, event *discordgo.InteractionCreate) {
		if err := answer(ctx, s, event.Interaction, store.UniversalClient, board); err != nil {
			log.Print(err)
		}
	})
	if err := session.Open(); err != nil {
		return err
	}
	<-ctx.Done()
	return session.Close()
}

func answer(ctx context.Context, s *discordgo.Session, i *discordgo.Interaction, store redis.UniversalClient, board fixedBoards) error {
	if i.Type != discordgo.InteractionMessageComponent {
		return s.InteractionRespond(i, &discordgo.InteractionResponse{Type: discordgo.InteractionResponseChannelMessageWithSource, Data: board.after(0)})
	}
	key := "game:" + i.GuildID + ":" + i.Member.User.ID
	stored, err := store.HGetAll(ctx, key).Result()
	if err != nil {
		return err
	}
	moves, _ := strconv.Atoi(stored["moves"]) // none before the first click
	written, err := compareAndSet.Run(ctx, store, []string{key}, moves, moves+1, storedGame).Int()
	if err != nil {
		return err
	}
	return s.InteractionRespond(i, &discordgo.InteractionResponse{Type: discordgo.InteractionResponseUpdateMessage, Data: board.after(moves + written)})
}

// simulatorTransport sends every call to the simulator, since discordgo's addresses are fixed.
// It keeps as many connections as the bot does; with Go's default of two it would keep redialling.
type simulatorTransport struct {
	host string
	pool *http.Transport
}

func newSimulatorTransport(apiURL string) (simulatorTransport, error) {
	if u, err := url.Parse(apiURL); err == nil {
		if addr, err := netip.ParseAddr(u.Hostname()); err == nil && addr.IsLoopback() {
			return simulatorTransport{host: u.Host, pool: &http.Transport{MaxIdleConnsPerHost: 64}}, nil
		}
	}
	return simulatorTransport{}, errors.New("DISCORD_API_URL must be a simulator on loopback: run cmd/loadbench, which starts one")
}

func (t simulatorTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	moved, address := *request, *request.URL
	address.Scheme, address.Host = "http", t.host
	moved.URL = &address
	return t.pool.RoundTrip(&moved)
}
