package render

import (
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
)

// Board is a game's message. The content is the grid alone, since clients draw emojis large only
// when nothing else is there.
func Board(o *match.Outcome, tiles Tiles) *Message {
	game, fresh := &o.Match.Game, noCell
	if game.Moves > 0 {
		fresh = game.Last.Spawn
	}
	message := card(boardCard(o), boardControls(o)...)
	message.Content = tiles.grid(game.Board, fresh, o.Theme)
	if o.Theme == match.Spoken {
		message.Content = spokenEvent(o) + "\n" + message.Content
	}
	return PrivateIf(o.View.Private, message)
}

// Ended tells the result of a game whose message has gone on to another.
func Ended(o *match.Outcome) *Message {
	message := card(boardCard(o))
	message.Content = "That button belongs to a game that has ended."
	return Private(message)
}

// boardCard is kept short, so the arrows stay near the grid. While the game runs it always has two
// lines, so the arrows do not shift under the player's finger.
func boardCard(o *match.Outcome) *discordgo.MessageEmbed {
	game := &o.Match.Game
	description, asks := questions[o.Effect]
	if !asks {
		description = event(o) + "\n" + state(o) + standing(o)
	}
	return &discordgo.MessageEmbed{
		Author:      author(o.Name, gameTitle(&o.Match, o.EventName)+statusLabels[o.Match.Status]),
		Description: description,
		Color:       accent(game.Board.Top()),
		Fields: []*discordgo.MessageEmbedField{
			inline("Score", number(game.Score)), inline("Best", number(o.Best)), inline("Moves", number(game.Moves)),
		},
	}
}

var questions = map[match.Effect]string{
	match.AsksNew:  "**End this game and start anew?**\nA ranked score stays ranked.",
	match.AsksUndo: "**Undo, and go on as practice?**\nYour ranked score stops here.",
	match.AsksHint: "**Take a hint, and go on as practice?**\nYour ranked score stops here.",
}

var statusLabels = map[match.Status]string{
	match.Practice: " · practice",
	match.Overtime: " · overtime",
	match.Delisted: " · unranked",
}

func title(m *match.Match) string {
	return strings.NewReplacer("{size}", dimensions(m.Size()), "{day}", date(m.Day())).Replace(m.Mode.Policy().Title)
}

// event is the line about the last input.
func event(o *match.Outcome) string {
	game := &o.Match.Game
	switch {
	case o.Effect == match.Typed:
		return fmt.Sprintf("%d of %d moved%s", o.Moved, o.Tried, lastOfMany(o))
	case o.Effect == match.Forwarded && o.Moved == 0:
		return "⏩ Stopped: this needs thought"
	case o.Effect == match.Forwarded:
		return "⏩ " + counted(o.Moved, "move") + lastOfMany(o)
	case o.Effect == match.Moved && o.Moved == 0:
		return "Nothing moves that way"
	case o.Effect == match.Undone:
		return "Took back a move"
	case o.Effect == match.NothingToUndo:
		return "No move to take back"
	case o.Effect == match.Resumed:
		return "Resumed here" + lastMove(game)
	case game.Moves == 0:
		return "Slide with the arrows"
	default:
		return arrowWord(game.Last.Direction) + gain(game.Last.Points)
	}
}

func gain(points int) string {
	if points == 0 {
		return " · no points"
	}
	return " · **+" + number(points) + "**"
}

func lastOfMany(o *match.Outcome) string {
	if o.Moved == 0 {
		return ""
	}
	return gain(o.Gained) + " · last " + Arrow(o.Match.Game.Last.Direction)
}

func lastMove(game *engine.Game) string {
	if game.Moves == 0 {
		return ""
	}
	return " · last " + Arrow(game.Last.Direction) + gain(game.Last.Points)
}

// state is the line about the game as a whole.
func state(o *match.Outcome) string {
	m := &o.Match
	switch {
	case m.Finished() && o.JustWon:
		return "🎉 **You made 2048!** · **Game over**"
	case m.Finished() && m.Won:
		return "🏆 Won · " + ending(m)
	case m.Finished():
		return ending(m)
	case o.JustWon:
		return "🎉 **You made 2048!** Play on"
	case o.Blocked:
		return "An admin blocked you from rankings here"
	case m.Status == match.Overtime:
		return "Time ran out: " + number(m.Counted.Score) + " counted"
	case m.Status == match.Delisted && m.Mode.Policy().Ranking == match.DuelResult:
		return "This duel was called off"
	case m.Status == match.Delisted && m.Mode.Policy().Restart:
		return "**New** starts a ranked game"
	case m.Status == match.Ranked && m.Cap > 0:
		return counted(m.Cap-m.Game.Moves, "move") + " left · closes " + relative(m.Deadline)
	case m.Status == match.Ranked && m.Mode.Policy().Contest:
		return "Closes " + relative(m.Deadline)
	}
	switch goal, open := m.Game.Board.Goal(); {
	case !open:
		return "🏆 No larger tile fits this board"
	case m.Won:
		return fmt.Sprintf("🏆 Won · next goal %d", goal.Value())
	default:
		return fmt.Sprintf("Join equal tiles to reach %d", goal.Value())
	}
}

// standing is the line on what a finished game came to, if anything.
func standing(o *match.Outcome) string {
	rank := rankAmong(o.Rank, o.Players)
	switch {
	case o.Record && o.Rank > 0:
		return "\n🏅 **New record!** · " + rank
	case o.Record:
		return "\n🏅 **New record!**"
	case o.Rank == 0:
		return ""
	case o.Match.Mode.Policy().Contest:
		return "\nYou are " + rank
	default:
		return "\nYour best is " + rank
	}
}

func ending(m *match.Match) string {
	switch {
	case m.Abandoned:
		return "**Game over** · left for a new one"
	case m.Capped():
		return "**Game over** · all " + counted(m.Cap, "move") + " made"
	case m.Game.Actions >= engine.MaxActions:
		return "**Game over** · " + number(engine.MaxActions) + " actions"
	default:
		return "**Game over** · no move left"
	}
}
