package discord

import (
	"net/http"
	"testing"
)

func FuzzRefusal(f *testing.F) {
	f.Add(`{"message":"You are being rate limited.","retry_after":0.25,"global":true}`, "1")
	f.Add(`{"retry_after":1e400,"errors":{"content":{}}}`, "NaN")
	f.Add(`<html>`, "-Inf")
	f.Fuzz(func(t *testing.T, data, retryAfter string) {
		got := reply{http.StatusTooManyRequests, http.Header{"Retry-After": {retryAfter}}, []byte(data)}
		if delay, _ := got.retryAfter(); delay < 0 || delay > maxPause {
			t.Errorf("delay = %v", delay)
		}
		if refusal := got.refusal(); refusal.Status != http.StatusTooManyRequests || refusal.Message == "" {
			t.Errorf("refusal = %+v", refusal)
		}
	})
}
