package simulator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"
)

const textInputType ComponentType = 4

const maxInputLength = 4000

// Modal is a form that the bot has opened on a user's screen.
type Modal struct {
	CustomID string      `json:"custom_id"`
	Title    string      `json:"title"`
	Inputs   []TextInput `json:"inputs"`
}

// TextInput is a field of a modal.
type TextInput struct {
	Type     ComponentType `json:"type"`
	CustomID string        `json:"custom_id"`
	// Style is 1 for a line and 2 for a paragraph.
	Style       int    `json:"style,omitempty"`
	Label       string `json:"label,omitempty"`
	Placeholder string `json:"placeholder,omitempty"`
	Value       string `json:"value"`
	// Required is true when nil.
	Required  *bool `json:"required,omitempty"`
	MinLength int   `json:"min_length,omitempty"`
	MaxLength int   `json:"max_length,omitempty"`
}

// wireModal is a modal as the bot sends it, and as it comes back filled in.
type wireModal struct {
	CustomID string     `json:"custom_id"`
	Title    string     `json:"title,omitempty"`
	Rows     []inputRow `json:"components"`
}

type inputRow struct {
	Type   ComponentType `json:"type"`
	Inputs []TextInput   `json:"components"`
}

func (in *Interaction) showModal(r *request) *refusal {
	var body struct{ Data wireModal }
	refused := r.decode(&body)
	modal := Modal{CustomID: body.Data.CustomID, Title: body.Data.Title}
	for _, row := range body.Data.Rows {
		if row.Type != ActionRow || len(row.Inputs) != 1 || row.Inputs[0].Type != textInputType {
			return invalid("only rows of one text input each are simulated in a modal")
		}
		input := row.Inputs[0]
		if slices.ContainsFunc(modal.Inputs, func(other TextInput) bool { return other.CustomID == input.CustomID }) {
			return invalid("custom_id %q is used twice", input.CustomID)
		}
		modal.Inputs, refused = append(modal.Inputs, input), cmp.Or(refused, input.check())
	}
	refused = cmp.Or(refused,
		checkLength("custom_id", modal.CustomID, 1, 100),
		checkLength("modal title", modal.Title, 1, 45),
		checkCount("modal rows", len(modal.Inputs), 1, 5),
	)
	if refused == nil {
		in.modal, in.seat.User.modal = modal, in
	}
	return refused
}

func (t TextInput) maxLength() int { return cmp.Or(t.MaxLength, maxInputLength) }

func (t TextInput) check() *refusal {
	return cmp.Or(
		checkLength("custom_id", t.CustomID, 1, 100),
		checkCount("text input style", t.Style, 1, 2),
		checkLength("text input label", t.Label, 1, 45),
		checkLength("placeholder", t.Placeholder, 0, 100),
		checkCount("max_length", t.maxLength(), 1, maxInputLength),
		checkCount("min_length", t.MinLength, 0, t.maxLength()),
		checkLength("text input value", t.Value, 0, t.maxLength()),
	)
}

func (t TextInput) accepts(value string) bool {
	if value == "" {
		return t.Required != nil && !*t.Required
	}
	n := utf8.RuneCountInString(value)
	return n >= t.MinLength && n <= t.maxLength()
}

// Modal is the modal that the user has open in this channel, if any.
func (seat Seat) Modal() (modal Modal, open bool) {
	seat.User.sim.mu.Lock()
	defer seat.User.sim.mu.Unlock()
	if opener := seat.User.modal; opener != nil && opener.seat.Channel == seat.Channel {
		return opener.modal, true
	}
	return Modal{}, false
}

// CloseModal cancels the open modal. The bot hears nothing of it.
func (seat Seat) CloseModal() { seat.User.sim.change(func() { seat.User.modal = nil }) }

// Submit sends the open modal, with one value for each of its inputs.
func (seat Seat) Submit(values ...string) (*Interaction, error) {
	s := seat.User.sim
	s.mu.Lock()
	defer s.unlockChanged()
	opener := seat.User.modal
	if opener == nil || opener.seat.Channel != seat.Channel {
		return nil, errors.New("no form is open")
	}
	if err := seat.check(); err != nil {
		return nil, err
	}
	if len(values) != len(opener.modal.Inputs) {
		return nil, fmt.Errorf("the form takes %d values, not %d", len(opener.modal.Inputs), len(values))
	}
	data := wireModal{CustomID: opener.modal.CustomID}
	for i, input := range opener.modal.Inputs {
		if !input.accepts(values[i]) {
			return nil, fmt.Errorf("%s: give %d to %d characters", input.Label, max(1, input.MinLength), input.maxLength())
		}
		data.Rows = append(data.Rows, inputRow{ActionRow, []TextInput{{Type: textInputType, CustomID: input.CustomID, Value: values[i]}}})
	}
	seat.User.modal = nil
	in := &Interaction{seat: seat, kind: modalInteraction, label: "modal " + data.CustomID, owners: opener.owners}
	// A modal that a click opened comes with the clicked message, which the answer may update.
	clicked := s.messages[opener.clicked]
	if clicked != nil {
		in.clicked = clicked.ID
	}
	return s.begin(in, encode(data), clicked), nil
}
