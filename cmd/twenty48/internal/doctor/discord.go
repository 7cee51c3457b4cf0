package doctor

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot"
	"twenty48/bot/discord"
	"twenty48/cmd/twenty48/internal/settings"
	"twenty48/render"
)

// contactTimeout is how long the start, or a round of checks, waits for Discord.
const contactTimeout = 15 * time.Second

// LookUpApplication fetches the application, which also checks the token.
func LookUpApplication(ctx context.Context, client *discord.Client) (discord.Application, error) {
	ctx, cancel := context.WithTimeout(ctx, contactTimeout)
	defer cancel()
	app, err := client.Application(ctx)
	switch {
	case errors.Is(err, discord.ErrUnauthorized):
		return app, errors.New("DISCORD_TOKEN was refused by Discord (it must be the bot's token, not the client secret or public key): " + settings.TokenFix)
	case errors.Is(err, discord.ErrBanned):
		return app, err
	case err != nil:
		return app, fmt.Errorf("cannot reach Discord's API (%w): check the network and DISCORD_API_URL", err)
	}
	return app, nil
}

// DiscordWarnings lists the checks that doctor would fail. None should stop the start: Discord accepts an
// endpoint's URL only once the bot answers there, and a clock may be set a moment after boot.
func DiscordWarnings(ctx context.Context, s settings.Settings, client *discord.Client, app discord.Application) []string {
	findings := []finding{checkInstall(app), checkDelivery(s, app)}
	if s.InteractionsAddr != "" {
		ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
		defer cancel()
		findings = append(findings, checkClock(ctx, client, s))
	}
	return failuresOf(findings)
}

func checkDiscord(ctx context.Context, s settings.Settings) []finding {
	client := discord.NewClient(discord.Options{APIURL: s.APIURL, Token: s.Token, Logger: slog.New(slog.DiscardHandler)})
	defer client.Close()
	app, err := LookUpApplication(ctx, client)
	if errors.Is(err, discord.ErrBanned) {
		return []finding{failed("address", err)}
	} else if err != nil {
		return []finding{failed("token", err)}
	}
	ctx, cancel := context.WithTimeout(ctx, contactTimeout)
	defer cancel()
	return []finding{
		passed("token", fmt.Sprintf("belongs to %q; invite it with %s", app.Name, app.InviteURL())),
		checkInstall(app),
		checkDelivery(s, app),
		checkClock(ctx, client, s),
		checkCommands(ctx, client, app),
		checkEmojis(ctx, client, app),
		checkLink("privacy", app.PrivacyURL, "the application has no privacy policy",
			"publish one, and enter it as the Privacy Policy URL under General Information in the Developer Portal"),
		checkLink("support", s.SupportURL, "players have no way to report a problem", "set SUPPORT_URL to a page or a server's invite"),
	}
}

func checkInstall(app discord.Application) finding {
	const (
		subject = "install"
		fix     = "under Installation, Default Install Settings, Guild Install, choose the scopes applications.commands and bot, " +
			"with View Channels, Send Messages, Embed Links, Add Reactions and Read Message History"
	)
	switch button := app.AddApp; {
	case app.NoServerInstall:
		return failed(subject, discord.ErrNoServerInstall)
	case app.RequiresCodeGrant:
		return finding{failure, subject, "the application requires a code grant, so neither the invite link nor Add App adds the bot",
			"turn off Requires OAuth2 Code Grant under Bot in the Developer Portal"}
	case button.Unused:
		return passed(subject, "servers can add it by link")
	case !button.Bot:
		return finding{warning, subject, "Add App on its profile does not bring the bot into a server, " +
			"so that server gets no welcome, no posted results, no winners' roles and no reaction controls", fix}
	case button.Permissions&discordgo.PermissionAdministrator != 0:
		return finding{warning, subject, "Add App on its profile asks for Administrator, which the bot does not need", fix}
	case button.Permissions&discord.InvitePermissions != discord.InvitePermissions:
		return finding{warning, subject, "Add App on its profile asks for fewer permissions than the invite link does", fix}
	}
	return passed(subject, "Add App on its profile brings the bot with its permissions")
}

