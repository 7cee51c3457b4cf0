package redistest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/storage/redistest"
)

func TestDistanceDelaysWithoutThrottling(t *testing.T) {
	const oneWay = 200 * time.Millisecond
	proxy := redistest.StartProxy(t, redistest.Start(t).Addr())
	options, err := redis.ParseURL(proxy.Config().URL)
	if err != nil {
		t.Fatal(err)
	}
	options.ReadTimeout = time.Minute
	client := redis.NewClient(options)
	defer client.Close()
	// The reply comes in 128 chunks or more. One after another, they would take 25 s.
	large := strings.Repeat("x", 8<<20)
	if err := client.Set(t.Context(), "large", large, 0).Err(); err != nil {
		t.Fatal(err)
	}

	proxy.SetDistance(oneWay)
	began := time.Now()
	got, err := client.Get(t.Context(), "large").Result()
	took := time.Since(began)
	if err != nil || got != large {
		t.Fatalf("got %d bytes and error %v, want the %d that were stored", len(got), err, len(large))
	}
	if took < 2*oneWay || took > 64*oneWay {
		t.Errorf("the round trip took %v, want little over %v", took, 2*oneWay)
	}
}
