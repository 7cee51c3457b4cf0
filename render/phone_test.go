package render_test

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"twenty48/engine"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/render"
)

// What a screen 360 px wide leaves to a message, in the demo and about so in Discord, and one 320 px wide.
const (
	narrowMessage, narrowCard          = 256, 228
	messageWidth, cardWidth            = 296, 268
	buttonPadding, leastButton, rowGap = 28, 60, 8
	fontSize, emojiWidth               = 14, 19
)

// The fonts are built in, so that the result is the same on every machine.
var regularFont, boldFont = face(goregular.TTF), face(gobold.TTF)

func face(file []byte) font.Face {
	return must(opentype.NewFace(must(opentype.Parse(file)), &opentype.FaceOptions{Size: fontSize, DPI: 72, Hinting: font.HintingNone}))
}

var moment = regexp.MustCompile(`<t:\d+:R>`)

// longMoments are about the widest that a client makes of a deadline. Other languages are measured with the English.
var longMoments = map[match.Locale]string{
	"de": "in 44 Minuten", "es-ES": "dentro de 44 minutos", "fr": "dans 44 minutes", "ja": "23 時間後", "ko": "23시간 후",
	"pt-BR": "em 44 minutos", "ru": "через 44 минуты", "tr": "44 dakika sonra",
}

