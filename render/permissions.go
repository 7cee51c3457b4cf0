package render

import (
	"strings"

	"github.com/bwmarrin/discordgo"
)

var permissionNames = []struct {
	bit  int64
	name string
}{
	{discordgo.PermissionViewChannel, "View Channel"},
	{discordgo.PermissionAddReactions, "Add Reactions"},
	{discordgo.PermissionReadMessageHistory, "Read Message History"},
}

func permissionList(permissions int64) string {
	var names []string
	for _, permission := range permissionNames {
		if permissions&permission.bit != 0 {
			names = append(names, "**"+permission.name+"**")
		}
	}
	return strings.Join(names, ", ")
}

// ReactionsLack says that a board has buttons because the bot lacks these permissions.
func ReactionsLack(missing int64) Notice {
	return Notice("The board has buttons, since for reactions I lack a permission here: " + permissionList(missing) + ".")
}
