package main

import (
	"context"
	"encoding/hex"
	"fmt"
	"log/slog"
	"strings"

	"twenty48/bot"
	"twenty48/bot/discord"
	"twenty48/cmd/twenty48/settings"
)

func checkDiscord(ctx context.Context, s settings.Settings) []finding {
	client := discord.NewClient(discord.Options{APIURL: s.APIURL, Token: s.Token, Logger: slog.New(slog.DiscardHandler)})
	defer client.Close()
	app, err := lookUpApplication(ctx, client)
	if err != nil {
		return []finding{failed("token", err)}
	}
	ctx, cancel := context.WithTimeout(ctx, contactTimeout)
	defer cancel()
	return []finding{
		{grade: healthy, subject: "token", text: fmt.Sprintf("belongs to %q; invite it with %s", app.Name, app.InviteURL())},
		checkDelivery(s, app),
		checkCommands(ctx, client, app),
		checkEmojis(ctx, client, app),
	}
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
		return finding{grade: healthy, subject: subject, text: "by gateway, in the bot and in the application"}
	case !strings.EqualFold(hex.EncodeToString(s.PublicKey), app.VerifyKey):
		return finding{failure, subject, "DISCORD_PUBLIC_KEY is not this application's, so every request is refused", settings.PublicKeyFix}
	case !deliversByHTTP:
		return finding{failure, subject, "INTERACTIONS_ADDR is set, but the application has no Interactions Endpoint URL",
			"with the bot running, enter https://your-host/interactions under General Information in the Developer Portal"}
	}
	return finding{grade: healthy, subject: subject, text: "by HTTP, in the bot and in the application"}
}

func checkCommands(ctx context.Context, client *discord.Client, app discord.Application) finding {
	const subject = "commands"
	stale, err := client.StaleCommands(ctx, app, bot.Commands())
	switch {
	case err != nil:
		return unlisted(subject, err)
	case len(stale) > 0:
		return finding{warning, subject, "missing or out of date (/" + strings.Join(stale, ", /") + ")", "start the bot, which registers them"}
	}
	return finding{grade: healthy, subject: subject, text: "registered and up to date"}
}

func checkEmojis(ctx context.Context, client *discord.Client, app discord.Application) finding {
	const subject = "emojis"
	uploaded, err := client.Emojis(ctx, app.ID)
	if err != nil {
		return unlisted(subject, err)
	}
	wanted, missing := bot.EmojiNames(), 0
	for _, name := range wanted {
		if uploaded[name] == "" {
			missing++
		}
	}
	if missing > 0 {
		return finding{warning, subject, fmt.Sprintf("%d of %d tiles are missing, so boards may be drawn as text", missing, len(wanted)),
			"start the bot, which uploads them; if some stay missing, its log says why"}
	}
	return finding{grade: healthy, subject: subject, text: fmt.Sprintf("all %d tiles are uploaded", len(wanted))}
}

func unlisted(subject string, err error) finding {
	return finding{failure, subject, fmt.Sprintf("cannot be listed (%v)", err), "try again, and check any proxy at DISCORD_API_URL"}
}
