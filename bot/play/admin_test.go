package play_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/play"
	"twenty48/engine/match"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

func TestAResetThatStopsHalfwaySaysSo(t *testing.T) {
	t.Parallel()
	address := redistest.Start(t).Address
	for key, halfDone := range map[string]bool{":server": false, ":season": true} {
		ctx, cancel := context.WithCancel(t.Context())
		client := address.Client(t)
		client.AddHook(redistest.Hook(func(ctx context.Context, commands []redis.Cmder, send func(context.Context) error) error {
			if !strings.Contains(fmt.Sprint(commands), key) {
				return send(ctx)
			}
			cancel()
			for _, command := range commands {
				command.SetErr(net.ErrClosed)
			}
			return net.ErrClosed
		}))
		err := play.New(storage.New(client), time.Now, play.Host{}).Reset(ctx, match.Scope{Server: 1}, match.AllSizes)
		if cancel(); err == nil || errors.Is(err, play.ErrPartial) != halfDone {
			t.Errorf("with an outage at %s the error is %v; want half done to be %v", key, err, halfDone)
		}
	}
}
