package simulator

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Command types.
const (
	slashCommand      = 1
	userCommand       = 2
	entryPointCommand = 4
)

// Command is a global application command.
type Command struct {
	ID            ID           `json:"id,omitempty"`
	ApplicationID ID           `json:"application_id,omitempty"`
	Type          int          `json:"type"`
	Name          string       `json:"name"`
	Names         Translations `json:"name_localizations,omitempty"`
	Description   string       `json:"description"`
	Descriptions  Translations `json:"description_localizations,omitempty"`
	Options       []Option     `json:"options,omitempty"`
	// DefaultMemberPermissions is a decimal permission set, or nil for everyone.
	DefaultMemberPermissions *string `json:"default_member_permissions"`
	Contexts                 []int   `json:"contexts"`
	IntegrationTypes         []int   `json:"integration_types,omitempty"`
	Handler                  int     `json:"handler,omitempty"`
}

// OptionType is Discord's number for a kind of option.
type OptionType int

// The kinds of option that can be typed.
const (
	Subcommand    OptionType = 1
	StringOption  OptionType = 3
	IntegerOption OptionType = 4
	BooleanOption OptionType = 5
	UserOption    OptionType = 6
	ChannelOption OptionType = 7
	RoleOption    OptionType = 8
)

// Option is a subcommand or a parameter.
type Option struct {
	Type         OptionType    `json:"type"`
	Name         string        `json:"name"`
	Description  string        `json:"description"`
	Descriptions Translations  `json:"description_localizations,omitempty"`
	Required     bool          `json:"required,omitempty"`
	Autocomplete bool          `json:"autocomplete,omitempty"`
	Choices      []Choice      `json:"choices,omitempty"`
	Options      []Option      `json:"options,omitempty"`
	ChannelTypes []ChannelType `json:"channel_types,omitempty"`
	MinValue     *float64      `json:"min_value,omitempty"`
	MaxValue     *float64      `json:"max_value,omitempty"`
	MinLength    int           `json:"min_length,omitempty"`
	MaxLength    int           `json:"max_length,omitempty"`
}

func (o Option) maxLength() int { return cmp.Or(o.MaxLength, 6000) }

// Choice is a fixed value of an option: a JSON string or number.
type Choice struct {
	Name  string          `json:"name"`
	Names Translations    `json:"name_localizations,omitempty"`
	Value json.RawMessage `json:"value"`
}

// Commands lists what the bot has registered.
func (s *Simulator) Commands() []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.commands)
}

func (c Command) permits(member Permissions) bool {
	if c.DefaultMemberPermissions == nil {
		return true
	}
	needed, _ := strconv.ParseUint(*c.DefaultMemberPermissions, 10, 64)
	return member.has(cmp.Or(Permissions(needed), Administrator))
}

func (c Command) is(other Command) bool { return c.Type == other.Type && c.Name == other.Name }

func (s *Simulator) listCommands(r *request) response {
	if r.call.Query.Get("with_localizations") == "true" {
		return success(orEmpty(s.commands))
	}
	return success(orEmpty(allIn("", s.commands, Command.in)))
}

func (s *Simulator) overwriteCommands(r *request) response {
	var commands []Command
	if refused := cmp.Or(r.decode(&commands), checkCount("commands", len(commands), 0, 100)); refused != nil {
		return refused.response()
	}
	for i := range commands {
		c := &commands[i]
		c.ID, c.ApplicationID, c.Type = s.newID(), s.bot.ID, cmp.Or(c.Type, slashCommand)
		if old := slices.IndexFunc(s.commands, c.is); old >= 0 {
			c.ID = s.commands[old].ID
		}
		if slices.ContainsFunc(commands[:i], c.is) {
			return invalid("command %q is listed twice", c.Name).response()
		}
		if refused := s.checkCommand(*c); refused != nil {
			return refused.response()
		}
	}
	userCommands := slices.DeleteFunc(slices.Clone(commands), func(c Command) bool { return c.Type != userCommand })
	if refused := checkCount("user commands", len(userCommands), 0, 15); refused != nil {
		return refused.response()
	}
	for _, old := range s.commands {
		kept := func(c Command) bool { return c.is(old) && c.Handler == old.Handler }
		if old.Type == entryPointCommand && !slices.ContainsFunc(commands, kept) {
			return refuse(http.StatusBadRequest, 50240, InvalidRequest, "You cannot remove this app's Entry Point command in a bulk update operation.").response()
		}
	}
	s.commands = commands
	return success(orEmpty(commands))
}

