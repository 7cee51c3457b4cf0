package bot

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"twenty48/bot/discord"
	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

// lastEvent tells when the gateway's reader has got as far as a server's departure.
type lastEvent struct {
	eventHandler
	read chan struct{}
}

func (h lastEvent) ServerLeft(string) { close(h.read) }

func TestTheGatewayIsStillReadWhileEveryQueueIsFull(t *testing.T) {
	t.Parallel()
	d := simtest.Start(t, simulator.Config{NoRateLimits: true})
	d.Allow(simulator.Unanswered)
	log := slog.New(slog.DiscardHandler)
	client := discord.NewClient(discord.Options{APIURL: d.APIURL(), Token: d.Token(), Logger: log})
	defer client.Close()
	application, err := client.Application(t.Context())
	if err == nil {
		err = client.RegisterCommands(t.Context(), application, Commands())
	}
	if err != nil {
		t.Fatal(err)
	}
	gateway := discord.NewGateway(client, discord.GatewayOptions{})
	ctx, stop := context.WithCancel(t.Context())
	store := storage.New(redistest.Start(t).Client(t))
	b := newBot(ctx, Config{Client: client, Application: application, Transport: gateway, Store: store, Logger: log})
	handler, ended := lastEvent{eventHandler{b, b.presence}, make(chan struct{})}, make(chan error)
	go func() { ended <- gateway.Run(ctx, handler) }()
	d.AwaitReady()
	ada := d.Player("ada")
	board := ada.Run("/2048 play").Reply()

	stalled := make(chan struct{}) // as when Discord has stalled under load
	for b.tasks.TryGo(func() { <-stalled }) {
	}
	for range 128 { // more than a lane holds
		ada.Run("/2048 help")
		ada.PastClient().Click(board, "⬅️")
		ada.React(board, "⬇️")
	}
	d.Server.RemoveBot()
	select {
	case <-handler.read:
	case <-time.After(30 * time.Second):
		t.Error("the reader is stuck")
	}

	close(stalled)
	stop()
	if err := <-ended; err != nil {
		t.Error(err)
	}
	b.tasks.Wait(shutdownGrace)
}
