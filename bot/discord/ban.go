package discord

import (
	"net/http"
	"regexp"
	"time"
)

const (
	banAdvice = "Cloudflare has banned this machine's address from Discord, as it does for an hour to a day after many refused calls: " +
		"wait without restarting, or on a shared host, where the calls may be a neighbour's, get an address of your own"
	// banPause holds calls back after a ban that names no length, since each would prolong it.
	banPause = time.Minute
)

// A ban comes as Cloudflare's page, as a bare line of it, or as JSON that Discord has given it.
var banWords = regexp.MustCompile(`(?i)error(?: code)?:? 10[0-2]\d\b|cf-error-details|blocked from accessing our API`)

func (r reply) isBan() bool {
	return (r.status == http.StatusTooManyRequests || r.status == http.StatusForbidden) && banWords.Match(r.data)
}
