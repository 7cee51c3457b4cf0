package simulator

import (
	"errors"
	"fmt"
	"slices"
)

// This file holds what Discord's app does on a computer, before anything reaches the bot.

// ErrDropped is a click or a pick that the user's client discards without a word.
var ErrDropped = errors.New("the client sends nothing")

// PastClient returns a seat whose clicks and picks are never dropped. No real client sends those, so it
// is for tests of racing inputs, as from one account on two devices.
func (seat Seat) PastClient() Seat {
	seat.pastClient = true
	return seat
}

// pick is what one user last chose in a role or channel select. A select is known by its row,
// since a new custom id does not reset it in every build of the client.
type pick struct {
	user   *User
	row    int
	values []DefaultValue
}

// throughClient drops a click while the user has one unanswered on the message, and a pick that
// the select already shows. It remembers any other pick.
func (seat Seat) throughClient(m *Message, data componentData) error {
	switch {
	case seat.pastClient:
		return nil
	case seat.User.unanswered[m.ID] > 0:
		return fmt.Errorf("%w: the last click on this message is unanswered", ErrDropped)
	case data.Type != RoleSelect && data.Type != ChannelSelect:
		return nil
	}
	picked := pick{user: seat.User, row: slices.IndexFunc(m.Rows, func(r Row) bool { return r.Components[0].CustomID == data.CustomID })}
	for _, value := range data.Values {
		picked.values = append(picked.values, DefaultValue{ID: parseID(value), Type: defaultValueTypes[data.Type]})
	}
	if slices.Equal(picked.values, m.shownTo(seat.User).Rows[picked.row].Components[0].DefaultValues) {
		return fmt.Errorf("%w: the select already shows that pick", ErrDropped)
	}
	m.picks = append(slices.Clip(m.picks), picked)
	return nil
}

// shownTo returns the message with the user's latest picks in place of the default values.
func (m Message) shownTo(u *User) Message {
	for _, p := range m.picks {
		if p.user == u {
			menu := m.Rows[p.row].Components[0]
			menu.DefaultValues = p.values
			m.Rows = slices.Clone(m.Rows)
			m.Rows[p.row].Components = []Component{menu}
		}
	}
	return m
}

// picksAfter returns the picks that outlast an edit: those whose select keeps its kind and its default values.
func (m Message) picksAfter(edited []Row) []pick {
	return slices.DeleteFunc(slices.Clone(m.picks), func(p pick) bool {
		if p.row >= len(edited) {
			return true
		}
		before, after := m.Rows[p.row].Components[0], edited[p.row].Components[0]
		return before.Type != after.Type || !slices.Equal(before.DefaultValues, after.DefaultValues)
	})
}
