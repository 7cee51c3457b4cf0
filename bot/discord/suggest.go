package discord

import (
	"encoding/json"

	"github.com/bwmarrin/discordgo"
)

const maxSuggestions = 25

// Suggest answers an autocomplete interaction, which takes no other answer, with the first of these values.
func (r *Responder) Suggest(values []string) error {
	choices := []discordgo.ApplicationCommandOptionChoice{}
	for _, value := range values[:min(len(values), maxSuggestions)] {
		choices = append(choices, discordgo.ApplicationCommandOptionChoice{Name: value, Value: value})
	}
	data, err := json.Marshal(map[string][]discordgo.ApplicationCommandOptionChoice{"choices": choices})
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.autoDefer.Stop()
	_, err = r.callback(payload{json: data}.asCallback(discordgo.InteractionApplicationCommandAutocompleteResult), replied, nil)
	return err
}
