package bot_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"twenty48/bot"
	"twenty48/bot/simulator"
	"twenty48/engine/expect"
	"twenty48/engine/match"
	"twenty48/render"
)

func word(locale match.Locale, key render.Key) string { return string(render.For(locale).Notice(key)) }

// speaks checks a board's language by its Hint button.
func (r *rig) speaks(board simulator.Message, locale match.Locale) {
	r.t.Helper()
	if _, found := board.Button(word(locale, "button.hint")); !found {
		r.t.Errorf("the buttons are not in %s: %s", locale, buttons(board))
	}
}

func TestRepliesAreInThePlayersLanguage(t *testing.T) {
	r := startRig(t)
	r.Server.SetLocale("ko")
	for locale, want := range map[simulator.Locale]struct{ help, score string }{
		"de": {word("de", "help.title"), "12.000"}, "es-ES": {word("es-ES", "help.title"), "12.000"}, "es-419": {word("es-ES", "help.title"), "12,000"},
		"ru": {word("ru", "help.title"), "12\u00a0000"}, "en-GB": {"How to play 2048", "12,000"}, "fi": {"How to play 2048", "12,000"},
	} {
		p := r.Player("from-" + string(locale))
		p.User.SetLocale(locale)
		r.whispers(p.Run("/2048 help"), want.help)
		board := p.Click(r.plant(p, corner(4, "2"), 12_000), right).Reply()
		r.says(board, "**"+want.score+"**")
	}
	ada, bob := r.Player("ada"), r.Player("bob")
	ada.User.SetLocale("ja")
	bob.User.SetLocale("fr")
	board := ada.Run("/2048 play").Reply()
	r.speaks(board, "ja")
	r.whispers(bob.Click(board, left), word("fr", "notice.not_yours"))
	r.whispers(bob.Run("/2048 review"), word("fr", "notice.not_reviewable"))
}

func TestAChosenLanguageOverridesDiscords(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.User.SetLocale("ja")
	board := ada.Run("/2048 play").Reply()
	settings := r.whispers(ada.Run("/2048 settings language:de"), word("de", "settings.title"))
	r.speaks(r.step(ada, board, 1), "de")

	r.restart()
	r.whispers(ada.Click(r.Player("bob").Run("/2048 play").Reply(), left), word("de", "notice.not_yours"))
	r.whispers(ada.InDM().Run("/2048 daily"), word("de", "notice.server_only"))

	settings = ada.Choose(settings, "1:language", "en-US").Reply()
	r.says(settings, "Your settings")
	r.whispers(ada.Run("/2048 help"), "How to play")
	r.says(ada.Choose(settings, "1:language", "auto").Reply(), word("ja", "settings.title"))
	r.whispers(ada.ForceClick(settings, "1:language", "tlh"), "`language`")
}

func TestAReactionRedrawsInThePlayersLanguage(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	ada.User.SetLocale("ja")
	board := r.reactionBoard(ada)
	r.restart()
	ada.React(board, left)
	r.speaks(r.AwaitMessage(board, func(m simulator.Message) bool { return m.Edits > board.Edits }), "ja")
}

func TestWhatBelongsToTheServerIsInItsLanguage(t *testing.T) {
	r := startRig(t)
	r.Server.SetLocale("ru")
	root, ada, bob, channel := r.Owner("root"), r.Player("ada"), r.Player("bob"), r.Server.AddChannel("results")
	bob.User.SetLocale("de")
	r.whispers(root.Run("/2048-admin results channel:#results"), "UTC")
	live := r.AwaitPosts(channel, 1)[0]
	r.says(live, word("ru", "post.this_week"))

	card := ada.Run("/2048 duel opponent:@bob").Reply()
	r.says(bob.Click(card, word("ru", "button.accept")).Reply(), word("ru", "duel.unfinished"))
	r.whispers(bob.Run("/2048 duel opponent:@ada"), word("de", "duel.already_open"), word("de", "duel.unfinished"))
	ada.Click(r.awaitText(card, word("ru", "duel.unfinished")), word("ru", "button.play")).Reply()
	r.finish(ada)
	r.awaitText(card, word("ru", "duel.finished"))

	event := r.openEvent(root, "hours:1")
	expect.Equal(t, "the event's button", event.Buttons()[0].Label, word("ru", "button.play"))
	ada.Run("/2048 event").Reply()
	ada.Run("/2048 move moves:ldru*5").Reply()
	r.pass(2 * time.Hour)
	r.awaitText(event, word("ru", "event.closed"))
	r.says(r.AwaitPosts(channel, 2)[1], word("ru", "post.event_results"))

	r.Server.SetLocale("tr")
	root.Run("/2048 help").Reply()
	r.eventually("the live leaderboard to follow the server", func() bool {
		r.pass(time.Minute)
		return strings.Contains(headings(channel), word("tr", "post.this_week"))
	})
}

func TestMovesCanBeTypedInAnyLanguage(t *testing.T) {
	r := startRig(t)
	ada := r.Player("ada")
	r.plant(ada, corner(8, "2"), 0)
	ada.Run("/2048 move moves:Derecha, ВНИЗ links YUKARI 右下 왼쪽 haut").Reply()
	expect.Equal(t, "log", r.settledLog(ada), "RDLURDLU")
}

func TestCommandsAreTranslatedWithinDiscordsLimits(t *testing.T) {
	longest := func(english string, others map[discordgo.Locale]string) int {
		most := utf8.RuneCountInString(english)
		for locale, text := range others {
			if most = max(most, utf8.RuneCountInString(text)); text == "" || utf8.RuneCountInString(text) > 100 {
				t.Errorf("%s: %q, for %q, is empty or over 100 characters", locale, text, english)
			}
		}
		return most
	}
	var length func([]*discordgo.ApplicationCommandOption) int
	length = func(options []*discordgo.ApplicationCommandOption) (total int) {
		for _, option := range options {
			if len(option.DescriptionLocalizations) < len(render.Languages())-1 {
				t.Errorf("%s is not in every language", option.Name)
			}
			total += len(option.Name) + longest(option.Description, option.DescriptionLocalizations) + length(option.Options)
			for _, choice := range option.Choices {
				total += longest(choice.Name, choice.NameLocalizations) + len(fmt.Sprint(choice.Value))
			}
		}
		return total
	}
	for _, command := range bot.Commands() {
		if command.DescriptionLocalizations == nil { // a user command
			continue
		}
		if total := len(command.Name) + longest(command.Description, *command.DescriptionLocalizations) + length(command.Options); total > 8000 {
			t.Errorf("%s has %d characters", command.Name, total)
		}
	}
}