func (s *Simulator) checkCommand(c Command) *refusal {
	if c.DefaultMemberPermissions != nil {
		if _, err := strconv.ParseUint(*c.DefaultMemberPermissions, 10, 64); err != nil {
			return invalid("default_member_permissions of %q is not a decimal number", c.Name)
		}
	}
	if s.config.NoUserInstall && (slices.Contains(c.IntegrationTypes, 1) || slices.Contains(c.Contexts, 2)) {
		return invalid("%q needs user installs, which the application does not allow", c.Name)
	}
	if c.Type == userCommand && (c.Description != "" || len(c.Descriptions)+len(c.Options) > 0) {
		return invalid("user command %q has a description or options", c.Name)
	}
	if c.Type != slashCommand {
		return cmp.Or(c.Names.check("command name", c.Name), checkCount("characters in a command name", c.Names.longest(c.Name), 1, 32))
	}
	size := utf8.RuneCountInString(c.Name) + c.Descriptions.longest(c.Description) + optionsSize(c.Options)
	return cmp.Or(checkNaming(c.Name, c.Description, c.Descriptions), checkOptions(0, c.Options), checkCount("characters in a command", size, 0, 8000))
}

var commandName = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]{1,32}$`)

func checkNaming(name, description string, translations Translations) *refusal {
	if !commandName.MatchString(name) || name != strings.ToLower(name) {
		return invalid("%q is not a valid name", name)
	}
	return translations.check("description of "+name, description)
}

// checkOptions checks one level of options. The parent of the top level is 0.
func checkOptions(parent OptionType, options []Option) *refusal {
	refused := checkCount("options", len(options), 0, 25)
	for i, o := range options {
		_, repeated := findOption(options[:i], o.Name)
		switch {
		case repeated:
			return invalid("option %q is listed twice", o.Name)
		case o.Type != Subcommand && (o.Type < StringOption || o.Type > RoleOption):
			return invalid("option %q is of type %d, which is not simulated", o.Name, o.Type)
		case parent != 0 && (parent != Subcommand || o.Type == Subcommand), (o.Type == Subcommand) != (options[0].Type == Subcommand):
			return invalid("option %q of type %d cannot stand there", o.Name, o.Type)
		case o.Required && i > 0 && !options[i-1].Required:
			return invalid("required option %q follows an optional one", o.Name)
		case o.Autocomplete && len(o.Choices) > 0:
			return invalid("option %q has both choices and autocomplete", o.Name)
		}
		refused = cmp.Or(refused, checkNaming(o.Name, o.Description, o.Descriptions), checkChoices(o), checkOptions(o.Type, o.Options))
	}
	return refused
}

func checkChoices(o Option) *refusal {
	refused := checkCount("choices", len(o.Choices), 0, 25)
	for _, choice := range o.Choices {
		var text string
		if isText := json.Unmarshal(choice.Value, &text) == nil; isText != (o.Type == StringOption) {
			return invalid("choice %q does not have the type of option %q", choice.Name, o.Name)
		}
		refused = cmp.Or(refused, choice.Names.check("choice name", choice.Name), checkLength("choice value", text, 0, 100))
	}
	return refused
}

func optionsSize(options []Option) int {
	size := 0
	for _, o := range options {
		size += utf8.RuneCountInString(o.Name) + o.Descriptions.longest(o.Description) + optionsSize(o.Options)
		for _, choice := range o.Choices {
			size += choice.Names.longest(choice.Name) + utf8.RuneCountInString(strings.Trim(string(choice.Value), `"`))
		}
	}
	return size
}
