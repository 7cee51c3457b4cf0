package chat

import (
	"encoding/json"
	"io"
	"net/http"

	"twenty48/bot/simulator"
)

// suggest answers a half-typed command with the bot's choices for its last option.
func (c *chat) suggest(w http.ResponseWriter, r *http.Request, seat simulator.Seat) {
	typed, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxActionBytes))
	if err != nil {
		http.Error(w, "the command is too long", http.StatusBadRequest)
		return
	}
	interaction, err := seat.Suggest(string(typed))
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	choices, err := interaction.Suggestions(r.Context())
	if err != nil {
		http.Error(w, err.Error(), http.StatusGatewayTimeout)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(choices)
}
