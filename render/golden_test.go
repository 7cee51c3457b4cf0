package render_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/expect"
	"twenty48/render"
)

var update = flag.Bool("update", false, "rewrite the golden files of the English messages")

// part is one text of a message, with the most characters that Discord allows it.
type part struct {
	kind, text string
	limit      int
}

func partsOf(message *render.Message) []part {
	parts := []part{{"content", message.Content, 2000}}
	for _, embed := range message.Embeds {
		if embed.Author != nil {
			parts = append(parts, part{"author", embed.Author.Name, 256})
		}
		parts = append(parts, part{"title", embed.Title, 256}, part{"description", embed.Description, 4096})
		for _, field := range embed.Fields {
			parts = append(parts, part{"field", field.Name, 256}, part{"value", field.Value, 1024})
		}
		if embed.Footer != nil {
			parts = append(parts, part{"footer", embed.Footer.Text, 2048})
		}
	}
	for _, file := range message.Files {
		if picture, ok := file.Reader.(interface{ Description() string }); ok {
			parts = append(parts, part{"alt text", picture.Description(), 1024})
		}
	}
	for _, row := range message.Components {
		for _, component := range row.(discordgo.ActionsRow).Components {
			switch component := component.(type) {
			case discordgo.Button:
				parts = append(parts, part{"button", component.Label, 80})
			case discordgo.SelectMenu:
				parts = append(parts, part{"placeholder", component.Placeholder, 150})
				for _, option := range component.Options {
					parts = append(parts, part{"option", option.Label, 100})
				}
			}
		}
	}
	return parts
}

func TestEnglishMessagesAreTheGoldenOnes(t *testing.T) {
	groups := map[string]string{}
	for _, shown := range galleryOf(render.English()) {
		groups[shown.group] += "== " + shown.name + "\n"
		for _, part := range partsOf(shown.message) {
			// A new language is one new file, so the list of languages is not frozen.
			if part.text != "" && !slices.ContainsFunc(render.Languages(), func(p *render.Printer) bool { return p.LanguageName() == part.text }) {
				groups[shown.group] += fmt.Sprintf("%s: %s\n", part.kind, strings.ReplaceAll(part.text, "\n", "\n  "))
			}
		}
	}
	for group, text := range groups {
		path := filepath.Join("testdata", "english", group+".txt")
		if *update {
			if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		got, want := strings.Split(text, "\n"), strings.Split(strings.ReplaceAll(string(expect.Must(os.ReadFile(path))(t)), "\r", ""), "\n")
		for i := range max(len(got), len(want)) {
			if i >= min(len(got), len(want)) || got[i] != want[i] {
				t.Errorf("%s differs from line %d on, which is now %q; if that is meant, run go test ./render -update", path, i+1, got[min(i, len(got)-1)])
				break
			}
		}
	}
}
