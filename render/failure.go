package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"twenty48/engine/match"
	"twenty48/engine/report"
	"twenty48/engine/season"
)

func roleMention(role match.RoleID) string { return "<@&" + role.String() + ">" }

var obstacles = map[season.Cause]Key{
	season.ChannelGone:         "trouble.channel_gone",
	season.CannotView:          "trouble.cannot_view",
	season.CannotSend:          "trouble.cannot_send",
	season.CannotEmbed:         "trouble.cannot_embed",
	season.RoleGone:            "trouble.role_gone",
	season.CannotManageRoles:   "trouble.cannot_manage_roles",
	season.RoleTooHigh:         "trouble.role_too_high",
	season.RoleTooStrong:       "trouble.role_has_powers",
	season.CannotSendInThreads: "trouble.cannot_send_in_threads",
	season.CannotConnect:       "trouble.cannot_connect",
	season.ThreadLocked:        "trouble.thread_locked",
	season.CannotMention:       "trouble.cannot_mention",
}

// obstacle says what is wrong, and how to mend it.
func (p *Printer) obstacle(failure season.Failure) string {
	if failure.TwoFactor && failure.Cause == season.CannotManageRoles {
		return p.say("trouble.two_factor")
	}
	return p.fill(cmp.Or(obstacles[failure.Cause], "trouble.refused"), places{"Channel": channelMention(failure.Channel), "Permissions": p.permissionList(failure.Powers)})
}

func (p *Printer) unknownHolders(unknownHolders season.UnknownHolders) string {
	return p.count("trouble.strays", unknownHolders.Count, places{"Role": roleMention(unknownHolders.Role)})
}

// grantButton is the link that grants Manage Roles, if that is what is missing.
func (p *Printer) grantButton(link string, failures ...season.Failure) []discordgo.Button {
	if !slices.ContainsFunc(failures, func(f season.Failure) bool { return f.Cause == season.CannotManageRoles && !f.TwoFactor }) {
		return nil
	}
	return []discordgo.Button{linkButton(p.say("button.grant_roles"), link)}
}

// Obstacle says why a channel or a role was not taken.
func (p *Printer) Obstacle(failure season.Failure, roleLink string) *Message {
	return Notice(p.obstacle(failure) + " " + p.say("notice.cancelled")).Message(rows(p.grantButton(roleLink, failure))...)
}

// RefusedChoice adds to a refusal the buttons that lead on: one that makes the choice again, if retry has
// a verb, and one to the panel. On a computer a select ignores a second pick of the same channel or role.
func (p *Printer) RefusedChoice(refusal *Message, retry Control, page report.PanelPage) *Message {
	buttons := []discordgo.Button{pageButton(match.Scope{Server: retry.Server}, page, p.say("button.back"))}
	if retry.Verb != "" {
		buttons = slices.Insert(buttons, 0, styled(discordgo.PrimaryButton, retry.button(retry.Verb, p.say("button.try_again"))))
	}
	refusal.Components = append(refusal.Components, row(buttons...))
	return refusal
}

// Warnings is one message of all that no admin has been told of, or nil.
func (p *Printer) Warnings(current *season.Season, roleLink string) *Message {
	if !current.Unreported() {
		return nil
	}
	var lines []string
	if current.PostFailure.Unreported() {
		lines = append(lines, p.say("results.posts_paused")+" "+p.obstacle(current.PostFailure))
	}
	if current.RoleFailure.Unreported() {
		lines = append(lines, p.say("results.role_paused")+" "+p.obstacle(current.RoleFailure))
	}
	if current.UnknownHolders.Count > 0 && !current.UnknownHolders.Reported {
		lines = append(lines, "⚠️ "+p.unknownHolders(current.UnknownHolders))
	}
	return Notice(strings.Join(append(lines, p.say("results.retry")), "\n")).Message(rows(p.grantButton(roleLink, current.RoleFailure))...)
}
