package chat

import (
	"net/url"
	"slices"

	"twenty48/bot/simulator"
)

// dmPlace names the current member's DM where a channel's id would stand.
const dmPlace = "dm"

// locales are the languages that a member or a server can pick.
var locales = []simulator.Locale{"en-US", "es-ES", "es-419", "pt-BR", "fr", "de", "ru", "tr", "ja", "ko"}

// world is who and where a visitor can be. Every member is in every server, and the admin owns them all.
type world struct {
	members  []*simulator.User
	admin    *simulator.User
	channels []*simulator.Channel
}

func populate(sim *simulator.Simulator) world {
	club, owls := sim.AddServer("Puzzle Club"), sim.AddServer("Night Owls")
	w := world{channels: []*simulator.Channel{club.AddChannel("general"), club.AddChannel("games"), owls.AddChannel("lounge")}}
	for _, name := range []string{"Ada", "Bashir", "Chloe", "Dev"} {
		w.members = append(w.members, sim.AddUser(name))
	}
	w.admin = w.members[0]
	for _, member := range w.members {
		// Opened now, in a fixed order, so that a DM has the same id in every run.
		member.DM()
	}
	for _, server := range []*simulator.Server{club, owls} {
		for _, member := range w.members {
			server.Join(member, simulator.Membership{})
		}
		server.SetOwner(w.admin)
		server.AddRole("Champion", simulator.RoleTraits{})
		server.BotRole().SetPermissions(simulator.ManageRoles)
	}
	return w
}

// seat reads "member" and "place" from a query. Left out, each is the first.
func (w world) seat(query url.Values) (simulator.Seat, bool) {
	member, place := query.Get("member"), query.Get("place")
	who := slices.IndexFunc(w.members, func(u *simulator.User) bool { return member == "" || u.ID.String() == member })
	where := slices.IndexFunc(w.channels, func(c *simulator.Channel) bool { return place == "" || c.ID.String() == place })
	switch {
	case who >= 0 && place == dmPlace:
		return w.members[who].In(w.members[who].DM()), true
	case who >= 0 && where >= 0:
		return w.members[who].In(w.channels[where]), true
	default:
		return simulator.Seat{}, false
	}
}
