package render_test

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"github.com/BurntSushi/toml"
	"github.com/bwmarrin/discordgo"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render"
)

type catalogue map[string]*i18n.Message

var english = readMessages("languages/en.toml")

func readMessages(path string) catalogue {
	messages := catalogue{}
	for _, m := range must(i18n.ParseMessageFileBytes(must(os.ReadFile(path)), path, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})).Messages {
		messages[m.ID] = m
	}
	return messages
}

func formsOf(m *i18n.Message) []string {
	return slices.DeleteFunc([]string{m.Zero, m.One, m.Two, m.Few, m.Many, m.Other}, func(form string) bool { return form == "" })
}

// inspectSource runs the code under root, tests apart.
func inspectSource(t *testing.T, root string, visit func(ast.Node)) {
	t.Helper()
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			for node := range ast.Preorder(expect.Must(parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution))(t)) {
				visit(node)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryKeyIsUsedAndDefined(t *testing.T) {
	groups, unused := map[string]bool{}, maps.Clone(english)
	for key := range english {
		groups[strings.Split(key, ".")[0]] = true
	}
	keyLike := regexp.MustCompile(`^"(([a-z]+)\.[a-z0-9_]+)"$`)
	for _, root := range []string{".", "../bot", "../engine/match"} {
		inspectSource(t, root, func(node ast.Node) {
			literal, ok := node.(*ast.BasicLit)
			if !ok {
				return
			}
			if found := keyLike.FindStringSubmatch(literal.Value); found != nil && groups[found[2]] && !strings.HasSuffix(found[1], ".png") {
				if delete(unused, found[1]); english[found[1]] == nil {
					t.Errorf("en.toml lacks %s", found[1])
				}
			}
		})
	}
	for key := range unused {
		t.Errorf("nothing uses %s", key)
	}
}

var (
	place = regexp.MustCompile(`\{\{.*?\}\}`)
	// kept is what a translation must carry over: places, commands, option names, and bold.
	kept = regexp.MustCompile("\\{\\{.*?\\}\\}|`/2048[^`]*`|`(?:off|channel|role|game:record|ld\\*10|ldr|Europe/\\w+)`|\\*\\*|\n")
)

func keptIn(text string) []string {
	found := kept.FindAllString(text, -1)
	slices.Sort(found)
	// A place may be repeated or not, as the grammar wants.
	return slices.CompactFunc(found, func(a, b string) bool { return a == b && place.MatchString(a) })
}

func TestEveryCatalogueIsComplete(t *testing.T) {
	for _, path := range expect.Must(filepath.Glob("languages/*"))(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			messages := readMessages(path)
			tag := language.MustParse(strings.TrimSuffix(filepath.Base(path), ".toml"))
			bundle := i18n.NewBundle(tag)
			bundle.MustAddMessages(tag, slices.Collect(maps.Values(messages))...)
			for key := range messages {
				if english[key] == nil {
					t.Errorf("%s is not in en.toml", key)
				}
			}
			for key, original := range english {
				if messages[key] == nil || messages[key].Other == "" {
					t.Errorf("%s is missing", key)
					continue
				}
				for _, form := range formsOf(messages[key]) {
					if got, want := keptIn(form), keptIn(original.Other); !slices.Equal(got, want) {
						t.Errorf("%s has %q, where English has %q", key, got, want)
					}
				}
				if original.One == "" && len(formsOf(messages[key])) > 1 {
					t.Errorf("%s has plural forms, but no count", key)
				}
				for _, count := range []int{0, 1, 2, 3, 5, 11, 21, 100, 1_000_000} {
					_, err := i18n.NewLocalizer(bundle).Localize(&i18n.LocalizeConfig{MessageID: key, PluralCount: count})
					if err != nil && original.One != "" {
						t.Errorf("for %d: %v", count, err)
						break
					}
				}
			}
			if months := messages["date.months"]; months != nil && len(strings.Fields(months.Other)) != 12 {
				t.Error("date.months is not twelve words")
			}
		})
	}
}

func TestEveryLanguageKeepsToDiscordsLimits(t *testing.T) {
	for _, p := range render.Languages() {
		for _, shown := range galleryOf(p) {
			embedded := 0
			for _, part := range partsOf(shown.message) {
				length := len([]rune(part.text))
				if length > part.limit || strings.Contains(part.text, "<no value>") || strings.Contains(part.text, "{{") {
					t.Errorf("%s, %s: the %s is unfilled, or over %d characters: %s", p.Locale(), shown.name, part.kind, part.limit, part.text)
				}
				if slices.Contains([]string{"author", "title", "description", "field", "value", "footer"}, part.kind) {
					embedded += length
				}
			}
			if embedded > 6000 {
				t.Errorf("%s, %s: the embeds have %d characters", p.Locale(), shown.name, embedded)
			}
		}
	}
}

