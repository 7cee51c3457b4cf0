package bot

import (
	"fmt"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

type option = discordgo.ApplicationCommandOption

// maxTypedLength leaves room for the most moves, written out as words.
const maxTypedLength = 2000

const maxZoneLength = 100

var (
	controlsChoices = choices[match.Controls]{{"buttons", "settings.buttons", match.Buttons}, {"reactions", "settings.reactions", match.Reactions}}
	themeChoices    = choices[match.Theme]{
		{"tiles", "settings.tiles", match.Tiles}, {"text", "choice.text", match.Text}, {"spoken", "choice.spoken", match.Spoken},
	}
	periodChoices = choices[match.Period]{
		{"all", "period.all", match.AllTime}, {"week", "period.week", match.ThisWeek},
		{"daily", "period.daily", match.Today}, {"yesterday", "period.yesterday", match.Yesterday},
		{"lastweek", "period.lastweek", match.LastWeek}, {"champions", "choice.champions", match.Champions},
		{"league", "period.league", match.League}, {"lastleague", "period.lastleague", match.LastLeague},
	}
	// "last" has no finder, and so means the default: one's own last game, or another player's record.
	gameChoices = choices[gameFinder]{
		{"last", "choice.last", nil}, {"record", "choice.record", rankedGame(match.AllTime)},
		{"week", "choice.week", rankedGame(match.ThisWeek)}, {"lastweek", "choice.lastweek", rankedGame(match.LastWeek)},
		{"yesterday", "period.yesterday", rankedGame(match.Yesterday)}, {"event", "choice.event", eventGame},
		{"daily", "period.daily", rankedGame(match.Today)}, {"league", "choice.league", leagueGame},
	}
)

// Commands are the slash commands and user commands that the bot registers.
func Commands() []discord.Command {
	admin := command("2048-admin", "command.admin", adminCommands())
	admin.DefaultMemberPermissions = new(int64(discordgo.PermissionManageServer))
	return append([]discord.Command{
		{
			ApplicationCommand: command("2048", "command.game", playerCommands()),
			Contexts:           []discord.Context{discord.ContextServer, discord.ContextBotDM, discord.ContextOtherDM},
			IntegrationTypes:   []discord.IntegrationType{discord.InstallServer, discord.InstallUser},
		},
		{
			ApplicationCommand: admin,
			Contexts:           []discord.Context{discord.ContextServer},
			IntegrationTypes:   []discord.IntegrationType{discord.InstallServer},
		},
	}, memberCommands()...)
}

func playerCommands() []*option {
	return []*option{
		subcommand("play", "command.play",
			sizeOption("option.play_size", engine.MaxSize),
			controlsChoices.option("controls", "option.play_controls"),
			booleanOption("private", "option.play_private")),
		subcommand("move", "command.move",
			described("option.move_moves", option{
				Type: discordgo.ApplicationCommandOptionString, Name: "moves", Required: true, MaxLength: maxTypedLength,
			})),
		subcommand("daily", "command.daily"),
		subcommand("puzzle", "command.puzzle",
			integerOption("number", "option.puzzle_number", 1, maxPuzzleNumber)),
		subcommand("relay", "command.relay"),
		subcommand("event", "command.event"),
		subcommand("duel", "command.duel",
			userOption("opponent", "option.duel_opponent", true),
			sizeOption("option.duel_size", match.MaxDuelSize)),
		subcommand("leaderboard", "command.leaderboard",
			sizeOption("option.leaderboard_size", engine.MaxSize),
			periodChoices.option("period", "option.leaderboard_period")),
		subcommand("stats", "command.stats",
			userOption("user", "option.stats_user", false)),
		subcommand("hint", "command.hint"),
		subcommand("review", "command.review"),
		subcommand("replay", "command.replay",
			gameChoices.option("game", "option.replay_game"),
			sizeOption("option.replay_size", engine.MaxSize),
			booleanOption("private", "option.replay_private"),
			userOption("user", "option.replay_user", false)),
		subcommand("settings", "command.settings",
			controlsChoices.option("controls", "option.settings_controls"),
			booleanOption("private", "option.settings_private"),
			themeChoices.option("theme", "option.settings_theme"),
			languageOption()),
		subcommand("export", "command.export"),
		subcommand("forget", "command.forget"),
		subcommand("help", "command.help"),
	}
}

func adminCommands() []*option {
	return []*option{
		subcommand("results", "command.admin_results",
			described("option.admin_results_channel", option{
				Type: discordgo.ApplicationCommandOptionChannel, Name: "channel",
				ChannelTypes: render.ResultsChannelTypes(),
			}),
			described("option.admin_results_timezone", option{
				Type: discordgo.ApplicationCommandOptionString, Name: "timezone", Autocomplete: true, MaxLength: maxZoneLength,
			}),
			described("option.admin_results_role", option{Type: discordgo.ApplicationCommandOptionRole, Name: "role"}),
			integerOption("hour", "option.admin_results_hour", 0, 23),
			described("option.admin_results_ping", option{Type: discordgo.ApplicationCommandOptionRole, Name: "ping"}),
			booleanOption("off", "option.admin_results_off")),
		subcommand("event", "command.admin_event",
			described("option.admin_event_name", option{Type: discordgo.ApplicationCommandOptionString, Name: "name", MaxLength: match.MaxEventName}),
			sizeOption("option.admin_event_size", engine.MaxSize),
			integerOption("hours", "option.admin_event_hours", 1, match.MaxEventHours),
			integerOption("moves", "option.admin_event_moves", match.MinEventMoves, match.MaxEventMoves)),
		subcommand("remove", "command.admin_remove",
			userOption("user", "option.admin_remove_user", true)),
		subcommand("block", "command.admin_block",
			userOption("user", "option.admin_block_user", true)),
		subcommand("unblock", "command.admin_unblock",
			userOption("user", "option.admin_unblock_user", true)),
		subcommand("reset", "command.admin_reset",
			sizeOption("option.admin_reset_size", engine.MaxSize)),
		subcommand("channels", "command.admin_channels"),
	}
}

func command(name string, description render.Key, options []*option) discordgo.ApplicationCommand {
	english, others := render.Translations(description)
	return discordgo.ApplicationCommand{
		Type: discordgo.ChatApplicationCommand, Name: name, Description: english, DescriptionLocalizations: &others, Options: options,
	}
}

func described(description render.Key, o option) *option {
	o.Description, o.DescriptionLocalizations = render.Translations(description)
	return &o
}

func labelled(label render.Key, value string) *discordgo.ApplicationCommandOptionChoice {
	english, others := render.Translations(label)
	return &discordgo.ApplicationCommandOptionChoice{Name: english, NameLocalizations: others, Value: value}
}

func subcommand(name string, description render.Key, options ...*option) *option {
	return described(description, option{Type: discordgo.ApplicationCommandOptionSubCommand, Name: name, Options: options})
}

func sizeOption(description render.Key, largest int) *option {
	size := described(description, option{Type: discordgo.ApplicationCommandOptionInteger, Name: "size"})
	for n := engine.MinSize; n <= largest; n++ {
		size.Choices = append(size.Choices, &discordgo.ApplicationCommandOptionChoice{Name: fmt.Sprintf("%d×%d", n, n), Value: n})
	}
	return size
}

func languageOption() *option {
	language := described("option.settings_language", option{Type: discordgo.ApplicationCommandOptionString, Name: "language"})
	language.Choices = append(language.Choices, labelled("settings.choose_auto", render.DiscordsLanguage))
	for _, p := range render.Languages() {
		language.Choices = append(language.Choices, &discordgo.ApplicationCommandOptionChoice{Name: p.LanguageName(), Value: p.Locale()})
	}
	return language
}

func integerOption(name string, description render.Key, least, most float64) *option {
	return described(description, option{Type: discordgo.ApplicationCommandOptionInteger, Name: name, MinValue: &least, MaxValue: most})
}

func booleanOption(name string, description render.Key) *option {
	return described(description, option{Type: discordgo.ApplicationCommandOptionBoolean, Name: name})
}

func userOption(name string, description render.Key, required bool) *option {
	return described(description, option{Type: discordgo.ApplicationCommandOptionUser, Name: name, Required: required})
}
