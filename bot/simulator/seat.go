package simulator

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"
)

// ErrNotOffered refuses the use of a button or select that is disabled, or not on the message.
var ErrNotOffered = errors.New("not offered")

// Seat is a user looking at a channel. Its actions return an error when
// Discord's client would not let the user take them, and then send nothing.
// That includes a click while the user's last one on the message is unanswered: see [ErrDropped].
// They never wait for the bot, and reach its gateway in the order of the calls.
type Seat struct {
	User    *User
	Channel *Channel

	pastClient bool
}

// In seats the user in a channel.
func (u *User) In(c *Channel) Seat { return Seat{User: u, Channel: c} }

// Messages lists what the user can see in the channel, oldest first. A select shows what they last picked in it.
func (seat Seat) Messages() (shown []Message) {
	for _, m := range seat.Channel.Messages() {
		if m.visibleTo(seat.User) {
			shown = append(shown, m.shownTo(seat.User))
		}
	}
	return shown
}

// Commands lists the slash commands that the user is offered here, in their language.
func (seat Seat) Commands() []Command {
	return seat.offered(slashCommand)
}

// UserCommands lists what a right click on a member offers the user here, in their language.
func (seat Seat) UserCommands() []Command { return seat.offered(userCommand) }

func (seat Seat) offered(kind int) []Command {
	s := seat.User.sim
	s.mu.Lock()
	defer s.mu.Unlock()
	usable := slices.DeleteFunc(slices.Clone(s.commands), func(c Command) bool { return c.Type != kind || seat.mayRun(c) != nil })
	return allIn(seat.User.locale, usable, Command.in)
}

// RunOn runs a user command on somebody. Its name is the default one, or that in the user's language.
func (seat Seat) RunOn(target *User, name string) (*Interaction, error) {
	s := seat.User.sim
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.commands, func(c Command) bool {
		return c.Type == userCommand && (c.Name == name || c.in(seat.User.locale).Name == name)
	})
	if i < 0 {
		return nil, fmt.Errorf("there is no user command %q", name)
	}
	command := s.commands[i]
	data := commandData{ID: command.ID, Name: command.Name, Type: userCommand, Target: target.ID}
	_, err := data.Resolved.user(seat, target.ID.String())
	if err := cmp.Or(seat.checkCommands(), seat.mayRun(command), err); err != nil {
		return nil, err
	}
	in := &Interaction{seat: seat, kind: commandInteraction, label: command.Name, command: command.Name, owners: seat.owners()}
	return s.begin(in, encode(data), nil), nil
}

// Run types a slash command, such as "/2048 play size:4 private:true", which
// must fit what the bot registered. A value runs up to the next option's name,
// so it may hold spaces. A user or a role is "@name", a channel is "#name", and
// a choice is its value or its name, in the user's language or the default one.
func (seat Seat) Run(typed string) (*Interaction, error) {
	return seat.sendCommand(commandInteraction, typed)
}

func (seat Seat) sendCommand(kind interactionType, typed string) (*Interaction, error) {
	s := seat.User.sim
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := seat.checkCommands(); err != nil {
		return nil, err
	}
	p := commandParser{seat: seat, unfinished: kind == autocompleteInteraction}
	data, err := p.parseCommand(typed)
	if err != nil {
		return nil, err
	}
	in := &Interaction{seat: seat, kind: kind, label: p.path, command: p.path, owners: seat.owners(), focused: p.focused}
	return s.begin(in, encode(data), nil), nil
}

// ForceCommand sends a command with that "data" object unchecked, as a client
// with an outdated list of commands might.
func (seat Seat) ForceCommand(data json.RawMessage) (*Interaction, error) {
	var named struct{ Name string }
	if err := json.Unmarshal(data, &named); err != nil {
		return nil, fmt.Errorf("command data: %w", err)
	}
	s := seat.User.sim
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := seat.check(); err != nil {
		return nil, err
	}
	path := "/" + named.Name
	return s.begin(&Interaction{seat: seat, kind: commandInteraction, label: path, command: path, owners: seat.owners()}, data, nil), nil
}

// Click presses the button with that label or emoji on the message as it is now.
func (seat Seat) Click(on Message, name string) (*Interaction, error) {
	return seat.use(on, func(m *Message) (componentData, error) {
		button, found := m.Button(name)
		return componentData{CustomID: button.CustomID, Type: Button}, usable(button, found, name)
	})
}

// ClickID presses the button with that custom id, which must still be on the message.
func (seat Seat) ClickID(on Message, customID string) (*Interaction, error) {
	return seat.use(on, func(m *Message) (componentData, error) {
		button, found := m.component(func(c Component) bool { return c.Type == Button && c.CustomID == customID })
		return componentData{CustomID: customID, Type: Button}, usable(button, found, customID)
	})
}

// ForceClick sends any custom id, whether or not it is on the message, and goes past
// the client. With values it is a choice in a string select.
func (seat Seat) ForceClick(on Message, customID string, values ...string) (*Interaction, error) {
	return seat.PastClient().use(on, func(*Message) (componentData, error) {
		if len(values) > 0 {
			return componentData{CustomID: customID, Type: StringSelect, Values: values}, nil
		}
		return componentData{CustomID: customID, Type: Button}, nil
	})
}

