// Package simtest runs the simulator in a test. The test fails if the bot breaks
// a rule, or sends anything that Discord's OpenAPI description does not allow.
// Its methods fail the test in place of returning errors, so they belong on the
// test's goroutine; elsewhere use the embedded simulator types.
//
//	discord := simtest.Start(t, simulator.Config{})
//	startBot(t, discord.APIURL(), discord.Token())
//	discord.AwaitReady()
//
//	ada := discord.Player("ada")
//	board := ada.Run("/2048 play size:4").Reply()
//	ada.Click(board, "⬅️").Reply()
//	ada.Click(board, "➡️").Reply()
//	discord.AwaitMessage(board, func(m simulator.Message) bool { return m.Content != board.Content })
package simtest

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"twenty48/bot/simulator"
)

// patience bounds every wait. It is long because only a failing test sees its end.
const patience = 30 * time.Second

// Discord is a simulator bound to a test, with one server to start from.
type Discord struct {
	*simulator.Simulator
	// Server has the bot in it, and General is its one channel.
	Server  *simulator.Server
	General *simulator.Channel

	t       testing.TB
	mu      sync.Mutex
	allowed []simulator.Rule
}

// Start runs a simulator until the test ends. Call it before starting the bot,
// so that the bot is cleaned up first.
func Start(t testing.TB, config simulator.Config) *Discord {
	t.Helper()
	if config.Inspect == nil {
		config.Inspect = specCheck(t)
	}
	sim, err := simulator.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	d := &Discord{Simulator: sim, Server: sim.AddServer("Test Server"), t: t}
	d.General = d.Server.AddChannel("general")
	t.Cleanup(d.finish)
	return d
}

func (d *Discord) finish() {
	d.Close()
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, violation := range d.Violations() {
		if !slices.Contains(d.allowed, violation.Rule) {
			d.t.Errorf("the bot broke a rule of Discord: %s", violation)
		}
	}
}

// Allow keeps violations of those rules from failing the test.
func (d *Discord) Allow(rules ...simulator.Rule) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.allowed = append(d.allowed, rules...)
}

// Await waits until done reports true, asking after each change in the
// simulator. What it waits for goes into the failure message.
func (d *Discord) Await(what string, done func() bool) {
	d.t.Helper()
	d.wait(what, func(ctx context.Context) error { return d.Wait(ctx, done) })
}

// AwaitReady waits until the bot is connected and has registered its commands.
func (d *Discord) AwaitReady() {
	d.t.Helper()
	d.wait("the bot to be ready", d.WaitReady)
}

// AwaitIdle waits until every interaction is answered and no call is in progress.
func (d *Discord) AwaitIdle() {
	d.t.Helper()
	d.wait("the bot to be idle", d.WaitIdle)
}

// AwaitMessage waits until the message satisfies done, and returns it.
func (d *Discord) AwaitMessage(m simulator.Message, done func(simulator.Message) bool) simulator.Message {
	d.t.Helper()
	return waitFor(d, "a message", func(ctx context.Context) (simulator.Message, error) { return d.WaitMessage(ctx, m, done) })
}

// AwaitPosts waits until the channel holds at least that many of the bot's own posts, and returns them all.
func (d *Discord) AwaitPosts(channel *simulator.Channel, count int) (posts []simulator.Message) {
	d.t.Helper()
	d.Await(fmt.Sprintf("%d posts in #%s", count, channel.Name), func() bool {
		posts = channel.Posts()
		return len(posts) >= count
	})
	return posts
}

func (d *Discord) wait(what string, wait func(context.Context) error) {
	d.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if err := wait(ctx); err != nil {
		d.t.Fatalf("waiting for %s: %v", what, err)
	}
}

// waitFor is [Discord.wait] for a wait that returns a value.
func waitFor[T any](d *Discord, what string, wait func(context.Context) (T, error)) (value T) {
	d.t.Helper()
	d.wait(what, func(ctx context.Context) (err error) {
		value, err = wait(ctx)
		return err
	})
	return value
}
