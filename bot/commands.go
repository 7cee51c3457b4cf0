package bot

import (
	"fmt"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot/discord"
	"twenty48/engine"
	"twenty48/engine/match"
)

type option = discordgo.ApplicationCommandOption

// maxTypedLength leaves room for the most moves, written out as words.
const maxTypedLength = 2000

const maxZoneLength = 100

var (
	controlsChoices = choices[match.Controls]{{"buttons", "buttons", match.Buttons}, {"reactions", "reactions", match.Reactions}}
	themeChoices    = choices[match.Theme]{
		{"tiles", "tiles", match.Tiles}, {"text", "plain text", match.Text}, {"spoken", "spoken, for screen readers", match.Spoken},
	}
	periodChoices = choices[match.Period]{
		{"all", "all time", match.AllTime}, {"week", "this week", match.ThisWeek},
		{"daily", "today's daily", match.Today}, {"yesterday", "yesterday's daily", match.Yesterday},
		{"lastweek", "last week", match.LastWeek}, {"champions", "champions of past weeks and events", match.Champions},
	}
	// The last game has no finder here, as it is the default only for one's own games.
	gameChoices = choices[gameFinder]{
		{"last", "my last finished game", nil}, {"record", "the record", rankedGame(match.AllTime)},
		{"week", "this week's best", rankedGame(match.ThisWeek)}, {"lastweek", "last week's best", rankedGame(match.LastWeek)},
		{"yesterday", "yesterday's daily", rankedGame(match.Yesterday)}, {"event", "the latest event", eventGame},
	}
)

// Commands are the slash commands that the bot registers.
func Commands() []discord.Command {
	return []discord.Command{
		{
			ApplicationCommand: discordgo.ApplicationCommand{
				Type: discordgo.ChatApplicationCommand, Name: "2048", Description: "Play 2048", Options: playerCommands(),
			},
			Contexts:         []discord.Context{discord.ContextServer, discord.ContextBotDM, discord.ContextOtherDM},
			IntegrationTypes: []discord.IntegrationType{discord.InstallServer, discord.InstallUser},
		},
		{
			ApplicationCommand: discordgo.ApplicationCommand{
				Type: discordgo.ChatApplicationCommand, Name: "2048-admin", Description: "Manage 2048 in this server", Options: adminCommands(),
				DefaultMemberPermissions: new(int64(discordgo.PermissionManageServer)),
			},
			Contexts:         []discord.Context{discord.ContextServer},
			IntegrationTypes: []discord.IntegrationType{discord.InstallServer},
		},
	}
}

func playerCommands() []*option {
	return []*option{
		subcommand("play", "Start a game, or resume your unfinished one",
			sizeOption("Board size (default: that of your latest game, else 4)", engine.MaxSize),
			controlsChoices.option("controls", "Steer with buttons or with reactions"),
			booleanOption("private", "Show the board to you alone")),
		subcommand("move", "Play your latest game by typing",
			&option{
				Type: discordgo.ApplicationCommandOptionString, Name: "moves", Required: true, MaxLength: maxTypedLength,
				Description: "Words, L U D R or arrows, such as: left down, ldr, ld*10",
			}),
		subcommand("daily", "Play today's 3×3 game: the same for the whole server, one try"),
		subcommand("event", "Play this server's event, or see how it went"),
		subcommand("duel", "Challenge a member to the same tiles; the higher score wins",
			userOption("opponent", "Whom to challenge", true),
			sizeOption("Board size (default: 3)", match.MaxDuelSize)),
		subcommand("leaderboard", "See this server's best scores, or in a DM your own",
			sizeOption("Board size (default: that of your latest game, else 4)", engine.MaxSize),
			periodChoices.option("period", "Which scores (default: all time)")),
		subcommand("stats", "See a player's games, bests, streak and duels",
			userOption("user", "Whose stats (default: yours)", false)),
		subcommand("hint", "Get the best move. This freezes your game's ranked score: the rest is practice"),
		subcommand("review", "Grade your last finished 3×3 or 4×4 game, and see its costliest moves"),
		subcommand("replay", "Post one of your games as a GIF",
			gameChoices.option("game", "Which game (default: your last finished one)"),
			sizeOption("Board size of that game", engine.MaxSize),
			booleanOption("private", "Show the replay to you alone"),
			userOption("user", "For admins: privately watch the game behind this member's score", false)),
		subcommand("settings", "See or change your controls, privacy and theme",
			controlsChoices.option("controls", "How new boards are steered"),
			booleanOption("private", "Whether new boards are for you alone"),
			themeChoices.option("theme", "How boards are shown")),
		subcommand("export", "Get everything stored about you, as JSON"),
		subcommand("forget", "Delete everything stored about you, in every server"),
		subcommand("help", "Learn the rules and the commands"),
	}
}

func adminCommands() []*option {
	return []*option{
		subcommand("results", "See or choose where the live leaderboard and each day's and week's results are posted",
			&option{
				Type: discordgo.ApplicationCommandOptionChannel, Name: "channel", Description: "Where to post",
				ChannelTypes: []discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews},
			},
			&option{
				Type: discordgo.ApplicationCommandOptionString, Name: "timezone", Autocomplete: true, MaxLength: maxZoneLength,
				Description: "Whose midnight ends this server's days and weeks (default: UTC)",
			},
			&option{Type: discordgo.ApplicationCommandOptionRole, Name: "role", Description: "A role for each week's 4×4 winner"},
			booleanOption("off", "Stop the posts and the role")),
		subcommand("event", "Open an event with the same tiles for all, or end or cancel the one that is running",
			&option{Type: discordgo.ApplicationCommandOptionString, Name: "name", Description: "What to call it", MaxLength: match.MaxEventName},
			sizeOption("Board size (default: 4)", engine.MaxSize),
			integerOption("hours", "How long it stays open (default: 24)", 1, match.MaxEventHours),
			integerOption("moves", "How many moves each player gets (default: 300)", match.MinEventMoves, match.MaxEventMoves)),
		subcommand("remove", "Remove a player's scores, titles, streak and duels from this server, after asking",
			userOption("user", "Whose scores", true)),
		subcommand("block", "Remove a player's scores and keep them off rankings and contests, after asking",
			userOption("user", "Whom to block", true)),
		subcommand("unblock", "Let a blocked player back onto rankings and contests",
			userOption("user", "Whom to unblock", true)),
		subcommand("reset", "Empty this server's leaderboards, after asking",
			sizeOption("Only the leaderboards of this size (default: all, with the contests' standings)", engine.MaxSize)),
		subcommand("channels", "Choose the channels where boards may be public"),
	}
}

func subcommand(name, description string, options ...*option) *option {
	return &option{Type: discordgo.ApplicationCommandOptionSubCommand, Name: name, Description: description, Options: options}
}

func sizeOption(description string, largest int) *option {
	size := &option{Type: discordgo.ApplicationCommandOptionInteger, Name: "size", Description: description}
	for n := engine.MinSize; n <= largest; n++ {
		size.Choices = append(size.Choices, &discordgo.ApplicationCommandOptionChoice{Name: fmt.Sprintf("%d×%d", n, n), Value: n})
	}
	return size
}

func integerOption(name, description string, least, most float64) *option {
	return &option{Type: discordgo.ApplicationCommandOptionInteger, Name: name, Description: description, MinValue: &least, MaxValue: most}
}

func booleanOption(name, description string) *option {
	return &option{Type: discordgo.ApplicationCommandOptionBoolean, Name: name, Description: description}
}

func userOption(name, description string, required bool) *option {
	return &option{Type: discordgo.ApplicationCommandOptionUser, Name: name, Description: description, Required: required}
}
