package discord

import (
	"net/http"
	"regexp"
	"time"
)

const (
	banAdvice = "Cloudflare has banned this machine's address from Discord, as it does for an hour to a day after many refused calls: " +
		"wait without restarting, or on a shared host, where the calls may be a neighbour's, get an address of your own"
	// banPause is how long calls stop after a ban that gives no length, since each call prolongs it.
	banPause = time.Minute
)

// A ban comes as Cloudflare's HTML page, as one line of plain text, or as JSON with Discord's wording.
var banWords = regexp.MustCompile(`(?i)error(?: code)?:? 10[0-2]\d\b|cf-error-details|blocked from accessing our API`)

func (r reply) isBan() bool {
	return (r.status == http.StatusTooManyRequests || r.status == http.StatusForbidden) && banWords.Match(r.data)
}
