package cache_test

import (
	"testing"

	"twenty48/bot/internal/cache"
	"twenty48/engine/expect"
)

func TestAFullCacheDropsTheLeastRecent(t *testing.T) {
	c := cache.New[string, int](2)
	c.Add("first", 1)
	c.Add("second", 2)
	c.Get("first")
	c.Add("third", 3)
	expect.Equal(t, "kept", [3]bool{c.Contains("first"), c.Contains("second"), c.Contains("third")}, [3]bool{true, false, true})
}
