package simulator

import (
	"context"
	"fmt"
	"strings"
)

// Suggest asks the bot to complete the last option of a half-typed command, such
// as "/2048-admin results timezone:Eur". [Interaction.Suggestions] has the answer.
func (seat Seat) Suggest(typed string) (*Interaction, error) {
	return seat.sendCommand(autocompleteInteraction, typed)
}

// Suggestions waits for the answer to [Seat.Suggest], in the user's language.
func (in *Interaction) Suggestions(ctx context.Context) ([]Choice, error) {
	_, err := in.Answer(ctx)
	if err != nil {
		return nil, err
	}
	return allIn(in.seat.User.Locale(), in.suggestions, Choice.in), nil
}

// unfinishedValues describes a command that is still being typed. The focused value is
// text whatever its type, and the others are left out until they are valid.
func (p *commandParser) unfinishedValues(given []Option, typed map[string]string) ([]optionData, error) {
	if len(given) == 0 || !given[len(given)-1].Autocomplete {
		return nil, fmt.Errorf("%s does not end in an option with autocomplete", p.path)
	}
	var options []optionData
	for _, option := range given[:len(given)-1] {
		if value, err := p.value(option, strings.TrimSpace(typed[option.Name])); err == nil {
			options = append(options, optionData{Type: option.Type, Name: option.Name, Value: value})
		}
	}
	p.focused, p.resolved = given[len(given)-1], resolved{}
	value := encode(strings.TrimSpace(typed[p.focused.Name]))
	return append(options, optionData{Type: p.focused.Type, Name: p.focused.Name, Value: value, Focused: true}), nil
}

func (in *Interaction) suggest(choices []Choice) *refusal {
	if choices == nil {
		return invalid("an autocomplete answer needs a list of choices, if only an empty one")
	}
	offered := in.focused
	offered.Choices = choices
	if refused := checkChoices(offered); refused != nil {
		return refused
	}
	in.suggestions = choices
	return nil
}
