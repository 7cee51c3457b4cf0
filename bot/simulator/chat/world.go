package chat

import (
	"net/url"
	"slices"

	"twenty48/bot/simulator"
)

// dmPlace names the current member's DM where a channel's id would stand.
const dmPlace = "dm"

// world is who and where a visitor can be. Every member is in every server.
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
		membership := simulator.Membership{Admin: member == w.admin}
		club.Join(member, membership)
		owls.Join(member, membership)
		// Opened now, in a fixed order, so that a DM has the same id in every run.
		member.DM()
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
