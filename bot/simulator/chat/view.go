package chat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"twenty48/bot/simulator"
)

// scrollback is how many of a channel's messages the page shows.
const scrollback = 100

// view is everything that the page draws for one member in one place.
type view struct {
	Me       simulator.ID        `json:"me"`
	Place    string              `json:"place"`
	Bot      person              `json:"bot"`
	Members  []person            `json:"members"`
	Places   []place             `json:"places"`
	Starter  string              `json:"starter"`
	Commands []simulator.Command `json:"commands"`
	Messages []simulator.Message `json:"messages"`
	Roles    []role              `json:"roles"`

	UserCommands []simulator.Command `json:"user_commands"`
	Modal        simulator.Modal     `json:"modal,omitzero"`
	// NoBot is set in a server that has yet to add the bot.
	NoBot bool `json:"no_bot,omitempty"`

	Locales      []simulator.Locale `json:"locales"`
	Locale       simulator.Locale   `json:"locale"`
	ServerLocale simulator.Locale   `json:"server_locale,omitempty"`
	// Ahead is how many milliseconds the demo's clock is ahead of the real one.
	Ahead   int64 `json:"ahead"`
	Delayed bool  `json:"delayed"`
}

type person struct {
	ID    simulator.ID `json:"id"`
	Name  string       `json:"name"`
	Admin bool         `json:"admin,omitempty"`
}

type role struct {
	ID      simulator.ID   `json:"id"`
	Name    string         `json:"name"`
	Holders []simulator.ID `json:"holders"`
}

type place struct {
	ID     string                `json:"id"`
	Name   string                `json:"name"`
	Server string                `json:"server,omitempty"`
	Type   simulator.ChannelType `json:"type"`
}

func (c *chat) view(seat simulator.Seat) view {
	bot, messages := c.sim.Bot(), seat.Messages()
	v := view{
		Me: seat.User.ID, Place: dmPlace, Bot: person{ID: bot.ID, Name: bot.Name}, Starter: c.starter,
		Commands: seat.Commands(), Messages: messages[max(0, len(messages)-scrollback):],
		Locales: locales, Locale: seat.User.Locale(), Ahead: c.sim.Ahead().Milliseconds(), Delayed: c.delayed.Load(),
	}
	v.UserCommands = seat.UserCommands()
	v.Modal, _ = seat.Modal()
	if server := seat.Channel.Server; server != nil {
		v.NoBot = !server.HasBot()
		v.Place, v.Roles, v.ServerLocale = seat.Channel.ID.String(), rolesOf(server), server.Locale()
	}
	for _, member := range c.world.members {
		v.Members = append(v.Members, person{ID: member.ID, Name: member.Name, Admin: member == c.world.admin})
	}
	for _, channel := range c.world.channels {
		v.Places = append(v.Places, place{ID: channel.ID.String(), Name: channel.Name, Server: channel.Server.Name, Type: channel.Type})
	}
	v.Places = append(v.Places, place{ID: dmPlace, Name: bot.Name, Type: simulator.DMChannel})
	return v
}

func rolesOf(server *simulator.Server) []role {
	var roles []role
	for _, r := range server.Roles() {
		shown := role{ID: r.ID, Name: strings.TrimPrefix(r.Name, "@")}
		for _, holder := range r.Holders() {
			shown.Holders = append(shown.Holders, holder.ID)
		}
		roles = append(roles, shown)
	}
	return roles
}

// streamViews sends the whole view as a server-sent event whenever it changes.
func (c *chat) streamViews(w http.ResponseWriter, r *http.Request, seat simulator.Seat) {
	w.Header().Set("Content-Type", "text/event-stream")
	var sent []byte
	// The wait ends when the visitor leaves or the simulator closes, which is no error.
	_ = c.sim.Wait(r.Context(), func() (broken bool) {
		data, err := json.Marshal(c.view(seat))
		if err == nil && !bytes.Equal(data, sent) {
			sent = data
			fmt.Fprintf(w, "data: %s\n\n", data)
			err = http.NewResponseController(w).Flush()
		}
		return err != nil
	})
}
