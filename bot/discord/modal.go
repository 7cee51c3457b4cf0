package discord

import (
	"encoding/json"

	"github.com/bwmarrin/discordgo"
)

// Modal is a form of up to five text inputs. Its submission is a new interaction with the same custom id.
type Modal struct {
	CustomID string
	Title    string // up to 45 characters, as are the inputs' labels
	Inputs   []discordgo.TextInput
}

// ShowModal answers a command or a click with a form. Only a first answer can, so it fails with
// ErrAlreadyAnswered once the responder has deferred.
func (r *Responder) ShowModal(modal Modal) error {
	// Plain rows, since discordgo cannot decode the submission of a modal with Discord's newer labels.
	rows := make([]discordgo.ActionsRow, len(modal.Inputs))
	for i, input := range modal.Inputs {
		input.Style = max(input.Style, discordgo.TextInputShort)
		rows[i].Components = []discordgo.MessageComponent{input}
	}
	data, err := json.Marshal(struct {
		CustomID string                 `json:"custom_id"`
		Title    string                 `json:"title"`
		Rows     []discordgo.ActionsRow `json:"components"`
	}{modal.CustomID, modal.Title, rows})
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.answer != unanswered {
		return ErrAlreadyAnswered
	}
	if _, err = r.callback(payload{json: data}.asCallback(discordgo.InteractionResponseModal), replied, nil); err == nil {
		r.decideReply(false)
	}
	return err
}

// Input is what was typed into a submitted modal's text input. It is empty for any other interaction.
func (i *Interaction) Input(customID string) string {
	data, _ := i.Data.(discordgo.ModalSubmitInteractionData)
	for _, component := range data.Components {
		row, isRow := component.(*discordgo.ActionsRow)
		if !isRow {
			continue
		}
		for _, field := range row.Components {
			if input, isInput := field.(*discordgo.TextInput); isInput && input.CustomID == customID {
				return input.Value
			}
		}
	}
	return ""
}
