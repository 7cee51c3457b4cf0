package render_test

import (
	"cmp"
	"regexp"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"twenty48/engine/match"
	"twenty48/render"
)

// What a screen 360 px wide leaves to a message, in the demo and about so in Discord.
const (
	messageWidth, cardWidth            = 296, 268
	buttonPadding, leastButton, rowGap = 28, 60, 8
	fontSize, emojiWidth               = 14, 19
)

// The font is built in, so that the result is the same on every machine.
var phoneFont = must(opentype.NewFace(must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: fontSize, DPI: 72, Hinting: font.HintingNone}))

var moment = regexp.MustCompile(`<t:\d+:R>`)

// longMoments are about the widest that a client makes of a deadline. Other languages are measured with the English.
var longMoments = map[match.Locale]string{
	"de": "in 44 Minuten", "es-ES": "dentro de 44 minutos", "fr": "dans 44 minutes", "ja": "23 時間後", "ko": "23시간 후",
	"pt-BR": "em 44 minutos", "ru": "через 44 минуты", "tr": "44 dakika sonra",
}

func widthOf(text string) (width float64) {
	for _, r := range strings.NewReplacer("**", "", "\ufe0f", "").Replace(text) {
		switch advance, drawn := phoneFont.GlyphAdvance(r); {
		case r >= 0x3000 && r <= 0xffff: // Japanese and Korean letters are square
			width += fontSize
		case drawn:
			width += float64(advance) / 64
		default:
			width += emojiWidth
		}
	}
	return width
}

func rowWidth(row discordgo.ActionsRow) float64 {
	width := float64(-rowGap)
	for _, button := range row.Components {
		width += rowGap + max(leastButton, buttonPadding+widthOf(button.(discordgo.Button).Label))
	}
	return width
}

func TestABoardFitsAPhoneInEveryLanguage(t *testing.T) {
	for _, p := range render.Languages() {
		faults := map[string]float64{}
		for _, shown := range galleryOf(p) {
			// The spoken theme labels every button, and is not for the eye.
			if !strings.HasSuffix(shown.group, "boards") || !strings.HasSuffix(shown.name, "theme 1") {
				continue
			}
			for _, row := range shown.message.Components {
				if width := rowWidth(row.(discordgo.ActionsRow)); width > messageWidth {
					var labels []string
					for _, button := range row.(discordgo.ActionsRow).Components {
						labels = append(labels, button.(discordgo.Button).Label)
					}
					faults[strings.Join(labels, " | ")] = width - messageWidth
				}
			}
			if over := shown.message.Components[0].(discordgo.ActionsRow).Components[0].(discordgo.Button).Disabled; over {
				continue // nothing can shift under a finger any more
			}
			card := shown.message.Embeds[0]
			description := moment.ReplaceAllString(card.Description, cmp.Or(longMoments[p.Locale()], "in 44 minutes"))
			for line := range strings.SplitSeq(description, "\n") {
				if width := widthOf(line); width > cardWidth {
					faults[line] = width - cardWidth
				}
			}
			for _, field := range card.Fields {
				if width := widthOf(field.Name); width > cardWidth/3-rowGap {
					faults[field.Name] = width - (cardWidth/3 - rowGap)
				}
			}
		}
		for text, excess := range faults {
			t.Errorf("%s: %q is %.0f px too wide", p.Locale(), text, excess)
		}
	}
}
