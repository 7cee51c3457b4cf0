package bot_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot"
	"twenty48/engine/expect"
	"twenty48/engine/match"
)

var update = flag.Bool("update", false, "rewrite the golden file of the English commands")

func outline(text *strings.Builder, indent string, options []*discordgo.ApplicationCommandOption) {
	for _, option := range options {
		fmt.Fprintf(text, "%s%s: %s\n", indent, option.Name, option.Description)
		for _, choice := range option.Choices {
			if _, isLanguage := choice.Value.(match.Locale); !isLanguage { // a new language is one new file
				fmt.Fprintf(text, "%s  = %v: %s\n", indent, choice.Value, choice.Name)
			}
		}
		outline(text, indent+"  ", option.Options)
	}
}

func TestEnglishCommandsAreTheGoldenOnes(t *testing.T) {
	const path = "testdata/commands.txt"
	var text strings.Builder
	for _, command := range bot.Commands() {
		fmt.Fprintf(&text, "%s: %s\n", command.Name, command.Description)
		outline(&text, "  ", command.Options)
	}
	if *update {
		if err := os.WriteFile(path, []byte(text.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	expect.Equal(t, "the commands, against "+path+", which -update rewrites", text.String(), strings.ReplaceAll(string(expect.Must(os.ReadFile(path))(t)), "\r", ""))
}
