package simulator

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// This file turns a typed slash command into the data of an interaction.

type commandData struct {
	ID       ID           `json:"id"`
	Name     string       `json:"name"`
	Type     int          `json:"type"`
	Options  []optionData `json:"options,omitempty"`
	Target   ID           `json:"target_id,omitempty"`
	Resolved resolved     `json:"resolved,omitzero"`
}

type optionData struct {
	Type    OptionType      `json:"type"`
	Name    string          `json:"name"`
	Value   json.RawMessage `json:"value,omitempty"`
	Focused bool            `json:"focused,omitempty"`
	Options []optionData    `json:"options,omitempty"`
}

func cutWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(text), " ")
	return word, rest
}

type commandParser struct {
	seat Seat
	// unfinished is set while the user is still typing.
	unfinished bool

	// path is the command without its options, such as "/2048 play".
	path     string
	resolved resolved
	focused  Option
}

func (p *commandParser) parseCommand(typed string) (commandData, error) {
	text, slashed := strings.CutPrefix(strings.TrimSpace(typed), "/")
	if !slashed {
		return commandData{}, errors.New("a command starts with /")
	}
	name, rest := cutWord(text)
	commands := p.seat.User.sim.commands
	i := slices.IndexFunc(commands, func(c Command) bool { return c.Name == name && c.Type == slashCommand })
	if i < 0 {
		return commandData{}, fmt.Errorf("there is no command /%s", name)
	}
	if err := p.seat.mayRun(commands[i]); err != nil {
		return commandData{}, err
	}
	p.path = "/" + name
	options, err := p.parse(commands[i].Options, rest)
	return commandData{ID: commands[i].ID, Name: name, Type: slashCommand, Options: options, Resolved: p.resolved}, err
}

func (p *commandParser) parse(declared []Option, text string) ([]optionData, error) {
	if len(declared) == 0 || declared[0].Type != Subcommand {
		return p.parseValues(declared, text)
	}
	name, rest := cutWord(text)
	sub, found := findOption(declared, name)
	if !found {
		return nil, fmt.Errorf("%s needs one of: %s", p.path, optionNames(declared))
	}
	p.path += " " + name
	options, err := p.parse(sub.Options, rest)
	return []optionData{{Type: sub.Type, Name: name, Options: options}}, err
}

func (p *commandParser) parseValues(declared []Option, text string) ([]optionData, error) {
	var given []Option
	typed := map[string]string{}
	for word := range strings.SplitSeq(strings.TrimSpace(text), " ") {
		name, value, labelled := strings.Cut(word, ":")
		option, known := findOption(declared, name)
		_, repeated := typed[name]
		switch {
		case labelled && repeated:
			return nil, fmt.Errorf("%s is given twice", name)
		case labelled && known:
			given = append(given, option)
			typed[name] = value
		case len(given) > 0:
			typed[given[len(given)-1].Name] += " " + word
		case word != "" && len(declared) == 0:
			return nil, fmt.Errorf("%s takes no options", p.path)
		case word != "" && declared[0].Required: // Discord's client opens on the first required option
			given = append(given, declared[0])
			typed[declared[0].Name] = word
		case word != "":
			return nil, fmt.Errorf("%s takes name:value options: %s", p.path, optionNames(declared))
		}
	}
	if p.unfinished {
		return p.unfinishedValues(given, typed)
	}
	for _, option := range declared {
		if _, ok := typed[option.Name]; option.Required && !ok {
			return nil, fmt.Errorf("%s needs the option %s", p.path, option.Name)
		}
	}
	var options []optionData
	for _, option := range given {
		value, err := p.value(option, strings.TrimSpace(typed[option.Name]))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", option.Name, err)
		}
		options = append(options, optionData{Type: option.Type, Name: option.Name, Value: value})
	}
	return options, nil
}

func (p *commandParser) value(option Option, typed string) (json.RawMessage, error) {
	if len(option.Choices) > 0 {
		return choiceValue(option.Choices, p.seat.User.locale, typed)
	}
	switch option.Type {
	case StringOption:
		least, most := max(1, option.MinLength), option.maxLength()
		if n := utf8.RuneCountInString(typed); n < least || n > most {
			return nil, fmt.Errorf("give %d to %d characters", least, most)
		}
		return encode(typed), nil
	case IntegerOption:
		return integerValue(option, typed)
	case BooleanOption:
		value, err := strconv.ParseBool(typed)
		if err != nil {
			return nil, fmt.Errorf("%q is neither true nor false", typed)
		}
		return encode(value), nil
	case UserOption:
		id, err := p.resolved.user(p.seat, typed)
		return encode(id), err
	case ChannelOption:
		id, err := p.resolved.channel(p.seat, typed, option.ChannelTypes)
		return encode(id), err
	default: // a role, as no other type can be registered
		id, err := p.resolved.role(p.seat, typed)
		return encode(id), err
	}
}

func choiceValue(choices []Choice, locale Locale, typed string) (json.RawMessage, error) {
	var names []string
	for _, choice := range choices {
		shown := choice.in(locale).Name
		if typedAs(shown, typed) || typedAs(choice.Name, typed) || strings.Trim(string(choice.Value), `"`) == typed {
			return choice.Value, nil
		}
		names = append(names, shown)
	}
	return nil, fmt.Errorf("%q is not one of: %s", typed, strings.Join(names, ", "))
}

// keyboardForm lets "4x4" and "4 x 4" pick the choice "4×4", as few keyboards have that sign.
var keyboardForm = strings.NewReplacer("×", "x", "*", "x", " ", "")

func typedAs(name, typed string) bool {
	return strings.EqualFold(keyboardForm.Replace(name), keyboardForm.Replace(typed))
}

func integerValue(option Option, typed string) (json.RawMessage, error) {
	n, err := strconv.ParseInt(typed, 10, 54) // Discord's integers have 53 bits and a sign
	switch {
	case err != nil:
		return nil, fmt.Errorf("%q is not a whole number", typed)
	case option.MinValue != nil && float64(n) < *option.MinValue:
		return nil, fmt.Errorf("the least is %v", *option.MinValue)
	case option.MaxValue != nil && float64(n) > *option.MaxValue:
		return nil, fmt.Errorf("the most is %v", *option.MaxValue)
	}
	return encode(n), nil
}

func findOption(options []Option, name string) (Option, bool) {
	i := slices.IndexFunc(options, func(o Option) bool { return o.Name == name })
	if i < 0 {
		return Option{}, false
	}
	return options[i], true
}

func optionNames(options []Option) string {
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = option.Name
	}
	return strings.Join(names, ", ")
}