func checkClock(ctx context.Context, client *discord.Client, s settings.Settings) finding {
	const (
		subject = "clock"
		fix     = "turn on time synchronisation, as with `timedatectl set-ntp true`"
	)
	skew, err := client.ClockSkew(ctx)
	if err != nil {
		return finding{warning, subject, fmt.Sprintf("cannot be compared with Discord's (%v)", err), "check any proxy at DISCORD_API_URL"}
	}
	text := fmt.Sprintf("this machine's clock is %v ahead of Discord's", skew)
	if skew < 0 {
		text = fmt.Sprintf("this machine's clock is %v behind Discord's", -skew)
	}
	switch {
	case skew.Abs() > discord.MaxClockSkew && s.InteractionsAddr != "":
		return finding{failure, subject, text + ", so every signed request gets 401", fix}
	case skew.Abs() > time.Minute:
		return finding{warning, subject, text + ", so contests end at the wrong time", fix}
	}
	return passed(subject, "within a minute of Discord's")
}

// checkLink checks one of the two links that Discord's terms want of a public app.
func checkLink(subject, link, lack, fix string) finding {
	if link == "" {
		return finding{warning, subject, lack + ", which Discord's terms want of a public app", fix}
	}
	return passed(subject, "help links "+link)
}

// checkDelivery compares where the bot listens with where Discord delivers. The
// endpoint's URL is not shown, as some hosts put a secret in it.
func checkDelivery(s settings.Settings, app discord.Application) finding {
	const subject = "delivery"
	listensOnHTTP, deliversByHTTP := s.InteractionsAddr != "", app.InteractionsEndpointURL != ""
	switch {
	case !listensOnHTTP && deliversByHTTP:
		return finding{failure, subject, "the application has an Interactions Endpoint URL, so no command or click comes over the gateway",
			"clear it under General Information in the Developer Portal, or set INTERACTIONS_ADDR"}
	case !listensOnHTTP:
		return passed(subject, "by gateway, in the bot and in the application")
	case !strings.EqualFold(s.PublicKey, app.VerifyKey):
		return finding{failure, subject, "DISCORD_PUBLIC_KEY is not this application's, so every request is refused", settings.PublicKeyFix}
	case !deliversByHTTP:
		return finding{failure, subject, "INTERACTIONS_ADDR is set, but the application has no Interactions Endpoint URL",
			"with the bot running, enter https://your-host/interactions under General Information in the Developer Portal"}
	}
	return passed(subject, "by HTTP, in the bot and in the application")
}

func checkCommands(ctx context.Context, client *discord.Client, app discord.Application) finding {
	const subject = "commands"
	stale, err := client.StaleCommands(ctx, app, bot.Commands())
	switch {
	case err != nil:
		return listingFailed(subject, err)
	case len(stale) > 0:
		return finding{warning, subject, "missing or out of date (/" + strings.Join(stale, ", /") + ")", "start the bot, which registers them"}
	}
	return passed(subject, "registered and up to date")
}

func checkEmojis(ctx context.Context, client *discord.Client, app discord.Application) finding {
	const subject = "emojis"
	uploaded, err := client.Emojis(ctx, app.ID)
	if err != nil {
		return listingFailed(subject, err)
	}
	wanted, missing := len(bot.EmojiNames()), bot.MissingEmojis(uploaded)
	const fix = "start the bot, which uploads them; if this lasts, its log says why"
	switch {
	case missing == 0:
		return passed(subject, fmt.Sprintf("all %d tiles are uploaded and up to date", wanted))
	case render.NewTiles(uploaded) == nil:
		return finding{warning, subject, fmt.Sprintf("%d of %d tiles are missing, so boards are drawn as text", missing, wanted), fix}
	}
	return finding{warning, subject, fmt.Sprintf("%d of %d tiles are out of date, so boards show earlier pictures", missing, wanted), fix}
}

func listingFailed(subject string, err error) finding {
	return finding{failure, subject, fmt.Sprintf("cannot be listed (%v)", err), "try again, and check any proxy at DISCORD_API_URL"}
}
