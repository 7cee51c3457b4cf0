package chat

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"twenty48/bot/simulator"
)

const maxActionBytes = 64 << 10

// discordDelay stands for a click's round trip through Discord, which is estimated at 0.3 to 0.7 s.
const discordDelay = 500 * time.Millisecond

// action is something that the visitor did.
type action struct {
	Kind    string       `json:"kind"`
	Message simulator.ID `json:"message"`
	// Target is the typed command, the name of a user command, the custom id, the emoji, the locale, or "on" or "off".
	Target string `json:"target"`
	// Values are what was chosen in a select, or typed into a modal.
	Values []string `json:"values"`
	// Member is the id of the one on whom a user command is run.
	Member string `json:"member"`
}

// act sends its status as soon as the action is on its way, which lets the page
// send the next one in order. The body follows with the bot's first answer, and
// is empty unless there is a failure to show.
func (c *chat) act(w http.ResponseWriter, r *http.Request, seat simulator.Seat) {
	var a action
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxActionBytes)).Decode(&a); err != nil {
		http.Error(w, "the action is malformed or too long", http.StatusBadRequest)
		return
	}
	interaction, err := c.perform(seat, a)
	// As in Discord, a click that comes too soon, or finds its button gone, shows no message.
	if err != nil && !errors.Is(err, simulator.ErrNotOffered) && !errors.Is(err, simulator.ErrDropped) {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	if interaction == nil || http.NewResponseController(w).Flush() != nil {
		return
	}
	if _, err := interaction.Answer(r.Context()); err != nil {
		fmt.Fprint(w, "This interaction failed: the bot did not answer in time.")
	}
}

// perform returns no interaction for an action that the bot does not answer.
func (c *chat) perform(seat simulator.Seat, a action) (*simulator.Interaction, error) {
	m := simulator.Message{ID: a.Message}
	switch a.Kind {
	case "run":
		return seat.Run(a.Target)
	case "run-on":
		member, found := c.world.member(a.Member)
		if !found {
			return nil, errors.New("there is no such member")
		}
		return seat.RunOn(member, a.Target)
	case "submit":
		return seat.Submit(a.Values...)
	case "cancel":
		seat.CloseModal()
		return nil, nil
	case "add-bot":
		if server := seat.Channel.Server; server != nil && !server.HasBot() {
			server.AddBot()
			offerChampionRole(server)
		}
		return nil, nil
	case "click":
		return seat.ClickID(m, a.Target)
	case "choose":
		return seat.Choose(m, a.Target, a.Values...)
	case "react":
		_, err := seat.React(m, a.Target)
		return nil, err
	case "dismiss":
		if !slices.ContainsFunc(seat.Messages(), func(seen simulator.Message) bool { return seen.ID == m.ID && seen.Private() }) {
			return nil, errors.New("only your own private messages can be dismissed")
		}
		c.sim.Delete(m)
		return nil, nil
	case "next-day":
		c.sim.Advance(24 * time.Hour)
		return nil, nil
	case "next-hour":
		c.sim.Advance(time.Hour)
		return nil, nil
	case "delay":
		c.setDelay(a.Target == "on")
		return nil, nil
	case "locale":
		return nil, setLocale(seat.User.SetLocale, a.Target)
	case "server-locale":
		if seat.Channel.Server == nil {
			return nil, errors.New("a direct message is in no server")
		}
		return nil, setLocale(seat.Channel.Server.SetLocale, a.Target)
	default:
		return nil, fmt.Errorf("there is no action %q", a.Kind)
	}
}

// setDelay holds back the bot's first answers and its edits of reaction boards, or stops doing so.
func (c *chat) setDelay(on bool) {
	c.delayed.Store(on)
	c.sim.SetFaults(func(call simulator.Call) (fault simulator.Fault) {
		if c.delayed.Load() && (call.Route == simulator.Callback || call.Route == simulator.EditMessage) {
			fault.Before = discordDelay
		}
		return fault
	})
}

func setLocale(set func(simulator.Locale), chosen string) error {
	locale := simulator.Locale(chosen)
	if !slices.Contains(locales, locale) {
		return fmt.Errorf("there is no language %q", chosen)
	}
	set(locale)
	return nil
}
