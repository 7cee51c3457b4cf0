package bot

import (
	"context"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/engine/match"
	"twenty48/render"
)

func (b *bot) quickStart(_ context.Context, r *request) error {
	audience := render.ServerMember
	if !r.input.Scope.IsServer() {
		audience = render.OutsideServers
	} else if r.by(admins) {
		audience = render.ServerAdmin
	}
	b.reply(r, r.printer().QuickStart(b.links, audience))
	return nil
}

func (b *bot) listCommands(_ context.Context, r *request) error {
	b.reply(r, r.printer().Commands())
	return nil
}

const (
	welcomeRoute = "welcome"
	// welcomeWindow is how long after a join its card may be posted. It is shorter than the few minutes
	// for which Discord remembers a nonce.
	welcomeWindow = 2 * time.Minute
)

// ServerAvailable posts the welcome card in a server that the bot has just joined.
//
// Discord also sends this event for every server after a start, a reconnect or an outage. A join is told
// from those by its time: after this process started, and a moment ago. Within that moment the nonce
// makes one message of all attempts, from any process. So nothing is stored, and no restore can repeat a card.
func (b *bot) ServerAvailable(server discord.Server) {
	const needed = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages
	justJoined := server.JoinedAt.After(b.started) && b.now().Sub(server.JoinedAt) < welcomeWindow
	if justJoined && server.SystemChannelPermissions&needed == needed {
		b.tasks.TryGo(func() { b.welcome(server) })
	}
}

func (b *bot) welcome(server discord.Server) {
	id := match.ParseID[match.ServerID](server.ID)
	message := render.For(b.chosenLanguage(id), match.Locale(server.Locale)).Welcome()
	if server.SystemChannelPermissions&discordgo.PermissionEmbedLinks == 0 {
		message = render.WithoutEmbeds(message)
	}
	nonce := strconv.FormatUint(uint64(id), 36) + ":" + strconv.FormatInt(server.JoinedAt.UnixMilli(), 36)
	ctx, cancel := context.WithTimeout(b.running, longBudget)
	defer cancel()
	_, err := b.client.Post(ctx, server.SystemChannelID, nonce, message)
	b.sent(welcomeRoute, err)
}

// chosenLanguage is the one that a server's admins chose before they removed the bot, if the store can tell.
func (b *bot) chosenLanguage(server match.ServerID) match.Locale {
	ctx, cancel := context.WithTimeout(b.running, storeBudget)
	defer cancel()
	language, _ := b.play.ServerLanguage(ctx, match.Scope{Server: server}, "")
	return language
}