var unseen = strings.NewReplacer("\ufe0f", "", "\u200e", "", `\`, "", "`", "")

// widthOf measures a line, in which what stands between ** is bold.
func widthOf(text string) (width float64) {
	for i, run := range strings.Split(unseen.Replace(text), "**") {
		for _, r := range run {
			switch advance, drawn := [...]font.Face{regularFont, boldFont}[i%2].GlyphAdvance(r); {
			case r >= 0x3000 && r <= 0xffff: // Japanese and Korean letters are square
				width += fontSize
			case drawn:
				width += float64(advance) / 64
			default:
				width += emojiWidth
			}
		}
	}
	return width
}

func buttonWidth(button discordgo.Button) float64 {
	label := button.Label
	if button.Emoji != nil && label != "" {
		label = button.Emoji.Name + " " + label
	}
	return max(leastButton, buttonPadding+widthOf(label))
}

func rowWidth(row discordgo.ActionsRow) float64 {
	width := float64(-rowGap)
	for _, button := range row.Components {
		width += rowGap + buttonWidth(button.(discordgo.Button))
	}
	return width
}

// buttonAt is a message's button, or the zero one if it has none there.
func buttonAt(message *render.Message, row, column int) discordgo.Button {
	if row < len(message.Components) {
		if buttons := message.Components[row].(discordgo.ActionsRow).Components; column < len(buttons) {
			return buttons[column].(discordgo.Button)
		}
	}
	return discordgo.Button{}
}

func verbAt(message *render.Message, row, column int) render.Verb {
	control, _ := render.ParseControl(buttonAt(message, row, column).CustomID)
	return control.Verb
}

// boardsOf lists a language's boards for the eye. The spoken theme labels every button, and is left out.
func boardsOf(p *render.Printer) []exhibit {
	return slices.DeleteFunc(slices.Clone(galleryOf(p)), func(shown exhibit) bool {
		board := strings.HasSuffix(shown.group, "boards") && strings.HasSuffix(shown.name, "theme 1")
		return !board && !strings.HasPrefix(shown.name, "hint ")
	})
}

// A line or a row that wraps would move the pad under the player's finger.
func TestABoardFitsTheNarrowestPhoneInEveryLanguage(t *testing.T) {
	for _, p := range render.Languages() {
		faults := map[string]float64{}
		for _, shown := range boardsOf(p) {
			for _, row := range shown.message.Components {
				var labels []string
				for _, button := range row.(discordgo.ActionsRow).Components {
					labels = append(labels, button.(discordgo.Button).Label)
				}
				faults[strings.Join(labels, " | ")] = rowWidth(row.(discordgo.ActionsRow)) - narrowMessage
			}
			if verbAt(shown.message, 0, 1) != render.VerbUp || buttonAt(shown.message, 0, 1).Disabled {
				continue // the game is over
			}
			description := moment.ReplaceAllString(shown.message.Embeds[0].Description, cmp.Or(longMoments[p.Locale()], "in 44 minutes"))
			if lines := strings.Count(description, "\n") + 1; lines != 2 || len(shown.message.Embeds[0].Fields) > 0 {
				t.Errorf("%s: %q is not a card of two lines", p.Locale(), description)
			}
			for line := range strings.SplitSeq(description, "\n") {
				faults[line] = widthOf(line) - narrowCard
			}
		}
		for text, excess := range faults {
			if excess > 0 {
				t.Errorf("%s: %q is %.0f px too wide", p.Locale(), text, excess)
			}
		}
	}
}

func TestThePadHasUpOverDownInEveryModeAndUnderEveryQuestion(t *testing.T) {
	want := [][]render.Verb{{render.VerbUndo, render.VerbUp, render.VerbForward, ""}, {render.VerbLeft, render.VerbDown, render.VerbRight, ""}}
	for mode := match.ModeSolo; mode.Valid(); mode++ {
		for _, effect := range []report.Effect{report.Dealt, report.AsksUndo, report.AsksHint, report.AsksNew} {
			board := render.English().Board(&report.Outcome{Match: gameAt(mode, open4, 0), Effect: effect}, nil)
			for row := range want {
				for column, verb := range want[row] {
					if got := verbAt(board, row, column); got != verb {
						t.Errorf("%s, effect %d: row %d has %q in the place of %q", mode.Policy().Name, effect, row+1, got, verb)
					}
				}
				if width := rowWidth(board.Components[row].(discordgo.ActionsRow)); width != 3*leastButton+2*rowGap {
					t.Errorf("%s: row %d is %.0f px wide, so its keys do not line up", mode.Policy().Name, row+1, width)
				}
			}
		}
	}
}

// Discord's letters vary in width, so the renderer's estimate is held against a real font.
func TestNoNameMakesTheCardWrap(t *testing.T) {
	for _, p := range render.Languages() {
		for _, name := range []string{"Bartholomew the Magnificent", "WWWWMMMMWWWWMMMM", "КОНСТАНТИН Жуковский", "さくらんぼのともだちです", "🐍🐍🐍🐍🐍🐍🐍🐍🐍🐍", "************************"} {
			o := report.Outcome{Match: gameAt(match.ModeSolo, open4, 126_944), Name: name, Gained: 2048}
			o.Match.Game.Moves, o.Chase.Next = 5460, match.Entry{User: 7, Name: name, Result: match.Result{Score: 140_000}}
			for line := range strings.SplitSeq(p.Board(&o, nil).Embeds[0].Description, "\n") {
				if width := widthOf(line); width > narrowCard {
					t.Errorf("%s: %q is %.0f px wide", p.Locale(), line, width)
				}
			}
		}
	}
}

// placedButton is a button with its line and its left and right edges, once its row has wrapped.
type placedButton struct {
	discordgo.Button
	line        int
	left, right float64
}

func placeButtons(message *render.Message, width float64) (placed []placedButton, lines int) {
	for _, row := range message.Components {
		left := 0.0
		for _, component := range row.(discordgo.ActionsRow).Components {
			button := component.(discordgo.Button)
			if left > 0 && left+buttonWidth(button) > width {
				left, lines = 0, lines+1
			}
			placed = append(placed, placedButton{button, lines, left, left + buttonWidth(button)})
			left += buttonWidth(button) + rowGap
		}
		lines++
	}
	return placed, lines
}

// A message that changes its height keeps its bottom in place at the end of a channel, and its top elsewhere.
func TestTheRiskyAnswerIsNeverUnderTheFingerThatAsked(t *testing.T) {
	const narrowest, desktop = narrowMessage, 600
	questions := map[render.Verb]report.Effect{render.VerbUndo: report.AsksUndo, render.VerbHint: report.AsksHint, render.VerbNew: report.AsksNew}
	for _, p := range render.Languages() {
		for _, theme := range []match.Theme{match.Text, match.Spoken} {
			for verb, question := range questions {
				o := report.Outcome{Match: gameAt(match.ModeSolo, open4, 0), Theme: theme}
				board := p.Board(&o, nil)
				o.Effect = question
				asking := p.Board(&o, nil)
				for width := float64(narrowest); width <= desktop; width++ {
					before, linesBefore := placeButtons(board, width)
					after, linesAfter := placeButtons(asking, width)
					pressed := before[slices.IndexFunc(before, func(b placedButton) bool { return expect.Must(render.ParseControl(b.CustomID))(t).Verb == verb })]
					risky := after[slices.IndexFunc(after, func(b placedButton) bool { return b.Style == discordgo.DangerButton })]
					sameLine := risky.line == pressed.line || risky.line-linesAfter == pressed.line-linesBefore
					if sameLine && risky.left < pressed.right && pressed.left < risky.right {
						t.Errorf("%s, theme %d, %.0f px: %q comes where %q was", p.Locale(), theme, width, risky.Label, pressed.Label)
						break
					}
				}
			}
		}
	}
}

// A player who is still pressing arrows when a contest ends must not post it by accident.
func TestShareIsNeverWhereAnArrowWas(t *testing.T) {
	for _, mode := range []match.Mode{match.ModeSolo, match.ModeDaily, match.ModeEvent} {
		o := report.Outcome{Match: gameAt(mode, open4, 0, engine.Right)}
		before, linesBefore := placeButtons(render.English().Board(&o, nil), messageWidth)
		o.Match.Abandoned = true
		after, linesAfter := placeButtons(render.English().Board(&o, nil), messageWidth)
		share := after[slices.IndexFunc(after, func(b placedButton) bool { return b.Label == "Share" })]
		for _, key := range before {
			if key.Style == discordgo.PrimaryButton && key.line-linesBefore == share.line-linesAfter && share.left < key.right && key.left < share.right {
				t.Errorf("%s: Share comes where %s was", mode.Policy().Name, key.Emoji.Name)
			}
		}
	}
}

// The demo measures 19 px a line, 6 more for a field's name, 35 for a title and 46 for a row of buttons.
// Of a screen 640 px high, that leaves 520 below a message's header.
func TestAPostFitsAPhonesScreen(t *testing.T) {
	posts := 0
	for _, shown := range galleryOf(render.English()) {
		if kind, _, _ := strings.Cut(shown.name, " "); kind != "live" && kind != "day" && kind != "week" {
			continue
		}
		posts++
		card := shown.message.Embeds[0]
		height := 35 + 46*len(shown.message.Components) + 19*(1+strings.Count(card.Description, "\n"))
		for _, field := range card.Fields {
			height += 6 + 19*(2+strings.Count(field.Value, "\n"))
		}
		if height > 520 {
			t.Errorf("%s is %d px high", shown.name, height)
		}
	}
	if posts < 5 {
		t.Errorf("the gallery has only %d posts", posts)
	}
}

func TestHelpFitsOneScreenInEveryLanguage(t *testing.T) {
	// Room is what a screen 640 px high leaves below Discord's bars, the message's heading and the title.
	const room, lineHeight, rowHeight = 420, 19, 46
	links := render.Links{Privacy: "https://example.com/1", Support: "https://example.com/2"}
	for _, p := range render.Languages() {
		for _, help := range []*render.Message{p.Welcome(), p.QuickStart(links, render.ServerAdmin), p.Commands()} {
			lines := 0
			for line := range strings.SplitSeq(help.Embeds[0].Description, "\n") {
				lines += 1 + int(widthOf(line)/cardWidth)
			}
			if _, rows := placeButtons(help, messageWidth); lines*lineHeight+rows*rowHeight > room {
				t.Errorf("%s: %q takes %d lines and %d rows of buttons", p.Locale(), help.Embeds[0].Title, lines, rows)
			}
		}
	}
}
