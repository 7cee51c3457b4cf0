package bot

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/render"
)

// memberCommands are what a right click on a member offers. Their English names are their routes.
func memberCommands() []discord.Command {
	var commands []discord.Command
	for _, name := range []render.Key{"member.duel", "member.stats"} {
		english, others := render.Translations(name)
		commands = append(commands, discord.Command{
			ApplicationCommand: discordgo.ApplicationCommand{Type: discordgo.UserApplicationCommand, Name: english, NameLocalizations: &others},
			Contexts:           []discord.Context{discord.ContextServer},
			IntegrationTypes:   []discord.IntegrationType{discord.InstallServer},
		})
	}
	return commands
}

// onMember serves a right click with a slash command's handler, which finds the member in the named option.
func onMember(option string, handle handler) handler {
	return func(b *bot, ctx context.Context, r *request) error {
		data := r.ApplicationCommandData()
		r.options = options{resolved: data.Resolved, given: []*discordgo.ApplicationCommandInteractionDataOption{{Name: option, Value: data.TargetID}}}
		return handle(b, ctx, r)
	}
}
