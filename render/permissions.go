package render

import (
	"strings"

	"github.com/bwmarrin/discordgo"
)

var permissionNames = []struct {
	bit  int64
	name Key
}{
	{discordgo.PermissionViewChannel, "permission.view"},
	{discordgo.PermissionAddReactions, "permission.react"},
	{discordgo.PermissionReadMessageHistory, "permission.history"},
}

func (p *Printer) permissionList(permissions int64) string {
	var names []string
	for _, permission := range permissionNames {
		if permissions&permission.bit != 0 {
			names = append(names, "**"+p.say(permission.name)+"**")
		}
	}
	return strings.Join(names, ", ")
}

// ReactionsLack says that a board has buttons because the bot lacks these permissions.
func (p *Printer) ReactionsLack(missing int64) Notice {
	return Notice(p.fill("notice.reactions_lack", places{"Permissions": p.permissionList(missing)}))
}
