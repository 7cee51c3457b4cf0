package simulator

import (
	"fmt"
	"slices"
	"testing"

	"twenty48/engine/expect"
)

func (r *rig) memberPath(u *User) string {
	return fmt.Sprintf("/guilds/%s/members/%s", r.server.ID, u.ID)
}

func (r *rig) rolePath(u *User, role *Role) string {
	return r.memberPath(u) + "/roles/" + role.ID.String()
}

func TestTheBotGivesOnlyRolesBelowItsOwn(t *testing.T) {
	r := newRig(t, Config{})
	ada, champion := r.ada.User, r.server.AddRole("Champion", RoleTraits{})
	r.call("PUT", r.rolePath(ada, champion), "").is(403, 50013)

	r.server.BotRole().SetPermissions(ManageRoles)
	r.call("PUT", r.rolePath(ada, champion), "").is(204, 0)
	expect.Equal(t, "ada holds it", slices.Equal(champion.Holders(), []*User{ada}), true)
	expect.Contains(t, r.call("GET", r.memberPath(ada), "").is(200, 0).body, fmt.Sprintf(`"roles":["%s"]`, champion.ID))
	r.call("DELETE", r.rolePath(ada, champion), "").is(204, 0)
	expect.Equal(t, "holders", len(champion.Holders()), 0)

	r.call("PUT", r.rolePath(ada, r.server.AddRole("Booster", RoleTraits{Managed: true})), "").is(403, 50013)
	r.call("PUT", r.rolePath(ada, r.server.Everyone()), "").is(404, 10011)
	champion.SetPosition(2)
	r.call("DELETE", r.rolePath(ada, champion), "").is(403, 50013)
	champion.Delete()
	r.call("PUT", r.rolePath(ada, champion), "").is(404, 10011)
	r.server.Leave(ada)
	r.call("PUT", r.rolePath(ada, champion), "").is(404, 10007)
	r.server.RemoveBot()
	r.call("GET", "/guilds/"+r.server.ID.String(), "").is(404, 10004)
	r.broke()
}

func TestRolesShowInInteractionsAndTheGuild(t *testing.T) {
	r := newRig(t, Config{})
	mods := r.server.AddRole("Night Mods", RoleTraits{Position: 3, Permissions: ModerateMembers})
	mods.Give(r.ada.User)
	r.server.BotRole().SetPermissions(ManageRoles)
	described := fmt.Sprintf(`{"id":"%s","name":"Night Mods","position":3,"permissions":"%d","managed":false,"mentionable":false}`, mods.ID, ModerateMembers)
	expect.Contains(t, string(must(r.ada.Run("/2048 play role:@Night Mods")).payload),
		fmt.Sprintf(`"roles":["%s"]`, mods.ID),
		fmt.Sprintf(`"permissions":"%d"`, DefaultPermissions|ModerateMembers),
		fmt.Sprintf(`"app_permissions":"%d"`, DefaultPermissions|ManageRoles),
		fmt.Sprintf(`"resolved":{"roles":{"%s":%s}}`, mods.ID, described))
	expect.Contains(t, string(must(r.ada.Run("/2048 play role:@everyone")).payload), fmt.Sprintf(`"value":"%s"`, r.server.ID))

	r.server.SetOwner(r.ada.User)
	must(r.ada.Run("/admin"))
	expect.Contains(t, r.call("GET", "/guilds/"+r.server.ID.String(), "").is(200, 0).body,
		fmt.Sprintf(`"owner_id":"%s"`, r.ada.User.ID), described, `"name":"@everyone","position":0`, `"managed":true`)
}