// Choose picks values in a select. The menu is named by its custom id or
// placeholder, or is "" for the first that offers the values. A value is an
// option's label or value, a "#channel" or an "@role".
func (seat Seat) Choose(on Message, menu string, values ...string) (*Interaction, error) {
	return seat.use(on, func(m *Message) (componentData, error) {
		failure := fmt.Errorf("%w: the message has no select %q", ErrNotOffered, menu)
		for _, c := range m.Selects() {
			if menu != "" && menu != c.CustomID && menu != c.Placeholder {
				continue
			}
			data, err := seat.choice(c, values)
			if err == nil {
				return data, usable(c, true, c.CustomID)
			}
			failure = err
		}
		return componentData{}, failure
	})
}

type componentData struct {
	CustomID string        `json:"custom_id"`
	Type     ComponentType `json:"component_type"`
	Values   []string      `json:"values,omitzero"`
	Resolved resolved      `json:"resolved,omitzero"`
}

func usable(c Component, found bool, name string) error {
	switch {
	case !found:
		return fmt.Errorf("%w: the message has no button %q", ErrNotOffered, name)
	case c.Disabled:
		return fmt.Errorf("%w: %q is disabled", ErrNotOffered, name)
	case c.URL != "":
		return fmt.Errorf("%q is a link", name)
	}
	return nil
}

func (seat Seat) choice(menu Component, values []string) (componentData, error) {
	data := componentData{CustomID: menu.CustomID, Type: menu.Type, Values: []string{}}
	if least, most := menu.valueRange(); len(values) < least || len(values) > most {
		return data, fmt.Errorf("choose %d to %d values, not %d", least, most, len(values))
	}
	for _, typed := range values {
		var value string
		var err error
		switch menu.Type {
		case RoleSelect:
			value, err = data.Resolved.role(seat, typed)
		case ChannelSelect:
			value, err = data.Resolved.channel(seat, typed, menu.ChannelTypes)
		default:
			value, err = optionValue(menu, typed)
		}
		if err != nil {
			return data, err
		}
		data.Values = append(data.Values, value)
	}
	return data, nil
}

func optionValue(menu Component, typed string) (string, error) {
	for _, option := range menu.Options {
		if option.Value == typed || option.Label == typed {
			return option.Value, nil
		}
	}
	return "", fmt.Errorf("the select has no option %q", typed)
}

func (seat Seat) use(on Message, find func(*Message) (componentData, error)) (*Interaction, error) {
	s, acted := seat.User.sim, time.Now() // under load, the wait for the lock is part of the latency
	s.mu.Lock()
	defer s.mu.Unlock()
	m, err := seat.see(on)
	if err != nil {
		return nil, err
	}
	data, err := find(m)
	if err != nil {
		return nil, err
	}
	// A click is authorized by whoever installed the app that made the message.
	authorized := owners{Server: seat.owners().Server, User: m.installer}
	if authorized == (owners{}) {
		return nil, errNotInstalled
	}
	if err := seat.throughClient(m, data); err != nil {
		return nil, err
	}
	in := &Interaction{seat: seat, kind: componentInteraction, label: "component " + data.CustomID, owners: authorized, clicked: m.ID}
	s.begin(in, encode(data), m).sent = acted
	return in, nil
}

var (
	errNotInstalled = errors.New("the app is installed neither here nor to the user")
	errArchived     = errors.New("the thread is archived")
)

func (seat Seat) check() error {
	switch {
	case !seat.Channel.admits(seat.User):
		return fmt.Errorf("%s is not in %s", seat.User.Name, seat.Channel.Name)
	case seat.Channel.gone():
		return fmt.Errorf("%s was deleted", seat.Channel.Name)
	case !seat.Channel.Type.holdsMessages():
		return fmt.Errorf("%s holds no messages", seat.Channel.Name)
	case seat.Channel.Server != nil && seat.Channel.Server.unavailable:
		return fmt.Errorf("%s is unavailable", seat.Channel.Server.Name)
	}
	return nil
}

func (seat Seat) checkCommands() error {
	if seat.Channel.archived {
		return errArchived
	}
	return seat.check()
}

func (seat Seat) see(on Message) (*Message, error) {
	if err := seat.check(); err != nil {
		return nil, err
	}
	m := seat.User.sim.messages[on.ID]
	if m == nil || m.ChannelID != seat.Channel.ID || !m.visibleTo(seat.User) {
		return nil, fmt.Errorf("%s sees no message %s in %s", seat.User.Name, on.ID, seat.Channel.Name)
	}
	return m, nil
}

func (seat Seat) owners() owners {
	var o owners
	if seat.Channel.hasBot() {
		o.Server = new(seat.Channel.serverID())
	}
	if seat.User.installed {
		o.User = seat.User.ID
	}
	return o
}

func (seat Seat) mayRun(c Command) error {
	const serverInstall, userInstall = 0, 1
	installs, server := seat.owners(), seat.Channel.Server
	viaServer := installs.Server != nil && allows(c.IntegrationTypes, serverInstall)
	viaUser := installs.User != 0 && !seat.User.sim.config.NoUserInstall && allows(c.IntegrationTypes, userInstall)
	switch {
	case !viaServer && !viaUser:
		return errNotInstalled
	case !allows(c.Contexts, seat.Channel.context()):
		return fmt.Errorf("/%s cannot be used here", c.Name)
	case server != nil && !slices.Contains(server.openCommands, c.Name) && !c.permits(server.permissionsOf(seat.User)):
		return fmt.Errorf("%s lacks the permission for /%s", seat.User.Name, c.Name)
	}
	return nil
}

// allows treats an empty list as no restriction.
func allows[T comparable](list []T, item T) bool {
	return len(list) == 0 || slices.Contains(list, item)
}