// The pseudo-language is English in circled letters, so a plain letter has bypassed the catalogue.
func TestNoEnglishBypassesTheCatalogue(t *testing.T) {
	groups := map[string]map[string]string{}
	for key, m := range english {
		group, name, _ := strings.Cut(key, ".")
		if groups[group] == nil {
			groups[group] = map[string]string{}
		}
		groups[group][name] = regexp.MustCompile(`\{\{.*?\}\}|[A-Za-z]`).ReplaceAllStringFunc(m.Other, func(s string) string {
			if len(s) > 1 {
				return s
			}
			return string('ⓐ' + unicode.ToLower(rune(s[0])) - 'a')
		})
	}
	groups["language"]["locales"] = "ja" // which has one plural form
	pseudo := expect.Must(render.ReadCatalogue(fstest.MapFS{"ja.toml": {Data: expect.Must(toml.Marshal(groups))(t)}}, "ja.toml"))(t)[0]

	noWords := []string{`<t:\d+:R>`, "`size`", "UTC"}
	for _, p := range render.Languages() {
		noWords = append(noWords, regexp.QuoteMeta(p.LanguageName())+"$")
	}
	allowed, letter := regexp.MustCompile(strings.Join(noWords, "|")), regexp.MustCompile(`[A-Za-z]`)
	for _, shown := range exhibits(pseudo) {
		for _, part := range partsOf(shown.message) {
			if letter.MatchString(allowed.ReplaceAllString(part.text, "")) {
				t.Errorf("%s: the %s has English of its own: %s", shown.name, part.kind, part.text)
			}
		}
	}
}

func TestEveryLanguageReadsItsOwnMessagesBack(t *testing.T) {
	for _, p := range render.Languages() {
		for _, question := range []*render.Message{p.AskRemove(reader, 8, "a*b"), p.AskBlock(reader, 8, "a*b")} {
			if name := render.NameAsked(question.Content); name != "a*b" {
				t.Errorf("%s: read the name %q off %q", p.Locale(), name, question.Content)
			}
		}
		long := report.Outcome{Match: gameAt(match.ModeSolo, small, 0)}
		long.Match.Game.Moves = 12_345
		for _, board := range []*render.Message{p.Board(&long, nil), render.WithoutEmbeds(p.Board(&long, nil))} {
			if moves, _ := render.ShownMoves(&discordgo.Message{Content: board.Content, Embeds: board.Embeds}); moves != 12_345 {
				t.Errorf("%s: read %d moves off a board that has 12,345", p.Locale(), moves)
			}
		}
	}
}

func TestAPhraseIsOneMoveAndItsFirstWordNone(t *testing.T) {
	const text = "Nach links, para  cima a la derecha * 2 en bas"
	want := []engine.Direction{engine.Left, engine.Up, engine.Right, engine.Right, engine.Down}
	if got, err := render.Vocabulary().ParseMoves(text); !slices.Equal(got, want) {
		t.Errorf("%q is %v, %v; want %v", text, got, err, want)
	}
	for text, want := range map[string]engine.NotationFault{"links nach": engine.UnknownMove, "a la d": engine.UnknownMove, "a d a d": engine.WASD} {
		_, err := render.Vocabulary().ParseMoves(text)
		if refusal, ok := errors.AsType[*engine.NotationError](err); !ok || refusal.Fault != want {
			t.Errorf("%q gives %v; want fault %d", text, err, want)
		}
	}
}

func TestEveryLanguagesDirectionsCanBeTyped(t *testing.T) {
	example := regexp.MustCompile("`([^`]+)`")
	for _, path := range expect.Must(filepath.Glob("languages/*"))(t) {
		messages, typed := readMessages(path), map[string][]engine.Direction{}
		for _, direction := range engine.Directions() {
			name := direction.String()
			for _, word := range append(strings.Split(messages["typed."+name].Other, ","), messages["button."+name].Other, messages["direction."+name].Other) {
				typed[word], typed[strings.ToUpper(word)+"*2"] = []engine.Direction{direction}, []engine.Direction{direction, direction}
			}
		}
		typed[example.FindStringSubmatch(messages["typed.advice"].Other)[1]] = []engine.Direction{engine.Left, engine.Down}
		typed[example.FindAllStringSubmatch(messages["help.play_lines"].Other, -1)[2][1]] = []engine.Direction{engine.Left, engine.Down}
		for text, want := range typed {
			if got, err := render.Vocabulary().ParseMoves(text); !slices.Equal(got, want) {
				t.Errorf("%s: %q is %v, %v; want %v", path, text, got, err, want)
			}
		}
		for direction := range 4 {
			for word := range strings.SplitSeq(messages["typed."+engine.Directions()[direction].String()].Other, ",") {
				if letters, err := engine.ParseMoves(word); err == nil && len(letters) > 1 {
					t.Errorf("%s: %q already means %v", path, word, letters)
				}
			}
		}
	}
}
