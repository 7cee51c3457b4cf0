package simulator

import (
	"crypto/ed25519"
	"encoding/hex"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// Route names a REST endpoint by its method and its path under /api/v9.
type Route string

// The routes that the simulator serves.
const (
	GetGateway        Route = "GET /gateway"
	GetGatewayBot     Route = "GET /gateway/bot"
	GetApplication    Route = "GET /applications/@me"
	ListCommands      Route = "GET /applications/{app}/commands"
	OverwriteCommands Route = "PUT /applications/{app}/commands"
	ListEmojis        Route = "GET /applications/{app}/emojis"
	CreateEmoji       Route = "POST /applications/{app}/emojis"
	Callback          Route = "POST /interactions/{interaction}/{token}/callback"
	GetOriginal       Route = "GET /webhooks/{app}/{token}/messages/@original"
	EditOriginal      Route = "PATCH /webhooks/{app}/{token}/messages/@original"
	DeleteOriginal    Route = "DELETE /webhooks/{app}/{token}/messages/@original"
	CreateFollowUp    Route = "POST /webhooks/{app}/{token}"
	EditFollowUp      Route = "PATCH /webhooks/{app}/{token}/messages/{message}"
	GetChannel        Route = "GET /channels/{channel}"
	CreateMessage     Route = "POST /channels/{channel}/messages"
	ListMessages      Route = "GET /channels/{channel}/messages"
	GetMessage        Route = "GET /channels/{channel}/messages/{message}"
	DeleteMessage     Route = "DELETE /channels/{channel}/messages/{message}"
	EditMessage       Route = "PATCH /channels/{channel}/messages/{message}"
	AddReaction       Route = "PUT /channels/{channel}/messages/{message}/reactions/{emoji}/@me"
	GetGuild          Route = "GET /guilds/{guild}"
	ListChannels      Route = "GET /guilds/{guild}/channels"
	RoleCounts        Route = "GET /guilds/{guild}/roles/member-counts"
	GetMember         Route = "GET /guilds/{guild}/members/{user}"
	AddMemberRole     Route = "PUT /guilds/{guild}/members/{user}/roles/{role}"
	RemoveMemberRole  Route = "DELETE /guilds/{guild}/members/{user}/roles/{role}"
)

const apiPrefix = "/api/v9"

// byToken reports whether an interaction's token, not the bot's, authorizes the route.
func (r Route) byToken() bool { return strings.Contains(string(r), "{token}") }

var handlers = map[Route]handler{
	GetGateway:        (*Simulator).getGateway,
	GetGatewayBot:     (*Simulator).getGatewayBot,
	GetApplication:    (*Simulator).getApplication,
	ListCommands:      (*Simulator).listCommands,
	OverwriteCommands: (*Simulator).overwriteCommands,
	ListEmojis:        (*Simulator).listEmojis,
	CreateEmoji:       (*Simulator).createEmoji,
	Callback:          (*Simulator).callback,
	GetOriginal:       on((*Simulator).webhookMessage, (*Simulator).getMessage),
	EditOriginal:      on((*Simulator).webhookMessage, (*Simulator).editMessage),
	DeleteOriginal:    on((*Simulator).webhookMessage, (*Simulator).deleteMessage),
	CreateFollowUp:    (*Simulator).followUp,
	EditFollowUp:      on((*Simulator).webhookMessage, (*Simulator).editMessage),
	GetChannel:        on((*Simulator).channel, (*Simulator).getChannel),
	CreateMessage:     on((*Simulator).channel, (*Simulator).createMessage),
	ListMessages:      on((*Simulator).channel, (*Simulator).listMessages),
	GetMessage:        on((*Simulator).channelMessage, (*Simulator).getMessage),
	DeleteMessage:     on((*Simulator).channelMessage, (*Simulator).deleteMessage),
	EditMessage:       on((*Simulator).channelMessage, (*Simulator).editChannelMessage),
	AddReaction:       on((*Simulator).channelMessage, (*Simulator).addOwnReaction),
	GetGuild:          on((*Simulator).guild, (*Simulator).getGuild),
	ListChannels:      on((*Simulator).guild, (*Simulator).listChannels),
	RoleCounts:        on((*Simulator).guild, (*Simulator).countRoles),
	GetMember:         on((*Simulator).guild, (*Simulator).getMember),
	AddMemberRole:     on((*Simulator).guild, (*Simulator).changeRole),
	RemoveMemberRole:  on((*Simulator).guild, (*Simulator).changeRole),
}

// Routes lists the routes that the simulator serves.
func Routes() []Route { return slices.Sorted(maps.Keys(handlers)) }

func (s *Simulator) routes() http.Handler {
	mux := http.NewServeMux()
	for route, handle := range handlers {
		method, path, _ := strings.Cut(string(route), " ")
		mux.Handle(method+" "+apiPrefix+path, s.rest(route, handle))
	}
	mux.Handle("/api/", s.rest("", func(*Simulator, *request) response {
		return refuse(http.StatusNotFound, 0, UnknownRoute, "404: Not Found").response()
	}))
	mux.HandleFunc("GET /gateway", s.gateway.serve)
	mux.HandleFunc("GET /gateway/", s.gateway.serve)
	return mux
}

func (s *Simulator) gatewayURL() string { return "ws://" + s.addr + "/gateway" }

func (s *Simulator) getGateway(*request) response {
	return success(map[string]string{"url": s.gatewayURL()})
}

func (s *Simulator) getGatewayBot(*request) response {
	const dayInMilliseconds = 24 * 60 * 60 * 1000
	return success(struct {
		URL    string         `json:"url"`
		Shards int            `json:"shards"`
		Limit  map[string]int `json:"session_start_limit"`
	}{s.gatewayURL(), s.config.Shards, map[string]int{
		"total":           dailyIdentifies,
		"remaining":       max(0, s.config.IdentifyBudget-s.gateway.stats.Identifies),
		"reset_after":     dayInMilliseconds,
		"max_concurrency": s.config.MaxConcurrency,
	}})
}

func (s *Simulator) getApplication(*request) response {
	installs := map[string]struct{}{"0": {}, "1": {}}
	if s.config.NoUserInstall {
		delete(installs, "1")
	}
	var endpoint *string
	if len(s.endpoints) > 0 {
		endpoint = new(s.endpoints[0])
	}
	return success(struct {
		ID        ID                  `json:"id"`
		Name      string              `json:"name"`
		Bot       *wireUser           `json:"bot"`
		Public    bool                `json:"bot_public"`
		VerifyKey string              `json:"verify_key"`
		Endpoint  *string             `json:"interactions_endpoint_url"`
		Installs  map[string]struct{} `json:"integration_types_config"`
	}{s.bot.ID, s.bot.Name, s.bot.wire(), true, s.PublicKey(), endpoint, installs})
}

// PublicKey is the bot's DISCORD_PUBLIC_KEY, in hex.
func (s *Simulator) PublicKey() string { return hex.EncodeToString(s.key.Public().(ed25519.PublicKey)) }
