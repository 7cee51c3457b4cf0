package bot_test

import (
	"net/http"
	"testing"
	"time"

	"twenty48/bot/simulator"
	"twenty48/bot/simulator/simtest"
	"twenty48/engine/expect"
	"twenty48/engine/season"
)

// startCrowned has ada hold the role, and bob lead the week after.
func startCrowned(t *testing.T) (r *resultsRig, ada, bob simtest.Player) {
	t.Helper()
	r = startResults(t, "role:@Champion")
	ada, bob = r.Player("ada"), r.Player("bob")
	r.score(ada, 4, 100)
	r.pass(untilMonday)
	expect.Equal(t, "the first holder", r.holders(), "ada")
	r.score(bob, 4, 100)
	return r, ada, bob
}

// visit has somebody play, which brings a run of the announcer.
func (r *resultsRig) visit() {
	r.t.Helper()
	r.score(r.root, 5, 100)
	r.pass(time.Minute)
}

func TestTheRoleMovesOnceManageRolesIsBack(t *testing.T) {
	expect.Slow(t)
	r, _, _ := startCrowned(t)
	r.Server.BotRole().SetPermissions(0)
	r.root.Click(r.root.Run("/2048-admin remove user:@ada").Reply(), "Remove").Reply()
	r.pass(7 * day)
	r.omits(r.lastPost("Week of"), "<@&")
	r.Server.BotRole().SetPermissions(simulator.ManageRoles)
	r.pass(day)
	expect.Equal(t, "holders", r.holders(), "bob")
}

func TestARoleGivenByAFailedCallIsTakenBack(t *testing.T) {
	expect.Slow(t)
	r, _, _ := startCrowned(t)
	r.SetFaults(func(call simulator.Call) simulator.Fault {
		if call.Route != simulator.AddMemberRole {
			return simulator.Fault{}
		}
		return simulator.Fault{Status: http.StatusBadGateway, Applied: true}
	})
	r.pass(7 * day)
	expect.Equal(t, "holders", r.holders(), "bob")
	r.root.Click(r.root.Run("/2048-admin remove user:@bob").Reply(), "Remove").Reply()
	r.pass(time.Minute)
	expect.Equal(t, "holders after his removal", r.holders(), "")
}

func TestTheRoleConvergesWhateverIsStored(t *testing.T) {
	expect.Slow(t)
	r, ada, bob := startCrowned(t)
	r.pass(7 * day)
	r.role.Take(bob.User)
	r.role.Give(ada.User)
	r.visit()
	expect.Equal(t, "holders, after somebody moved the role", r.holders(), "bob")

	r.role.Give(ada.User)
	expect.Must(r.store.UpdateSeason(t.Context(), playerIDOf(ada).Scope, func(s *season.Season) { s.Role.Holders = nil }))(t)
	r.visit()
	expect.Equal(t, "holders, after the list of them was lost", r.holders(), "bob")

	eve := r.Player("eve") // as if she had won after the backup that was restored
	r.role.Give(eve.User)
	r.visit()
	r.says(r.root.Run("/2048-admin channels").FollowUp(0), "1 member has <@&"+r.role.ID.String()+">")
	r.role.Take(eve.User)
	r.omits(r.root.Run("/2048-admin results").Reply(), "⚠️")
}

func TestOffAndOnGivesTheRoleBack(t *testing.T) {
	expect.Slow(t)
	r, _, _ := startCrowned(t)
	for _, on := range []string{"channel:#results", "off:false"} {
		r.root.Run("/2048-admin results off:true").Reply()
		expect.Equal(t, "holders while it is off", r.holders(), "")
		r.root.Run("/2048-admin results " + on).Reply()
		expect.Equal(t, "holders after "+on, r.holders(), "ada")
	}
}

func TestTheAdminIsToldWhyTheRoleStays(t *testing.T) {
	expect.Slow(t)
	r, _, _ := startCrowned(t)
	r.Server.RequireTwoFactor(true)
	r.pass(7 * day)
	r.says(r.root.Run("/2048-admin channels").FollowUp(0), "two-factor")
	r.Server.RequireTwoFactor(false)

	r.role.SetPosition(20)
	next := r.Server.AddRole("Next", simulator.RoleTraits{})
	r.whispers(r.root.Run("/2048-admin results role:@Next"), "1 member has <@&"+r.role.ID.String()+">")
	expect.Equal(t, "the new role's holder", next.Holders()[0].Name, "bob")
}

func TestARoleWithPowersInAChannelIsRefused(t *testing.T) {
	r := startResults(t, "")
	r.General.SetOverwrite(r.role, simulator.ManageMessages, 0)
	r.whispers(r.root.Run("/2048-admin results role:@Champion"), "**Manage Messages**")
}

func TestARoleIsNotRefusedForWhatEverybodyHas(t *testing.T) {
	r := startResults(t, "")
	r.Server.Everyone().SetPermissions(simulator.DefaultPermissions | simulator.MentionEveryone)
	r.role.SetPermissions(simulator.MentionEveryone)
	r.General.SetOverwrite(r.role, simulator.MentionEveryone, 0)
	r.whispers(r.root.Run("/2048-admin results role:@Champion"), "<@&"+r.role.ID.String()+">")
	r.General.SetOverwrite(r.Server.Everyone(), 0, simulator.MentionEveryone)
	r.whispers(r.root.Run("/2048-admin results role:@Champion"), "**Mention Everyone**")
}
