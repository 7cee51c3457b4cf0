package chat

import (
	"net/http"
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
	// Ids follow the order of making, and a Redis that outlives the demo holds them: add at the end.
	club, owls := sim.AddServer("Puzzle Club"), sim.AddServer("Night Owls")
	general, games, lounge := club.AddChannel("general"), club.AddChannel("games"), owls.AddChannel("lounge")
	var w world
	for _, name := range []string{"Ada", "Bashir", "Chloe", "Dev"} {
		member := sim.AddUser(name)
		member.DM()
		w.members = append(w.members, member)
	}
	w.admin = w.members[0]
	for _, server := range []*simulator.Server{club, owls} {
		server.SetJoinedAt(sim.Now().AddDate(-1, 0, 0))
		offerChampionRole(server)
	}
	welcome := sim.AddServerWithoutBot("Newcomers").AddChannel("welcome")

	thread := games.AddThread("results-thread")
	post := club.AddChannelOfType("forum", simulator.ForumChannel).AddThread("forum-post")
	voice := club.AddChannelOfType("voice", simulator.VoiceChannel)
	club.AddRole("Players", simulator.RoleTraits{Mentionable: true})

	w.channels = []*simulator.Channel{general, games, thread, post, voice, lounge, welcome}
	for _, system := range []*simulator.Channel{general, lounge, welcome} {
		for _, member := range w.members {
			system.Server.Join(member, simulator.Membership{})
		}
		system.Server.SetOwner(w.admin)
		system.Server.SetSystemChannel(system)
	}
	return w
}

// offerChampionRole makes a role that the bot may give.
func offerChampionRole(server *simulator.Server) {
	server.AddRole("Champion", simulator.RoleTraits{})
	server.BotRole().SetPermissions(simulator.ManageRoles)
}

// member finds a member by id.
func (w world) member(id string) (*simulator.User, bool) {
	i := slices.IndexFunc(w.members, func(u *simulator.User) bool { return u.ID.String() == id })
	if i < 0 {
		return nil, false
	}
	return w.members[i], true
}

// seated gives a handler the seat that the query names by "member" and "place". Left out, each is the first.
func (w world) seated(handle func(http.ResponseWriter, *http.Request, simulator.Seat)) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		member, place := r.URL.Query().Get("member"), r.URL.Query().Get("place")
		who := slices.IndexFunc(w.members, func(u *simulator.User) bool { return member == "" || u.ID.String() == member })
		where := slices.IndexFunc(w.channels, func(c *simulator.Channel) bool { return place == "" || c.ID.String() == place })
		switch {
		case who >= 0 && place == dmPlace:
			handle(out, r, w.members[who].In(w.members[who].DM()))
		case who >= 0 && where >= 0:
			handle(out, r, w.members[who].In(w.channels[where]))
		default:
			http.NotFound(out, r)
		}
	}
}
