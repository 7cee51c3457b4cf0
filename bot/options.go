package bot

import (
	"cmp"
	"math"
	"slices"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

// badOptionError names an option with a value that the command does not offer. A client with an
// outdated copy of the command can send one.
type badOptionError string

func (e badOptionError) Error() string { return "bad value for option " + string(e) }

// options reads a subcommand's options. The first bad one is kept in err, to be checked once.
// It avoids discordgo's accessors, which panic on an unexpected type.
type options struct {
	given    []*discordgo.ApplicationCommandInteractionDataOption
	resolved *discordgo.ApplicationCommandInteractionDataResolved
	err      error
}

// commandPath gives the name of a command with its subcommand, and the subcommand's options.
func commandPath(data discordgo.ApplicationCommandInteractionData) (string, options) {
	if len(data.Options) == 0 || data.Options[0] == nil {
		return data.Name, options{}
	}
	return data.Name + " " + data.Options[0].Name, options{given: data.Options[0].Options, resolved: data.Resolved}
}

func (o *options) reject(name string) { o.err = cmp.Or(o.err, error(badOptionError(name))) }

// optional is an option's value, or nil if it was left out.
func optional[T string | bool | float64](o *options, name string) *T {
	for _, given := range o.given {
		if given == nil || given.Name != name {
			continue
		}
		if value, ok := given.Value.(T); ok {
			return &value
		}
		o.reject(name)
	}
	return nil
}

func orZero[T any](value *T) T { return *cmp.Or(value, new(T)) }

// size is the option of that name, or the fallback if it was left out.
func (o *options) size(largest, fallback int) int {
	return cmp.Or(o.integer("size", engine.MinSize, largest), fallback)
}

// integer is an option's value, or 0 if it was left out.
func (o *options) integer(name string, least, most int) int {
	value := optional[float64](o, name)
	if value != nil && (*value < float64(least) || *value > float64(most) || *value != math.Trunc(*value)) {
		o.reject(name)
		return 0
	}
	return int(orZero(value))
}

// idOption is the channel or role in an option, or 0 if it was left out.
func idOption[ID ~uint64](o *options, name string) ID {
	text := optional[string](o, name)
	id := match.ParseID[ID](orZero(text))
	if text != nil && id == 0 {
		o.reject(name)
	}
	return id
}

// person is the value of a user option.
type person struct {
	id       match.UserID
	name     string
	isBot    bool
	isMember bool
}

// person is a user option, or nil if it was left out.
func (o *options) person(name string) *person {
	id := optional[string](o, name)
	if id == nil {
		return nil
	}
	resolved := orZero(o.resolved)
	user, member := resolved.Users[*id], resolved.Members[*id]
	if user == nil || match.ParseID[match.UserID](*id) == 0 {
		o.reject(name)
		return nil
	}
	return &person{
		id: match.ParseID[match.UserID](*id), name: displayName(user, member),
		isBot: user.Bot, isMember: member != nil,
	}
}

// choices ties the strings that an option offers to what they mean, for registering and reading alike.
type choices[T any] []choice[T]

type choice[T any] struct {
	value   string
	label   render.Key
	meaning T
}

func (c choices[T]) option(name string, description render.Key) *option {
	offered := described(description, option{Type: discordgo.ApplicationCommandOptionString, Name: name})
	for _, choice := range c {
		offered.Choices = append(offered.Choices, labelled(choice.label, choice.value))
	}
	return offered
}

// read is the meaning of the choice made, or nil if the option was left out.
func (c choices[T]) read(o *options, name string) *T {
	value := optional[string](o, name)
	if value == nil {
		return nil
	}
	i := slices.IndexFunc(c, func(choice choice[T]) bool { return choice.value == *value })
	if i < 0 {
		o.reject(name)
		return nil
	}
	return new(c[i].meaning)
}
